//! What a mind tells a game.

use serde::{Deserialize, Serialize};

use super::MindFile;
use crate::{Expression, Unit};

/// How good things look, from −1 to 1. Never NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(inline, extend("minimum" = -1, "maximum" = 1)))]
#[serde(try_from = "f64", into = "f64")]
pub struct Mood(f64);

impl Mood {
    /// The nearest mood in range; 0 for NaN.
    pub const fn clamped(value: f64) -> Self {
        Self(if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) })
    }

    /// The plain number.
    pub const fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Mood {
    type Error = super::MindError;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if (-1.0..=1.0).contains(&value) { Ok(Self(value)) } else { Err(super::MindError::Mood(value)) }
    }
}

impl From<Mood> for f64 {
    fn from(mood: Mood) -> f64 {
        mood.0
    }
}

/// An emotion, with its cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Feeling {
    /// The id of the chest or enemy that caused it.
    pub source: u32,
    /// How good things look.
    pub mood: Mood,
    /// How strong it is.
    pub magnitude: Unit,
    /// The label of that mood and magnitude, for logs and counts.
    pub face: Expression,
}

/// Keeps an active emotion on the face for a while, counted in ticks.
///
/// Each tick, pass every active emotion to [`Hold::start`], then the passive one to [`Hold::tick`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    ticks: u32,
    ticks_left: u32,
    active: Option<Feeling>,
}

impl Hold {
    /// Holds for the file's `hold_seconds`, to the nearest tick and for at least one.
    pub fn new(file: &MindFile, ticks_per_second: u32) -> Self {
        let ticks = (file.hold_seconds * f64::from(ticks_per_second)).round() as u32;
        Self { ticks: ticks.max(1), ticks_left: 0, active: None }
    }

    /// Starts to hold an emotion, in place of any other.
    pub fn start(&mut self, active: Feeling) {
        (self.active, self.ticks_left) = (Some(active), self.ticks);
    }

    /// Spends a tick, and gives what shows during it: the held emotion, or else `passive`.
    pub fn tick(&mut self, passive: Option<Feeling>) -> Option<Feeling> {
        match self.ticks_left.checked_sub(1) {
            Some(left) => self.ticks_left = left,
            None => self.active = None,
        }
        self.active.or(passive)
    }

    /// The emotion being held. After [`Hold::tick`], it is the one that showed, if that was active.
    pub fn active(&self) -> Option<Feeling> {
        self.active
    }
}
