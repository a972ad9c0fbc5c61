//! Many ACORE agents. Results are copied out: a view of WebAssembly's memory would go blank when that grows.

use affectarium_emotion::acore::{DECAY, Emotions};
use affectarium_emotion::crowd::{self, Action};
use affectarium_emotion::{Expression, Unit};
use js_sys::{Float32Array, Uint8Array, Uint32Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, read_or};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    agents: usize,
    actions: Vec<PlainAction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainAction {
    changes: Vec<f64>,
    certainty: Option<Unit>,
}

fn actions(plain: &[PlainAction]) -> Thrown<Vec<Action>> {
    plain.iter().map(|it| Ok(Action::new(&it.changes, it.certainty.unwrap_or(Unit::ONE).get())?)).collect()
}

#[wasm_bindgen]
pub struct Crowd {
    crowd: crowd::Crowd,
    resources: usize,
    actions: Vec<Action>,
    // Kept between calls, so that a frame allocates nothing.
    numbers: Vec<f32>,
    faces: Vec<u8>,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Thrown<Self> {
        let Options { agents, actions } = read("options", options)?;
        let resources =
            actions.first().ok_or_else(|| JsError::new("options.actions: there are none"))?.changes.len();
        let crowd = crowd::Crowd::new(agents, resources)?;
        let mut made = Self { crowd, resources, actions: Vec::new(), numbers: Vec::new(), faces: Vec::new() };
        made.offer(&actions)?;
        Ok(made)
    }

    #[wasm_bindgen(getter)]
    pub fn agents(&self) -> usize {
        self.crowd.agents()
    }

    #[wasm_bindgen(js_name = setActions)]
    pub fn set_actions(&mut self, actions: &JsValue) -> Thrown<()> {
        self.offer(&read::<Vec<_>>("actions", actions)?)
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, resource: &JsValue, weights: &JsValue) -> Thrown<()> {
        self.take("weights", weights)?;
        Ok(self.crowd.set_weights(read("resource", resource)?, &self.numbers)?)
    }

    #[wasm_bindgen(js_name = setStakes)]
    pub fn set_stakes(&mut self, resource: &JsValue, stakes: &JsValue) -> Thrown<()> {
        self.take("stakes", stakes)?;
        Ok(self.crowd.set_stakes(read("resource", resource)?, &self.numbers)?)
    }

    pub fn step(&mut self, keep: &JsValue) -> Thrown<()> {
        Ok(self.crowd.step(&self.actions, read_or("keep", keep, DECAY)?)?)
    }

    pub fn appraise(&mut self, outcomes: &JsValue, which: &JsValue, keep: &JsValue) -> Thrown<()> {
        let outcomes = actions(&read::<Vec<_>>("outcomes", outcomes)?)?;
        let which = match which.dyn_ref::<Uint32Array>() {
            Some(array) => self.fits("which", array.length()).map(|()| array.to_vec())?,
            None => read("which", which)?,
        };
        Ok(self.crowd.appraise(&outcomes, &which, read_or("keep", keep, DECAY)?)?)
    }

    pub fn choices(&self, out: JsValue) -> Thrown<Uint32Array> {
        let out = self.target(out, "Uint32Array", Uint32Array::new_with_length, Uint32Array::length)?;
        out.copy_from(self.crowd.choices());
        Ok(out)
    }

    pub fn intensities(&self, emotion: &JsValue, out: JsValue) -> Thrown<Float32Array> {
        let wanted: Expression = read("emotion", emotion)?;
        let mut all = Emotions::default().each().into_iter().zip(self.crowd.emotions());
        let (_, values) = (all.find(|((emotion, _), _)| *emotion == wanted))
            .ok_or_else(|| JsError::new("emotion: a crowd feels joy, hope, distress and fear"))?;
        let out = self.target(out, "Float32Array", Float32Array::new_with_length, Float32Array::length)?;
        out.copy_from(values);
        Ok(out)
    }

    pub fn faces(&mut self, out: JsValue) -> Thrown<Uint8Array> {
        let out = self.target(out, "Uint8Array", Uint8Array::new_with_length, Uint8Array::length)?;
        self.faces.clear();
        self.faces.extend(self.crowd.faces().map(|face| face as u8));
        out.copy_from(&self.faces);
        Ok(out)
    }
}

impl Crowd {
    fn offer(&mut self, plain: &[PlainAction]) -> Thrown<()> {
        let actions = actions(plain)?;
        // An empty crowd refuses what the next step would.
        crowd::Crowd::new(0, self.resources)?.step(&actions, DECAY)?;
        self.actions = actions;
        Ok(())
    }

    fn fits(&self, name: &str, length: u32) -> Thrown<()> {
        let agents = self.crowd.agents();
        let wrong =
            || JsError::new(&format!("{name}: the crowd has {agents} agents, but this holds {length}"));
        if length as usize == agents { Ok(()) } else { Err(wrong()) }
    }

    /// Fills `self.numbers`, with one copy if the values are already `f32`.
    fn take(&mut self, name: &str, values: &JsValue) -> Thrown<()> {
        if let Some(array) = values.dyn_ref::<Float32Array>() {
            self.fits(name, array.length())?;
            self.numbers.resize(self.crowd.agents(), 0.0);
            array.copy_to(&mut self.numbers);
        } else {
            self.numbers = read(name, values)?;
        }
        Ok(())
    }

    /// The caller's array, or a new one.
    fn target<A: JsCast>(
        &self,
        out: JsValue,
        kind: &str,
        new: fn(u32) -> A,
        length: fn(&A) -> u32,
    ) -> Thrown<A> {
        if out.is_undefined() {
            return Ok(new(self.crowd.agents() as u32));
        }
        let out = out.dyn_into().map_err(|_| JsError::new(&format!("out: expected a {kind}")))?;
        self.fits("out", length(&out)).map(|()| out)
    }
}
