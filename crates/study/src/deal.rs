//! Which stimulus of its pool each trial gets.

use crate::Page;
use crate::format::{DesignKind, MAX_ORDERS, Pooled, Study};
use crate::log::Log;

impl Study {
    /// In how many ways the pools are dealt: enough for each to come round a whole number of times.
    pub(crate) fn deals(&self) -> usize {
        let steps = self.all_steps();
        let suits =
            |deals: &usize| steps.iter().all(|(_, step)| deals.is_multiple_of(step.stimuli.len().max(1)));
        (1..=MAX_ORDERS).find(suits).unwrap_or(MAX_ORDERS + 1)
    }
}

impl<'a> Page<'a> {
    /// Its stimulus in the run of `log`, if its step has a pool.
    pub(crate) fn stimulus_in(&self, log: &Log) -> Option<&'a Pooled> {
        let (study, pool) = (&log.as_run.study, &self.step.stimuli);
        let trial = self.trial.filter(|_| !pool.is_empty())?;
        let (index, orders) =
            (log.assignment.as_ref()?.index as usize, study.design.orders(study.conditions.len()));
        // Every order meets every deal, and neighbouring indices differ in both.
        let deal = index / orders.len().max(1) + index % orders.len().max(1);
        let earlier = trial.repeat as usize - 1;
        let place = match study.design.kind == DesignKind::Between || study.design.match_seeds {
            true => earlier,
            false => {
                earlier * study.conditions.len()
                    + study.conditions.iter().position(|it| it.id == trial.condition.id)?
            }
        };
        pool.get((deal + place) % pool.len())
    }
}
