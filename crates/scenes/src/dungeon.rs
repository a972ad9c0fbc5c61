//! The dungeon of Vieira (2021): a small action game, and a hero whose mind watches it.
//!
//! A [`Game`] holds the rules and knows no mind. A [`World`] is a game with a mind that reads it. A [`Session`]
//! records a world as it is played, and a [`Replay`] plays the record again.
//!
//! ```
//! use affectarium_emotion::hero::MindFile;
//! use affectarium_scenes::Seed;
//! use affectarium_scenes::dungeon::{DungeonSettings, DungeonSetup, Ending, Map, Skill, play, verify};
//!
//! let map = Map::parse("@.!.......r..=>\n.....S").unwrap();
//! let settings = DungeonSettings::default();
//! let setup = DungeonSetup { settings, map, mind: MindFile::anticipatory(), seed: Seed(7) };
//! let record = play(&setup, Skill::Casual)?;
//! assert_eq!(record.ending, Some(Ending::Exit));
//! verify(&setup, &record)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod enemy;
mod event;
mod event_row;
mod game;
mod geometry;
mod guide;
mod hero;
mod input;
mod map;
mod map_file;
mod plot;
mod prop;
mod record;
mod recording;
mod replay;
mod session;
mod settings;
mod world;

pub use bot::{Bot, Skill};
pub use enemy::{Bolt, Conduct, Enemy};
pub use event::{Attack, Ending, Event};
pub use game::{Game, Sighting};
pub use geometry::{Point, Tile};
pub use guide::Errand;
pub use hero::{Hero, Stance, Sword};
pub use input::{Device, Input};
pub use map::{Content, Feature, Map, Species};
pub use map_file::MapProblem;
pub use plot::{HERO, Teller, thing_named};
pub use prop::Prop;
pub use record::{
    BeliefUpdate, ChunkError, DeviceTicks, DungeonChunk, DungeonRecord, EmotionTable, InputTable,
    PortraitSize, Sample, SampledEmotion, TimedEvent,
};
pub use recording::Recording;
pub use replay::Replay;
pub use session::{Session, play, verify};
pub use settings::{DungeonSettings, PortraitPlace, PortraitSettings, SettingProblem, Tuning};
pub use world::{DungeonSetup, SetupError, World};

crate::rules::versions! {
    /// The first release's.
    V1 = 1,
}

/// Names the rules of a new game. Logs hold it.
pub const RULES_VERSION: u32 = Rules::CURRENT.version();

/// The game's fixed rate, whatever the display's.
pub const TICKS_PER_SECOND: u32 = 60;

/// Emotions are recorded every tenth of a second.
pub const TICKS_PER_SAMPLE: u32 = 6;

fn ticks(seconds: f64) -> u32 {
    libm::round(seconds * f64::from(TICKS_PER_SECOND)) as u32
}

fn per_tick(per_second: f64) -> f64 {
    per_second / f64::from(TICKS_PER_SECOND)
}
