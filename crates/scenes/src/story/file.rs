//! The story file. Doc comments here become the descriptions in its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A scenario: who is in it, and what happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Story", deny_unknown_fields)]
#[non_exhaustive]
pub struct StoryFile {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing)]
    #[schemars(!skip_serializing)]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// The picture behind the people, such as "backdrops/cafe.svg".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<String>,
    /// Those on stage, from left to right.
    #[schemars(length(min = 2, max = 6))]
    pub characters: Vec<Role>,
    /// What happens. The story begins at the first, and each leads to the one below it unless it says otherwise.
    #[schemars(length(min = 1, max = 300))]
    pub beats: Vec<Beat>,
}

/// Someone in a story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Role {
    /// What the beats and the models call them.
    pub id: String,
    /// Who plays them, by their name in the step's cast.
    pub person: String,
    /// The name on screen, if it isn't that person's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 40))]
    pub name: Option<String>,
    /// How much each resource matters to them, from 0 to 1.
    #[serde(default)]
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": 0, "maximum": 1}))]
    pub weights: BTreeMap<String, f64>,
    /// How they feel about others, from -1 to 1, by id.
    #[serde(default)]
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": -1, "maximum": 1}))]
    pub likes: BTreeMap<String, f64>,
    /// Where resources are shown: how full each bar is at first, from 0 to 1. Otherwise it is half full.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("additionalProperties" = {"type": "number", "minimum": 0, "maximum": 1}))]
    pub has: BTreeMap<String, f64>,
}

/// One line of the script, and one event for the models.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "StoryBeat", deny_unknown_fields)]
#[non_exhaustive]
pub struct Beat {
    /// A name by which other beats can lead to it or settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Who speaks or acts. Without anyone, it is narration, and its effects are chance's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// Whom they turn to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// What they are seen to do, which is told before what they say.
    #[schemars(length(max = 300))]
    pub does: String,
    /// What they say, or the narration.
    #[schemars(length(max = 400))]
    pub says: String,
    /// What it changes, or may change.
    #[schemars(length(max = 24))]
    pub effects: Vec<Change>,
    /// The id of the earlier beat whose prospects it decides. Its effects are what really came of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settles: Option<String>,
    /// How praiseworthy the act is, from -1 to 1. Without it, the act is judged by what it does to others.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = -1, max = 1))]
    pub praise: Option<f64>,
    /// How long it lasts. Without it, that follows from the length of its text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.5, max = 60))]
    pub seconds: Option<f64>,
    /// What the participant is then to choose between.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 6))]
    pub choices: Vec<Branch>,
    /// The id of the beat that follows, if that isn't the one below.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
    /// Whether the story ends here, though there are beats below.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub end: bool,
}

/// A change to one resource of one character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "StoryEffect", deny_unknown_fields)]
#[non_exhaustive]
pub struct Change {
    /// Whose it is.
    pub who: String,
    /// Such as "money".
    #[schemars(length(min = 1, max = 40))]
    pub resource: String,
    /// Positive for a gain. 1 is a full bar.
    #[schemars(range(min = -1000, max = 1000))]
    pub change: f64,
    /// 1 once it has happened. Below that, it is a prospect, which a later beat settles.
    #[serde(default = "certain")]
    #[schemars(range(min = 0, max = 1))]
    pub certainty: f64,
}

fn certain() -> f64 {
    1.0
}

/// One of the things that the participant may choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Branch {
    /// What its button says.
    #[schemars(length(min = 1, max = 120))]
    pub text: String,
    /// The id of the beat that it leads to. Without one, the story goes on as it would have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

impl Role {
    /// What the screen calls them.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.person)
    }
}

impl Beat {
    /// Whether any of its effects is only a prospect.
    pub fn has_prospect(&self) -> bool {
        self.effects.iter().any(|effect| effect.certainty < 1.0)
    }
}

impl StoryFile {
    /// The place of the beat of this id.
    pub fn beat(&self, id: &str) -> Option<usize> {
        self.beats.iter().position(|beat| beat.id.as_deref() == Some(id))
    }

    /// The place of the character of this id.
    pub fn role(&self, id: Option<&str>) -> Option<usize> {
        self.characters.iter().position(|role| Some(role.id.as_str()) == id)
    }

    /// Whether the participant has anything to choose.
    pub fn has_choices(&self) -> bool {
        self.beats.iter().any(|beat| !beat.choices.is_empty())
    }

    /// The resources that may change for a character, in the order of the script.
    pub fn resources_of(&self, role: &Role) -> Vec<&str> {
        let mut resources = Vec::new();
        for effect in self.beats.iter().flat_map(|beat| &beat.effects).filter(|it| it.who == role.id) {
            if !resources.contains(&&*effect.resource) {
                resources.push(&*effect.resource);
            }
        }
        resources
    }
}
