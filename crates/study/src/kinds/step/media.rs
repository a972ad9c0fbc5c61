//! A video, a sound or a picture.

use affectarium_scenes::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fault, Flow, Kind, Measures, Outcome, Placement, Resumption, Turn, Typed};
use crate::check::{Checker, Code, Files, json};
use crate::clips::Medium;
use crate::controller::{Event, Run};
use crate::format::{Condition, Pooled, Step, Study, is_id};
use crate::log::{ModelFault, StepRecord};
use crate::robot::{MS_PER_ACTION, Player, Script};
use crate::{Bundle, Page, Verified, Visit};

/// A clip counts as watched to its end from this many seconds before it.
pub const END_SLACK: f64 = 0.5;
/// A sound check has from one beep to this many.
pub const MOST_BEEPS: u32 = 6;
/// A record keeps at most so many stalls, faults and answers to the sound check.
const MAX_LISTED: usize = 200;
/// A robot has no clip to measure.
const ROBOT_SECONDS: f64 = 10.0;

/// A clip's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Media {
    /// Its path, such as "clips/{condition}-{stimulus}.mp4". {condition}, {stimulus} and {language} are filled in.
    #[schemars(title = "Clip")]
    pub file: String,
    /// The path of its captions, in WebVTT. The same words are filled in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Captions")]
    pub captions: Option<String>,
    /// What a screen reader says of it. It is the same in every condition.
    #[serde(default)]
    #[schemars(title = "Description")]
    pub description: String,
    /// How many seconds a picture is shown for.
    #[serde(default = "picture_seconds")]
    #[schemars(title = "A picture's time", range(min = 0.1, max = 600))]
    pub seconds: f64,
    /// Before their first clip, a participant must count some beeps, to show that they can hear.
    #[serde(default)]
    #[schemars(title = "Check the sound first")]
    pub sound_check: bool,
}

fn picture_seconds() -> f64 {
    5.0
}

/// The files of one trial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// The video, sound or picture.
    pub file: String,
    /// Its captions.
    pub captions: Option<String>,
}

/// What was really watched. It is the step's `data` in a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Viewing {
    /// The clip's path.
    pub file: String,
    /// Its length, as the browser found it.
    pub seconds: f64,
    /// How far it has been played without a gap.
    pub watched_seconds: f64,
    /// How long it was waited for, before it began or went on after a reload.
    pub waited_ms: u32,
    /// Each time that it stood still for want of data: where, in seconds, and for how many milliseconds.
    pub stalls: Vec<(f64, u32)>,
    /// How often something tried to move it past what had been watched.
    pub seeks: u32,
    /// Why it failed, each time that it did.
    pub faults: Vec<String>,
    /// Each answer to the sound check: the beeps played, and those counted.
    pub sound_check: Vec<(u32, u32)>,
    /// How many reports of the page this holds.
    pub reports: u32,
}

/// What happens on a clip's page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// After so many earlier answers to the sound check, the participant has counted this many beeps.
    Heard(usize, u32),
    /// How things stand. Its file and its sound check are not read.
    Report(Box<Viewing>),
    /// The participant goes on without a clip that has failed.
    GiveUp,
}

impl Viewing {
    /// That of a clip's record.
    pub fn of(record: &StepRecord) -> Self {
        json::typed(&record.data).unwrap_or_default()
    }

    /// Whether all of it was played.
    pub fn is_whole(&self) -> bool {
        self.seconds > 0.0 && self.watched_seconds >= self.seconds - END_SLACK.min(self.seconds / 4.0)
    }

    /// Whether it has failed often enough to be given up. Trying again mends most faults.
    pub fn is_hopeless(&self) -> bool {
        self.faults.len() >= 2 && !self.is_whole()
    }

    fn has_heard(&self) -> bool {
        self.sound_check.last().is_some_and(|(played, counted)| played == counted)
    }

    /// How many beeps the next try of the sound check plays.
    pub fn beeps(&self, seed: Seed) -> u32 {
        2 + seed.stream(&format!("beeps {}", self.sound_check.len())).below(MOST_BEEPS - 1)
    }
}

