//! A hero's mind.

use affectarium_emotion::Expression;
use affectarium_emotion::hero::{self, Feeling, MindError, MindFile, Sighting, Stimulus};
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, write};
use crate::slate::{self, Reader};

/// A mind file, or the name of a model.
fn file(mind: &JsValue) -> Thrown<MindFile> {
    if mind.is_string() { Ok(MindFile::new(read("mind", mind)?)) } else { read("mind", mind) }
}

/// A model's mind file, with every default written out.
#[wasm_bindgen(js_name = mindFile)]
pub fn mind_file(model: &JsValue) -> Thrown<JsValue> {
    write(&MindFile::new(read("model", model)?))
}

#[wasm_bindgen]
pub struct Mind(hero::Mind);

#[wasm_bindgen]
impl Mind {
    #[wasm_bindgen(constructor)]
    pub fn new(mind: &JsValue) -> Thrown<Self> {
        Ok(Self(hero::Mind::new(&file(mind)?)?))
    }

    pub fn restore(saved: &JsValue) -> Thrown<Self> {
        read("saved", saved).map(Self)
    }

    pub fn save(&self) -> Thrown<JsValue> {
        write(&self.0)
    }

    pub fn perceive(&mut self, stimulus: &JsValue) -> Thrown<JsValue> {
        write(&self.0.perceive(&read("stimulus", stimulus)?)?)
    }

    #[wasm_bindgen(js_name = __perceive)]
    pub fn perceive_quickly(&mut self) -> bool {
        slate::read(stimulus).and_then(|stimulus| self.0.perceive(&stimulus).ok()).map(answer).is_some()
    }

    #[wasm_bindgen(js_name = forgetFights)]
    pub fn forget_fights(&mut self) {
        self.0.forget_fights();
    }

    pub fn beliefs(&self) -> Thrown<JsValue> {
        write(&self.0.beliefs())
    }

    pub fn explain(&self) -> Thrown<JsValue> {
        write(&self.0.explain())
    }

    #[wasm_bindgen(getter)]
    pub fn nodes(&self) -> Thrown<JsValue> {
        write(&self.0.network())
    }
}

#[wasm_bindgen]
pub struct Hold(hero::Hold);

#[wasm_bindgen]
impl Hold {
    #[wasm_bindgen(constructor)]
    pub fn new(mind: &JsValue, ticks_per_second: &JsValue) -> Thrown<Self> {
        let file = file(mind)?;
        let problems = file.problems();
        if !problems.is_empty() {
            return Err(MindError::File(problems).into());
        }
        Ok(Self(hero::Hold::new(&file, read("ticksPerSecond", ticks_per_second)?)))
    }

    pub fn start(&mut self, active: &JsValue) -> Thrown<()> {
        if let Some(active) = read("active", active)? {
            self.0.start(active);
        }
        Ok(())
    }

    pub fn tick(&mut self, passive: &JsValue) -> Thrown<JsValue> {
        write(&self.0.tick(read("passive", passive)?))
    }

    #[wasm_bindgen(js_name = __tick)]
    pub fn tick_quickly(&mut self) -> bool {
        slate::read(|slate| slate.optional(feeling)).map(|passive| answer(self.0.tick(passive))).is_some()
    }
}

/// Its event is numbered as `STIMULI` in `quick.js` has it.
fn stimulus(slate: &mut Reader) -> Option<Stimulus> {
    let kind = |slate: &mut Reader| slate.name(|name| Some(name.to_owned()));
    let (event, health) = (slate.whole()?, slate.unit()?);
    Some(match event {
        0 => {
            let mut visible = Vec::new();
            slate.list(&mut visible, |slate| {
                let (id, kind, distance) = (slate.whole()?, kind(slate)?, slate.number()?);
                Some(Sighting { id, kind, distance, health: slate.unit()?, stronger: slate.flag()? })
            })?;
            Stimulus::See { health, visible }
        }
        1 => Stimulus::OpenChest { id: slate.whole()?, good: slate.flag()?, health },
        2 => Stimulus::Hit { id: slate.whole()?, kind: kind(slate)?, damage: slate.number()?, health },
        3 => Stimulus::Attack { id: slate.whole()?, kind: kind(slate)?, health },
        4 => Stimulus::Defeat { id: slate.whole()?, kind: kind(slate)?, health },
        5 => Stimulus::Killed { id: slate.whole()?, kind: kind(slate)?, health },
        6 => Stimulus::Arm { armed: slate.flag()?, health },
        _ => return None,
    })
}

fn feeling(slate: &mut Reader) -> Option<Feeling> {
    let (source, mood, magnitude) = (slate.whole()?, slate.number()?.try_into().ok()?, slate.unit()?);
    Some(Feeling { source, mood, magnitude, face: *Expression::ALL.get(slate.whole()? as usize)? })
}

/// Writes whether there is a feeling, and then what [`feeling`] reads.
fn answer(felt: Option<Feeling>) {
    let numbers = |Feeling { source, mood, magnitude, face }| {
        [1.0, source.into(), mood.get(), magnitude.get(), (face as u8).into()]
    };
    slate::write(felt.map(numbers).unwrap_or_default());
}
