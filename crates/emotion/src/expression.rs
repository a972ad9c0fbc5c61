use serde::{Deserialize, Serialize};

/// A face that a character can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Expression {
    /// No emotion shows.
    #[default]
    Neutral,
    /// Something good has happened.
    Joy,
    /// Something good may happen.
    Hope,
    /// Something bad may happen.
    Fear,
    /// Something bad has happened.
    Distress,
    /// Things turned out well enough.
    Relief,
}

impl Expression {
    /// Every expression, neutral first.
    pub const ALL: [Self; 6] =
        [Self::Neutral, Self::Joy, Self::Hope, Self::Fear, Self::Distress, Self::Relief];

    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Neutral => "neutral",
            Self::Joy => "joy",
            Self::Hope => "hope",
            Self::Fear => "fear",
            Self::Distress => "distress",
            Self::Relief => "relief",
        }
    }

    /// 1 for a pleasant expression, −1 for an unpleasant one, 0 for neutral.
    pub fn valence(self) -> i8 {
        match self {
            Self::Neutral => 0,
            Self::Joy | Self::Hope | Self::Relief => 1,
            Self::Fear | Self::Distress => -1,
        }
    }
}

impl std::fmt::Display for Expression {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
