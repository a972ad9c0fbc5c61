//! The digest of one run: all that the analysis needs, at a small fraction of the log's size.

use std::collections::BTreeMap;

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::{Device, DungeonRecord, Ending, Event};
use affectarium_study::Visit;
use affectarium_study::format::{Question, Recruiter, Response};
use affectarium_study::kinds::step::Shown;
use affectarium_study::log::{Answer, Choice, Log, Naming, PauseReason, Status, StepRecord};

use crate::catalogue::{Asked, Catalogue};

/// A scene's timeline is kept as this many equal stretches.
pub const STRETCHES: usize = 20;

/// A number for each of [`Expression::ALL`].
pub type Shares = [f64; 6];

/// An expression's place in [`Shares`].
pub fn slot(expression: Expression) -> usize {
    Expression::ALL.iter().position(|&each| each == expression).unwrap_or_default()
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Participant {
    pub id: String,
    pub simulated: bool,
    pub pilot: bool,
    pub started_at: String,
    /// Empty for a ratings file, whose rows may have been sorted.
    pub order: Vec<String>,
    /// Whether the order was left to chance because a service failed.
    pub fell_back: bool,
    pub recruiter: BTreeMap<String, String>,
    /// Whether a person took part without the recruiter's id that the study records.
    pub lacks_id: bool,
    /// Whether their browser had withdrawn before, and so had been shown the debrief.
    pub after_withdrawal: bool,
    /// For an unfinished run: the index and name of the step that was on show.
    pub stopped_at: Option<(usize, String)>,
    /// From consent to the last answer.
    pub seconds: Option<f64>,
    pub hidden_seconds: f64,
    /// The first attention check that was failed or left blank.
    pub failed_check: Option<String>,
    pub device: Option<Device>,
    pub language: Option<String>,
    /// Whether their system asked for less animation at any time.
    pub reduced_motion: Option<bool>,
    /// From a ratings file's column.
    pub group: Option<String>,
    pub answers: Vec<Given>,
    pub scenes: Vec<Scene>,
    /// Each face named in a finished step, after that step's name.
    pub namings: Vec<(String, Naming)>,
    /// Each choice made in a finished line, after its trial and condition.
    pub choices: Vec<(Option<u32>, Option<String>, Choice)>,
}

/// One answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    pub question: String,
    pub trial: Option<u32>,
    pub condition: Option<String>,
    pub value: Response,
    pub response_ms: Option<u64>,
}

/// One finished scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub step: String,
    pub trial: u32,
    pub condition: String,
    pub seconds: f64,
    pub restarts: u32,
    /// The share of the time for which each face was on screen.
    pub shown: Shares,
    /// The same, with each moment weighted by the emotion's magnitude.
    pub weighted: Shares,
    /// `shown` in each stretch, in percent.
    pub timeline: [[u8; 6]; STRETCHES],
    pub dungeon: Option<Played>,
}

/// What only a dungeon has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Played {
    /// The magnitude-weighted frequency of passive emotions, whether or not an active one had the face.
    pub passive: Shares,
    pub active: Shares,
    pub deaths: usize,
    pub reached_exit: bool,
    pub dropped_frames: u32,
}

