//! From a study and an order to the pages that one participant sees.

use affectarium_scenes::Seed;

use crate::format::{Condition, Step, StepKind, Study};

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
        let steps = self.all_steps();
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

    /// The pages of a participant with this order. [`Log::visits`](crate::log::Log::visits) pairs them with a log's steps.
    pub fn pages(&self, order: &[String]) -> Vec<Page<'_>> {
        let mut ids = self.step_ids().into_iter();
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
                let shown = ids.iter().zip(steps).filter(|(_, step)| step.is_shown_in(condition));
                pages.extend(shown.map(|(id, step)| Page { id: id.clone(), step, trial }));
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

    /// The seed of this page's scene or shuffle, in a run with the seed `run`.
    pub fn seed(&self, study: &Study, run: Seed) -> Seed {
        run.derive(&match self.trial {
            Some(trial) if study.design.match_seeds && self.step.kind.is_scene() => {
                format!("{} repeat {}", self.id, trial.repeat)
            }
            Some(trial) => format!("{} trial {}", self.id, trial.number),
            None => self.id.clone(),
        })
    }
}
