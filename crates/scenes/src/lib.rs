//! The purchase line, the dungeon and stories: seeded and replayable.

pub mod dungeon;
pub mod line;
pub mod plot;
pub mod story;

mod random;
mod rules;
mod script;

pub use random::{Random, Seed};
pub use rules::UnknownRules;
pub use script::{TraceError, trace};

/// The first place where a replay and its record part ways.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{at} differs: {detail}")]
pub struct Mismatch {
    /// Such as "beat 4" or "tick 1200".
    pub at: String,
    /// What was recorded, and what the replay gave.
    pub detail: String,
}