impl Participant {
    /// Fails if the log contradicts its own study, since its numbers could then not be trusted.
    pub fn digest(log: &Log, catalogue: &Catalogue) -> Result<Self, String> {
        let (mut answers, mut scenes, mut last_answer) = (Vec::new(), Vec::new(), None);
        let (mut namings, mut choices) = (Vec::new(), Vec::new());
        let questions: BTreeMap<&str, &Asked> =
            catalogue.asked.iter().map(|asked| (&*asked.question.id, asked)).collect();
        for visit in log.visits().map_err(|stray| stray.to_string())? {
            let step = visit.record;
            let is_data = step.is_finished() && visit.page.step.kind.collects();
            let Some(ended_ms) = step.ended_ms.filter(|_| is_data) else { continue };
            last_answer = Some((visit.index, ended_ms));
            let measures = visit.kind().measures(step);
            scenes.extend(measures.shown.and_then(|shown| Scene::of(step, &shown)));
            let source = step.condition.as_ref().map_or(step.id.clone(), |it| format!("{} in {it}", step.id));
            namings.extend(measures.namings.iter().map(|naming| (source.clone(), naming.clone())));
            choices
                .extend(measures.choices.iter().map(|&choice| (step.trial, step.condition.clone(), choice)));
            for answer in &*measures.answers {
                let Some(value) = answer.value.clone() else { continue };
                let asked = questions.get(answer.question.as_str());
                if asked
                    .is_none_or(|asked| asked.question.objection(Some(&value)).is_some() && !value.is_blank())
                {
                    return Err(format!(
                        "its answer to \"{}\" is not one that its study allows",
                        answer.question
                    ));
                }
                let (question, condition) = (answer.question.clone(), step.condition.clone());
                answers.push(Given {
                    question,
                    trial: step.trial,
                    condition,
                    value,
                    response_ms: answer.response_ms,
                });
            }
        }
        answers.shrink_to_fit();
        scenes.shrink_to_fit();
        let finished = log.status == Status::Complete;
        // Leaving the tab on the debrief or the last page harms no answer.
        let counts = |step: u32| !finished || last_answer.is_none_or(|(last, _)| step as usize <= last);
        let hidden =
            log.pauses.iter().filter(|pause| pause.reason == PauseReason::Hidden && counts(pause.step));
        // A word to be typed is expected in the participant's language.
        let wording = log.wording();
        let failed = |answer: &&Answer| {
            let asked =
                questions.get(answer.question.as_str()).filter(|asked| asked.question.expect.is_some());
            asked.and_then(|asked| asked.question.translated(&wording).passed_by(answer.value.as_ref()))
                == Some(false)
                || answer.passed == Some(false)
        };
        let consent_ms = log.steps.first().and_then(|step| step.ended_ms);
        Ok(Self {
            id: log.id.clone(),
            simulated: log.simulated,
            pilot: log.pilot.is_some(),
            started_at: log.started_at.clone(),
            order: log.order().to_vec(),
            fell_back: log.assignment.as_ref().is_some_and(|it| it.fallback.is_some()),
            // The first release logged a placeholder as an id.
            recruiter: log
                .recruiter
                .clone()
                .into_iter()
                .filter(|(_, value)| Recruiter::is_id(value))
                .collect(),
            lacks_id: log.lacks_recruiter_id() && !log.simulated && log.pilot.is_none(),
            after_withdrawal: log.after_withdrawal,
            stopped_at: (!finished)
                .then(|| (log.steps.len(), log.steps.last().map(step_name).unwrap_or_default())),
            seconds: consent_ms
                .zip(last_answer)
                .map(|(from, (_, to))| to.saturating_sub(from) as f64 / 1000.0),
            hidden_seconds: hidden
                .filter_map(|pause| pause.duration_ms)
                .fold(0.0, |sum, ms| sum + ms as f64 / 1000.0),
            failed_check: (log.steps.iter().flat_map(|step| &step.answers).find(failed))
                .map(|answer| answer.question.clone()),
            device: main_device(log),
            language: log.language.clone(),
            reduced_motion: (log.steps.iter().flat_map(|step| &step.displays))
                .map(|display| display.reduced_motion)
                .chain(log.reduced_motion)
                .max(),
            group: None,
            answers,
            scenes,
            namings,
            choices,
        })
    }

    /// Every answer to a question: in one condition, or outside the repeat.
    pub fn given<'a>(
        &'a self,
        question: &'a str,
        condition: Option<&'a str>,
    ) -> impl Iterator<Item = &'a Given> {
        self.answers.iter().filter(move |it| it.question == question && it.condition.as_deref() == condition)
    }

    pub fn numbers<'a>(&'a self, question: &'a str, condition: Option<&'a str>) -> impl Iterator<Item = f64> {
        self.given(question, condition).filter_map(|given| given.value.number())
    }

    /// The mean of the repeats.
    pub fn rating(&self, question: &str, condition: &str) -> Option<f64> {
        average(self.numbers(question, Some(condition)))
    }

    /// The mean of a measure over the scenes of one condition.
    pub fn saw(&self, condition: &str, measure: impl Fn(&Scene) -> Option<f64>) -> Option<f64> {
        average(self.scenes.iter().filter(|scene| scene.condition == condition).filter_map(measure))
    }
}

