//! A run from consent to its last page: steps and answers.

use std::sync::Arc;

use super::stored::{Draft, State, StoredChunk};
use super::{Effect, Event, Launch, Now};
use crate::Bundle;
use crate::delivery::{Route, RunKey};
use crate::format::{Codes, Question, QuestionKind, Response, StepKind};
use crate::log::{self, Answer, Display, Log, Rules, Status, StepRecord};

/// A window being dragged to size is measured often; the log keeps this many sizes a step, the last one current.
const MAX_DISPLAYS: usize = 50;

/// A participant who has consented.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) log: Log,
    pub(super) state: State,
    /// The run's clock minus the page's.
    pub(super) offset_ms: i64,
    pub(super) hidden: bool,
    pub(super) menu: bool,
    /// When, on the run's clock, the last page began to wait for an acknowledgement.
    pub(super) waiting_since: u64,
    /// What the event in hand has caused so far.
    pub(super) effects: Vec<Effect>,
}

impl Run {
    pub(super) fn new(log: Log, state: State, now: Now) -> Self {
        let (offset_ms, waiting_since) = (state.clock_ms as i64 - now.ms as i64, state.clock_ms);
        Self { log, state, offset_ms, hidden: false, menu: false, waiting_since, effects: Vec::new() }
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
            rules: Rules::CURRENT,
            started_at: timestamp(now.unix_ms),
            seed: launch.seed,
            assignment: None,
            recruiter: launch.recorded(study),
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
        let mut run = Self::new(log, State::new(key, codes, launch.number(), now), now);
        run.changed();
        run.seek_order();
        let effects = run.finish_event();
        (run, effects)
    }

