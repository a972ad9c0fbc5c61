//! Scales: several ratings that are averaged into one score.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A scale, whose score is the mean of its items. Someone who leaves an item blank has no score.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Score {
    /// Its name in plans and reports, unlike any question's.
    pub id: String,
    /// The ids of its ratings, which have the same range.
    #[schemars(length(min = 2, max = 200))]
    pub items: Vec<String>,
    /// Those of its items that count from the other end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reversed: Vec<String>,
}
