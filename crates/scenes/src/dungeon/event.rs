//! What happens in the game. These types are part of the log format.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::map::{Content, Species};

/// An enemy's attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    /// A rat's lunge along a line.
    Stab,
    /// A rat's spin, which hits all around.
    Swirl,
    /// A beholder's shot.
    Bolt,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The hero reached the exit.
    Exit,
    /// The time ran out.
    TimeLimit,
}

/// Something that happened. An `id` names a thing by its tile on the map: 1000 × row + column, both from 0.
/// `health` is a share of full health, after the event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are described once, above")]
pub enum Event {
    /// The hero walked into another room.
    RoomEntered { room: u32 },
    /// A friend fell at the table.
    FriendFell { id: u32 },
    /// The hero picked up the first sword.
    SwordTaken { id: u32 },
    /// The hero swung his sword.
    Swung,
    /// The hero jumped.
    Jumped,
    /// The hero hit the target dummy.
    DummyHit { id: u32 },
    /// The dummy swung back and shoved the hero, without harm.
    Shoved { id: u32 },
    /// The hero cut a bramble.
    BrambleCut { id: u32 },
    /// The hero pulled a lever.
    LeverPulled { id: u32 },
    /// One tile of a rock door or a gate opened.
    DoorOpened { id: u32 },
    /// A checkpoint became the place to return to.
    CheckpointReached { id: u32 },
    /// The hero saw a chest for the first time.
    ChestSeen { id: u32 },
    /// The hero opened a chest.
    ChestOpened { id: u32, content: Content, health: f64 },
    /// The hero saw an enemy for the first time.
    EnemySeen { id: u32, kind: Species, stronger: bool },
    /// An enemy saw the hero and took up the chase.
    ChaseBegan { id: u32 },
    /// An enemy gave up the chase.
    ChaseEnded { id: u32 },
    /// An enemy began to telegraph an attack.
    WoundUp { id: u32, attack: Attack },
    /// An enemy attacked.
    Attacked { id: u32, attack: Attack },
    /// The shield stopped an attack.
    Blocked { id: u32 },
    /// An enemy hurt the hero.
    HeroHit { id: u32, kind: Species, damage: f64, health: f64 },
    /// The hero hurt an enemy; `health` is the enemy's.
    EnemyHit { id: u32, health: f64 },
    /// The hero defeated an enemy.
    EnemyDefeated { id: u32, kind: Species },
    /// An enemy or a trapped chest killed the hero.
    HeroDied { id: u32 },
    /// The hero returned to the last checkpoint, and living enemies to their lairs, all at full health.
    Respawned,
    /// The game is over.
    Ended { ending: Ending },
}