    pub(super) fn handle(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.state.clock_ms = self.state.clock_ms.max(now.ms.saturating_add_signed(self.offset_ms));
        self.state.unix_ms = now.unix_ms;
        let bundle = self.log.as_run.clone();
        let pages = bundle.study.pages(self.log.order());
        // Once the last page is reached the log is final, so that the download is the file delivered.
        let open = Some(self.index()).filter(|_| self.log.assignment.is_some() && !self.is_over());
        let on = |step: usize| pages.get(step).filter(|_| Some(step) == open);
        match event {
            Event::Assigned(result) => self.assigned(result),
            Event::Answer { step, question, value } if on(step).is_some() => self.answer(question, value),
            Event::Start(step) => on(step).into_iter().for_each(|page| self.start_scene(page)),
            Event::Chunk(step, chunk) if on(step).is_some() && self.append(*chunk.clone()) => {
                self.effects.push(Effect::SaveChunk(Box::new(StoredChunk { step, chunk: *chunk })));
            }
            Event::Measured { step, window, face, reduced_motion } if on(step).is_some() => {
                self.measured(Display { at_ms: self.state.clock_ms, window, face, reduced_motion });
            }
            Event::SceneOver(step) => on(step).into_iter().for_each(|page| self.end_scene(page)),
            Event::Offered(step) if on(step).is_some() => self.state.asked_ms = self.active_ms(),
            Event::Choose { step, turn, action } => {
                on(step).into_iter().for_each(|page| self.choose(page, turn, action))
            }
            Event::Name { step, turn, expression } => {
                on(step).into_iter().for_each(|page| self.name(page, turn, expression))
            }
            Event::Next(step) if on(step).is_some_and(|page| is_form(&page.step.kind)) => self.submit(),
            Event::Rebound(keys) if open.is_some() => {
                self.log.keys = keys;
                self.changed_aside();
            }
            Event::Paused(reason, paused) => self.set_paused(reason, paused),
            Event::Sent(revision, result) => self.sent(revision, result),
            Event::Retry => self.state.outbox.hurry(),
            Event::Downloaded if self.is_over() => {
                self.state.downloaded = true;
                self.effects.push(Effect::SaveState);
            }
            _ => {}
        }
        self.finish_event()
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

    /// The index of the page on show.
    pub fn index(&self) -> usize {
        self.log.steps.len().saturating_sub(1)
    }

    /// Whether the last page has been reached.
    pub fn is_over(&self) -> bool {
        self.log.steps.last().is_some_and(|step| step.kind == "done")
    }

    /// Whether the scene on show has been started.
    pub fn is_playing(&self) -> bool {
        self.state.playing
    }

    /// The answer given so far to a question on show.
    pub fn draft(&self, question: &str) -> Option<&Response> {
        self.state.drafts.get(question).map(|draft| &draft.value)
    }

    /// The questions on show, in this participant's language and order, and with their options in it.
    pub fn questions(&self) -> Vec<Question> {
        let bundle = &self.log.as_run;
        let Some(page) = bundle.study.pages(self.log.order()).into_iter().nth(self.index()) else {
            return Vec::new();
        };
        let seed = page.seed(&bundle.study, self.log.seed);
        let mut questions = bundle.questions_in(page.step, &self.log.wording());
        if matches!(page.step.kind, StepKind::Questionnaire { shuffle: true, .. }) {
            seed.stream("questions").shuffle(&mut questions);
        }
        for question in &mut questions {
            let mut random = seed.stream(&format!("options of {}", question.id));
            shuffled_options(question).into_iter().for_each(|options| random.shuffle(options));
        }
        questions
    }

    pub(super) fn current(&mut self) -> &mut StepRecord {
        self.log.steps.last_mut().expect("a run has its consent step")
    }

    pub(super) fn changed(&mut self) {
        self.log.revision += 1;
        self.state.aside = None;
        self.effects.push(Effect::Save);
    }

    /// Whether a dungeon has been started and is not over.
    pub fn is_in_game(&self) -> bool {
        self.state.playing && self.log.steps.last().is_some_and(|step| step.kind == "dungeon")
    }

    fn answer(&mut self, question: String, value: Option<Response>) {
        match value.filter(|value| !value.is_blank()) {
            value if value.as_ref() == self.draft(&question) => return,
            Some(value) => {
                let draft = Draft { value, response_ms: self.active_ms() };
                self.state.drafts.insert(question, draft)
            }
            None => self.state.drafts.remove(&question),
        };
        self.effects.push(Effect::SaveState);
    }

    fn submit(&mut self) {
        let questions = self.questions();
        if questions.iter().any(|question| question.objection(self.draft(&question.id)).is_some()) {
            return;
        }
        let mut drafts = std::mem::take(&mut self.state.drafts);
        let answer = |mut question: Question| {
            let (value, response_ms) =
                drafts.remove(&question.id).map(|it| (it.value, it.response_ms)).unzip();
            let passed = question.passed_by(value.as_ref());
            let options = shuffled_options(&mut question).cloned().unwrap_or_default();
            Answer { question: question.id, value, response_ms, options, passed }
        };
        self.current().answers = questions.into_iter().map(answer).collect();
        self.advance();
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

    /// Leaves the page on show for the next.
    pub(super) fn advance(&mut self) {
        let (bundle, now) = (self.log.as_run.clone(), self.state.clock_ms);
        let pages = bundle.study.pages(self.log.order());
        let Some(rest @ [page, ..]) = pages.get(self.log.steps.len()..) else { return };
        self.close_pause();
        self.current().ended_ms.get_or_insert(now);
        // A game that ends takes its menu with it.
        (self.state.playing, self.state.asked_ms, self.menu) = (false, 0, false);
        let seeded = page.step.kind.collects().then(|| page.seed(&bundle.study, self.log.seed));
        self.log.steps.push(StepRecord {
            id: page.id.clone(),
            kind: page.step.kind.name().into(),
            trial: page.trial.map(|trial| trial.number),
            condition: page.trial.map(|trial| trial.condition.id.clone()),
            seed: seeded,
            started_ms: now,
            ..StepRecord::default()
        });
        self.open_pause();
        let was = self.log.status;
        // People close the tab at the debrief, so a run counts as soon as its last answer is in.
        if !rest.iter().any(|page| page.step.kind.collects()) {
            self.log.status = Status::Complete;
        }
        self.changed();
        self.post(self.log.status != was);
    }
}

/// Whether the participant decides when a step is over.
fn is_form(kind: &StepKind) -> bool {
    !kind.is_scene() && !matches!(kind, StepKind::Faces { .. })
}

fn shuffled_options(question: &mut Question) -> Option<&mut Vec<String>> {
    match &mut question.kind {
        QuestionKind::Single { options, shuffle: true, .. }
        | QuestionKind::Multiple { options, shuffle: true } => Some(options),
        _ => None,
    }
}

fn timestamp(unix_ms: u64) -> String {
    let latest = 253_402_300_799; // The last second that four digits of year can write.
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs((unix_ms / 1000).min(latest));
    humantime::format_rfc3339_seconds(time).to_string()
}
