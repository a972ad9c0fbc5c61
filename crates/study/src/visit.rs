//! Which page each of a log's steps was.

use affectarium_scenes::Seed;

use crate::format::{Past, Pooled};
use crate::kinds::step::Typed;
use crate::log::{Log, StepRecord};
use crate::{Bundle, Page};

/// One of a log's steps, with all that it takes to read it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit<'a> {
    /// Its place in the log's steps, by which pauses and events name it.
    pub index: usize,
    /// What happened.
    pub record: &'a StepRecord,
    /// What was shown.
    pub page: Page<'a>,
    /// The page's seed in this run.
    pub seed: Seed,
    /// What it was dealt, if its step has a pool of stimuli.
    pub stimulus: Option<&'a Pooled>,
    /// The study.
    pub bundle: &'a Bundle,
}

impl<'a> Visit<'a> {
    pub(crate) fn new(log: &'a Log, index: usize, page: Page<'a>) -> Self {
        let (seed, stimulus) = (page.seed_in(log), page.stimulus_in(log));
        Self { index, record: &log.steps[index], page, seed, stimulus, bundle: &log.as_run }
    }

    /// The page's kind.
    #[doc(hidden)]
    pub fn kind(&self) -> Typed<'a> {
        self.page.step.kind.typed()
    }
}

/// A log has a step that its study and order don't lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {} is not the one that its study and order lead to", index + 1)]
#[non_exhaustive]
pub struct StrayStep {
    /// Its place in the log's steps.
    pub index: usize,
}

impl Log {
    /// Each step with its page. Skipped steps are among them.
    pub fn visits(&self) -> Result<Vec<Visit<'_>>, StrayStep> {
        let (pages, mut next) = (self.as_run.study.pages(self.order()), 0);
        let visit = |(index, record): (usize, &StepRecord)| {
            let page = pages.get(next).filter(|page| record.is_of(page)).ok_or(StrayStep { index })?;
            next = record.next_page(&pages, next);
            Ok(Visit::new(self, index, page.clone()))
        };
        self.steps.iter().enumerate().map(visit).collect()
    }

    /// What was known at `page`, as the step of this index.
    pub(crate) fn past<'a>(&'a self, page: &Page<'a>, index: usize) -> Past<'a> {
        Past {
            study: &self.as_run.study,
            order: self.order(),
            trial: page.trial,
            steps: &self.steps[..index],
        }
    }

    /// Whether screening ended the run.
    pub fn is_screened_out(&self) -> bool {
        self.steps.last().is_some_and(|step| step.kind == "screen_out" && !step.unshown)
    }
}

impl StepRecord {
    /// Whether it is the record of `page`.
    pub(crate) fn is_of(&self, page: &Page) -> bool {
        let trial = page.trial.map(|trial| (trial.number, &trial.condition.id));
        self.id == page.id && self.trial.zip(self.condition.as_ref()) == trial
    }

    /// Which of `pages` follows, if it is the record of the one `at` this index.
    pub(crate) fn next_page(&self, pages: &[Page], at: usize) -> usize {
        let retry = pages.get(at).and_then(|page| page.step.retry.as_ref()).filter(|_| self.sent_back);
        retry.and_then(|retry| pages[..at].iter().rposition(|page| page.id == retry.from)).unwrap_or(at + 1)
    }

    /// Whether the participant went through all of it.
    pub fn is_finished(&self) -> bool {
        self.ended_ms.is_some() && !self.skipped && !self.unshown
    }
}
