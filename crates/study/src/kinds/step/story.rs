//! The experimenter's own scenario.

use affectarium_face::{CastFile, Expression};
use affectarium_scenes::plot::{self, Plot};
use affectarium_scenes::story::{Routes, Rules, StoryFile, StoryRecord, Telling};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Face, Fault, Flow, Kind, Measures, Outcome, Resumption, Shown, Turn, cast};
use crate::check::{Checker, Code, Files};
use crate::controller::Event;
use crate::format::{Condition, Pooled, Step};
use crate::log::{Cue, SceneRecord, StepRecord};
use crate::model::{Casting, Feeler, Performer, Round, Scene, Shuffle, Source, Staging};
use crate::robot::{MS_PER_ACTION, Player, Script};
use crate::{Bundle, Verified, Visit};

/// The analysis counts faces in stretches this long.
const MOMENT_MS: u32 = 500;
/// No story that is allowed lasts longer.
const MAX_MS: u32 = 60_000_000;

/// A story's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Story {
    /// The story's file, such as "stories/mine.json". For several, list them as the step's stimuli instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Story")]
    pub file: Option<String>,
    /// The file of the people who play it.
    #[serde(default = "cast::drawn")]
    #[schemars(title = "Cast")]
    pub cast: String,
    /// A bar beneath each person, for each thing that they can gain or lose.
    #[serde(default)]
    #[schemars(title = "Show resources")]
    pub show_resources: bool,
    /// The most that a portrait is wide, in CSS pixels. Otherwise it is as large as the window allows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Portrait size", range(min = 96, max = 600))]
    pub portrait_px: Option<u32>,
    /// How many letters are read in a second. Lower it for a translation that is longer, or for slower readers.
    #[serde(default = "reading_speed")]
    #[schemars(title = "Reading speed", range(min = 5, max = 60))]
    pub letters_a_second: f64,
}

fn reading_speed() -> f64 {
    16.0
}

/// What happens on a story's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// So many beats have begun.
    Begun(usize),
    /// After so many earlier choices, the participant takes this one, from 0.
    Chose(usize, usize),
}

fn told(scene: &SceneRecord) -> StoryRecord {
    scene.story.clone().unwrap_or_default()
}

fn response_times(record: &StoryRecord) -> impl Iterator<Item = u64> {
    record.choices.iter().map(|choice| choice.response_ms)
}

impl Story {
    fn file_of<'a>(&'a self, stimulus: Option<&'a Pooled>) -> Option<&'a str> {
        if let Some(Pooled::File(file)) = stimulus { Some(file) } else { self.file.as_deref() }
    }

    /// The path of each story that `step` can show.
    pub fn files<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = &'a str> {
        let pooled = step.stimuli.iter().filter_map(|stimulus| self.file_of(Some(stimulus)));
        self.file.as_deref().into_iter().chain(pooled)
    }

    fn tell(&self, bundle: &Bundle, stimulus: Option<&Pooled>, choices: &[usize]) -> Result<Telling, String> {
        let story = bundle.file(self.file_of(stimulus).ok_or("the step names no story")?)?;
        Ok(Rules::CURRENT.tell(story, self.letters_a_second, choices))
    }

    /// The story as far as the choices of `scene` take it.
    pub fn telling(&self, staging: &Staging, scene: &SceneRecord) -> Result<Telling, String> {
        Rules::of(scene.rules_version).map_err(|unknown| unknown.to_string())?;
        self.tell(staging.bundle, staging.stimulus, &told(scene).options())
    }

    /// The record of someone who makes these choices, and sees as far as they lead.
    pub fn seen(&self, staging: &Staging, choices: &[usize]) -> Result<SceneRecord, String> {
        let record =
            self.tell(staging.bundle, staging.stimulus, choices)?.record(usize::MAX, std::iter::repeat(0));
        Ok(SceneRecord { rules_version: self.rules_version(), story: Some(record), ..SceneRecord::default() })
    }

    fn gather_story(&self, path: &str, file: &str, files: &mut Files) {
        let cast = files.known::<CastFile>(&self.cast);
        files.story(path, file, cast.as_ref());
    }
}

impl Kind for &Story {
    fn flow(&self) -> Flow {
        Flow::Scene
    }

    fn gather(&self, path: &str, files: &mut Files) {
        cast::gather(files, path, &self.cast, 2, &[Expression::Neutral.into()]);
        self.file.iter().for_each(|file| self.gather_story(&format!("{path}.file"), file, files));
    }

    fn cast(&self) -> Option<&str> {
        Some(&self.cast)
    }

