//! Simulated participants, to try a study before recruiting. They are never evidence about people.

mod forecast;
mod marks;
mod model;
mod power;
mod visible;

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use affectarium_scenes::dungeon::Skill;
use affectarium_scenes::{Random, Seed};
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Event, Launch};
use affectarium_study::format::Measure;
use affectarium_study::log::{Log, ModelFault};
use affectarium_study::model::{Engine, NoEngine};
use affectarium_study::robot::Robot;

use crate::Error;
use crate::catalogue::{Catalogue, Origin};
use crate::expression::Repertoire;
use crate::participant::Participant;
pub use marks::PlantedFault;
use model::Scale;
use power::{Power, SAMPLES};

const MAX_PARTICIPANTS: u32 = 100_000;
const MAX_EFFECT: f64 = 5.0;
/// The scenes of this many participants are replayed under every condition.
const COMPARED: u32 = 24;
/// So many of the power curve's samples count as one participant in the progress.
const SAMPLES_A_STEP: u32 = 20;

/// What a simulation takes for granted.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Assumptions {
    /// How many take part.
    pub participants: u32,
    /// The same study, assumptions and seed give the same logs.
    pub seed: u64,
    /// With none, the first condition has the study's smallest effect of interest, or else 0.5.
    pub effects: Vec<StatedEffect>,
    /// Where moments are marked: what the participants object to. With none, they mark only at random.
    pub fault: Option<PlantedFault>,
}

/// How much higher a condition is rated than one with no stated effect.
#[derive(Clone, Debug, PartialEq)]
pub struct StatedEffect {
    /// One rated question, or else all of them.
    pub item: Option<String>,
    /// The condition's id, or that of a factor's level. A condition gets the sum of its own effect and its levels'.
    pub condition: String,
    /// As dz within subjects, or d between them.
    pub size: f64,
}

/// What one step of a [`Simulation`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Work {
    /// A participant went through the study.
    Log(Box<Log>),
    /// The power curve grew.
    Power,
}

/// A simulation in small steps, so that its caller can show progress: every participant, then the power curve.
pub struct Simulation {
    study: Ready,
    catalogue: Catalogue,
    participants: u32,
    /// How many orders there are, counting each once for each deal of the stimuli.
    orders: u32,
    /// Of the ids and the scenes.
    seed: Seed,
    /// Of the ratings. It owes nothing to the study's hash, so correcting a text changes no forecast of power.
    ratings: Seed,
    effects: Vec<StatedEffect>,
    fault: Option<PlantedFault>,
    /// Whether the effects are the default.
    assumed: bool,
    scales: Vec<Scale>,
    minutes: Vec<f64>,
    differences: Vec<[usize; 2]>,
    repertoire: Repertoire,
    /// For each condition whose model failed: in how many scenes, and the first cause.
    faults: Vec<(String, usize, ModelFault)>,
    power: Power,
    random: Random,
}

impl Simulation {
    /// Checks the assumptions against the study.
    pub fn new(study: &Ready, assumptions: &Assumptions) -> Result<Self, Error> {
        let (catalogue, participants) = (Catalogue::of(&study.bundle), assumptions.participants);
        if !(1..=MAX_PARTICIPANTS).contains(&participants) {
            return Err(Error::Unfit(format!(
                "the number of participants must be from 1 to {MAX_PARTICIPANTS}"
            )));
        }
        let (mut effects, assumed) = (assumptions.effects.clone(), assumptions.effects.is_empty());
        let size = catalogue.plan.smallest_effect.unwrap_or(0.5);
        let first = catalogue.condition_ids().take(usize::from(assumed));
        effects.extend(first.map(|condition| StatedEffect { item: None, condition: condition.into(), size }));
        for effect in &effects {
            let items = || catalogue.items().map(|asked| asked.question.id.as_str());
            let names = || {
                catalogue
                    .condition_ids()
                    .chain(catalogue.crossed.iter().flat_map(|it| &it.levels).map(String::as_str))
            };
            if !names().any(|id| id == effect.condition) {
                return Err(Error::unknown("condition", &effect.condition, names()));
            }
            if let Some(item) = effect.item.as_ref().filter(|item| !items().any(|id| id == *item)) {
                return Err(Error::unknown("rated question", item, items()));
            }
            if !(-MAX_EFFECT..=MAX_EFFECT).contains(&effect.size) {
                return Err(Error::Unfit(format!(
                    "an effect must be from −{MAX_EFFECT} to {MAX_EFFECT}, not {}",
                    effect.size
                )));
            }
        }
        assumptions.fault.iter().try_for_each(|fault| fault.check(&study.bundle))?;
        let repeats = study.bundle.study.design.repeats;
        let modelled = catalogue.items().filter(|asked| model::is_modelled(asked, &catalogue, &effects));
        let mut scales: Vec<Scale> =
            modelled.map(|asked| Scale::new(asked, &catalogue, &effects, repeats)).collect();
        // An item that is in several scales follows a planned one.
        scales.sort_by_key(|scale| scale.origin == Origin::Scale && !catalogue.is_planned(&scale.id));
        // Other assumptions give other ids, so that two simulations in one folder are never taken for duplicates.
        let stated = effects
            .iter()
            .map(|it| format!(" {}:{}={}", it.item.as_deref().unwrap_or_default(), it.condition, it.size));
        let stated = stated.chain(assumptions.fault.iter().map(|it| format!(" {}:{}", it.event, it.face)));
        let seed = Seed(assumptions.seed).derive(&(study.bundle.hash() + &stated.collect::<String>()));
        Ok(Self {
            study: study.clone(),
            power: Power::new(&catalogue, &scales, repeats, participants),
            random: Seed(assumptions.seed).stream("power"),
            ratings: Seed(assumptions.seed),
            minutes: Vec::new(),
            differences: Vec::new(),
            repertoire: Repertoire::new(&catalogue),
            faults: Vec::new(),
            fault: assumptions.fault.clone(),
            orders: study.bundle.study.orders().len().max(1) as u32,
            catalogue,
            participants,
            seed,
            effects,
            assumed,
            scales,
        })
    }

