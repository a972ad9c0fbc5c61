//! A Bayesian network.

use std::collections::BTreeMap;

use affectarium_emotion::network;
use wasm_bindgen::prelude::*;

use crate::plain::{Thrown, read, read_or, write};

type States = BTreeMap<String, String>;

fn pairs(states: &States) -> Vec<(&str, &str)> {
    states.iter().map(|(node, state)| (node.as_str(), state.as_str())).collect()
}

#[wasm_bindgen]
pub struct Network(network::Network);

#[wasm_bindgen]
impl Network {
    #[wasm_bindgen(constructor)]
    pub fn new(nodes: &JsValue) -> Thrown<Self> {
        Ok(Self(network::Network::new(read("nodes", nodes)?)?))
    }

    #[wasm_bindgen(js_name = fromBif)]
    pub fn from_bif(text: &JsValue) -> Thrown<Self> {
        let text = text.as_string().ok_or_else(|| JsError::new("text: expected a string"))?;
        Ok(Self(network::Network::from_bif(&text)?))
    }

    #[wasm_bindgen(js_name = toBif)]
    pub fn to_bif(&self) -> Thrown<String> {
        Ok(self.0.to_bif()?)
    }

    #[wasm_bindgen(getter)]
    pub fn nodes(&self) -> Thrown<JsValue> {
        write(&self.0)
    }

    pub fn posterior(&self, target: &JsValue, given: &JsValue) -> Thrown<JsValue> {
        let target: String = read("target", target)?;
        let chances = self.0.posterior(&target, &pairs(&read_or("given", given, States::new())?))?;
        let states = self.0.node(&target)?.states.iter().cloned();
        write(&serde_json::Map::from_iter(states.zip(chances.into_iter().map(Into::into))))
    }

    pub fn learn(&mut self, observed: &JsValue) -> Thrown<()> {
        Ok(self.0.learn(&pairs(&read("observed", observed)?))?)
    }
}
