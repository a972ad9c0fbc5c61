//! What a step hands to the analysis.

use std::borrow::Cow;

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonRecord;
use affectarium_scenes::story::Decision;

use serde::{Deserialize, Serialize};

use crate::log::{Answer, Choice, Naming, Performance};

/// What one finished step measured.
#[derive(Clone, Debug, Default)]
pub struct Measures<'r> {
    /// A value for each of its variables.
    pub answers: Cow<'r, [Answer]>,
    /// Each face that was named.
    pub namings: Vec<Naming<affectarium_emotion::Face>>,
    /// What the participant did as a character.
    pub choices: &'r [Choice],
    /// What they chose in a story.
    pub decisions: &'r [Decision],
    /// For a clip: how it was watched.
    pub viewing: Option<super::media::Viewing>,
    /// Each choice between two conditions.
    pub preferences: Vec<Preference>,
    /// For a scene: its faces.
    pub shown: Option<Shown<'r>>,
}

/// One choice between two conditions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preference {
    /// That on the left, or shown first, and the other.
    pub conditions: Vec<String>,
    /// The story's name.
    pub stimulus: String,
    /// Whether they were shown one after the other.
    pub in_turn: bool,
    /// Which was chosen, from 0. With neither, it is a tie.
    pub chosen: Option<usize>,
    /// From the question's appearing to the click.
    pub response_ms: u64,
    /// The faces of each. A simulated participant saw none.
    pub performances: Vec<Performance>,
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
    /// What events and cues call each character, by their number.
    pub ids: Vec<String>,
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
