//! What the log keeps of a game. Tables are objects of equally long columns, as R's `data.frame` takes them.

use std::collections::BTreeMap;

use affectarium_emotion::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::event::{Ending, Event};
use super::input::{Device, Input};
use super::{RULES_VERSION, TICKS_PER_SAMPLE, TICKS_PER_SECOND};

const FORMAT_VERSION: u32 = 1;

/// Declares a table of columns that grows at its end.
macro_rules! table {
    ($(#[doc = $about:literal])* $name:ident { $($(#[doc = $doc:literal])* $column:ident: $cell:ty,)* }) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $doc])* pub $column: Vec<$cell>,)*
        }

        impl $name {
            /// The number of rows, if every column has the same.
            pub(super) fn rows(&self) -> Option<usize> {
                let lengths = [$(self.$column.len()),*];
                lengths.iter().all(|&length| length == lengths[0]).then_some(lengths[0])
            }

            fn extend(&mut self, more: Self) {
                $(self.$column.extend(more.$column);)*
            }
        }
    };
}

table! {
    /// The player's inputs: a row for each change, which holds until the next row. Nothing is held at the start.
    InputTable {
        /// The first tick that the input acts on. Ticks count from 1, sixty to the second.
        tick: u32,
        /// Eastward part of the walking direction.
        x: i8,
        /// Southward part of the walking direction.
        y: i8,
        /// 1 while attack is held.
        attack: u8,
        /// 1 while block is held.
        block: u8,
        /// 1 while jump is held.
        jump: u8,
        /// 1 while interact is held.
        interact: u8,
    }
}

impl InputTable {
    pub(super) fn push(&mut self, tick: u32, input: Input) {
        self.tick.push(tick);
        self.x.push(input.x);
        self.y.push(input.y);
        self.attack.push(input.attack.into());
        self.block.push(input.block.into());
        self.jump.push(input.jump.into());
        self.interact.push(input.interact.into());
    }

    /// What was held during a tick.
    pub fn at(&self, tick: u32) -> Input {
        let row = || {
            let row = self.tick.partition_point(|&start| start <= tick).checked_sub(1)?;
            let held = |column: &[u8]| column.get(row).map(|&value| value != 0);
            Some(Input {
                x: *self.x.get(row)?,
                y: *self.y.get(row)?,
                attack: held(&self.attack)?,
                block: held(&self.block)?,
                jump: held(&self.jump)?,
                interact: held(&self.interact)?,
            })
        };
        row().unwrap_or_default()
    }
}

table! {
    /// One kind of emotion, every tenth of a second: row n, from 1, is at n / 10 seconds. A row is null where
    /// there is no such emotion. Numbers are rounded to thousandths; the face comes from the exact ones.
    EmotionTable {
        /// From −1 to 1.
        mood: Option<f64>,
        /// From 0 to 1.
        magnitude: Option<f64>,
        /// The face that goes with them.
        face: Option<Expression>,
    }
}

impl EmotionTable {
    pub(super) fn push(&mut self, emotion: Option<SampledEmotion>) {
        self.mood.push(emotion.map(|it| it.mood));
        self.magnitude.push(emotion.map(|it| it.magnitude));
        self.face.push(emotion.map(|it| it.face));
    }

    /// Whether there are so many rows, each either full or null.
    fn has_rows(&self, rows: usize) -> bool {
        let whole = |row: usize| {
            let felt = self.face[row].is_some();
            self.mood[row].is_some() == felt && self.magnitude[row].is_some() == felt
        };
        self.rows() == Some(rows) && (0..rows).all(whole)
    }

    fn get(&self, row: usize) -> Option<SampledEmotion> {
        let (mood, magnitude) = ((*self.mood.get(row)?)?, (*self.magnitude.get(row)?)?);
        Some(SampledEmotion { mood, magnitude, face: (*self.face.get(row)?)? })
    }
}

/// An emotion as recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SampledEmotion {
    /// From −1 to 1.
    pub mood: f64,
    /// From 0 to 1.
    pub magnitude: f64,
    /// The face that goes with them.
    pub face: Expression,
}

/// The hero's emotions at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The tick after which it was taken.
    pub tick: u32,
    /// What he felt about the things in sight.
    pub passive: Option<SampledEmotion>,
    /// What he felt about something that had just happened.
    pub active: Option<SampledEmotion>,
}

impl Sample {
    /// The face on show: the active emotion's, else the passive one's, else neutral.
    pub fn face(&self) -> Expression {
        self.active.or(self.passive).map_or(Expression::Neutral, |emotion| emotion.face)
    }
}

/// An event and its time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct TimedEvent {
    /// The tick in which it happened.
    pub tick: u32,
    /// What happened.
    #[serde(flatten)]
    pub event: Event,
}

/// Everything that the hero believes, at the start and after each update. Chances are rounded to millionths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BeliefUpdate {
    /// The tick of the update; 0 for the starting beliefs.
    pub tick: u32,
    /// The chance that a chest holds a good item.
    pub chest: f64,
    /// For each kind of enemy, the chance that a fight costs each band of damage, lowest first.
    pub enemies: BTreeMap<String, Vec<f64>>,
}

/// For how many ticks each device held something down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DeviceTicks {
    /// Keyboard and mouse.
    pub keyboard: u32,
    /// A gamepad.
    pub gamepad: u32,
    /// A touch screen.
    pub touch: u32,
    /// A bot.
    pub bot: u32,
}

impl DeviceTicks {
    const DEVICES: [Device; 4] = [Device::Keyboard, Device::Gamepad, Device::Touch, Device::Bot];

    pub(super) fn of(&mut self, device: Device) -> &mut u32 {
        match device {
            Device::Keyboard => &mut self.keyboard,
            Device::Gamepad => &mut self.gamepad,
            Device::Touch => &mut self.touch,
            Device::Bot => &mut self.bot,
        }
    }
}

