//! A story in the common vocabulary. Each beat is one event.

use serde_json::json;

use super::{Beat, Change, Role, Telling};
use crate::plot::{ASKED_EVERY_MS, Character, Effect, Event, Moment, Plot};

fn seconds(ms: u32) -> f64 {
    f64::from(ms) / 1000.0
}

fn kind(beat: &Beat) -> &'static str {
    let has = |is_it: fn(f64) -> bool| beat.effects.iter().any(|effect| is_it(effect.change));
    match (has(|change| change > 0.0), has(|change| change < 0.0)) {
        _ if beat.settles.is_some() => "settlement",
        _ if beat.has_prospect() => "prospect",
        (true, true) => "gain_and_loss",
        (true, false) => "gain",
        (false, true) => "loss",
        (false, false) if beat.by.is_some() => "speech",
        (false, false) => "narration",
    }
}

impl Telling {
    /// The events of its plot alone.
    pub fn events(&self) -> Vec<Event> {
        let effect = |Change { who, resource, change, certainty }: &Change| Effect {
            who: who.clone(),
            resource: resource.clone().into(),
            change: *change,
            certainty: *certainty,
        };
        let event = |(before, told): (usize, &super::Told)| {
            let beat = &self.story.beats[told.beat];
            let settled = beat.settles.as_deref().and_then(|id| self.story.beat(id));
            let settles = self.told[..before].iter().rposition(|earlier| Some(earlier.beat) == settled);
            let mut detail = json!({ "beat": told.beat + 1, "says": beat.says });
            let optional =
                [("id", json!(beat.id)), ("does", json!(beat.does)), ("praise", json!(beat.praise))];
            for (key, value) in optional.into_iter().filter(|(_, value)| !value.is_null() && value != "") {
                detail[key] = value;
            }
            Event {
                id: before as u32 + 1,
                seconds: seconds(told.event_ms),
                kind: kind(beat),
                by: beat.by.clone(),
                to: beat.to.clone(),
                settles: settles.map(|at| at as u32 + 1),
                effects: beat.effects.iter().map(effect).collect(),
                detail,
            }
        };
        self.told.iter().enumerate().map(event).collect()
    }

    /// Its characters and events.
    pub fn plot(&self) -> Plot {
        let ask: Vec<String> = self.story.characters.iter().map(|role| role.id.clone()).collect();
        let idle = |ms| Moment { seconds: seconds(ms), event: None, ask: ask.clone() };
        let mut moments = Vec::new();
        for (told, event) in self.told.iter().zip(self.events()) {
            moments.extend((told.start_ms..told.event_ms).step_by(ASKED_EVERY_MS as usize).map(idle));
            moments.push(Moment { event: Some(event), ..idle(told.event_ms) });
            moments.extend((told.event_ms..told.end_ms).step_by(ASKED_EVERY_MS as usize).skip(1).map(idle));
        }
        let character = |role: &Role| Character {
            id: role.id.clone(),
            name: role.name().into(),
            weights: role.weights.clone(),
            likes: role.likes.clone(),
            shown: true,
        };
        let characters = self.story.characters.iter().map(character).collect();
        Plot { characters, moments, seconds: seconds(self.end_ms()) }
    }
}