/// The right answers to a recognition question: its own face, or else those shown most in the trial.
pub fn recognisable<'a>(question: &'a Question, trial: Option<&Scene>) -> Vec<&'a String> {
    let named = |option: &String| {
        Expression::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(option.trim()))
    };
    let weight = |option: &String| match (named(option), &question.show, trial) {
        (Some(expression), Some(show), _) => f64::from(expression == show.expression),
        (Some(expression), None, Some(scene)) => scene.shown[slot(expression)],
        _ => 0.0,
    };
    let most = question.options().iter().map(weight).fold(0.0, f64::max);
    question.options().iter().filter(|option| most > 0.0 && weight(option) > most - 1e-9).collect()
}

pub fn average(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0_u32, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / f64::from(count))
}

fn step_name(step: &StepRecord) -> String {
    step.trial.map_or_else(|| step.id.clone(), |trial| format!("{} (trial {trial})", step.id))
}

fn main_device(log: &Log) -> Option<Device> {
    let mut ticks = [Device::Keyboard, Device::Gamepad, Device::Touch, Device::Bot].map(|device| (0, device));
    for used in log.steps.iter().filter_map(|step| Some(step.scene.as_ref()?.dungeon.as_ref()?.devices)) {
        let added = [used.keyboard, used.gamepad, used.touch, used.bot];
        ticks.iter_mut().zip(added).for_each(|(sum, more)| sum.0 += u64::from(more));
    }
    ticks.into_iter().max().filter(|&(ticks, _)| ticks > 0).map(|(_, device)| device)
}

impl Scene {
    pub fn digest(visit: &Visit) -> Option<Self> {
        Self::of(visit.record, &visit.kind().measures(visit.record).shown?)
    }

    fn of(step: &StepRecord, shown: &Shown) -> Option<Self> {
        let record = step.scene.as_ref()?;
        let mut scene = Self {
            step: step.id.clone(),
            trial: step.trial?,
            condition: step.condition.clone()?,
            seconds: step.ended_ms?.saturating_sub(record.started_ms) as f64 / 1000.0,
            restarts: record.restarts,
            ..Self::default()
        };
        scene.tally(shown);
        if let Some(game) = shown.game {
            scene.play(game);
        }
        Some(scene)
    }

    fn play(&mut self, record: &DungeonRecord) {
        let samples: Vec<_> = record.samples().collect();
        let mut played = Played {
            deaths: record.events.iter().filter(|it| matches!(it.event, Event::HeroDied { .. })).count(),
            reached_exit: record.ending == Some(Ending::Exit),
            dropped_frames: record.dropped_frames,
            ..Played::default()
        };
        for sample in &samples {
            for (sums, felt) in [(&mut played.passive, sample.passive), (&mut played.active, sample.active)] {
                let Some(felt) = felt.filter(|felt| felt.face != Expression::Neutral) else { continue };
                sums[slot(felt.face)] += felt.magnitude.clamp(0.0, 1.0) / samples.len() as f64;
            }
        }
        (self.seconds, self.dungeon) = (record.duration_seconds(), Some(played));
    }

    fn tally(&mut self, Shown { moments, faces, .. }: &Shown) {
        let moments = *moments;
        let first_at = |moment: usize| faces.partition_point(|face| face.moment < moment);
        let shares = |range: std::ops::Range<usize>| {
            let (mut shown, mut weighted) = ([0.0; 6], [0.0; 6]);
            for face in &faces[first_at(range.start)..first_at(range.end)] {
                shown[slot(face.expression)] += 1.0;
                if face.expression != Expression::Neutral {
                    weighted[slot(face.expression)] += face.magnitude.clamp(0.0, 1.0);
                }
            }
            let all = shown.iter().sum::<f64>().max(1.0);
            (shown.map(|count| count / all), weighted.map(|sum| sum / all))
        };
        (self.shown, self.weighted) = shares(0..moments);
        self.timeline = std::array::from_fn(|stretch| {
            let from = stretch * moments / STRETCHES;
            let to = ((stretch + 1) * moments / STRETCHES).max(from + 1).min(moments);
            shares(from..to).0.map(|share| (share * 100.0).round() as u8)
        });
    }
}
