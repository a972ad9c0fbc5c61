//! The cast file.

use std::collections::BTreeMap;

use affectarium_emotion::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::mien::same_name;
use crate::{Look, Mien, Person};

/// The people from whom a scene draws its characters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Cast")]
#[non_exhaustive]
pub struct CastFile {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// Everyone who may appear.
    pub people: Vec<Actor>,
}

/// One member of a cast, either drawn or photographed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Person")]
#[non_exhaustive]
pub struct Actor {
    /// The name shown beneath the portrait.
    pub name: String,
    /// How to draw this person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
    /// Photographs, shown instead of a drawing, by the name of an expression or emotion. Paths are relative to the site's root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub photos: Option<BTreeMap<String, String>>,
}

impl Actor {
    /// The path of this person's photograph of that name, whatever its letter case and the marks between its words.
    pub fn photo(&self, name: &str) -> Option<&str> {
        let mut photos = self.photos.iter().flatten();
        photos.find(|(known, _)| same_name(known, name)).map(|(_, path)| path.as_str())
    }

    /// The photograph that shows a mien: that of its strongest emotion, or else that of its leading face.
    pub fn photo_of(&self, mien: &Mien) -> Option<&str> {
        mien.emotion().and_then(|name| self.photo(name)).or_else(|| self.photo(mien.lead().0.name()))
    }
}

/// Keeps only the photographs of an [`Expression`].
impl From<Actor> for Person {
    fn from(actor: Actor) -> Self {
        let photo = |it: Expression| Some((it, actor.photo(it.name())?.into()));
        let photos = actor.photos.is_some().then(|| Expression::ALL.into_iter().filter_map(photo).collect());
        Self { name: actor.name, look: actor.look, photos }
    }
}
