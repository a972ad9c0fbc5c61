//! From a study and an order to the pages that one participant sees.

use std::collections::BTreeMap;

use affectarium_scenes::Seed;

use crate::format::{Condition, Pooled, Step, StepKind, Study};
use crate::log::Log;

/// One page of one participant's run.
#[derive(Clone, Debug, PartialEq)]
pub struct Page<'a> {
    /// The step's id, given or by default.
    pub id: String,
    /// The step that it shows.
    pub step: &'a Step,
    /// The trial that it belongs to, inside a repeat.
    pub trial: Option<Trial<'a>>,
}

/// One go through the repeated block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial<'a> {
    /// Its place in the order, from 1.
    pub number: u32,
    /// Which time this condition is seen, from 1.
    pub repeat: u32,
    /// Its condition.
    pub condition: &'a Condition,
}

impl Study {
    /// The id of each step of [`Study::all_steps`].
    pub fn step_ids(&self) -> Vec<String> {
        let mut ids = Vec::new();
        for ((_, step), id) in self.written_steps().into_iter().zip(self.written_ids()) {
            ids.resize(ids.len() + step.as_played().len(), id);
        }
        ids
    }

    /// The id of each step of [`Study::written_steps`].
    #[doc(hidden)]
    pub fn written_ids(&self) -> Vec<String> {
        let steps = self.written_steps();
        let id = |(index, (_, step)): (usize, &(String, &Step))| {
            let kind = step.kind.name();
            let earlier = steps[..index].iter().filter(|(_, other)| other.kind.name() == kind).count();
            step.id.clone().unwrap_or_else(|| match earlier {
                0 => kind.to_owned(),
                _ => format!("{kind}-{}", earlier + 1),
            })
        };
        steps.iter().enumerate().map(id).collect()
    }

    /// Under `match_seeds`, a scene that stands in for an earlier one of its kind, in other conditions, takes that
    /// one's seed. This gives the earlier step's id by the later one's.
    pub(crate) fn shared_seeds(&self) -> BTreeMap<String, String> {
        let mut shared = BTreeMap::new();
        if !self.design.match_seeds {
            return shared;
        }
        let stands_in = |a: &Step, b: &Step| {
            let meet =
                self.conditions.iter().any(|condition| a.is_shown_in(condition) && b.is_shown_in(condition));
            a.kind.name() == b.kind.name() && !meet
        };
        let mut stories: Vec<(String, Vec<&Step>)> = Vec::new();
        let steps = self.all_steps().into_iter().map(|(_, step)| step).zip(self.step_ids());
        for (step, id) in steps.filter(|(step, _)| step.kind.is_scene()) {
            match stories.iter_mut().find(|(_, told)| told.iter().all(|other| stands_in(step, other))) {
                Some((first, told)) => {
                    if id != *first {
                        shared.insert(id, first.clone());
                    }
                    told.push(step);
                }
                None => stories.push((id, vec![step])),
            }
        }
        shared
    }

    /// The pages of a participant with this order. [`Log::visits`](crate::log::Log::visits) pairs them with a log's steps.
    pub fn pages(&self, order: &[String]) -> Vec<Page<'_>> {
        let mut ids = self.written_ids().into_iter();
        let mut pages = Vec::new();
        for step in &self.steps {
            let id = ids.next().unwrap_or_default();
            let StepKind::Repeat { steps } = &step.kind else {
                pages.push(Page { id, step, trial: None });
                continue;
            };
            let ids: Vec<String> = ids.by_ref().take(steps.len()).collect();
            for (index, name) in order.iter().enumerate() {
                let Some(condition) = self.condition(name) else { continue };
                let repeat = order[..=index].iter().filter(|other| *other == name).count() as u32;
                let trial = Some(Trial { number: index as u32 + 1, repeat, condition });
                for (id, step) in ids.iter().zip(steps) {
                    let shown = step.as_played().iter().find(|step| step.is_shown_in(condition));
                    pages.extend(shown.map(|step| Page { id: id.clone(), step, trial }));
                }
            }
        }
        pages
    }
}

impl<'a> Page<'a> {
    /// The condition of its trial, which a scene can't do without.
    #[doc(hidden)]
    pub fn condition(&self) -> Result<&'a Condition, String> {
        self.trial.map(|trial| trial.condition).ok_or_else(|| "a scene needs a condition".into())
    }

    /// The seed of this page's scene or shuffle, in a run with the seed `run`. For a stored run, use its
    /// [`Visit::seed`](crate::Visit::seed), which follows the rules that it began under.
    pub fn seed(&self, study: &Study, run: Seed) -> Seed {
        let shared = study.shared_seeds().remove(&self.id);
        self.seed_as(shared.as_ref().unwrap_or(&self.id), study, run)
    }

    /// The same in the run of `log`.
    pub(crate) fn seed_in(&self, log: &Log) -> Seed {
        if let Some(&Pooled::Seed(seed)) = self.stimulus_in(log) {
            return Seed(seed.into());
        }
        match log.rules.shared_seeds {
            true => self.seed(&log.as_run.study, log.seed),
            false => self.seed_as(&self.id, &log.as_run.study, log.seed),
        }
    }

    fn seed_as(&self, id: &str, study: &Study, run: Seed) -> Seed {
        run.derive(&match self.trial {
            Some(trial) if study.design.match_seeds && self.step.kind.is_scene() => {
                format!("{id} repeat {}", trial.repeat)
            }
            Some(trial) => format!("{id} trial {}", trial.number),
            None => id.to_owned(),
        })
    }
}
