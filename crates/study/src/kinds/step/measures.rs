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
    pub namings: &'r [Naming],
    /// What the participant did as a character.
    pub choices: &'r [Choice],
    /// For a scene: its faces.
    pub shown: Option<Shown<'r>>,
}

/// The faces of a scene, at evenly spaced moments.
#[derive(Clone, Debug)]
pub struct Shown<'r> {
    /// How many moments there are.
    pub moments: usize,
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
    /// What it showed.
    pub expression: Expression,
    /// How strongly that was felt.
    pub magnitude: f64,
}
