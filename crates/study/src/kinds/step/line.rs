//! The purchase line, watched or stood in.

use affectarium_face::{Cast, Expression};
use affectarium_scenes::Seed;
use affectarium_scenes::line::{Action, Faces, LineFile, LineRecord, LineSettings, Rules, Standing};
use serde::{Deserialize, Serialize};

use super::{Face, Fault, Flow, Kind, Measures, Outcome, Shown, Turn, Typed, cast};
use crate::check::{Checker, Code, Files};
use crate::controller::Event;
use crate::format::{Condition, Step};
use crate::log::{Choice, SceneRecord, StepRecord};
use crate::robot::{MS_PER_ACTION, Player, Script};
use crate::{Bundle, Verified, Visit};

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
        let faces = condition.faces.ok_or_else(|| format!("condition {} has no faces", condition.id))?;
        let people = bundle.file::<Cast>(self.cast)?.people;
        let names: Vec<String> = people.into_iter().map(|person| person.name).collect();
        let settings = match self.file {
            Some(file) => self.settings.with_file(&bundle.file(file)?),
            None => self.settings.clone(),
        };
        Ok(rules.play(&settings, &names, faces, seed, choices))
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
        cast::gather(files, path, self.cast, length, &EXPRESSIONS);
    }

    fn check(&self, checker: &mut Checker) {
        for (path, condition) in checker.conditions() {
            let (path, step) = (format!("{path}.faces"), checker.path);
            if condition.faces.is_none() {
                let fix = "Add \"faces\", with \"acore\", \"neutral\", \"random\" or \"shuffled\".";
                checker.problems.error(
                    Code::LineNeedsFaces,
                    &path,
                    format!("the line at {step} needs it"),
                    fix,
                );
            }
            // The deal is chosen by how the whole line goes, which isn't known while someone is still choosing.
            if condition.faces == Some(Faces::Shuffled) && self.settings.participant_place.is_some() {
                let message =
                    format!("faces can't be shuffled in the line at {step}, which the participant stands in");
                checker.problems.error(Code::ShuffledAroundParticipant, &path, message, "Use \"random\".");
            }
        }
    }

    fn texts(&self, _: &Bundle) -> Vec<String> {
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
        Measures { choices: &scene.choices, shown: scene.line.as_ref().map(shown), ..Measures::default() }
    }

    fn faces_under(&self, visit: &Visit, condition: &Condition) -> Result<Vec<Expression>, String> {
        let Some(scene) = &visit.record.scene else { return Ok(Vec::new()) };
        let (record, _) = self.replay(visit.bundle, condition, visit.seed, scene)?;
        Ok(record.beats.iter().flat_map(|beat| &beat.line).map(|person| person.shown).collect())
    }
}

fn shown(record: &LineRecord) -> Shown<'_> {
    let magnitude = |person: &Standing| {
        let Some(blend) = person.blend else { return 1.0 };
        blend
            .each()
            .into_iter()
            .find(|(expression, _)| *expression == person.shown)
            .map_or(0.0, |(_, share)| share)
    };
    let mut faces = Vec::new();
    for (moment, beat) in record.beats.iter().enumerate() {
        // A participant who stands in the line has no face.
        let others = beat.line.iter().filter(|person| Some(person.id) != record.player);
        faces.extend(others.map(|person| Face {
            moment,
            expression: person.shown,
            magnitude: magnitude(person),
        }));
    }
    Shown { moments: record.beats.len(), faces, game: None }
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
