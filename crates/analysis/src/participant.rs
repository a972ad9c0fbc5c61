//! The digest of one run: all that the analysis needs, at a small fraction of the log's size.

use std::collections::BTreeMap;

use affectarium_emotion::{Expression, Face};
use affectarium_scenes::dungeon::{Device, DungeonRecord, Ending, Event};
use affectarium_scenes::plot;
use affectarium_scenes::story::Decision;
use affectarium_study::Visit;
use affectarium_study::format::{Assigner, Question, Recruiter, Response};
use affectarium_study::kinds::step::Shown;
use affectarium_study::kinds::step::media::Viewing;
use affectarium_study::log::{Answer, Choice, Log, ModelFault, Naming, PauseReason, Status, StepRecord};

use crate::catalogue::{Asked, Catalogue};
use crate::marks::Marked;
use crate::preferences::{self, Preferred};
use crate::screen::{Reaction, Screen};

/// A scene's timeline is kept as this many equal stretches.
pub const STRETCHES: usize = 20;

pub const FACES: usize = Face::ALL.len();

/// A number for each of [`Face::ALL`].
pub type Shares = [f64; FACES];

/// A face's place in [`Shares`].
pub fn slot(face: impl Into<Face>) -> usize {
    face.into() as usize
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
    /// Whether a collector gave it out.
    pub was_balanced: bool,
    pub recruiter: BTreeMap<String, String>,
    /// Whether a person took part without the recruiter's id that the study records.
    pub lacks_id: bool,
    /// Whether their browser had withdrawn before, and so had been shown the debrief.
    pub after_withdrawal: bool,
    /// For an unfinished run: the index and name of the step that was on show.
    pub stopped_at: Option<(usize, String)>,
    /// Whether an unfinished run may yet go on, as far as its collector can tell.
    pub is_under_way: bool,
    /// The step that screened them out.
    pub screened_at: Option<String>,
    /// How often a comprehension check sent them back.
    pub sent_back: u32,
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
    pub namings: Vec<(String, Naming<affectarium_emotion::Face>)>,
    /// Each choice made in a finished line, after its trial and condition.
    pub choices: Vec<(Option<u32>, Option<String>, Choice)>,
    /// Each choice made in a finished story.
    pub decisions: Vec<(Occasion, Decision)>,
    /// Each clip that was watched to its end.
    pub viewings: Vec<(Occasion, Viewing)>,
    /// Each scene or clip in which they could mark moments.
    pub marked: Vec<Marked>,
    /// Each choice between two conditions.
    pub preferences: Vec<Preferred>,
    /// In a study that branches: each question without an answer, and whether it was shown.
    pub unanswered: Vec<(Occasion, (String, bool))>,
    /// The trials in which a model or a clip failed. Nothing else here holds anything of them.
    pub failures: Vec<Failure>,
}

/// Where in a run something was recorded.
#[derive(Clone, Debug, PartialEq)]
pub struct Occasion {
    pub step: String,
    pub trial: Option<u32>,
    pub condition: Option<String>,
    /// What the step was dealt from its pool.
    pub stimulus: Option<String>,
}

impl Occasion {
    pub fn of(record: &StepRecord) -> Self {
        let (condition, stimulus) = (record.condition.clone(), record.stimulus.clone());
        Self { step: record.id.clone(), trial: record.trial, condition, stimulus }
    }
}

/// A trial in which a model or a clip failed, with the first such fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub trial: u32,
    pub condition: String,
    pub fault: ModelFault,
    /// "model" or "clip".
    pub of: &'static str,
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
    /// Its place in the log's steps.
    pub index: usize,
    /// Its step's kind.
    pub kind: &'static str,
    pub trial: u32,
    pub condition: String,
    /// What it was dealt from its step's pool.
    pub stimulus: Option<String>,
    pub seconds: f64,
    pub restarts: u32,
    /// The share of the time for which each face was on screen.
    pub shown: Shares,
    /// The same, with each moment weighted by the emotion's magnitude.
    pub weighted: Shares,
    /// `shown` in each stretch, in percent.
    pub timeline: [[u8; FACES]; STRETCHES],
    pub changes_a_minute: f64,
    pub reactions: Vec<Reaction>,
    pub dungeon: Option<Played>,
}