impl Media {
    fn clip(&self, condition: Option<&Condition>, stimulus: Option<&Pooled>, language: &str) -> Clip {
        let stimulus = match stimulus {
            Some(Pooled::File(name)) => name.clone(),
            Some(Pooled::Seed(number)) => number.to_string(),
            None => String::new(),
        };
        let fill = |path: &String| {
            let path = path.replace("{condition}", condition.map_or("", |it| &it.id));
            path.replace("{stimulus}", &stimulus).replace("{language}", language)
        };
        Clip { file: fill(&self.file), captions: self.captions.as_ref().map(fill) }
    }

    fn on_page(&self, page: &Page, stimulus: Option<&Pooled>, language: &str) -> Clip {
        self.clip(page.trial.map(|trial| trial.condition), stimulus, language)
    }

    fn names(&self, word: &str) -> bool {
        self.file.contains(word) || self.captions.as_ref().is_some_and(|captions| captions.contains(word))
    }

    /// All that `step` can show, each once.
    pub fn variants(&self, study: &Study, step: &Step) -> Vec<Clip> {
        let mut languages: Vec<&str> = study.languages.iter().map(|language| &*language.code).collect();
        languages.extend(languages.is_empty().then_some("en"));
        let mut all = Vec::new();
        for condition in study.conditions.iter().filter(|condition| step.is_shown_in(condition)) {
            for stimulus in 0..step.stimuli.len().max(1) {
                for language in &languages {
                    let clip = self.clip(Some(condition), step.stimuli.get(stimulus), language);
                    if !all.contains(&clip) {
                        all.push(clip);
                    }
                }
            }
        }
        all
    }

    /// Whether the sound has yet to be checked, in a run whose steps so far are these.
    pub fn needs_sound_check<'r>(&self, steps: impl IntoIterator<Item = &'r StepRecord>) -> bool {
        self.sound_check
            && !steps.into_iter().any(|step| !step.data.is_null() && Viewing::of(step).has_heard())
    }
}

impl Kind for &Media {
    fn flow(&self) -> Flow {
        Flow::Scene
    }

    fn placement(&self) -> Placement {
        if self.names("{condition}") || self.names("{stimulus}") {
            Placement::InTrial
        } else {
            Placement::Anywhere
        }
    }

    fn gather_stimulus(&self, stimulus: &Pooled, path: &str, files: &mut Files) {
        if matches!(stimulus, Pooled::File(name) if !is_id(name)) {
            let fix = "Write the part of the file's name that differs, such as \"greeting\" for clips/{stimulus}.mp4.";
            files.problems.error(Code::MalformedId, path, "a clip's stimulus is a short name", fix);
        }
    }

    fn gather_variants(&self, study: &Study, step: &Step, path: &str, files: &mut Files) {
        let place = format!("{path}.file");
        let (message, fix) = match (self.file.contains("{stimulus}"), step.stimuli.is_empty()) {
            _ if self.file.trim().is_empty() => {
                ("the step has no clip", "Add a video, a sound or a picture.")
            }
            (false, false) => ("every stimulus has the same clip", "Write {stimulus} in its path."),
            (_, true) if self.names("{stimulus}") => ("there are no stimuli to fill in", "List their names."),
            _ => {
                for Clip { file, captions } in self.variants(study, step) {
                    match Medium::of(&file) {
                        Some(_) => files.clip(&place, &file),
                        None => files.image(&place, &file),
                    }
                    captions.iter().for_each(|file| files.captions(&format!("{path}.captions"), file));
                }
                return;
            }
        };
        files.problems.error(Code::Setting, &place, message, fix);
    }

    fn check(&self, checker: &mut Checker) {
        if Medium::of(&self.file).is_none() && (self.captions.is_some() || self.sound_check) {
            let message = "a picture has no sound to caption or to check";
            checker.problems.error(
                Code::Setting,
                checker.path,
                message,
                "Remove the captions and the sound check.",
            );
        }
    }

    fn varies_by_condition(&self) -> bool {
        self.names("{condition}")
    }

