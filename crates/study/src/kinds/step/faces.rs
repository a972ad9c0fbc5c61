//! Faces, one at a time, each to be named.

use affectarium_face::{Cast, Expression, Person};
use affectarium_scenes::Seed;
use serde::{Deserialize, Serialize};

use super::{Fault, Flow, Kind, Measures, Outcome, Turn, Typed, cast};
use crate::check::{Checker, Code, Files};
use crate::controller::Event;
use crate::format::Step;
use crate::log::{Naming, StepRecord};
use crate::robot::{MS_PER_ACTION, Player, Script};
use crate::{Bundle, Verified, Visit};

/// How often a robot is told which expression it sees; otherwise it guesses. It says nothing about any face.
const KNOWS_A_FACE: f64 = 0.7;

/// The participant names the face on show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// How many faces came before.
    pub turn: usize,
    /// What they take it for.
    pub named: Expression,
}

/// See [`StepKind::Faces`](super::StepKind::Faces).
pub struct Faces<'a> {
    pub(super) cast: &'a str,
    /// Those shown, and to choose from.
    pub expressions: &'a [Expression],
    pub(super) people_each: u32,
    /// A face's width, in CSS pixels.
    pub size_px: u32,
}

pub(super) fn every_expression() -> Vec<Expression> {
    Expression::ALL.into()
}

pub(super) fn people_each() -> u32 {
    6
}

pub(super) fn smallest_face() -> u32 {
    96
}

impl Faces<'_> {
    /// The faces to name, in order: equally many of each expression.
    pub fn drawn(&self, bundle: &Bundle, seed: Seed) -> Vec<(Person, Expression)> {
        let mut people = bundle.file::<Cast>(self.cast).map(|cast| cast.people).unwrap_or_default();
        let mut random = seed.stream("faces");
        let mut faces = Vec::new();
        for &expression in self.expressions {
            random.shuffle(&mut people);
            faces.extend(
                people.iter().take(self.people_each as usize).map(|person| (person.clone(), expression)),
            );
        }
        random.shuffle(&mut faces);
        faces
    }
}

impl Kind for Faces<'_> {
    fn flow(&self) -> Flow {
        Flow::Answer
    }

    fn gather(&self, path: &str, files: &mut Files) {
        cast::gather(files, path, self.cast, self.people_each, self.expressions);
    }

    fn check(&self, checker: &mut Checker) {
        let listed = self.expressions;
        if (1..listed.len()).any(|index| listed[..index].contains(&listed[index])) {
            let path = format!("{}.expressions", checker.path);
            checker.problems.error(Code::ListedTwice, &path, "one is listed twice", "List each once.");
        }
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        let &super::Input::Faces(Input { turn: before, named }) = input else { return Outcome::Ignored };
        let faces = self.drawn(turn.bundle, turn.seed);
        let is_due = before == turn.record.faces.len() && self.expressions.contains(&named);
        let Some((person, shown)) = faces.get(before).filter(|_| is_due) else { return Outcome::Ignored };
        let response_ms = turn.response_ms;
        turn.record.faces.push(Naming { person: person.name.clone(), shown: *shown, named, response_ms });
        if before + 1 == faces.len() { Outcome::Finished } else { Outcome::Recorded }
    }

    fn length(&self) -> u32 {
        self.expressions.len() as u32 * self.people_each
    }

    fn progress(&self, record: &StepRecord) -> u32 {
        record.faces.len() as u32
    }

    fn robot(&self, visit: &Visit, player: &mut Player) -> Result<Script, String> {
        let mut random = player.log.seed.stream("naming");
        let name = |(turn, (_, shown))| {
            let guess = self.expressions[random.below(self.expressions.len() as u32) as usize];
            let named = if random.uniform() < KNOWS_A_FACE { shown } else { guess };
            (MS_PER_ACTION, Event::Input(visit.index, super::Input::Faces(Input { turn, named })))
        };
        Ok(self.drawn(visit.bundle, visit.seed).into_iter().enumerate().map(name).collect())
    }

    fn verify(&self, visit: &Visit) -> Result<Verified, Fault> {
        let (record, faces) = (visit.record, self.drawn(visit.bundle, visit.seed));
        let due = if record.is_finished() { faces.len() } else { record.faces.len() };
        let drawn = faces.iter().take(due).map(|(person, shown)| (&person.name, *shown));
        match record.faces.iter().map(|naming| (&naming.person, naming.shown)).eq(drawn) {
            true => Ok(Verified::default()),
            false => Err(Fault::Record("its faces are not those that its seed gives".into())),
        }
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { namings: &record.faces, ..Measures::default() }
    }
}

impl Bundle {
    /// The faces that `step` asks a participant to name, in order: equally many of each expression.
    pub fn faces_to_name(&self, step: &Step, seed: Seed) -> Vec<(Person, Expression)> {
        let Typed::Faces(faces) = step.kind.typed() else { return Vec::new() };
        faces.drawn(self, seed)
    }
}
