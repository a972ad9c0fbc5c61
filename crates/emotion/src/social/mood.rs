//! What is left of many emotions.

use serde::{Deserialize, Serialize};

use super::Emotion;

/// A slow mood. Each side runs from −1 to 1, and the default is calm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mood {
    /// From unpleasant to pleasant.
    pub pleasure: f64,
    /// From listless to excited.
    pub arousal: f64,
    /// From helpless to in control.
    pub dominance: f64,
}

impl Mood {
    pub(super) fn sides(self) -> [f64; 3] {
        [self.pleasure, self.arousal, self.dominance]
    }

    pub(super) fn scaled(self, kept: f64) -> Self {
        let [pleasure, arousal, dominance] = self.sides().map(|side| side * kept);
        Self { pleasure, arousal, dominance }
    }

    /// Goes this share of the way toward an emotion.
    pub(super) fn draw(&mut self, emotion: Emotion, share: f64) {
        let [pleasure, arousal, dominance] = emotion.pull();
        self.pleasure += share * (pleasure - self.pleasure);
        self.arousal += share * (arousal - self.arousal);
        self.dominance += share * (dominance - self.dominance);
    }
}
