//! The step on show: passing the participant's doings to its kind, and going on to the next.

use super::stored::Draft;
use super::{Effect, Run, StoredChunk};
use crate::format::{Question, Response};
use crate::kinds::step::{Flow, Input, Kind, Outcome, Resumption, Turn, Typed};
use crate::log::{Mark, SceneRecord};
use crate::{Page, Visit};

impl Run {
    /// The step on show.
    pub fn visit(&self) -> Visit<'_> {
        let page = self.log.as_run.study.pages(self.log.order()).swap_remove(self.page);
        Visit::new(&self.log, self.index(), page)
    }

    /// The questions on show, in this participant's language and order, and with their options in it.
    pub fn questions(&self) -> Vec<Question> {
        let visit = self.visit();
        let Typed::Questionnaire(questionnaire) = visit.kind() else { return Vec::new() };
        questionnaire.on_show(&visit, &self.log.wording())
    }

    /// For each of [`Run::questions`]: whether it is asked, given the answers so far.
    pub fn asked(&self) -> Vec<bool> {
        let past = self.log.past(&self.visit().page, self.index());
        crate::kinds::step::questionnaire::asked(&self.questions(), past, &self.state.drafts)
    }

    /// Whether [`Event::Skip`](super::Event::Skip) would pass over the step on show.
    pub fn can_skip(&self) -> bool {
        self.log.pilot.is_some() && self.is_open(self.index())
    }

    /// `pages` are this participant's, or any order's while they have none.
    pub(super) fn progress(&self, pages: &[Page]) -> f64 {
        if self.is_over() {
            return 1.0;
        }
        let visit = self.visit();
        let length = |pages: &[Page]| pages.iter().map(|page| page.step.kind.typed().length()).sum::<u32>();
        let done = length(&pages[..self.page]) + visit.kind().progress(visit.record);
        f64::from(done) / f64::from(length(&pages[..pages.len() - 1]).max(1))
    }

    /// Lets the kind of the step on show change its record.
    fn turn<T>(&mut self, act: impl FnOnce(&dyn Kind, &mut Turn) -> T) -> T {
        let bundle = self.log.as_run.clone();
        let page = bundle.study.pages(self.log.order()).swap_remove(self.page);
        let (seed, stimulus) = (page.seed_in(&self.log), page.stimulus_in(&self.log));
        let response_ms = self.active_ms().saturating_sub(self.state.asked_ms);
        let (record, earlier) = self.log.steps.split_last_mut().expect("a run has its consent step");
        let mut turn = Turn {
            bundle: &bundle,
            page: &page,
            seed,
            stimulus,
            response_ms,
            language: self.log.language.as_deref().unwrap_or_default(),
            record,
            earlier,
            order: self.log.assignment.as_ref().map_or(&[], |assignment| &assignment.order),
            drafts: &self.state.drafts,
        };
        act(&*page.step.kind.typed(), &mut turn)
    }

    pub(super) fn answer(&mut self, question: String, value: Option<Response>) {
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

    pub(super) fn start_scene(&mut self) {
        if !self.flow.is_scene() || self.state.playing {
            return;
        }
        let rules_version = self.visit().kind().rules_version();
        let (started_ms, performance) =
            (self.state.clock_ms, self.visit().is_performed().then(Default::default));
        let record = self.current();
        let restarts = record.scene.as_ref().map_or(0, |scene| scene.restarts);
        record.scene =
            Some(SceneRecord { rules_version, started_ms, restarts, performance, ..SceneRecord::default() });
        record.data.take();
        record.marks.clear();
        self.state.playing = true;
        self.changed();
    }

    fn mark(&mut self, mark: Mark) -> Outcome {
        let is_asked = self.visit().page.step.marking().is_some();
        let marks = &mut self.current().marks;
        if !is_asked || marks.len() >= Mark::MAX || marks.contains(&mark) {
            return Outcome::Ignored;
        }
        marks.push(mark);
        Outcome::Appended
    }

    fn pass_on(&mut self, input: &Input) -> Outcome {
        if let Input::Mark(mark) = input {
            return self.mark(*mark);
        }
        let Input::Performed(part) = input else { return self.turn(|kind, turn| kind.take(input, turn)) };
        let performance = self.current().scene.as_mut().and_then(|scene| scene.performance.as_mut());
        if performance.is_some_and(|it| it.append(part)) { Outcome::Appended } else { Outcome::Ignored }
    }

    /// Whether the scene on show has a model whose faces are not all in the log yet.
    fn awaits_model(&mut self) -> bool {
        self.current()
            .scene
            .as_ref()
            .and_then(|scene| scene.performance.as_ref())
            .is_some_and(|it| !it.complete)
    }

    pub(super) fn take(&mut self, input: Input) {
        if self.flow.is_scene() && !self.state.playing {
            return;
        }
        match self.pass_on(&input) {
            Outcome::Ignored => {}
            Outcome::Recorded => {
                self.state.asked_ms = self.active_ms();
                self.changed();
            }
            Outcome::Appended => {
                self.log.revision += 1;
                self.effects.push(Effect::SaveChunk(Box::new(StoredChunk { step: self.index(), input })));
            }
            Outcome::Finished => self.advance(),
            Outcome::Abandoned => {
                // Nobody is asked about what they have not seen.
                let trial = self.current().trial;
                while trial.is_some() && self.current().trial == trial {
                    self.skip();
                }
            }
        }
    }

    pub(super) fn finish(&mut self) {
        if !self.awaits_model() && self.turn(|kind, turn| kind.finish(turn)) {
            self.current().sent_back = self.is_sent_back();
            self.advance();
        }
    }

    pub(super) fn skip(&mut self) {
        self.current().skipped = true;
        self.advance();
    }

    /// After a reload: takes again what was stored beside the log, and lets a scene say how it goes on.
    pub(super) fn resume_step(&mut self, chunks: &[String]) {
        for stored in
            chunks.iter().filter_map(|chunk| crate::check::json::from_text::<StoredChunk>(chunk).ok())
        {
            // The saved log may hold a chunk already; it is then ignored.
            let is_due = stored.step == self.index() && (self.state.playing || !self.flow.is_scene());
            if is_due && self.pass_on(&stored.input) == Outcome::Appended {
                self.log.revision += 1;
            }
        }
        if !self.state.playing {
            return;
        }
        match self.turn(|kind, turn| kind.resume(turn.record)) {
            Resumption::Over if !self.awaits_model() => self.advance(),
            Resumption::Over | Resumption::CarriesOn => {}
            Resumption::StartsAgain => {
                self.current().scene.iter_mut().for_each(|scene| scene.restarts += 1);
                self.state.playing = false;
            }
        }
    }

    /// Whether the last page has been reached.
    pub fn is_over(&self) -> bool {
        self.flow == Flow::End
    }

    /// Whether a game, such as the dungeon, has been started and is not over.
    pub fn is_in_game(&self) -> bool {
        self.state.playing && self.flow == Flow::Game
    }
}
