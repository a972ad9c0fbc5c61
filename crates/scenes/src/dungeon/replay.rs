//! Plays a record's inputs again, to any tick.

use super::Rules;
use super::record::{DungeonRecord, InputTable};
use super::world::{DungeonSetup, SetupError, World};

/// A world is kept this often, so that seeking never replays more than ten seconds twice.
const KEYFRAME_TICKS: u32 = 600;

/// A recorded game that can be wound back and forth. The setup may have another mind than the record had:
/// the game is the same, and the emotions are that mind's.
#[derive(Clone, Debug)]
pub struct Replay {
    inputs: InputTable,
    ticks: u32,
    keyframes: Vec<World>,
    world: World,
}

impl Replay {
    /// A replay at tick 0.
    ///
    /// # Errors
    /// The first thing that is wrong with the setup.
    pub fn new(setup: &DungeonSetup, record: &DungeonRecord) -> Result<Self, SetupError> {
        let world = World::under(Rules::of(record.rules_version)?, setup)?;
        Ok(Self { inputs: record.inputs.clone(), ticks: record.ticks, keyframes: vec![world.clone()], world })
    }

    /// The world after so many ticks, or at the record's end if that comes first.
    pub fn seek(&mut self, tick: u32) -> &World {
        let tick = tick.min(self.ticks);
        let keyframe = &self.keyframes[((tick / KEYFRAME_TICKS) as usize).min(self.keyframes.len() - 1)];
        if !(keyframe.game().tick()..=tick).contains(&self.world.game().tick()) {
            self.world = keyframe.clone();
        }
        while self.world.game().tick() < tick && self.world.game().ending().is_none() {
            let next = self.world.game().tick() + 1;
            self.world.step(self.inputs.at(next));
            if next == self.keyframes.len() as u32 * KEYFRAME_TICKS {
                self.keyframes.push(self.world.clone());
            }
        }
        &self.world
    }

    /// The world at the tick last sought.
    pub fn world(&self) -> &World {
        &self.world
    }
}