/// What only a dungeon has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Played {
    /// The magnitude-weighted frequency of passive emotions, whether or not an active one had the face. Only a mind
    /// has these two, and only where it gave the faces.
    pub passive: Option<Shares>,
    pub active: Option<Shares>,
    pub deaths: usize,
    pub reached_exit: bool,
    pub dropped_frames: u32,
}

impl Participant {
    /// Fails if the log contradicts its own study, since its numbers could then not be trusted.
    pub fn digest(log: &Log, catalogue: &Catalogue) -> Result<Self, String> {
        let (mut answers, mut scenes, mut last_answer) = (Vec::new(), Vec::new(), None);
        let (mut namings, mut choices) = (Vec::new(), Vec::new());
        let (mut decisions, mut viewings) = (Vec::new(), Vec::new());
        let (mut marked, mut preferences, mut unanswered) = (Vec::new(), Vec::new(), Vec::new());
        let questions: BTreeMap<&str, &Asked> =
            catalogue.asked.iter().map(|asked| (&*asked.question.id, asked)).collect();
        let visits = log.visits().map_err(|stray| stray.to_string())?;
        let failures = failures(&visits);
        for visit in visits {
            let step = visit.record;
            if catalogue.branches && !step.sent_back {
                unanswered.extend(gaps(&visit).into_iter().map(|gap| (Occasion::of(step), gap)));
            }
            let is_data = step.is_finished() && visit.page.step.kind.collects() && !step.sent_back;
            let Some(ended_ms) = step.ended_ms.filter(|_| is_data) else { continue };
            last_answer = Some((visit.index, ended_ms));
            if failures.iter().any(|failure| Some(failure.trial) == step.trial) {
                continue;
            }
            let measures = visit.kind().measures(step);
            if let Some(shown) = &measures.shown {
                let events = visit.take().map_or(Ok(Vec::new()), |take| take.events())?;
                scenes.extend(Scene::of(&visit, shown, &events));
            }
            let source = step.condition.as_ref().map_or(step.id.clone(), |it| format!("{} in {it}", step.id));
            namings.extend(measures.namings.iter().map(|naming| (source.clone(), naming.clone())));
            choices
                .extend(measures.choices.iter().map(|&choice| (step.trial, step.condition.clone(), choice)));
            decisions.extend(measures.decisions.iter().map(|it| (Occasion::of(step), it.clone())));
            viewings.extend(measures.viewing.map(|viewing| (Occasion::of(step), viewing)));
            if let Some(judged) = Marked::of(log, &visit) {
                answers.extend(judged.count());
                marked.push(judged);
            }
            let chosen: Vec<Preferred> =
                measures.preferences.iter().map(|it| Preferred::of(&step.id, it)).collect();
            answers
                .extend(preferences::wins(&chosen).filter(|given| questions.contains_key(&*given.question)));
            preferences.extend(chosen);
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
                preferences
                    .extend(asked.and_then(|asked| Preferred::closing(&asked.question, &value, log.order())));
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
            was_balanced: log.assignment.as_ref().is_some_and(|it| it.method == Assigner::Collector),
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
            is_under_way: false,
            screened_at: log.steps.last().filter(|_| log.is_screened_out()).map(step_name),
            sent_back: log.steps.iter().filter(|step| step.sent_back).count() as u32,
            failed_check: (log.steps.iter().filter(|step| !step.sent_back).flat_map(|step| &step.answers))
                .filter(|answer| !answer.unshown)
                .find(failed)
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
            decisions,
            viewings,
            marked,
            preferences,
            unanswered,
            failures,
        })
    }

    /// Whether they got to the end, and not by being screened out.
    pub fn has_finished(&self) -> bool {
        self.stopped_at.is_none() && self.screened_at.is_none()
    }

    /// The stimuli that a trial's scenes and clips were dealt, joined by |.
    pub fn stimuli(&self, trial: Option<u32>) -> String {
        let scenes = self.scenes.iter().filter(|scene| Some(scene.trial) == trial);
        let clips = self.viewings.iter().filter(|it| it.0.trial == trial).map(|it| &it.0.stimulus);
        scenes
            .map(|scene| &scene.stimulus)
            .chain(clips)
            .flat_map(Option::as_deref)
            .collect::<Vec<_>>()
            .join("|")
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
    let named =
        |option: &String| Face::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(option.trim()));
    let weight = |option: &String| match (named(option), &question.show, trial) {
        (Some(face), Some(show), _) => f64::from(face == show.expression.into()),
        (Some(face), None, Some(scene)) => scene.shown[slot(face)],
        _ => 0.0,
    };
    let most = question.options().iter().map(weight).fold(0.0, f64::max);
    question.options().iter().filter(|option| most > 0.0 && weight(option) > most - 1e-9).collect()
}

