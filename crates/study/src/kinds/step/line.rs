//! The purchase line, watched or stood in.

use affectarium_face::{Affect, CastFile, Expression};
use affectarium_scenes::Seed;
use affectarium_scenes::line::{
    Action, Faces, LEAD_IN_MS, LineFile, LineRecord, LineSettings, Rules, Standing, character_id,
};
use affectarium_scenes::plot::{self, Plot};
use serde::{Deserialize, Serialize};

use super::{Face, Fault, Flow, Kind, Measures, Outcome, Shown, Turn, Typed, cast};
use crate::check::{Checker, Code, Files};
use crate::controller::Event;
use crate::format::{Condition, Pooled, Step};
use crate::log::{Choice, Cue, SceneRecord, StepRecord};
use crate::model::{Casting, Feeler, Performer, Round, Scene, Shuffle, Source, Staging};
use crate::robot::{MS_PER_ACTION, Player, Script};
use crate::{Bundle, Verified, Visit};

/// As [`LineSettings`] allows.
const MAX_PEOPLE: usize = 8;

/// The expressions that a line can show.
const EXPRESSIONS: [Expression; 5] =
    [Expression::Neutral, Expression::Joy, Expression::Hope, Expression::Fear, Expression::Distress];

/// A participant who stands in the line chooses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// How many choices came before.
    pub turn: usize,
    /// What they do.
    pub action: Action,
}

/// See [`StepKind::Line`](super::StepKind::Line).
pub struct Line<'a> {
    /// The file of people to draw from.
    pub cast: &'a str,
    pub(super) file: Option<&'a str>,
    /// How the line is drawn, played and shown.
    pub settings: &'a LineSettings,
}

/// A line as far as it can go, and the action that the participant may take next instead of waiting.
type Played = (LineRecord, Option<Action>);

impl Line<'_> {
    fn play(
        &self,
        rules: Rules,
        bundle: &Bundle,
        condition: &Condition,
        seed: Seed,
        choices: &[Action],
    ) -> Result<Played, String> {
        let faces = own_faces(Casting::needed(&bundle.study, condition, false)?).unwrap_or(Faces::Neutral);
        self.play_with(rules, bundle, faces, seed, choices)
    }

    fn play_with(
        &self,
        rules: Rules,
        bundle: &Bundle,
        faces: Faces,
        seed: Seed,
        choices: &[Action],
    ) -> Result<Played, String> {
        let people = bundle.file::<CastFile>(self.cast)?.people;
        let names: Vec<String> = people.into_iter().map(|person| person.name).collect();
        Ok(rules.play(&self.full_settings(bundle)?, &names, faces, seed, choices))
    }

    /// Its settings, with those of its line file.
    fn full_settings(&self, bundle: &Bundle) -> Result<LineSettings, String> {
        Ok(match self.file {
            Some(file) => self.settings.with_file(&bundle.file(file)?),
            None => self.settings.clone(),
        })
    }

    /// The story of `scene` so far, with these faces.
    fn story(&self, staging: &Staging, scene: &SceneRecord, faces: Faces) -> Result<LineRecord, String> {
        let rules = Rules::of(scene.rules_version).map_err(|unknown| unknown.to_string())?;
        Ok(self.play_with(rules, staging.bundle, faces, staging.seed, &scene.actions())?.0)
    }

    /// Plays it under the rules and with the choices of `scene`.
    pub fn replay(
        &self,
        bundle: &Bundle,
        condition: &Condition,
        seed: Seed,
        scene: &SceneRecord,
    ) -> Result<Played, String> {
        let rules = Rules::of(scene.rules_version).map_err(|unknown| unknown.to_string())?;
        self.play(rules, bundle, condition, seed, &scene.actions())
    }

    fn so_far(&self, turn: &Turn) -> Option<Played> {
        self.replay(turn.bundle, turn.page.condition().ok()?, turn.seed, turn.record.scene.as_ref()?).ok()
    }
}

