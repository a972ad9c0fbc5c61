//! Which stimulus of its pool each trial gets.

use crate::Page;
use crate::format::{MAX_ORDERS, Pooled, Study};
use crate::log::Log;

impl Study {
    /// In how many ways the pools are dealt: enough for each to come round a whole number of times.
    pub(crate) fn deals(&self) -> usize {
        let mut steps = self.all_steps();
        steps.retain(|(_, step)| self.is_repeated(step));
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
        let (index, orders) = (log.assignment.as_ref()?.index as usize, study.index_orders().len().max(1));
        // Every order meets every deal, and neighbouring indices differ in both.
        let deal = index / orders + index % orders;
        let earlier = trial.repeat as usize - 1;
        let own = study.conditions.iter().position(|it| it.id == trial.condition.id)?;
        let group = study.groups().into_iter().find(|group| group.contains(&own))?;
        let place = match study.design.match_seeds {
            true => earlier,
            false => earlier * group.len() + group.iter().position(|&it| it == own)?,
        };
        pool.get((deal + place) % pool.len())
    }
}
