//! One playing of a scene, from a log or made for the purpose, which any condition's model can be tried on.

use std::borrow::Cow;

use affectarium_scenes::Seed;
use affectarium_scenes::plot::{Event, Plot};

use super::{Engine, Performer};
use crate::format::{Condition, Pooled, Step};
use crate::log::{Cue, Log, SceneRecord};
use crate::{Bundle, Visit};

/// What a scene is played with, besides its step's settings and a condition.
#[derive(Clone, Debug)]
pub struct Staging<'a> {
    /// The study.
    pub bundle: &'a Bundle,
    /// Its seed.
    pub seed: Seed,
    /// What it was dealt from its step's pool.
    pub stimulus: Option<&'a Pooled>,
    /// What events and tracks call it. It is empty for a story that only one trial has.
    pub name: String,
}

/// What a kind of step does for models, if it is a scene.
pub trait Scene {
    /// The stimulus that it always shows, where it has no pool.
    fn only_stimulus(&self) -> Option<Pooled> {
        None
    }

    /// A whole playing without faces. A bot takes the participant's part.
    fn sample(&self, staging: &Staging) -> Result<SceneRecord, String>;

    /// Its events, as far as `scene` goes.
    fn plot(&self, staging: &Staging, scene: &SceneRecord) -> Result<Plot, String>;

    /// Only the events of a finished scene, for the analysis of many. Those who have no face may go unnamed.
    fn events(&self, staging: &Staging, scene: &SceneRecord) -> Result<Vec<Event>, String> {
        Ok(self.plot(staging, scene)?.events().cloned().collect())
    }

    /// Whether the scene's own record holds this condition's faces. Otherwise a performance does.
    fn is_own(&self, bundle: &Bundle, condition: &Condition) -> bool;

    /// The faces in the scene's own record.
    fn own_cues(&self, staging: &Staging, scene: &SceneRecord) -> Result<Vec<Cue>, String>;

    /// What makes the faces of `scene` under `condition`, already told as much as `scene` holds.
    fn performer(
        &self,
        staging: &Staging,
        scene: &SceneRecord,
        condition: &Condition,
    ) -> Result<Performer, String>;
}

/// See the module.
#[derive(Clone, Debug)]
pub struct Take<'a> {
    /// The scene's step.
    pub step: &'a Step,
    /// What it was played with.
    pub staging: Staging<'a>,
    /// What happened.
    pub record: Cow<'a, SceneRecord>,
}

impl Take<'_> {
    fn ask<T>(&self, ask: impl FnOnce(&dyn Scene) -> Result<T, String>) -> Result<T, String> {
        ask(self.step.kind.typed().scene().ok_or("the step is not a scene")?)
    }

    /// Its characters and events.
    pub fn plot(&self) -> Result<Plot, String> {
        self.ask(|scene| scene.plot(&self.staging, &self.record))
    }

    /// See [`Scene::events`].
    pub fn events(&self) -> Result<Vec<Event>, String> {
        self.ask(|scene| scene.events(&self.staging, &self.record))
    }

    /// The faces that were shown, as recorded. No model is run.
    pub fn shown(&self) -> Result<Cow<'_, [Cue]>, String> {
        match &self.record.performance {
            Some(performance) => Ok(Cow::Borrowed(&performance.cues)),
            None => self.ask(|scene| scene.own_cues(&self.staging, &self.record)).map(Cow::Owned),
        }
    }

    /// What makes the faces that these very events have under `condition`.
    pub fn performer(&self, condition: &Condition) -> Result<Performer, String> {
        self.ask(|scene| scene.performer(&self.staging, &self.record, condition))
    }
}

fn name(step: &Step, id: &str, stimulus: Option<&Pooled>) -> Option<String> {
    let only = step.kind.typed().scene()?.only_stimulus();
    Some(stimulus.or(only.as_ref())?.name(id))
}

impl<'a> Visit<'a> {
    /// What its scene is played with.
    #[doc(hidden)]
    pub fn staging(&self) -> Staging<'a> {
        let name = name(self.page.step, &self.page.id, self.stimulus).unwrap_or_default();
        Staging { bundle: self.bundle, seed: self.seed, stimulus: self.stimulus, name }
    }

    /// Its scene, if it is a trial's and has been started.
    #[doc(hidden)]
    pub fn take(&self) -> Option<Take<'a>> {
        self.page.trial.filter(|_| self.kind().scene().is_some())?;
        Some(Take {
            step: self.page.step,
            staging: self.staging(),
            record: Cow::Borrowed(self.record.scene.as_ref()?),
        })
    }

    /// Whether it is a scene whose faces a performance holds.
    #[doc(hidden)]
    pub fn is_performed(&self) -> bool {
        let kind = self.kind();
        kind.scene()
            .zip(self.page.trial)
            .is_some_and(|(scene, trial)| !scene.is_own(self.bundle, trial.condition))
    }
}

impl Bundle {
    /// Every fixed stimulus of every scene. A scene without any gives so many `samples`, named as "line-sample-1".
    #[doc(hidden)]
    pub fn takes(&self, samples: u32) -> Result<Vec<Take<'_>>, String> {
        let mut takes = Vec::new();
        for ((_, step), id) in self.study.all_steps().into_iter().zip(self.study.step_ids()) {
            let kind = step.kind.typed();
            let Some(scene) = kind.scene() else { continue };
            let mut stimuli: Vec<_> = step.stimuli.iter().map(Some).collect();
            if stimuli.is_empty() {
                stimuli.resize(if scene.only_stimulus().is_some() { 1 } else { samples as usize }, None);
            }
            for (number, stimulus) in (1..).zip(stimuli) {
                let seed = Seed(if let Some(&Pooled::Seed(seed)) = stimulus { seed.into() } else { number });
                let name = name(step, &id, stimulus).unwrap_or_else(|| format!("{id}-sample-{number}"));
                let staging = Staging { bundle: self, seed, stimulus, name };
                takes.push(Take { step, record: Cow::Owned(scene.sample(&staging)?), staging });
            }
        }
        Ok(takes)
    }
}

impl Log {
    /// For a robot's log, whose scripts were not run: runs them over its scenes. A model never changes a scene, so
    /// the log is then as if they had run all along.
    #[doc(hidden)]
    pub async fn run_scripts(&mut self, engine: &mut impl Engine) -> Result<(), String> {
        let mut performers = Vec::new();
        for visit in self.visits().map_err(|stray| stray.to_string())? {
            if let Some((take, trial)) = visit.take().zip(visit.page.trial)
                && self.as_run.study.script_of(trial.condition).is_some()
            {
                performers.push((visit.index, take.performer(trial.condition)?));
            }
        }
        for (index, performer) in performers {
            self.steps[index].scene.get_or_insert_default().performance =
                Some(performer.perform(engine).await);
        }
        Ok(())
    }
}
