//! A run from consent to its last page.

use std::sync::Arc;

use super::stored::State;
use super::{Effect, Event, Launch, Now};
use crate::Bundle;
use crate::delivery::{Route, RunKey};
use crate::format::{Codes, Equipment, Response};
use crate::kinds::step::Flow;
use crate::log::{self, Display, Log, Rules, Status, StepRecord};

/// A window being dragged to size is measured often; the log keeps this many sizes a step, the last one current.
const MAX_DISPLAYS: usize = 50;

/// A participant who has consented.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) log: Log,
    pub(super) state: State,
    /// Which of the participant's pages is on show, and how it is gone through.
    pub(super) page: usize,
    pub(super) flow: Flow,
    /// The run's clock minus the page's.
    pub(super) offset_ms: i64,
    pub(super) hidden: bool,
    pub(super) menu: bool,
    /// What the participant has, once the page has said so.
    pub(super) equipment: Option<Equipment>,
    /// When, on the run's clock, the last page began to wait for an acknowledgement.
    pub(super) waiting_since: u64,
    /// What the event in hand has caused so far.
    pub(super) effects: Vec<Effect>,
}

impl Run {
    /// `None` if the log's last step is no page of its study.
    pub(super) fn new(log: Log, state: State, now: Now) -> Option<Self> {
        let (pages, last) = (log.as_run.study.pages(log.order()), log.steps.last()?);
        let page = pages.iter().position(|page| last.is_of(page))?;
        Some(Self {
            page,
            flow: if last.unshown { Flow::Read } else { pages[page].step.kind.typed().flow() },
            offset_ms: state.clock_ms as i64 - now.ms as i64,
            waiting_since: state.clock_ms,
            hidden: false,
            menu: false,
            equipment: None,
            effects: Vec::new(),
            log,
            state,
        })
    }

    pub(super) fn begin(
        bundle: &Arc<Bundle>,
        codes: Codes,
        launch: &Launch,
        agreed: Vec<String>,
        now: Now,
    ) -> (Self, Vec<Effect>) {
        let study = &bundle.study;
        let id = study.step_ids().into_iter().next().unwrap_or_default();
        let consent = StepRecord {
            id,
            kind: "consent".into(),
            ended_ms: Some(now.ms),
            agreed,
            ..StepRecord::default()
        };
        let log = Log {
            format: log::FORMAT.into(),
            version: log::VERSION,
            id: launch.id.clone(),
            revision: 0,
            status: Status::InProgress,
            simulated: launch.simulated,
            pilot: launch.pilot(),
            release: env!("CARGO_PKG_VERSION").into(),
            rules: Rules::of(study),
            started_at: timestamp(now.unix_ms),
            seed: launch.seed,
            assignment: None,
            recruiter: launch.recorded(study),
            after_withdrawal: launch.after_withdrawal,
            screen: launch.screen,
            language: Some(launch.wording(bundle).code().into()),
            reduced_motion: Some(launch.reduced_motion),
            keys: Vec::new(),
            steps: vec![consent],
            pauses: Vec::new(),
            study_hash: bundle.hash(),
            as_run: bundle.clone(),
        };
        let route = Route::choose(&study.delivery, launch.served, log.pilot.is_none() || launch.flag("send"));
        let key = RunKey { id: launch.id.clone(), secret: launch.secret.clone(), route };
        let state = State::new(key, codes, launch.number(), now);
        let mut run = Self::new(log, state, now).expect("a checked study begins with consent");
        run.advance();
        let effects = run.finish_event();
        (run, effects)
    }

    pub(super) fn handle(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.state.clock_ms = self.state.clock_ms.max(now.ms.saturating_add_signed(self.offset_ms));
        self.state.unix_ms = now.unix_ms;
        match event.generalised() {
            Event::Assigned(result) => self.assigned(result),
            Event::Answer { step, question, value } if self.is_open(step) => self.answer(question, value),
            Event::Start(_) | Event::Next(_) if self.lacks_equipment() => {}
            Event::Start(step) if self.is_open(step) => self.start_scene(),
            Event::Input(step, input) if self.is_open(step) => self.take(input),
            Event::Offered(step) if self.is_open(step) => self.state.asked_ms = self.active_ms(),
            Event::SceneOver(step) if self.is_open(step) && self.state.playing => self.finish(),
            Event::Next(step) if self.is_open(step) && !self.flow.is_scene() => self.finish(),
            Event::Skip(step) if self.is_open(step) && self.can_skip() => self.skip(),
            Event::Measured { step, window, face, reduced_motion } if self.is_open(step) => {
                self.measured(Display { at_ms: self.state.clock_ms, window, face, reduced_motion });
            }
            Event::Rebound(keys) if self.is_open(self.index()) => {
                self.log.keys = keys;
                self.changed_aside();
            }
            Event::Paused(reason, paused) => self.set_paused(reason, paused),
            Event::Sent(revision, result) => self.sent(revision, result),
            Event::Equipped(equipment) => self.change_pause(|run| run.equipment = Some(equipment)),
            Event::Retry => self.retry(),
            Event::Downloaded if self.is_over() => {
                self.state.downloaded = true;
                self.effects.push(Effect::SaveState);
            }
            _ => {}
        }
        self.finish_event()
    }

    /// Whether this step is on show and takes events. Once the last page is reached the log is final, so that the
    /// download is the file delivered.
    pub(super) fn is_open(&self, step: usize) -> bool {
        step == self.index() && !self.awaits_order() && !self.is_over()
    }

    pub(super) fn finish_event(&mut self) -> Vec<Effect> {
        self.send_if_due();
        let mut effects = std::mem::take(&mut self.effects);
        // A save stores the run as it is by then, so one is enough, ahead of everything else.
        if effects.iter().any(|effect| matches!(effect, Effect::Save)) {
            effects.retain(|effect| !matches!(effect, Effect::Save | Effect::SaveState));
            effects.insert(0, Effect::Save);
        }
        effects
    }

    /// The log so far.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// What it takes to act on this run at its service.
    pub fn key(&self) -> &RunKey {
        &self.state.key
    }

    /// The index, in the log's steps, of the one on show.
    pub fn index(&self) -> usize {
        self.log.steps.len().saturating_sub(1)
    }

    /// The index, among the participant's pages, of the one on show.
    pub(crate) fn page_index(&self) -> usize {
        self.page
    }

    /// Whether the scene on show has been started.
    pub fn is_playing(&self) -> bool {
        self.state.playing
    }

    /// The answer given so far to a question on show.
    pub fn draft(&self, question: &str) -> Option<&Response> {
        self.state.drafts.get(question).map(|draft| &draft.value)
    }

    pub(super) fn current(&mut self) -> &mut StepRecord {
        self.log.steps.last_mut().expect("a run has its consent step")
    }

    pub(super) fn changed(&mut self) {
        self.log.revision += 1;
        self.state.aside = None;
        self.effects.push(Effect::Save);
    }

    fn measured(&mut self, display: Display) {
        let displays = &mut self.current().displays;
        if displays.last().is_none_or(|&last| Display { at_ms: display.at_ms, ..last } != display) {
            displays.truncate(MAX_DISPLAYS - 1);
            displays.push(display);
            self.log.reduced_motion = Some(display.reduced_motion || self.log.reduced_motion == Some(true));
            self.changed_aside();
        }
    }
}

fn timestamp(unix_ms: u64) -> String {
    let latest = 253_402_300_799; // The last second that four digits of year can write.
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs((unix_ms / 1000).min(latest));
    humantime::format_rfc3339_seconds(time).to_string()
}
