//! A game's inputs as a file, so that the same run can be watched under any mind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Device, DungeonRecord, DungeonSetup, InputTable, Rules, Session, SetupError};
use crate::Seed;

/// A recorded run. It fits only the map and the tuning that it was played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recording {
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// The version of the rules that it was played under.
    pub rules_version: u32,
    /// Whether a bot played any of it.
    pub simulated: bool,
    /// The game's seed.
    pub seed: Seed,
    /// How long it lasted, at sixty ticks a second.
    pub ticks: u32,
    /// How many events it had, by which a changed map or tuning is noticed.
    pub events: u32,
    /// What was pressed.
    pub inputs: InputTable,
}

impl Recording {
    /// The run of a game that was played with `seed`.
    pub fn of(record: &DungeonRecord, seed: Seed) -> Self {
        Self {
            version: 1,
            rules_version: record.rules_version,
            simulated: record.devices.bot > 0,
            seed,
            ticks: record.ticks,
            events: record.events.len() as u32,
            inputs: record.inputs.clone(),
        }
    }

    /// The record of watching it, under `setup`'s mind.
    pub fn play(&self, setup: &DungeonSetup) -> Result<DungeonRecord, SetupError> {
        let mut session = Session::under(Rules::of(self.rules_version)?, setup)?;
        while !session.is_over() {
            session.step(self.inputs.at(session.world().game().tick() + 1), Device::Bot);
        }
        Ok(session.take_chunk().map(|chunk| chunk.added).unwrap_or_default())
    }

    /// Whether `setup` gives the run that was recorded. Its time limit may cut that short.
    pub fn fits(&self, setup: &DungeonSetup) -> bool {
        let mut whole = setup.clone();
        whole.settings.time_limit_seconds =
            (f64::from(self.ticks) / f64::from(super::TICKS_PER_SECOND)).clamp(1.0, 3600.0);
        let same =
            |record: DungeonRecord| (record.ticks, record.events.len() as u32) == (self.ticks, self.events);
        self.play(&whole).is_ok_and(same)
    }
}
