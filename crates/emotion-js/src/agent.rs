//! One ACORE agent.

use std::cell::RefCell;

use affectarium_emotion::Unit;
use affectarium_emotion::acore::{self, Change, DECAY};
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, read_or, write};
use crate::slate::{self, Reader};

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

    /// Writes its emotions, and gives its face's place in `FACES`.
    #[wasm_bindgen(js_name = __feel)]
    pub fn feel(&self) -> u32 {
        slate::write(self.0.emotions().each().map(|(_, intensity)| intensity));
        self.0.face() as u32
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

    /// Writes the best action's index, then its value.
    #[wasm_bindgen(js_name = __choose)]
    pub fn choose_quickly(&self) -> bool {
        let best = SCRATCH.with_borrow_mut(|Scratch { amounts, .. }| {
            slate::read(|slate| {
                let mut best = None::<[f64; 2]>;
                for index in 0..slate.whole()? {
                    slate.list(amounts, Reader::number)?;
                    let value = self.0.value(amounts).ok()?;
                    best = best.filter(|[_, most]| value <= *most).or(Some([index.into(), value]));
                }
                best
            })
        });
        best.map(slate::write).is_some()
    }

    /// Writes each appraisal's two numbers.
    #[wasm_bindgen(js_name = __appraise)]
    pub fn appraise_quickly(&mut self) -> bool {
        let appraised = SCRATCH.with_borrow_mut(|Scratch { amounts, certainties, changes }| {
            slate::read(|slate| {
                slate.list(amounts, Reader::number).and(slate.list(certainties, Reader::unit))
            })?;
            changes.clear();
            let each = amounts.iter().zip(certainties.iter().cycle());
            changes.extend(each.map(|(&amount, &certainty)| Change { amount, certainty }));
            // An answer is twice as long as the changes.
            (2 * changes.len() <= slate::LENGTH).then_some(())?;
            let appraisals = self.0.appraise(changes).ok()?;
            slate::write(appraisals.iter().flat_map(|it| [it.desirability, it.certainty.get()]));
            Some(())
        });
        appraised.is_some()
    }

    #[wasm_bindgen(js_name = __decay)]
    pub fn decay_quickly(&mut self, keep: f64) -> bool {
        Unit::new(keep).map(|keep| self.0.decay(keep)).is_ok()
    }
}

/// Kept between calls, so that reading the slate allocates nothing.
#[derive(Default)]
struct Scratch {
    amounts: Vec<f64>,
    certainties: Vec<Unit>,
    changes: Vec<Change>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}
