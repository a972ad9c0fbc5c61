use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a model says that a character feels. The default is neutral.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Affect {
    /// Intensities from 0 to 1, by emotion.
    pub emotions: BTreeMap<String, f64>,
    /// Whom or what it is felt toward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toward: Option<String>,
    /// The model's reason, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// From −1, unpleasant, to 1, pleasant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valence: Option<f64>,
    /// From −1, calm, to 1, excited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arousal: Option<f64>,
    /// Strengths from 0 to 1, by action unit, such as "AU12".
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub action_units: BTreeMap<String, f64>,
}

impl Affect {
    /// These emotions, without those of no intensity.
    pub fn of<'a>(emotions: impl IntoIterator<Item = (&'a str, f64)>) -> Self {
        let mut affect = Self::default();
        let felt = emotions.into_iter().filter(|&(_, intensity)| intensity > 0.0);
        affect.emotions.extend(felt.map(|(name, intensity)| (name.to_owned(), intensity)));
        affect
    }
}