impl Kind for Line<'_> {
    fn flow(&self) -> Flow {
        Flow::Scene
    }

    fn gather(&self, path: &str, files: &mut Files) {
        let file = self.file.and_then(|file| files.json::<LineFile>(&format!("{path}.file"), file));
        let length = file.map_or(self.settings.length(), |file| self.settings.with_file(&file).length());
        if length < 2 {
            let message = "the line has weights for one person";
            files.problems.error(Code::Setting, path, message, "Give at least two, or none.");
        }
        if self.settings.participant_place.is_some_and(|place| place > length) {
            let (path, fix) =
                (format!("{path}.settings.participant_place"), format!("Make it from 1 to {length}."));
            files.problems.error(Code::Setting, &path, "the line is not that long", fix);
        }
        cast::gather(files, path, self.cast, length, &EXPRESSIONS.map(Into::into));
    }

    fn cast(&self) -> Option<&str> {
        Some(self.cast)
    }

    fn gather_stimulus(&self, stimulus: &Pooled, path: &str, files: &mut Files) {
        if !matches!(stimulus, Pooled::Seed(_)) {
            let fix = "Write a whole number, without quotation marks.";
            files.problems.error(Code::Setting, path, "a line's stimulus is a seed", fix);
        }
    }

    fn check(&self, checker: &mut Checker) {
        let (step, is_stood_in) = (checker.path, self.settings.participant_place.is_some());
        for (path, condition) in checker.conditions() {
            let path = format!("{path}.{}", if condition.model.is_some() { "model" } else { "faces" });
            let (code, message, fix) = match Casting::of(&checker.bundle.study, condition, false) {
                None if condition.model.is_none() => (
                    Code::LineNeedsFaces,
                    format!("the line at {step} needs it"),
                    "Add \"faces\", with \"acore\", \"neutral\", \"random\" or \"shuffled\", or add a \"model\".",
                ),
                Some(Casting { source: Source::Mind(_), .. }) => (
                    Code::Model,
                    format!("a hero's mind can't give faces to the line at {step}"),
                    "Choose another model.",
                ),
                // The deal is chosen by how the whole line goes, which isn't known while someone is still choosing.
                Some(Casting { shuffled: true, .. }) if is_stood_in => (
                    Code::ShuffledAroundParticipant,
                    format!("faces can't be shuffled in the line at {step}, which the participant stands in"),
                    "Use \"random\".",
                ),
                Some(Casting { source: Source::Track(_), .. })
                    if is_stood_in || checker.step.stimuli.is_empty() =>
                {
                    (
                        Code::Track,
                        format!(
                            "a track needs the same events for everyone, and the line at {step} has others each time"
                        ),
                        "Give the line a pool of stimuli, such as the seeds 1, 2 and 3, and no place for the participant.",
                    )
                }
                _ => continue,
            };
            checker.problems.error(code, &path, message, fix);
        }
    }

    fn texts(&self, _: &Bundle, _: &Step) -> Vec<String> {
        let remarks = &self.settings.remarks;
        let name = self.settings.participant_place.map(|_| &self.settings.participant_name);
        [&remarks.at_head, &remarks.being_passed, &remarks.just_passed]
            .into_iter()
            .chain(name)
            .cloned()
            .collect()
    }

    fn rules_version(&self) -> u32 {
        Rules::CURRENT.version()
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        if let &super::Input::Line(Input { turn: before, action }) = input
            && let Some((record, Some(offered))) = self.so_far(turn)
            && let Some(scene) = turn.record.scene.as_mut().filter(|scene| scene.choices.len() == before)
            && [offered, Action::Wait].contains(&action)
        {
            let beat = record.beats.len() as u32 + 1;
            scene.choices.push(Choice { beat, offered, action, response_ms: turn.response_ms });
            return Outcome::Recorded;
        }
        Outcome::Ignored
    }

    fn finish(&self, turn: &mut Turn) -> bool {
        let Some(((record, None), scene)) = self.so_far(turn).zip(turn.record.scene.as_mut()) else {
            return false;
        };
        scene.line = Some(record);
        true
    }

    fn robot(&self, visit: &Visit, _: &mut Player) -> Result<Script, String> {
        let (step, condition) = (visit.index, visit.page.condition()?);
        let mut script = vec![(0, Event::Start(step))];
        let mut random = visit.seed.stream("choices");
        let mut actions = Vec::new();
        let beats = loop {
            let (record, offered) =
                self.play(Rules::CURRENT, visit.bundle, condition, visit.seed, &actions)?;
            let Some(offered) = offered else { break record.beats.len() as u64 };
            let action = if random.below(2) == 0 { offered } else { Action::Wait };
            let choice = super::Input::Line(Input { turn: actions.len(), action });
            script.extend([(0, Event::Offered(step)), (MS_PER_ACTION, Event::Input(step, choice))]);
            actions.push(action);
        };
        script.push(((beats + 1) * u64::from(self.settings.beat_ms), Event::SceneOver(step)));
        Ok(script)
    }

    fn verify(&self, visit: &Visit) -> Result<Verified, Fault> {
        let Some(scene @ SceneRecord { line: Some(recorded), .. }) = &visit.record.scene else {
            return Fault::unless_unfinished(visit.record);
        };
        let (replayed, _) = self.replay(visit.bundle, visit.page.condition()?, visit.seed, scene)?;
        replayed.compare(recorded).map_err(Fault::Replay)?;
        Ok(Verified { beats: recorded.beats.len(), ..Verified::default() })
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        let Some(scene) = &record.scene else { return Measures::default() };
        let shown = scene.line.as_ref().map(|record| shown(record, self.settings.beat_ms));
        Measures { choices: &scene.choices, shown, ..Measures::default() }
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }
}

