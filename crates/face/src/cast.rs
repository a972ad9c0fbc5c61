use std::collections::BTreeMap;

use affectarium_emotion::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Look;

/// A cast whose photographs are all of an [`Expression`]. [`CastFile`](crate::CastFile) reads any cast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cast {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// Everyone who may appear.
    pub people: Vec<Person>,
}

impl Cast {
    /// The version of the file format that this crate reads.
    pub const VERSION: u32 = 1;
}

/// One member of a cast, either drawn or photographed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Person {
    /// The name shown beneath the portrait.
    pub name: String,
    /// How to draw this person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
    /// A photograph for each expression, shown instead of a drawing. Paths are relative to the site's root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub photos: Option<BTreeMap<Expression, String>>,
}

impl Person {
    /// The path of this person's photograph of exactly that expression, if the cast has one.
    pub fn photo(&self, expression: Expression) -> Option<&str> {
        self.photos.as_ref()?.get(&expression).map(String::as_str)
    }
}
