//! Records a game as it is played, and checks a record against the rules.

use std::fmt::Debug;

use affectarium_emotion::hero::{Feeling, Mind};

use super::bot::{Bot, Skill};
use super::hero::thousandths;
use super::input::{Device, Input};
use super::record::{BeliefUpdate, DungeonChunk, DungeonRecord, PortraitSize, SampledEmotion, TimedEvent};
use super::world::{DungeonSetup, SetupError, World};
use super::{Rules, TICKS_PER_SAMPLE};
use crate::Mismatch;

/// A world that is being played and recorded.
#[derive(Clone, Debug)]
pub struct Session {
    world: World,
    input: Input,
    portrait: Option<(u32, u32)>,
    /// What has not been handed out as a chunk yet.
    pending: DungeonChunk,
}

impl Session {
    /// A fresh game.
    ///
    /// # Errors
    /// The first thing that is wrong with the setup.
    pub fn new(setup: &DungeonSetup) -> Result<Self, SetupError> {
        Self::under(Rules::CURRENT, setup)
    }

    /// A fresh game under the rules of any release.
    ///
    /// # Errors
    /// The first thing that is wrong with the setup.
    pub fn under(rules: Rules, setup: &DungeonSetup) -> Result<Self, SetupError> {
        let world = World::under(rules, setup)?;
        let mut added = DungeonRecord { rules_version: rules.version(), ..DungeonRecord::default() };
        added.beliefs.extend(beliefs(0, world.mind()));
        Ok(Self {
            world,
            input: Input::default(),
            portrait: None,
            pending: DungeonChunk { after_tick: 0, added },
        })
    }

    /// Takes up a game where its record ends, by replaying the inputs. The next chunk follows on from the record.
    ///
    /// # Errors
    /// Whatever [`verify`] finds.
    pub fn resume(setup: &DungeonSetup, record: &DungeonRecord) -> Result<Self, Mismatch> {
        let unusable = |at: &str, detail| Mismatch { at: at.into(), detail };
        let rules = Rules::of(record.rules_version)
            .map_err(|error| unusable("the rules' version", error.to_string()))?;
        if let Some(flaw) = record.flaw(0) {
            return Err(unusable("the record's shape", flaw));
        }
        let mut session =
            Self::under(rules, setup).map_err(|error| unusable("the setup", error.to_string()))?;
        session.follow(record);
        let replayed = session.take_chunk().map(|chunk| chunk.added).unwrap_or_default();
        session.portrait = record.portrait.last().map(|size| (size.width, size.height));
        match first_difference(record, &replayed) {
            Some((tick, detail)) => Err(Mismatch { at: format!("tick {tick}"), detail }),
            None => Ok(session),
        }
    }

    fn follow(&mut self, record: &DungeonRecord) {
        while self.world.game().tick() < record.ticks && !self.is_over() {
            self.step(record.inputs.at(self.world.game().tick() + 1), Device::Bot);
        }
    }

    /// Plays and records one tick. Once the game is over, it does nothing.
    pub fn step(&mut self, input: Input, device: Device) {
        if self.is_over() {
            return;
        }
        let (record, tick) = (&mut self.pending.added, self.world.game().tick() + 1);
        if input != self.input {
            self.input = input;
            record.inputs.push(tick, input);
        }
        *record.devices.of(device) += u32::from(input != Input::default());
        self.world.step_and_watch(input, &mut |mind| record.beliefs.extend(beliefs(tick, mind)));
        record.events.extend(self.world.game().events().iter().map(|&event| TimedEvent { tick, event }));
        if tick.is_multiple_of(TICKS_PER_SAMPLE) {
            record.passive.push(self.world.passive().map(sampled));
            record.active.push(self.world.active().map(sampled));
        }
        (record.ticks, record.ending) = (tick, self.world.game().ending());
    }

    /// Records that a frame was drawn, and how many were missed before it.
    pub fn note_frame(&mut self, dropped: u32) {
        let record = &mut self.pending.added;
        record.frames = record.frames.saturating_add(1);
        record.dropped_frames = record.dropped_frames.saturating_add(dropped);
    }

    /// Records the portrait's size in CSS pixels, if it has changed.
    pub fn note_portrait(&mut self, width: u32, height: u32) {
        if self.portrait.replace((width, height)) != Some((width, height)) {
            self.pending.added.portrait.push(PortraitSize { tick: self.world.game().tick(), width, height });
        }
    }