/// The faces that a line's own record can hold.
fn own_faces(Casting { source, shuffled }: Casting) -> Option<Faces> {
    match source {
        Source::Acore => Some(if shuffled { Faces::Shuffled } else { Faces::Acore }),
        Source::Neutral => Some(Faces::Neutral),
        Source::Random => Some(Faces::Random),
        Source::Social(_) | Source::Mind(_) | Source::Script(..) | Source::Track(_) => None,
    }
}

impl Scene for Line<'_> {
    fn sample(&self, staging: &Staging) -> Result<SceneRecord, String> {
        let mut scene = SceneRecord { rules_version: Rules::CURRENT.version(), ..SceneRecord::default() };
        loop {
            let (record, offered) = self.play_with(
                Rules::CURRENT,
                staging.bundle,
                Faces::Neutral,
                staging.seed,
                &scene.actions(),
            )?;
            let Some(offered) = offered else { return Ok(SceneRecord { line: Some(record), ..scene }) };
            scene.choices.push(Choice {
                beat: record.beats.len() as u32 + 1,
                offered,
                action: offered,
                response_ms: 0,
            });
        }
    }

    fn plot(&self, staging: &Staging, scene: &SceneRecord) -> Result<Plot, String> {
        let settings = self.full_settings(staging.bundle)?;
        Ok(match &scene.line {
            Some(record) => record.plot(&settings),
            None => self.story(staging, scene, Faces::Neutral)?.plot(&settings),
        })
    }

    fn events(&self, staging: &Staging, scene: &SceneRecord) -> Result<Vec<plot::Event>, String> {
        let Some(record) = &scene.line else { return Ok(Vec::new()) };
        if record.beats.iter().any(|beat| beat.line.len() > MAX_PEOPLE) {
            return Err("its line has more people than a line may".into());
        }
        Ok(record.events(&self.full_settings(staging.bundle)?))
    }

    fn is_own(&self, bundle: &Bundle, condition: &Condition) -> bool {
        Casting::of(&bundle.study, condition, false).is_none_or(|casting| own_faces(casting).is_some())
    }

    fn own_cues(&self, _: &Staging, scene: &SceneRecord) -> Result<Vec<Cue>, String> {
        Ok(scene.line.as_ref().map(|record| self.cues(record)).unwrap_or_default())
    }

    fn performer(
        &self,
        staging: &Staging,
        scene: &SceneRecord,
        condition: &Condition,
    ) -> Result<Performer, String> {
        let casting = Casting::needed(&staging.bundle.study, condition, false)?;
        let record = self.story(staging, scene, own_faces(casting).unwrap_or(Faces::Neutral))?;
        if own_faces(casting).is_some() {
            return Ok(Performer::given(self.cues(&record)));
        }
        let plot = record.plot(&self.full_settings(staging.bundle)?);
        let shuffle = casting.shuffled.then(|| self.shuffle(&record, staging.seed));
        let mut performer = Performer::new(Feeler::new(casting.source, staging, &plot.characters)?, shuffle);
        performer.tell(plot.moments, Vec::new(), plot.seconds);
        Ok(performer)
    }
}

