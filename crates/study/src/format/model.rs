use affectarium_emotion::social;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// Where a condition's faces come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub enum Model {
    /// Joy, hope, fear and distress from gains and losses (Manavalan, Bulitko and Spetch 2015).
    #[schemars(title = "ACORE")]
    Acore,
    /// The 22 emotions of Ortony, Clore and Collins (1988), with mood, liking and a theory of mind.
    #[schemars(title = "Social")]
    #[non_exhaustive]
    Social {
        /// Its intensities, rates and thresholds.
        #[serde(default)]
        #[serde(deserialize_with = "crate::check::json::part")]
        settings: Box<social::Settings>,
    },
    /// No expression at all.
    #[schemars(title = "Always neutral")]
    Neutral,
    /// Joy, hope, fear or distress at random.
    #[schemars(title = "Random")]
    Random,
    /// Another condition's amount and rate of expression, at the wrong moments.
    #[schemars(title = "Another condition's faces, shuffled")]
    #[non_exhaustive]
    Shuffled {
        /// That condition's id.
        of: String,
    },
    /// A hero's mind. It works only in the dungeon.
    #[schemars(title = "A hero's mind")]
    #[non_exhaustive]
    Mind {
        /// Its file, such as "minds/anticipatory.json".
        file: String,
    },
    /// Your own model, in JavaScript.
    #[schemars(title = "Your own script")]
    #[non_exhaustive]
    Script {
        /// Its file, such as "models/mine.js".
        file: String,
        /// Whatever the script is to be given as its `settings`.
        #[serde(default, skip_serializing_if = "Map::is_empty")]
        settings: Map<String, Value>,
    },
    /// A table of faces that was made beforehand, for a pool of stimuli.
    #[schemars(title = "Your own table of faces")]
    #[non_exhaustive]
    Track {
        /// Its file, such as "tracks/mine.csv".
        file: String,
    },
}

/// One of a scene's fixed stimuli.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Pooled {
    /// For a line: any whole number, which always gives the same people and the same story.
    Seed(u32),
    /// For a dungeon: a recording to watch, such as "recordings/four-rooms.json". For a story: its file. For a clip:
    /// a name, which stands for {stimulus} in its path.
    File(String),
}

impl Pooled {
    /// What logs and tracks call it, in the step of this id: "line-7", or "dungeon-four-rooms".
    pub fn name(&self, step: &str) -> String {
        match self {
            Self::Seed(seed) => format!("{step}-{seed}"),
            Self::File(path) => {
                let file = path.rsplit('/').next().unwrap_or_default();
                format!("{step}-{}", file.rsplit_once('.').map_or(file, |(stem, _)| stem))
            }
        }
    }
}
