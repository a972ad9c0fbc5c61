//! Characters who care about each other.

use std::collections::BTreeMap;

use affectarium_emotion::Face;
use affectarium_emotion::social::{self, Effect, Emotion, Event, EventId, Resource, Settings, Who};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, read_or, write};
use crate::slate::{self, Reader};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainEvent {
    #[serde(default)]
    effects: Vec<PlainEffect>,
    by: Option<Who>,
    to: Option<Who>,
    settles: Option<EventId>,
    praise: Option<f64>,
    #[serde(default)]
    witnesses: Vec<Who>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainEffect {
    who: Who,
    resource: String,
    change: f64,
    certainty: Option<f64>,
}

#[derive(Serialize)]
struct PlainFeeling<'a> {
    emotion: Emotion,
    intensity: f64,
    toward: Option<Who>,
    event: EventId,
    resource: Option<&'a str>,
    belief: Option<f64>,
    why: String,
}

type Weights = BTreeMap<String, affectarium_emotion::Unit>;

#[wasm_bindgen]
#[derive(Default)]
pub struct Society {
    society: social::Society,
    // Kept between calls, so that an event allocates nothing.
    effects: Vec<Effect>,
    witnesses: Vec<Who>,
}

/// About what someone comes to hold, with a few relations.
const BYTES_A_CHARACTER: usize = 3000;

/// Grows the memory in one step. The allocator would take 64 KB at a time, and once the memory is large, V8 collects
/// all of its garbage at each.
fn make_room(bytes: usize) {
    let mut room = Vec::<u8>::new();
    let _ = room.try_reserve(bytes);
    std::hint::black_box(room);
}

fn resource(society: &social::Society, name: &str) -> Option<Resource> {
    society.resources().iter().position(|known| known == name).map(|at| Resource(at as u32))
}

#[wasm_bindgen]
impl Society {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &JsValue) -> Thrown<Self> {
        let society = social::Society::new(read_or("settings", settings, Settings::default())?)?;
        Ok(Self { society, ..Self::default() })
    }

    pub fn restore(saved: &JsValue) -> Thrown<Self> {
        // As text, a world has no limit on its number of values.
        let society = match saved.as_string() {
            Some(text) => serde_json::from_str(&text).map_err(|it| JsError::new(&format!("saved: {it}")))?,
            None => read("saved", saved)?,
        };
        Ok(Self { society, ..Self::default() })
    }

    pub fn save(&self) -> Thrown<JsValue> {
        write(&self.society)
    }

    pub fn add(&mut self, name: &JsValue, weights: &JsValue) -> Thrown<u32> {
        let (name, weights): (String, _) =
            (read("name", name)?, read_or("weights", weights, Weights::new())?);
        let who = self.society.add(&name);
        if who.0.is_power_of_two() {
            make_room(BYTES_A_CHARACTER * who.0 as usize);
        }
        self.weigh(who, weights).map(|()| who.0)
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, who: &JsValue, weights: &JsValue) -> Thrown<()> {
        let who = read("who", who)?;
        self.society.mood(who)?;
        self.weigh(who, read("weights", weights)?)
    }

    pub fn liking(&self, who: &JsValue, other: &JsValue) -> Thrown<f64> {
        Ok(self.society.liking(read("who", who)?, read("other", other)?)?)
    }

    #[wasm_bindgen(js_name = setLiking)]
    pub fn set_liking(&mut self, who: &JsValue, other: &JsValue, liking: &JsValue) -> Thrown<()> {
        Ok(self.society.set_liking(read("who", who)?, read("other", other)?, read("liking", liking)?)?)
    }

    pub fn advance(&mut self, seconds: &JsValue) -> Thrown<()> {
        Ok(self.society.advance(read("seconds", seconds)?)?)
    }

    #[wasm_bindgen(js_name = __advance)]
    pub fn advance_quickly(&mut self, seconds: f64) -> bool {
        self.society.advance(seconds).is_ok()
    }

    pub fn tell(&mut self, event: &JsValue) -> Thrown<u32> {
        let PlainEvent { effects, by, to, settles, praise, witnesses } = read("event", event)?;
        let effect = |(at, PlainEffect { who, resource: name, change, certainty }): (usize, PlainEffect)| {
            let unknown =
                || JsError::new(&format!("event.effects[{at}].resource: nobody has a weight for {name:?}"));
            let resource = resource(&self.society, &name).ok_or_else(unknown)?;
            Ok(Effect::prospect(who, resource, change, certainty.unwrap_or(1.0)))
        };
        let effects = effects.into_iter().enumerate().map(effect).collect::<Thrown<Vec<_>>>()?;
        let mut event = Event::new(&effects).seen_by(&witnesses);
        (event.by, event.to, event.settles, event.praise) = (by, to, settles, praise);
        Ok(self.society.tell(event)?.0)
    }

    /// Gives the event's number, or 0.
    #[wasm_bindgen(js_name = __tell)]
    pub fn tell_quickly(&mut self) -> u32 {
        let Self { society, effects, witnesses } = self;
        let told = slate::read(|slate| {
            slate.list(effects, |slate| {
                let (who, resource) = (Who(slate.whole()?), slate.name(|name| resource(society, name))?);
                Some(Effect::prospect(who, resource, slate.number()?, slate.number()?))
            })?;
            slate.list(witnesses, |slate| slate.whole().map(Who))?;
            let mut event = Event::new(effects).seen_by(witnesses);
            event.by = slate.optional(Reader::whole)?.map(Who);
            event.to = slate.optional(Reader::whole)?.map(Who);
            event.settles = slate.optional(Reader::whole)?.map(EventId);
            event.praise = slate.optional(Reader::number)?;
            society.tell(event).ok()
        });
        told.map_or(0, |id| id.0)
    }

    pub fn face(&self, who: &JsValue) -> Thrown<String> {
        Ok(self.leading_face(read("who", who)?)?.name().into())
    }

    /// Gives the face's place in `FACES`, or −1.
    #[wasm_bindgen(js_name = __face)]
    pub fn face_quickly(&self, who: u32) -> i32 {
        self.leading_face(Who(who)).map_or(-1, |face| face as i32)
    }

    pub fn feelings(&self, who: &JsValue) -> Thrown<JsValue> {
        let (who, mut plain) = (read("who", who)?, Vec::new());
        for feeling in self.society.feelings(who)? {
            let social::Feeling { emotion, intensity, toward, event, resource, belief, .. } = feeling;
            let resource = resource.map(|it| self.society.resources()[it.0 as usize].as_str());
            let why = self.society.explain(who, &feeling)?;
            plain.push(PlainFeeling { emotion, intensity, toward, event, resource, belief, why });
        }
        write(&plain)
    }

    pub fn affect(&self, who: &JsValue) -> Thrown<JsValue> {
        write(&self.society.affect(read("who", who)?)?)
    }

    pub fn mood(&self, who: &JsValue) -> Thrown<JsValue> {
        write(&self.society.mood(read("who", who)?)?)
    }

    pub fn theory(&self, who: &JsValue, other: &JsValue) -> Thrown<JsValue> {
        write(&self.society.theory(read("who", who)?, read("other", other)?)?)
    }
}

impl Society {
    fn weigh(&mut self, who: Who, weights: Weights) -> Thrown<()> {
        for (name, weight) in weights {
            let resource = self.society.resource(&name);
            self.society.set_weight(who, resource, weight.get())?;
        }
        Ok(())
    }

    fn leading_face(&self, who: Who) -> Result<Face, social::SocialError> {
        Ok(self.society.strongest(who)?.map_or(Face::Neutral, |feeling| feeling.emotion.face()))
    }
}