impl Line<'_> {
    fn shuffle(&self, record: &LineRecord, seed: Seed) -> Shuffle {
        let stay = |id| record.beats.iter().filter(|beat| beat.line.iter().any(|it| it.id == id)).count();
        let stays: Vec<_> = (0..record.people.len() as u32).map(|id| (character_id(id), stay(id))).collect();
        let beats = (0..=record.beats.len()).map(|beat| self.settings.beat_seconds(beat)).collect();
        Shuffle::Rounds(vec![Round::new(stays, beats, &mut seed.stream("shuffle"))])
    }

    /// A cue for everyone at every beat. Where the face is ACORE's own, its affect is ACORE's four intensities.
    fn cues(&self, record: &LineRecord) -> Vec<Cue> {
        let (mut cues, is_felt) = (Vec::new(), is_felt(record));
        for (index, beat) in record.beats.iter().enumerate() {
            for person in beat.line.iter().filter(|person| Some(person.id) != record.player) {
                let felt =
                    person.emotions.each().map(|(emotion, intensity)| (emotion.name(), intensity.min(1.0)));
                let affect = match person.shown {
                    Expression::Neutral => Affect::default(),
                    _ if is_felt => Affect::of(felt),
                    shown => Affect::of([(shown.name(), 1.0)]),
                };
                let (seconds, who) = (self.settings.beat_seconds(index), character_id(person.id));
                cues.push(Cue {
                    seconds,
                    event: None,
                    who,
                    face: person.shown.into(),
                    strength: magnitude(person),
                    affect,
                });
            }
        }
        cues
    }
}

/// Whether everyone shows what they feel.
fn is_felt(record: &LineRecord) -> bool {
    let mut everyone = record.beats.iter().flat_map(|beat| &beat.line);
    everyone.all(|person| person.shown == person.face || Some(person.id) == record.player)
}

fn magnitude(person: &Standing) -> f64 {
    let Some(blend) = person.blend else { return f64::from(person.shown != Expression::Neutral) };
    blend
        .each()
        .into_iter()
        .find(|(expression, _)| *expression == person.shown)
        .map_or(0.0, |(_, share)| share)
}

fn shown(record: &LineRecord, beat_ms: u32) -> Shown<'_> {
    let mut faces = Vec::new();
    for (moment, beat) in record.beats.iter().enumerate() {
        // A participant who stands in the line has no face.
        let others = beat.line.iter().filter(|person| Some(person.id) != record.player);
        faces.extend(others.map(|person| Face {
            moment,
            who: person.id,
            expression: person.shown,
            magnitude: magnitude(person),
        }));
    }
    Shown {
        moments: record.beats.len(),
        first_ms: LEAD_IN_MS,
        each_ms: beat_ms,
        ids: (0..MAX_PEOPLE as u32).map(character_id).collect(),
        faces,
        game: None,
    }
}

impl Bundle {
    /// Plays the line of `step` under a condition, as far as the participant's `choices` take it. If they
    /// have another to make, the action that they may take instead of waiting comes with the record.
    pub fn play_line(
        &self,
        step: &Step,
        condition: &Condition,
        seed: Seed,
        choices: &[Action],
    ) -> Result<(LineRecord, Option<Action>), String> {
        let Typed::Line(line) = step.kind.typed() else { return Err("the step is not a line".into()) };
        line.play(Rules::CURRENT, self, condition, seed, choices)
    }
}