    fn gather_stimulus(&self, stimulus: &Pooled, path: &str, files: &mut Files) {
        let (message, fix) = match stimulus {
            Pooled::File(file) if self.file.is_none() => return self.gather_story(path, file, files),
            Pooled::File(_) => ("the step has both a pool and one story", "Move that story into the pool."),
            Pooled::Seed(_) => {
                ("a story's stimulus is a file", "Write its path, such as \"stories/mine.json\".")
            }
        };
        files.problems.error(Code::Setting, path, message, fix);
    }

    fn check(&self, checker: &mut Checker) {
        let Checker { bundle, step, path, .. } = *checker;
        if self.files(step).next().is_none() {
            let fix = "Name its file, such as \"stories/mine.json\".";
            checker.problems.error(Code::Story, &format!("{path}.file"), "the step has no story", fix);
        }
        let branches =
            self.files(step).any(|file| bundle.file(file).is_ok_and(|it: StoryFile| it.has_choices()));
        for (place, condition) in checker.conditions() {
            let (code, message, fix) = match Casting::of(&bundle.study, condition, false).map(|it| it.source)
            {
                None if condition.model.is_none() => (
                    Code::Model,
                    "needs a model to give faces to",
                    "Choose one, such as {\"kind\": \"social\"}.",
                ),
                Some(Source::Mind(_)) => {
                    (Code::Model, "has a hero's mind, which can't give faces to", "Choose another model.")
                }
                Some(Source::Track(_)) if branches => (
                    Code::Track,
                    "has a track, which needs the same events for everyone, and there are choices in",
                    "Use a script, or a story without choices.",
                ),
                _ => continue,
            };
            let message = format!("the condition {message} the story at {path}");
            checker.problems.error(code, &format!("{place}.model"), message, fix);
        }
    }

    fn texts(&self, bundle: &Bundle, step: &Step) -> Vec<String> {
        let mut texts = Vec::new();
        for story in self.files(step).flat_map(|file| bundle.file::<StoryFile>(file)) {
            for role in &story.characters {
                texts.extend(role.name.clone());
                texts.extend(
                    story.resources_of(role).into_iter().filter(|_| self.show_resources).map(String::from),
                );
            }
            for beat in story.beats {
                texts.extend([beat.does, beat.says]);
                texts.extend(beat.choices.into_iter().map(|choice| choice.text));
            }
        }
        texts
    }

    fn rules_version(&self) -> u32 {
        Rules::CURRENT.version()
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        let (super::Input::Story(input), Some(scene)) = (input, &mut turn.record.scene) else {
            return Outcome::Ignored;
        };
        let record = told(scene);
        let (mut options, mut times) = (record.options(), Vec::from_iter(response_times(&record)));
        let Ok(mut telling) = self.tell(turn.bundle, turn.stimulus, &options) else {
            return Outcome::Ignored;
        };
        let (begun, outcome) = match *input {
            Input::Begun(begun) if record.beats.len() < begun && begun <= telling.told.len() => {
                (begun, Outcome::Appended)
            }
            Input::Chose(before, option) if before == options.len() && !telling.is_over => {
                let begun = telling.told.len();
                options.push(option);
                times.push(turn.response_ms);
                telling = Rules::CURRENT.tell(telling.story, self.letters_a_second, &options);
                if telling.told[begun - 1].chosen.is_none() {
                    return Outcome::Ignored;
                }
                (begun, Outcome::Recorded)
            }
            Input::Begun(_) | Input::Chose(..) => return Outcome::Ignored,
        };
        scene.story = Some(telling.record(begun, times));
        outcome
    }

    fn finish(&self, turn: &mut Turn) -> bool {
        let Some(scene) = &mut turn.record.scene else { return false };
        let record = told(scene);
        let telling = self.tell(turn.bundle, turn.stimulus, &record.options()).ok().filter(|it| it.is_over);
        telling.map(|it| scene.story = Some(it.record(usize::MAX, response_times(&record)))).is_some()
    }

    fn resume(&self, _: &mut StepRecord) -> Resumption {
        Resumption::CarriesOn
    }

    fn robot(&self, visit: &Visit, _: &mut Player) -> Result<Script, String> {
        let (step, mut random) = (visit.index, visit.seed.stream("choices"));
        let (mut script, mut options, mut seen_ms) = (vec![(0, Event::Start(step))], Vec::new(), 0);
        loop {
            let telling = self.tell(visit.bundle, visit.stimulus, &options)?;
            let watching = u64::from(telling.end_ms() - std::mem::replace(&mut seen_ms, telling.end_ms()));
            let Some(last) = telling.told.last().filter(|_| !telling.is_over) else {
                script.push((watching, Event::SceneOver(step)));
                return Ok(script);
            };
            let option = random.below(telling.story.beats[last.beat].choices.len() as u32) as usize;
            let choice = super::Input::Story(Input::Chose(options.len(), option));
            script.extend([(watching, Event::Offered(step)), (MS_PER_ACTION, Event::Input(step, choice))]);
            options.push(option);
        }
    }

