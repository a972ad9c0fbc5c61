//! A hero's mind.

use affectarium_emotion::hero::{self, MindError, MindFile};
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, write};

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
}
