//! What any scene tells any model, in one vocabulary.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

/// How often a model is asked what is felt while nothing happens.
pub(crate) const ASKED_EVERY_MS: u32 = 200;

/// Someone in a scene.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Character {
    /// What events call them.
    pub id: String,
    /// What the screen calls them.
    pub name: String,
    /// How much each resource matters to them, from 0 to 1.
    pub weights: BTreeMap<String, f64>,
    /// How they feel about others, from −1 to 1, by id.
    pub likes: BTreeMap<String, f64>,
    /// Whether their face is shown. A model is asked only about those whose face is.
    pub shown: bool,
}

impl Character {
    pub(crate) fn new(id: String, name: &str, weights: &[(&'static str, f64)], shown: bool) -> Self {
        let mut character =
            Self { id, name: name.into(), weights: BTreeMap::new(), likes: BTreeMap::new(), shown };
        character.weights.extend(weights.iter().map(|&(resource, weight)| (resource.into(), weight)));
        character
    }
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// From 1, in order.
    pub id: u32,
    /// Since the scene began. Pauses don't count.
    pub seconds: f64,
    /// What happened, such as "pass_attempt".
    pub kind: &'static str,
    /// Who caused it, unless chance did.
    pub by: Option<String>,
    /// Whom it was done to.
    pub to: Option<String>,
    /// The earlier event whose prospects it decides. Its effects are what really came of them.
    pub settles: Option<u32>,
    /// What it changes, or may change.
    pub effects: Vec<Effect>,
    /// What only this scene knows.
    pub detail: Value,
}

impl Event {
    /// Whom it concerns: those whom it affects, or else whoever caused it.
    pub fn concerns(&self, id: &str) -> bool {
        match self.effects.is_empty() {
            true => self.by.as_deref() == Some(id) || self.to.as_deref() == Some(id),
            false => self.effects.iter().any(|effect| effect.who == id),
        }
    }
}

/// A change to one resource of one character.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// Whose it is.
    pub who: String,
    /// Such as "health".
    pub resource: Cow<'static, str>,
    /// Positive for a gain.
    pub change: f64,
    /// 1 once it has happened. Below that, it is a prospect.
    pub certainty: f64,
}

/// A moment at which a model is asked what is felt.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// Since the scene began.
    pub seconds: f64,
    /// What it is told first.
    pub event: Option<Event>,
    /// The ids of those whose faces are on show.
    pub ask: Vec<String>,
}

/// A scene, or as much of it as has been played.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plot {
    /// Everyone in it.
    pub characters: Vec<Character>,
    /// One for each event, and five a second between them.
    pub moments: Vec<Moment>,
    /// How long it lasts.
    pub seconds: f64,
}

impl Plot {
    /// Its events, in order.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.moments.iter().filter_map(|moment| moment.event.as_ref())
    }
}
