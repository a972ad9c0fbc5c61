//! From one page to the next: past those that are not for this participant, back after a failed check, or to wait for an order.

use super::Run;
use crate::kinds::step::{Flow, Typed};
use crate::log::{Status, StepRecord};
use crate::{Bundle, Page};

impl Bundle {
    /// The index of the last page before a participant gets their order: consent, unless screening or the question
    /// that stratifies comes later.
    pub(crate) fn last_page_without_order(&self) -> usize {
        let stratum = self.study.assignment.stratify_by.as_ref();
        let comes_first = |step| {
            stratum.is_some_and(|id| self.questions(step).iter().any(|question| question.id == *id))
                || matches!(step.kind.typed(), Typed::ScreenOut(_))
        };
        self.study.steps.iter().rposition(comes_first).unwrap_or(0)
    }
}

impl Run {
    /// Whether it has left a page, and can't go on without its order.
    pub(super) fn awaits_order(&self) -> bool {
        self.log.assignment.is_none() && self.log.steps.last().is_some_and(|step| step.ended_ms.is_some())
    }

    /// Whether the page on show comes straight after a failed comprehension check.
    pub fn was_sent_back(&self) -> bool {
        self.log.steps.iter().rev().skip(1).find(|step| !step.unshown).is_some_and(|step| step.sent_back)
    }

    /// Whether the page that has just been answered is a failed check, with a try left.
    pub(super) fn is_sent_back(&self) -> bool {
        let visit = self.visit();
        let tries = self.log.steps.iter().filter(|step| step.is_of(&visit.page)).count();
        visit.page.step.retry.as_ref().is_some_and(|retry| tries <= retry.times as usize)
            && visit.record.answers.iter().any(|answer| answer.passed == Some(false))
    }

    /// Leaves the page on show for the next.
    pub(super) fn advance(&mut self) {
        let (bundle, now) = (self.log.as_run.clone(), self.state.clock_ms);
        let pages = bundle.study.pages(self.log.order());
        self.close_pause();
        self.current().ended_ms.get_or_insert(now);
        self.state.drafts.clear();
        self.state.playing = false;
        self.state.asked_ms = 0;
        // A game that ends takes its menu with it.
        self.menu = false;
        loop {
            let at = self.page;
            let next = self.current().next_page(&pages, at);
            if self.log.assignment.is_none() && next > bundle.last_page_without_order() {
                self.changed();
                return self.seek_order();
            }
            let Some(page) = pages.get(next) else { return };
            self.page = next;
            if self.enter(page) {
                break;
            }
        }
        self.open_pause();
        let was = self.log.status;
        // People close the tab at the debrief, so a run counts as soon as its last answer is in.
        let is_answered = !pages[self.page..].iter().any(|page| page.step.kind.collects());
        if self.is_over() || is_answered && self.log.assignment.is_some() {
            self.log.status = Status::Complete;
        }
        self.changed();
        self.post(self.log.status != was);
    }

    /// Adds a page's record, and says whether the page is shown.
    fn enter(&mut self, page: &Page) -> bool {
        let (log, now) = (&self.log, self.state.clock_ms);
        let unshown = !log.past(page, log.steps.len()).holds(&page.step.when, &[]);
        self.flow = if unshown { Flow::Read } else { page.step.kind.typed().flow() };
        let record = StepRecord {
            id: page.id.clone(),
            kind: page.step.kind.name().into(),
            trial: page.trial.map(|trial| trial.number),
            condition: page.trial.map(|trial| trial.condition.id.clone()),
            seed: page.step.kind.collects().then(|| page.seed_in(log)),
            stimulus: page.stimulus_in(log).map(|stimulus| stimulus.name(&page.id)),
            started_ms: now,
            ended_ms: unshown.then_some(now),
            unshown,
            ..StepRecord::default()
        };
        self.log.steps.push(record);
        !unshown
    }
}