    fn verify(&self, visit: &Visit) -> Result<Verified, Fault> {
        let Some(scene @ SceneRecord { story: Some(recorded), .. }) = &visit.record.scene else {
            return Fault::unless_unfinished(visit.record);
        };
        let (telling, is_finished) = (self.telling(&visit.staging(), scene)?, visit.record.is_finished());
        let begun = if is_finished { usize::MAX } else { recorded.beats.len() };
        match telling.record(begun, response_times(recorded)) == *recorded
            && (telling.is_over || !is_finished)
        {
            true => Ok(Verified { beats: recorded.beats.len(), ..Verified::default() }),
            false => Err(Fault::Record("its beats are not those that its story and its choices give".into())),
        }
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        let Some(told) = record.scene.as_ref().and_then(|scene| scene.story.as_ref()) else {
            return Measures::default();
        };
        let (moments, people) =
            (told.ms.min(MAX_MS).div_ceil(MOMENT_MS) as usize, told.people.len().min(6) as u32);
        let present = |moment| {
            (0..people).map(move |who| Face { moment, who, expression: Expression::Neutral, magnitude: 0.0 })
        };
        let faces = (0..moments).flat_map(present).collect();
        let shown =
            Shown { moments, first_ms: 0, each_ms: MOMENT_MS, ids: told.people.clone(), faces, game: None };
        Measures { decisions: &told.choices, shown: Some(shown), ..Measures::default() }
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(*self)
    }
}

impl Scene for Story {
    fn only_stimulus(&self) -> Option<Pooled> {
        self.file.clone().map(Pooled::File)
    }

    fn sample(&self, staging: &Staging) -> Result<SceneRecord, String> {
        // The first option each time, unless that goes round in circles.
        let first = self.tell(staging.bundle, staging.stimulus, &[0; affectarium_scenes::story::MAX_TOLD])?;
        let choices = match first.told.len() <= first.story.beats.len() {
            true => first.told.iter().filter_map(|told| told.chosen).collect(),
            false => Routes::of(&first.story).shortest(0, None).unwrap_or_default(),
        };
        self.seen(staging, &choices)
    }

    fn plot(&self, staging: &Staging, scene: &SceneRecord) -> Result<Plot, String> {
        Ok(self.telling(staging, scene)?.plot())
    }

    fn events(&self, staging: &Staging, scene: &SceneRecord) -> Result<Vec<plot::Event>, String> {
        Ok(self.telling(staging, scene)?.events())
    }

    fn is_own(&self, _: &Bundle, _: &Condition) -> bool {
        false
    }

    fn own_cues(&self, _: &Staging, _: &SceneRecord) -> Result<Vec<Cue>, String> {
        Ok(Vec::new())
    }

    fn performer(
        &self,
        staging: &Staging,
        scene: &SceneRecord,
        condition: &Condition,
    ) -> Result<Performer, String> {
        let casting = Casting::needed(&staging.bundle.study, condition, false)?;
        let telling = self.telling(staging, scene)?;
        let (plot, shuffle) = (telling.plot(), casting.shuffled.then(|| shuffle(&telling, staging)));
        let mut performer = Performer::new(Feeler::new(casting.source, staging, &plot.characters)?, shuffle);
        performer.tell(plot.moments, Vec::new(), plot.seconds);
        Ok(performer)
    }
}

/// What comes after a choice isn't known before it, so each stretch between choices is shuffled by itself. Its faces
/// change hands at its events, when a model's own would change.
fn shuffle(telling: &Telling, staging: &Staging) -> Shuffle {
    let mut random = staging.seed.stream("shuffle");
    let round = |stretch: &[affectarium_scenes::story::Told]| {
        let ends = stretch.iter().map(|told| told.event_ms).chain(stretch.last().map(|last| last.end_ms));
        let stays = telling.story.characters.iter().map(|role| (role.id.clone(), stretch.len())).collect();
        Round::new(stays, ends.map(|ms| f64::from(ms) / 1000.0).collect(), &mut random).unaligned()
    };
    Shuffle::Rounds(telling.told.split_inclusive(|told| told.chosen.is_some()).map(round).collect())
}