/// The portrait's size on the screen, from a tick on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PortraitSize {
    /// The number of ticks played when it was measured.
    pub tick: u32,
    /// In CSS pixels.
    pub width: u32,
    /// In CSS pixels.
    pub height: u32,
}

/// A game, or as much of it as has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DungeonRecord {
    /// The version of this format.
    pub version: u32,
    /// The version of the rules that it was played under.
    pub rules_version: u32,
    /// The number of ticks played, sixty to the second. Pauses don't count.
    pub ticks: u32,
    /// How it ended; null while it goes on.
    pub ending: Option<Ending>,
    /// What it was played with.
    pub devices: DeviceTicks,
    /// The number of frames drawn during play.
    pub frames: u32,
    /// The frames missed during play, against sixty a second.
    pub dropped_frames: u32,
    /// The portrait's real size, at the start and after each change.
    pub portrait: Vec<PortraitSize>,
    /// The player's inputs, from which the rest can be replayed.
    pub inputs: InputTable,
    /// Everything that happened.
    pub events: Vec<TimedEvent>,
    /// The emotion about the things in sight.
    pub passive: EmotionTable,
    /// The emotion about what has just happened. While there is one, it has the face.
    pub active: EmotionTable,
    /// What the hero believed. Empty for a mind without memory.
    pub beliefs: Vec<BeliefUpdate>,
}

impl Default for DungeonRecord {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            rules_version: RULES_VERSION,
            ticks: 0,
            ending: None,
            devices: DeviceTicks::default(),
            frames: 0,
            dropped_frames: 0,
            portrait: Vec::new(),
            inputs: InputTable::default(),
            events: Vec::new(),
            passive: EmotionTable::default(),
            active: EmotionTable::default(),
            beliefs: Vec::new(),
        }
    }
}

/// What a few seconds of play add to a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DungeonChunk {
    /// The number of ticks played before it.
    pub after_tick: u32,
    /// The new rows and counts. Its `ticks` counts from the start of the game.
    pub added: DungeonRecord,
}

/// Why a chunk cannot be appended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the chunk of ticks {after_tick} to {last_tick} does not follow on: {reason}")]
pub struct ChunkError {
    after_tick: u32,
    last_tick: u32,
    reason: String,
}

impl DungeonRecord {
    /// Adds the next chunk.
    ///
    /// # Errors
    /// The chunk leaves a gap, repeats ticks, comes after the end or is damaged. The record stays as it was.
    pub fn append(&mut self, chunk: DungeonChunk) -> Result<(), ChunkError> {
        let DungeonChunk { after_tick, mut added } = chunk;
        if let Some(reason) = self.objection(after_tick, &added) {
            return Err(ChunkError { after_tick, last_tick: added.ticks, reason });
        }
        (self.rules_version, self.ticks, self.ending) = (added.rules_version, added.ticks, added.ending);
        for device in DeviceTicks::DEVICES {
            *self.devices.of(device) = self.devices.of(device).saturating_add(*added.devices.of(device));
        }
        self.frames = self.frames.saturating_add(added.frames);
        self.dropped_frames = self.dropped_frames.saturating_add(added.dropped_frames);
        self.portrait.extend(added.portrait);
        self.inputs.extend(added.inputs);
        self.events.extend(added.events);
        self.passive.extend(added.passive);
        self.active.extend(added.active);
        self.beliefs.extend(added.beliefs);
        Ok(())
    }

    fn objection(&self, after_tick: u32, added: &Self) -> Option<String> {
        if self.ending.is_some() {
            Some("the game has ended".into())
        } else if after_tick != self.ticks {
            Some(format!("the record ends at tick {}", self.ticks))
        } else if added.ticks <= after_tick {
            Some("it holds no ticks".into())
        } else if self.ticks > 0 && added.rules_version != self.rules_version {
            Some(format!(
                "its rules are version {}, and the record's {}",
                added.rules_version, self.rules_version
            ))
        } else {
            added.flaw(after_tick)
        }
    }

    /// What is wrong with the shape of a record that starts after a tick.
    pub(super) fn flaw(&self, after_tick: u32) -> Option<String> {
        let samples = (self.ticks / TICKS_PER_SAMPLE - after_tick / TICKS_PER_SAMPLE) as usize;
        let changes = &self.inputs.tick;
        let inside = changes.iter().all(|&tick| after_tick < tick && tick <= self.ticks);
        if self.version != FORMAT_VERSION {
            Some(format!("its format is version {}, and this program reads {FORMAT_VERSION}", self.version))
        } else if !self.passive.has_rows(samples) || !self.active.has_rows(samples) {
            Some(format!("the emotions should have {samples} rows, each either full or null"))
        } else if self.inputs.rows().is_none() {
            Some("the columns of inputs differ in length".into())
        } else if !inside || !changes.is_sorted_by(|a, b| a < b) {
            Some("the inputs' ticks are out of order or out of range".into())
        } else {
            None
        }
    }

    /// Seconds of play.
    pub fn duration_seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }

    /// The device that was used longest, if any was.
    pub fn main_device(&self) -> Option<Device> {
        let mut devices = self.devices;
        let used = DeviceTicks::DEVICES.map(|device| (*devices.of(device), device));
        used.into_iter().max().filter(|&(ticks, _)| ticks > 0).map(|(_, device)| device)
    }

    /// The hero's emotions, every tenth of a second.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        (0..self.passive.face.len()).map(|row| Sample {
            tick: (row as u32 + 1) * TICKS_PER_SAMPLE,
            passive: self.passive.get(row),
            active: self.active.get(row),
        })
    }
}