    /// The log of one participant, from 0. It is the same whenever it is asked for. No script is run, so a scene
    /// with one is marked as failed.
    pub fn participant(&self, index: u32) -> Result<Log, Error> {
        self.run(index, None).map(|log| self.marked(log, index))
    }

    fn marked(&self, mut log: Log, index: u32) -> Log {
        marks::add(
            &mut log,
            &self.scales,
            self.fault.as_ref(),
            self.ratings.derive(&format!("participant {index}")),
        );
        log
    }

    /// `seen` is the same run with the faces that its answers are to follow.
    fn run(&self, index: u32, seen: Option<&Log>) -> Result<Log, Error> {
        let seed = self.seed.derive(&format!("participant {index}"));
        let mut launch = Launch::simulated(seed);
        // This stands in for the collector and for numbered links, which both balance the orders.
        launch.served = true;
        launch.parameters.insert("n".into(), (index + 1).to_string());
        let order = index % self.orders;
        let mut controller = Controller::new(&self.study, launch);
        let mut robot =
            Robot::new(Skill::ALL[seed.stream("skill").below(Skill::ALL.len() as u32) as usize], 0);
        let mut answers =
            model::answers(&self.scales, self.ratings.derive(&format!("participant {index}")), seen);
        while controller.run().is_none_or(|run| run.log().assignment.is_none() && !run.is_over()) {
            robot.step(&mut controller, &mut answers).map_err(Error::Unfit)?;
            controller.handle(Event::Assigned(Ok(order)), robot.now);
        }
        robot.finish(&mut controller, &mut answers).map_err(Error::Unfit)
    }

    /// The same log, with the faces that the study's scripts give when `engine` runs them.
    pub async fn participant_with(&self, index: u32, engine: &mut impl Engine) -> Result<Log, Error> {
        let mut log = self.run(index, None)?;
        log.run_scripts(engine).await.map_err(Error::Unfit)?;
        let is_about_faces = |measure| matches!(measure, Some(Measure::Frequency | Measure::Recognition));
        let asks = self.catalogue.asked.iter().any(|asked| is_about_faces(asked.question.measures));
        if self.catalogue.scripted.is_empty() || !asks {
            return Ok(self.marked(log, index));
        }
        // The bot answered before the scripts had given any faces, so it answers again.
        let mut again = self.run(index, Some(&log))?;
        again.steps.iter_mut().zip(log.steps).for_each(|(step, seen)| step.scene = seen.scene);
        Ok(self.marked(again, index))
    }

    /// Does a few milliseconds of work. `None` once all is done. No script is run: see [`Simulation::step_with`].
    pub fn step(&mut self) -> Result<Option<Work>, Error> {
        match pin!(self.step_with(&mut NoEngine)).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(work) => work,
            Poll::Pending => unreachable!("without an engine there is nothing to wait for"),
        }
    }

    /// The same, with `engine` running the study's scripts.
    pub async fn step_with(&mut self, engine: &mut impl Engine) -> Result<Option<Work>, Error> {
        let index = self.minutes.len() as u32;
        if index < self.participants {
            let log = self.participant_with(index, engine).await?;
            self.note_faults(&log);
            self.repertoire.add(&Participant::digest(&log, &self.catalogue).map_err(Error::Unfit)?);
            self.minutes.push(log.steps.last().map_or(0.0, |step| step.started_ms as f64 / 60_000.0));
            if index < COMPARED {
                let more = visible::differences(&log, engine).await.map_err(Error::Unfit)?;
                self.differences.resize(more.len(), [0; 2]);
                self.differences
                    .iter_mut()
                    .flatten()
                    .zip(more.iter().flatten())
                    .for_each(|(sum, more)| *sum += more);
            }
            return Ok(Some(Work::Log(Box::new(log))));
        }
        Ok(self.sample_power().map(|_| Work::Power))
    }

    /// Adds a sample to the power curves, and gives the share of them that is done. `None` once all are.
    pub(crate) fn sample_power(&mut self) -> Option<f64> {
        (self.power.samples < SAMPLES && !self.power.curves.is_empty()).then(|| {
            self.power.sample(&self.scales, &mut self.random);
            f64::from(self.power.samples) / f64::from(SAMPLES)
        })
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn note_faults(&mut self, log: &Log) {
        for step in &log.steps {
            let fault = step.scene.as_ref().and_then(|scene| scene.performance.as_ref()?.fault.as_ref());
            let Some((condition, fault)) = step.condition.as_ref().zip(fault) else { continue };
            match self.faults.iter_mut().find(|(id, ..)| id == condition) {
                Some((_, scenes, _)) => *scenes += 1,
                None => self.faults.push((condition.clone(), 1, fault.clone())),
            }
        }
    }

    /// A sentence for each condition whose model has failed so far, with the cause.
    pub fn failures(&self) -> Vec<String> {
        let sentence = |(condition, scenes, first): &(String, usize, ModelFault)| {
            format!(
                "THE MODEL OF \"{condition}\" FAILED in {}, first at {:.1} s: {first}. A real trial like that is excluded, so mend it before you recruit.",
                crate::counted(*scenes, "scene"),
                first.seconds
            )
        };
        self.faults.iter().map(sentence).collect()
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let done = self.minutes.len() as u32 + self.power.samples / SAMPLES_A_STEP;
        f64::from(done) / f64::from(self.participants + SAMPLES / SAMPLES_A_STEP)
    }
}