pub fn average(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0_u32, 0.0), |(count, sum), value| (count + 1, sum + value));
    (count > 0).then(|| sum / f64::from(count))
}

/// The questions of a step that have no answer, each with whether it was shown.
fn gaps(visit: &Visit) -> Vec<(String, bool)> {
    let blank = visit.record.answers.iter().filter(|answer| answer.value.is_none());
    let passed_over = if visit.record.unshown { visit.bundle.questions(visit.page.step) } else { Vec::new() };
    blank
        .map(|it| (it.question.clone(), !it.unshown))
        .chain(passed_over.into_iter().map(|it| (it.id, false)))
        .collect()
}

fn failures(visits: &[Visit]) -> Vec<Failure> {
    let failure = |visit: &Visit| {
        let step = visit.record;
        let model = step.scene.as_ref().and_then(|scene| scene.performance.as_ref()?.fault.clone());
        let (of, fault) =
            model.map(|it| ("model", it)).or_else(|| Some(("clip", visit.kind().abandonment(step)?)))?;
        Some(Failure { trial: step.trial?, condition: step.condition.clone()?, fault, of })
    };
    let mut failures: Vec<Failure> = visits.iter().filter_map(failure).collect();
    failures.dedup_by_key(|failure| failure.trial);
    failures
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
    /// Without its reactions.
    pub fn digest(visit: &Visit) -> Option<Self> {
        Self::of(visit, &visit.kind().measures(visit.record).shown?, &[])
    }

    fn of(visit: &Visit, shown: &Shown, events: &[plot::Event]) -> Option<Self> {
        let (step, moments) = (visit.record, shown.moments);
        let record = step.scene.as_ref()?;
        let screen = Screen::new(shown, record.performance.as_ref());
        let (shares, weighted) = screen.shares(0..moments);
        let stretch = |stretch: usize| {
            let from = stretch * moments / STRETCHES;
            let to = ((stretch + 1) * moments / STRETCHES).max(from + 1).min(moments);
            screen.shares(from..to).0.map(|share| (share * 100.0).round() as u8)
        };
        let watched = step.ended_ms?.saturating_sub(record.started_ms) as f64 / 1000.0;
        Some(Self {
            step: step.id.clone(),
            index: visit.index,
            kind: visit.page.step.kind.name(),
            trial: step.trial?,
            condition: step.condition.clone()?,
            stimulus: step.stimulus.clone(),
            seconds: shown.game.map_or(watched, DungeonRecord::duration_seconds),
            restarts: record.restarts,
            shown: shares,
            weighted,
            timeline: std::array::from_fn(stretch),
            changes_a_minute: screen.changes_a_minute(),
            reactions: screen.reactions(events),
            dungeon: shown.game.map(|game| Played::of(game, record.performance.is_none())),
        })
    }
}

impl Played {
    fn of(record: &DungeonRecord, shows_mind: bool) -> Self {
        let samples: Vec<_> = record.samples().collect();
        let (mut passive, mut active) = ([0.0; FACES], [0.0; FACES]);
        for sample in &samples {
            for (sums, felt) in [(&mut passive, sample.passive), (&mut active, sample.active)] {
                let Some(felt) = felt.filter(|felt| felt.face != Expression::Neutral) else { continue };
                sums[slot(felt.face)] += felt.magnitude.clamp(0.0, 1.0) / samples.len() as f64;
            }
        }
        Self {
            passive: shows_mind.then_some(passive),
            active: shows_mind.then_some(active),
            deaths: record.events.iter().filter(|it| matches!(it.event, Event::HeroDied { .. })).count(),
            reached_exit: record.ending == Some(Ending::Exit),
            dropped_frames: record.dropped_frames,
        }
    }
}
