//! Minds for a hero who opens chests and fights: the anticipatory model of Vieira (2021), which learns
//! what to expect, a reactive baseline, and an attentive model that puts what is in focus first.
//!
//! ```
//! use affectarium_emotion::hero::{Hold, Mind, MindFile, Sighting, Stimulus};
//! use affectarium_emotion::{Expression, Unit};
//!
//! let file = MindFile::anticipatory();
//! let (mut mind, mut hold) = (Mind::new(&file)?, Hold::new(&file, 60));
//! let health = Unit::ONE;
//!
//! // The hero has bad memories of chests.
//! let passive = mind.perceive(&Stimulus::See { health, visible: vec![Sighting::chest(1, 3.0)] })?;
//! assert_eq!(hold.tick(passive).map(|feeling| feeling.face), Some(Expression::Fear));
//!
//! // This one holds a sword.
//! if let Some(active) = mind.perceive(&Stimulus::OpenChest { id: 1, good: true, health })? {
//!     hold.start(active);
//! }
//! let passive = mind.perceive(&Stimulus::See { health, visible: vec![] })?;
//! assert_eq!(hold.tick(passive).map(|feeling| feeling.face), Some(Expression::Relief));
//! # Ok::<(), affectarium_emotion::hero::MindError>(())
//! ```

mod account;
mod anticipatory;
mod attention;
mod attentive;
mod check;
mod explanation;
mod feeling;
mod file;
mod mind;
mod script;
mod stimulus;

pub use account::{Account, Part};
pub use attention::{Attention, Personality};
pub use explanation::{Beliefs, Damage, Explanation, Focus, Projection, Term};
pub use feeling::{Feeling, Hold, Mood};
pub use file::{Anticipation, FaceThresholds, MindFile, Model, Outcome, Reactions, Response};
pub use mind::Mind;
pub use script::{Script, TraceError, trace};
pub use stimulus::{CHEST, Sighting, Stimulus};

use crate::Problem;
use crate::network::NetworkError;
use crate::problem::quoted;

/// What a comparison with a threshold allows for rounding: 0.1 + 0.2 + 0.2 is still half of full health.
const ROUNDING: f64 = 1e-9;

/// Why a mind could not be made, or refused a stimulus. An existing mind is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MindError {
    /// The mind file has these faults.
    #[error("the mind file has problems:{}", .0.iter().map(|it| format!("\n  {it}")).collect::<String>())]
    File(Vec<Problem>),
    /// The network refused.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The mind file doesn't list this kind of enemy.
    #[error("the mind has no enemy kind {kind:?}; it has {}", quoted(.known))]
    UnknownKind {
        /// What the stimulus named.
        kind: String,
        /// What the file lists.
        known: Vec<String>,
    },
    /// A distance is negative or not finite.
    #[error("a distance must be a finite number from 0 up, not {0}")]
    Distance(f64),
    /// A damage is negative or absurdly large.
    #[error("damage is a share of full health, from 0 to 1000, not {0}")]
    Damage(f64),
    /// A mood is outside −1 to 1.
    #[error("{0} is not between -1 and 1")]
    Mood(f64),
    /// A saved mind or a script is of a version that this crate doesn't know.
    #[error("this program reads version 1, not {0}")]
    Version(u32),
}

/// In place of `collect`, which would bring a sort and a bulk loader into a page for each type.
fn by_kind<T>(entries: impl IntoIterator<Item = (String, T)>) -> std::collections::BTreeMap<String, T> {
    let mut map = std::collections::BTreeMap::new();
    map.extend(entries);
    map
}