    fn texts(&self, _: &Bundle, _: &Step) -> Vec<String> {
        vec![self.description.clone()]
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        let super::Input::Media(input) = input else { return Outcome::Ignored };
        let mut viewing = Viewing::of(turn.record);
        let must_hear = self.needs_sound_check(turn.earlier.iter().chain([&*turn.record]));
        let outcome = match input {
            &Input::Heard(before, counted) if must_hear && before == viewing.sound_check.len() => {
                viewing.sound_check.push((viewing.beeps(turn.seed), counted));
                Outcome::Recorded
            }
            Input::Report(report) if !must_hear && report.reports > viewing.reports => {
                viewing = Viewing { sound_check: viewing.sound_check, ..(**report).clone() };
                viewing.stalls.truncate(MAX_LISTED);
                viewing.faults.truncate(MAX_LISTED);
                Outcome::Appended
            }
            Input::GiveUp if viewing.is_hopeless() && turn.page.trial.is_some() => Outcome::Abandoned,
            Input::Heard(..) | Input::Report(_) | Input::GiveUp => return Outcome::Ignored,
        };
        viewing.file = self.on_page(turn.page, turn.stimulus, turn.language).file;
        turn.record.data = crate::written::value(&viewing);
        outcome
    }

    fn finish(&self, turn: &mut Turn) -> bool {
        Viewing::of(turn.record).is_whole()
    }

    fn resume(&self, record: &mut StepRecord) -> Resumption {
        if Viewing::of(record).is_whole() { Resumption::Over } else { Resumption::CarriesOn }
    }

    fn robot(&self, visit: &Visit, player: &mut Player) -> Result<Script, String> {
        let (step, mut viewing) = (visit.index, Viewing::default());
        let input = |input| Event::Input(step, super::Input::Media(input));
        let mut script = vec![(0, Event::Start(step))];
        let heard = (MS_PER_ACTION, input(Input::Heard(0, viewing.beeps(visit.seed))));
        script.extend(self.needs_sound_check(&player.log.steps).then_some(heard));
        let seconds = if Medium::of(&self.file).is_some() { ROBOT_SECONDS } else { self.seconds };
        (viewing.seconds, viewing.watched_seconds, viewing.reports) = (seconds, seconds, 1);
        script.extend([
            ((1000.0 * seconds) as u64, input(Input::Report(viewing.into()))),
            (0, Event::SceneOver(step)),
        ]);
        Ok(script)
    }

    fn verify(&self, visit: &Visit) -> Result<Verified, Fault> {
        let viewing = Viewing::of(visit.record);
        let is_its_own =
            |language: &str| self.on_page(&visit.page, visit.stimulus, language).file == viewing.file;
        let languages = visit.bundle.study.languages.iter().map(|language| &*language.code);
        match viewing.is_whole() && languages.chain(["en"]).any(is_its_own) || !visit.record.is_finished() {
            true => Ok(Verified::default()),
            false => {
                Err(Fault::Record("it is marked as over, but its clip was not watched to the end".into()))
            }
        }
    }

    fn abandonment(&self, record: &StepRecord) -> Option<ModelFault> {
        let viewing = Some(Viewing::of(record)).filter(|viewing| record.skipped && viewing.is_hopeless())?;
        let message = format!("{} could not be played: {}", viewing.file, viewing.faults.last()?);
        Some(ModelFault { seconds: viewing.watched_seconds, ..ModelFault::new(message, None) })
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { viewing: Some(Viewing::of(record)), ..Measures::default() }
    }
}

impl Run {
    /// The files of the clip on show, or else of the next one in this run.
    #[doc(hidden)]
    pub fn coming_clip(&self) -> Option<Clip> {
        let log = self.log();
        log.as_run.study.pages(log.order()).iter().skip(self.page_index()).find_map(|page| {
            let Typed::Media(media) = page.step.kind.typed() else { return None };
            Some(media.on_page(page, page.stimulus_in(log), log.language.as_deref().unwrap_or("en")))
        })
    }
}
