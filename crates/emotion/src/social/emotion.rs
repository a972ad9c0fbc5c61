//! The 22 emotions.

use serde::{Deserialize, Serialize};

use super::{EventId, Resource, Who};
use crate::Face;

macro_rules! emotions {
    ($($(#[$about:meta])* $variant:ident $name:literal $pad:tt,)*) => {
        /// An emotion of Ortony, Clore and Collins (1988).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Emotion {
            $($(#[$about])* $variant,)*
        }

        impl Emotion {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that files use.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// Where it draws the mood: pleasure, arousal and dominance. The figures are ours, and fitted to no data.
            pub(super) fn pull(self) -> [f64; 3] {
                const PULLS: &[[f64; 3]] = &[$($pad,)*];
                PULLS[self as usize]
            }
        }
    };
}

emotions! {
    /// At a good outcome for oneself.
    Joy "joy" [0.8, 0.4, 0.3],
    /// At a bad one.
    Distress "distress" [-0.8, -0.3, -0.5],
    /// At a good prospect.
    Hope "hope" [0.4, 0.3, -0.1],
    /// At a bad one.
    Fear "fear" [-0.6, 0.7, -0.6],
    /// A hope has come true.
    Satisfaction "satisfaction" [0.7, -0.2, 0.4],
    /// A fear has come true.
    FearsConfirmed "fears_confirmed" [-0.7, -0.2, -0.7],
    /// A hope has not.
    Disappointment "disappointment" [-0.6, -0.4, -0.3],
    /// A fear has not.
    Relief "relief" [0.6, -0.6, 0.2],
    /// At a good outcome for someone liked.
    HappyFor "happy_for" [0.6, 0.2, 0.1],
    /// At a bad one.
    Pity "pity" [-0.4, -0.2, -0.2],
    /// At a good outcome for someone disliked.
    Resentment "resentment" [-0.5, 0.2, -0.2],
    /// At a bad one.
    Gloating "gloating" [0.5, 0.2, 0.5],
    /// At a praiseworthy act of one's own.
    Pride "pride" [0.6, 0.3, 0.7],
    /// At a blameworthy one.
    Shame "shame" [-0.5, 0.1, -0.7],
    /// At a praiseworthy act of another's.
    Admiration "admiration" [0.5, 0.2, -0.2],
    /// At a blameworthy one.
    Reproach "reproach" [-0.4, 0.1, 0.4],
    /// Pride with joy.
    Gratification "gratification" [0.8, 0.4, 0.6],
    /// Shame with distress.
    Remorse "remorse" [-0.7, 0.0, -0.6],
    /// Admiration with joy.
    Gratitude "gratitude" [0.7, 0.2, -0.2],
    /// Reproach with distress.
    Anger "anger" [-0.7, 0.8, 0.5],
    /// At meeting someone strongly liked.
    Love "love" [0.7, 0.2, 0.1],
    /// At meeting someone strongly disliked.
    Hate "hate" [-0.7, 0.5, 0.3],
}

impl Emotion {
    /// The face that shows it.
    pub fn face(self) -> Face {
        Face::emotions().find(|(name, _)| *name == self.name()).map_or(Face::Neutral, |(_, face)| face)
    }

    pub(super) fn looks_ahead(self) -> bool {
        matches!(self, Self::Hope | Self::Fear)
    }
}

/// An emotion that someone has, with its object and its cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feeling {
    /// Which.
    pub emotion: Emotion,
    /// From 0 to 1.
    pub intensity: f64,
    /// Whom it is felt toward, or on account of.
    pub toward: Option<Who>,
    /// The event that caused it.
    pub event: EventId,
    /// What was most at stake.
    pub resource: Option<Resource>,
    /// If it rests on a belief about the other, the chance that they give that: that the other minds about the
    /// resource, or for a hope or a fear, that the other will help or harm them.
    pub belief: Option<f64>,
}
