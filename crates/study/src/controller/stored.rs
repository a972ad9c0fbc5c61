//! A run in progress, as a browser stores it. This is a released format: see tests/samples.

use std::collections::BTreeMap;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Effect, Launch, Now, Run};
use crate::delivery::{Outbox, RunKey};
use crate::format::{Codes, Response};
use crate::kinds::step::Input;
use crate::log::{Display, KeyBinding, Log, Pause, PauseReason};

const VERSION: u32 = 1;

/// The three things stored about a run, each as JSON text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stored {
    /// [`Run::state`].
    pub state: String,
    /// [`Log::to_json`].
    pub log: String,
    /// Each [`StoredChunk`] since the log was saved, in order.
    pub chunks: Vec<String>,
}

/// An input, such as a few seconds of a dungeon, that is stored without rewriting the log.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StoredChunk {
    pub(super) step: usize,
    #[serde(flatten)]
    pub(super) input: Input,
}

// Derived, `flatten` would buffer the input, and link a second reader of every record into the participant's page.
impl<'de> Deserialize<'de> for StoredChunk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(StepThenInput)
    }
}

struct StepThenInput;

impl<'de> Visitor<'de> for StepThenInput {
    type Value = StoredChunk;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a step, then its input")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<StoredChunk, A::Error> {
        let (_, step): (IgnoredAny, _) = entries.next_entry()?.ok_or(Error::missing_field("step"))?;
        Ok(StoredChunk { step, input: Input::deserialize(MapAccessDeserializer::new(entries))? })
    }
}

impl StoredChunk {
    /// For a dungeon's, the tick that it follows; otherwise 0. Chunks are to be kept in the order that they come in.
    pub fn tick(&self) -> u32 {
        if let Input::Dungeon(chunk) = &self.input { chunk.after_tick } else { 0 }
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        crate::written::text(self)
    }
}

/// An answer on a page that has not been submitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub value: Response,
    pub response_ms: u64,
}

/// What can change during a game apart from its record. It is stored with the state, since writing the whole log
/// would make the game stutter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Aside {
    revisions: u32,
    paused_ms: u64,
    displays: Vec<Display>,
    pauses: Vec<Pause>,
    keys: Vec<KeyBinding>,
    reduced_motion: Option<bool>,
}

/// What a run needs beside its log. None of it leaves the browser with the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    version: u32,
    pub key: RunKey,
    pub codes: Codes,
    pub link: Option<u32>,
    pub outbox: Outbox,
    pub drafts: BTreeMap<String, Draft>,
    /// The run's clock and the calendar, at the latest event.
    pub clock_ms: u64,
    pub unix_ms: u64,
    pub playing: bool,
    /// How long the page had been in view when its latest choice or face appeared.
    pub asked_ms: u64,
    pub downloaded: bool,
    /// Whether JATOS has been told that the run is over.
    pub ended: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aside: Option<Aside>,
}

impl State {
    pub fn new(key: RunKey, codes: Codes, link: Option<u32>, now: Now) -> Self {
        Self {
            version: VERSION,
            key,
            codes,
            link,
            outbox: Outbox::default(),
            drafts: BTreeMap::new(),
            clock_ms: now.ms,
            unix_ms: now.unix_ms,
            playing: false,
            asked_ms: 0,
            downloaded: false,
            ended: false,
            aside: None,
        }
    }
}

impl Run {
    /// What has to be stored beside the log, as JSON. It holds the run's secret and the recruiter's codes.
    pub fn state(&self) -> String {
        crate::written::text(&self.state)
    }

    /// After a change to what an [`Aside`] holds.
    pub(super) fn changed_aside(&mut self) {
        if !self.is_in_game() {
            return self.changed();
        }
        self.log.revision += 1;
        self.state.aside = Some(Aside {
            revisions: self.state.aside.as_ref().map_or(0, |aside| aside.revisions) + 1,
            paused_ms: self.current().paused_ms,
            displays: self.current().displays.clone(),
            pauses: self.log.pauses.clone(),
            keys: self.log.keys.clone(),
            reduced_motion: self.log.reduced_motion,
        });
        self.effects.push(Effect::SaveState);
    }

    fn restore_aside(&mut self) {
        let Some(aside) = self.state.aside.take() else { return };
        self.log.revision += aside.revisions;
        (self.log.pauses, self.log.keys, self.log.reduced_motion) =
            (aside.pauses, aside.keys, aside.reduced_motion);
        let step = self.current();
        (step.paused_ms, step.displays) = (aside.paused_ms, aside.displays);
    }

    pub(super) fn restore(stored: &Stored, launch: &Launch, now: Now) -> Result<(Self, Vec<Effect>), String> {
        let log = Log::restore(&stored.log).map_err(|error| error.to_string())?;
        let state: State = crate::check::json::from_text(&stored.state)?;
        if state.version != VERSION || log.steps.is_empty() {
            return Err("it was stored by a later release".into());
        }
        let mut run = Self::new(log, state, now).ok_or("its last step is no page of its study")?;
        if run.is_over() {
            run.await_acknowledgement();
        } else {
            run.restore_aside();
            run.note_reload(launch, now);
            run.resume_step(&stored.chunks);
            run.state.outbox.hurry();
        }
        if run.awaits_order() {
            run.seek_order();
        }
        let effects = run.finish_event();
        Ok((run, effects))
    }

    fn note_reload(&mut self, launch: &Launch, now: Now) {
        self.close_pause();
        let duration_ms = Some(now.unix_ms.saturating_sub(self.state.unix_ms));
        let (step, at_ms) = (self.index() as u32, self.state.clock_ms);
        self.log.pauses.push(Pause { step, reason: PauseReason::Reload, at_ms, duration_ms });
        self.state.unix_ms = now.unix_ms;
        if let Some((logged, now)) = self.log.pilot.as_mut().zip(launch.pilot()) {
            (logged.speed, logged.autoplay) = (logged.speed.max(now.speed), logged.autoplay || now.autoplay);
        }
        self.changed();
    }
}