    /// The number of ticks played since the last chunk.
    pub fn unsaved_ticks(&self) -> u32 {
        self.world.game().tick() - self.pending.after_tick
    }

    /// Everything recorded since the last chunk, unless no tick has been played since.
    pub fn take_chunk(&mut self) -> Option<DungeonChunk> {
        let added =
            DungeonRecord { rules_version: self.pending.added.rules_version, ..DungeonRecord::default() };
        let next = DungeonChunk { after_tick: self.world.game().tick(), added };
        (self.unsaved_ticks() > 0).then(|| std::mem::replace(&mut self.pending, next))
    }

    /// The game and the mind as they are now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether the hero has left or the time has run out.
    pub fn is_over(&self) -> bool {
        self.world.game().ending().is_some()
    }
}

fn sampled(feeling: Feeling) -> SampledEmotion {
    let (mood, magnitude) = (thousandths(feeling.mood.get()), thousandths(feeling.magnitude.get()));
    SampledEmotion { mood, magnitude, face: feeling.face }
}

fn beliefs(tick: u32, mind: &Mind) -> Option<BeliefUpdate> {
    let millionths = |chance: f64| libm::round(chance * 1e6) / 1e6;
    let beliefs = mind.beliefs()?;
    let mut enemies = beliefs.enemies;
    enemies.values_mut().flatten().for_each(|chance| *chance = millionths(*chance));
    Some(BeliefUpdate { tick, chest: millionths(beliefs.chest), enemies })
}

/// The record of a bot's whole game.
///
/// # Errors
/// The first thing that is wrong with the setup.
pub fn play(setup: &DungeonSetup, skill: Skill) -> Result<DungeonRecord, SetupError> {
    let (mut session, mut bot) = (Session::new(setup)?, Bot::new(skill, setup.seed));
    while !session.is_over() {
        session.step(bot.input(session.world.game()), Device::Bot);
    }
    Ok(session.pending.added)
}

impl DungeonRecord {
    /// The same inputs played again with `setup`, which may have another mind.
    ///
    /// # Errors
    /// The first thing that is wrong with the setup.
    pub fn under(&self, setup: &DungeonSetup) -> Result<Self, SetupError> {
        let mut session = Session::under(Rules::of(self.rules_version)?, setup)?;
        session.follow(self);
        Ok(session.pending.added)
    }
}

/// Replays a record's inputs, and compares the events, emotions, beliefs and ending. A partial record can pass.
///
/// # Errors
/// The first tick that differs, or why the record cannot be replayed at all.
pub fn verify(setup: &DungeonSetup, record: &DungeonRecord) -> Result<(), Mismatch> {
    Session::resume(setup, record).map(drop)
}

fn first_difference(recorded: &DungeonRecord, replayed: &DungeonRecord) -> Option<(u32, String)> {
    let samples = |record: &DungeonRecord| record.samples().collect::<Vec<_>>();
    let end = |record: &DungeonRecord| [(record.ticks, record.ending)];
    let differences = [
        differ("event", &recorded.events, &replayed.events, |event| event.tick),
        differ("beliefs", &recorded.beliefs, &replayed.beliefs, |beliefs| beliefs.tick),
        differ("emotions", &samples(recorded), &samples(replayed), |sample| sample.tick),
        differ("last tick and ending", &end(recorded), &end(replayed), |&(tick, _)| tick),
    ];
    differences.into_iter().flatten().min_by_key(|&(tick, _)| tick)
}

fn differ<T: PartialEq + Debug>(
    what: &str,
    recorded: &[T],
    replayed: &[T],
    tick: impl Fn(&T) -> u32,
) -> Option<(u32, String)> {
    let row = (0..recorded.len().max(replayed.len())).find(|&row| recorded.get(row) != replayed.get(row))?;
    let pair = [recorded.get(row), replayed.get(row)];
    let [recorded, replayed] = pair.map(|row| row.map_or("nothing".into(), |row| format!("{row:?}")));
    let first = pair.into_iter().flatten().map(tick).min()?;
    Some((first, format!("as {what}, the record has {recorded} and the replay gives {replayed}")))
}
