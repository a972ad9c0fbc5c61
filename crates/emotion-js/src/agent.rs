//! One ACORE agent.

use affectarium_emotion::Unit;
use affectarium_emotion::acore::{self, Change, DECAY};
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, read_or, write};

#[wasm_bindgen]
pub struct Agent(acore::Agent);

#[wasm_bindgen]
impl Agent {
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &JsValue) -> Thrown<Self> {
        Ok(Self(acore::Agent::with_weights(read("weights", weights)?)))
    }

    pub fn restore(saved: &JsValue) -> Thrown<Self> {
        read("saved", saved).map(Self)
    }

    pub fn save(&self) -> Thrown<JsValue> {
        write(&self.0)
    }

    #[wasm_bindgen(getter)]
    pub fn weights(&self) -> Thrown<JsValue> {
        write(&self.0.weights())
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, weights: &JsValue) -> Thrown<()> {
        let (new, old): (Vec<Unit>, _) = (read("weights", weights)?, self.0.weights_mut());
        if new.len() != old.len() {
            return Err(JsError::new(&format!(
                "weights: the agent has {} resources, not {}",
                old.len(),
                new.len()
            )));
        }
        old.copy_from_slice(&new);
        Ok(())
    }

    #[wasm_bindgen(getter)]
    pub fn emotions(&self) -> Thrown<JsValue> {
        write(&self.0.emotions())
    }

    #[wasm_bindgen(getter)]
    pub fn face(&self) -> String {
        self.0.face().name().into()
    }

    pub fn value(&self, changes: &JsValue) -> Thrown<f64> {
        Ok(self.0.value(&read::<Vec<f64>>("changes", changes)?)?)
    }

    pub fn choose(&self, actions: &JsValue) -> Thrown<usize> {
        Ok(self.0.choose(&read::<Vec<Vec<f64>>>("actions", actions)?)?)
    }

    pub fn appraise(&mut self, changes: &JsValue, certainty: &JsValue) -> Thrown<JsValue> {
        let amounts: Vec<f64> = read("changes", changes)?;
        let certainties: Vec<Unit> = match certainty.is_object() {
            true => read("certainty", certainty)?,
            false => vec![read_or("certainty", certainty, Unit::ONE)?; amounts.len()],
        };
        if certainties.len() != amounts.len() {
            return Err(JsError::new("certainty: give one number, or one for each change"));
        }
        let changes =
            amounts.into_iter().zip(certainties).map(|(amount, certainty)| Change { amount, certainty });
        write(&self.0.appraise(&Vec::from_iter(changes))?)
    }

    pub fn decay(&mut self, keep: &JsValue) -> Thrown<()> {
        self.0.decay(read_or("keep", keep, DECAY)?);
        Ok(())
    }
}
