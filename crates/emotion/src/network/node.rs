//! A network as files hold it.

use serde::{Deserialize, Serialize};

/// A variable of a network, with its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Unique in the network.
    pub name: String,
    /// The values that it can take: two or more.
    pub states: Vec<String>,
    /// The names of the nodes that it depends on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parents: Vec<String>,
    /// One row for each combination of the parents' states, in any order.
    pub rows: Vec<Row>,
}

/// What a node is believed to be, given one combination of its parents' states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// A state of each parent, in the order of `parents`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<String>,
    /// The chance of each state, in the order of `states`. They sum to 1.
    pub probabilities: Vec<f64>,
    /// How many observations the row is worth. 0 freezes it.
    #[serde(default = "experience")]
    pub experience: f64,
    /// The share of its experience that the row keeps at each observation: above 0, at most 1.
    #[serde(default = "fading")]
    pub fading: f64,
}

fn experience() -> f64 {
    1.0
}

fn fading() -> f64 {
    0.7
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

impl Node {
    /// A node with parents.
    pub fn new(name: &str, states: &[&str], parents: &[&str], rows: Vec<Row>) -> Self {
        Self { name: name.into(), states: owned(states), parents: owned(parents), rows }
    }

    /// A node without parents, with experience 1 and fading 0.7.
    pub fn root(name: &str, states: &[&str], probabilities: &[f64]) -> Self {
        Self::new(name, states, &[], vec![Row::new(&[], probabilities)])
    }
}

impl Row {
    /// A row with experience 1 and fading 0.7.
    pub fn new(given: &[&str], probabilities: &[f64]) -> Self {
        let (given, probabilities) = (owned(given), probabilities.to_vec());
        Self { given, probabilities, experience: experience(), fading: fading() }
    }

    pub(super) fn learn(&mut self, state: usize, weight: f64) {
        learn_row(&mut self.probabilities, &mut self.experience, self.fading, state, weight);
    }
}

/// Fades a row, then adds an observation of `state`. `weight` is the chance that the row applied.
pub(crate) fn learn_row(chances: &mut [f64], experience: &mut f64, fading: f64, state: usize, weight: f64) {
    if *experience == 0.0 || weight == 0.0 {
        return;
    }
    let kept = (fading * weight + (1.0 - weight)) * *experience;
    *experience = kept + weight;
    for (index, p) in chances.iter_mut().enumerate() {
        *p = (kept * *p + if index == state { weight } else { 0.0 }) / *experience;
    }
}
