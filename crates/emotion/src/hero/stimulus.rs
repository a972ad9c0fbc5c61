//! What a game tells a mind.

use serde::{Deserialize, Serialize};

use super::MindError;
use crate::Unit;

/// The kind of a chest in a [`Sighting`]. Every other kind is an enemy.
pub const CHEST: &str = "chest";

/// The most damage that one hit may report, in full healths. It keeps sums and projections finite.
const MAX_DAMAGE: f64 = 1000.0;

/// An event of the game. `health` is always the hero's after it, as a share of full health.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "event", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Stimulus {
    /// What the hero sees now. Send it every tick.
    See {
        /// The hero's health.
        health: Unit,
        /// The unopened chests and living enemies in range and in line of sight, in any order.
        visible: Vec<Sighting>,
    },
    /// The hero opened a chest.
    OpenChest {
        /// The chest.
        id: u32,
        /// Whether it held a good item, not a trap.
        good: bool,
        /// The hero's health.
        health: Unit,
    },
    /// An enemy hurt the hero.
    Hit {
        /// The enemy.
        id: u32,
        /// Its kind.
        kind: String,
        /// The health lost, as a share of full health.
        damage: f64,
        /// The hero's health.
        health: Unit,
    },
    /// The hero struck an enemy.
    Attack {
        /// The enemy.
        id: u32,
        /// Its kind.
        kind: String,
        /// The hero's health.
        health: Unit,
    },
    /// The hero defeated an enemy.
    Defeat {
        /// The enemy.
        id: u32,
        /// Its kind.
        kind: String,
        /// The hero's health.
        health: Unit,
    },
    /// An enemy killed the hero.
    Killed {
        /// The enemy.
        id: u32,
        /// Its kind.
        kind: String,
        /// The hero's health, which is taken as 0 whatever it says.
        health: Unit,
    },
    /// Whether the hero has the sword that changes his fights. Only the attentive model heeds it; until that is
    /// told, it takes the first good item for the sword.
    Arm {
        /// Whether he has it now.
        armed: bool,
        /// The hero's health.
        health: Unit,
    },
}

/// A chest or an enemy in sight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    /// Tells it from every other chest and enemy.
    pub id: u32,
    /// `chest`, or a kind of enemy that the mind file lists.
    pub kind: String,
    /// How far it is, in any unit.
    pub distance: f64,
    /// An enemy's health, as a share of its own full health.
    #[serde(default = "unhurt")]
    pub health: Unit,
    /// Whether it is the stronger variant of its kind.
    #[serde(default)]
    pub stronger: bool,
}

fn unhurt() -> Unit {
    Unit::ONE
}

impl Sighting {
    /// An unopened chest.
    pub fn chest(id: u32, distance: f64) -> Self {
        Self::enemy(id, CHEST, distance, Unit::ONE)
    }

    /// A living enemy of the normal variant.
    pub fn enemy(id: u32, kind: &str, distance: f64, health: Unit) -> Self {
        Self { id, kind: kind.into(), distance, health, stronger: false }
    }
}

impl Stimulus {
    /// Refuses the numbers that no model can use.
    pub(super) fn check(&self) -> Result<(), MindError> {
        match self {
            Self::See { visible, .. } => {
                let bad = visible.iter().find(|seen| !(0.0..=f64::MAX).contains(&seen.distance));
                bad.map_or(Ok(()), |seen| Err(MindError::Distance(seen.distance)))
            }
            Self::Hit { damage, .. } if !(0.0..=MAX_DAMAGE).contains(damage) => {
                Err(MindError::Damage(*damage))
            }
            _ => Ok(()),
        }
    }
}
