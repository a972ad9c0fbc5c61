//! What a step hands to the analysis.

use std::borrow::Cow;

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonRecord;

use crate::log::{Answer, Choice, Naming};

/// What one finished step measured.
#[derive(Clone, Debug, Default)]
pub struct Measures<'r> {
    /// A value for each of its variables.
    pub answers: Cow<'r, [Answer]>,
    /// Each face that was named.
    pub namings: Vec<Naming<affectarium_emotion::Face>>,
    /// What the participant did as a character.
    pub choices: &'r [Choice],
    /// For a scene: its faces.
    pub shown: Option<Shown<'r>>,
}

/// The faces in a scene's own record, at evenly spaced moments. Where the scene has a performance, they tell only
/// who was on screen.
#[derive(Clone, Debug)]
pub struct Shown<'r> {
    /// How many moments there are.
    pub moments: usize,
    /// When the first begins, on the scene's clock.
    pub first_ms: u32,
    /// How long each lasts.
    pub each_ms: u32,
    /// What events and cues call the character of a number.
    pub name: fn(u32) -> String,
    /// Every face on screen, moment by moment.
    pub faces: Vec<Face>,
    /// For a game: how it was played.
    pub game: Option<&'r DungeonRecord>,
}

/// One face at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// From 0.
    pub moment: usize,
    /// The character's number.
    pub who: u32,
    /// What it showed.
    pub expression: Expression,
    /// How strongly that was felt.
    pub magnitude: f64,
}
