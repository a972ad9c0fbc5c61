//! What a mind believes, and why it is in its mood.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Mood;
use crate::Unit;

/// The chances that the hero gives to each outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Beliefs {
    /// That a chest holds a good item.
    pub chest: f64,
    /// For each kind of enemy, that a fight costs each band of damage, lowest first.
    pub enemies: BTreeMap<String, Vec<f64>>,
}

/// The terms behind a mood: it is the mean of their outlooks, weighted by their confidences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What the hero last looked at or dealt with. Nothing if nothing is in sight.
    pub focus: Option<Focus>,
    /// The hero's health.
    pub health: Unit,
    /// The mood that the terms give.
    pub mood: Mood,
    /// One for each kind that the hero has seen or dealt with: chests, then enemies by name.
    pub terms: Vec<Term>,
}

/// The cause of a feeling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Focus {
    /// The chest or enemy.
    pub id: u32,
    /// Its kind.
    pub kind: String,
}

/// One kind's part in a mood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// `chest`, or a kind of enemy.
    pub kind: String,
    /// Its weight: from 0 to 0.5 in an anticipatory mind, and its share of the attention in an attentive one.
    pub confidence: f64,
    /// Whether it raises the mood: a good item is likelier, or health exceeds the damage to come.
    pub positive: bool,
    /// How good it looks. An anticipatory mind knows only −1 and 1.
    #[serde(default)]
    pub outlook: Mood,
    /// For an enemy, what the hero expects to lose.
    pub damage: Option<Damage>,
}

/// The damage that a kind of enemy threatens, in shares of the hero's full health.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    /// What a whole fight costs, by memory.
    pub expected: f64,
    /// The projection for the worst of the kind in sight, if any is.
    pub fight: Option<Projection>,
    /// What is set against the hero's health: `total − taken + bias` in sight, else `expected`.
    pub to_come: f64,
}

/// How a fight with an enemy in sight is likely to end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Projection {
    /// The enemy.
    pub id: u32,
    /// The share of its health that it has lost.
    pub progress: f64,
    /// The damage that it has dealt.
    pub taken: f64,
    /// The damage that it will have dealt by the end.
    pub total: f64,
    /// The extra damage expected of a stronger variant, or 0.
    pub bias: f64,
}

impl Projection {
    pub(super) fn to_come(self) -> f64 {
        self.total - self.taken + self.bias
    }
}
