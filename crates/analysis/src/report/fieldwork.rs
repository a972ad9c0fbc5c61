//! What a report says of a study that is, or was, looked at before its end.

use super::Report;
use crate::{apa, counted};

impl Report {
    /// How many real participants have finished.
    pub(crate) fn finishers(&self) -> usize {
        self.sample.count(|it| it.person.has_finished() && !it.person.simulated && !it.person.pilot)
    }

    pub(crate) fn under_way(&self) -> usize {
        self.sample.count(|it| it.person.is_under_way)
    }

    /// How many had finished at each look that came before the last finisher, or while recruitment was open and
    /// more were expected.
    pub(crate) fn early_looks(&self) -> Vec<usize> {
        let (planned, finishers) =
            (self.sample.catalogue.plan.participants.unwrap_or(0) as usize, self.finishers());
        let expected = planned.max(finishers + self.under_way());
        let early = self
            .sample
            .looks
            .iter()
            .filter(|it| it.finished < if it.was_open { expected } else { finishers });
        let mut counts = Vec::from_iter(early.map(|look| look.finished));
        counts.dedup();
        counts
    }

    /// One sentence on those, if there were any.
    pub(crate) fn early_looks_sentence(&self) -> Option<String> {
        let counts = Vec::from_iter(self.early_looks().iter().map(usize::to_string));
        (!counts.is_empty())
            .then(|| format!("The results were looked at early, when {} had finished.", apa::listed(&counts)))
    }

    pub(super) fn fieldwork_notices(&self) -> Vec<String> {
        let warning = "If a look decided whether to go on recruiting, the p values are too small.";
        let mut all =
            Vec::from_iter(self.early_looks_sentence().map(|sentence| format!("{sentence} {warning}")));
        let (planned, finishers) =
            (self.sample.catalogue.plan.participants.unwrap_or(0) as usize, self.finishers());
        if (1..planned).contains(&finishers) {
            all.push(format!("The plan is for {planned} participants, of whom {finishers} finished."));
        }
        if self.under_way() > 0 {
            all.push(format!(
                "Still under way, and so no drop-outs: {}.",
                counted(self.under_way(), "participant")
            ));
        }
        all
    }
}
