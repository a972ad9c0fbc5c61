//! Faces, one at a time, each to be named.

use affectarium_face::{Actor, CastFile, Expression, Face, Person};
use affectarium_scenes::Seed;
use serde::{Deserialize, Serialize};

use super::{Fault, Flow, Kind, Measures, Outcome, StepKind, Turn, Typed, cast};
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
    pub named: Face,
}

/// See [`StepKind::AnyFaces`].
pub struct Faces<'a> {
    pub(super) cast: &'a str,
    /// Those shown, and to choose from.
    pub expressions: Vec<Face>,
    pub(super) people_each: u32,
    /// A face's width, in CSS pixels.
    pub size_px: u32,
}

pub(super) fn every_expression() -> Vec<Face> {
    Expression::ALL.map(Face::from).into()
}

/// A step of [`Expression`]s alone, as the variant that programs match on. Any other stays as it is.
pub(super) fn narrowed(kind: StepKind) -> StepKind {
    match kind {
        StepKind::AnyFaces { cast, expressions, people_each, size_px } if are_expressions(&expressions) => {
            let expressions = expressions.into_iter().filter_map(Face::expression).collect();
            StepKind::Faces { cast, expressions, people_each, size_px }
        }
        other => other,
    }
}

fn are_expressions(faces: &[Face]) -> bool {
    faces.iter().all(|face| face.expression().is_some())
}

pub(super) fn people_each() -> u32 {
    6
}

pub(super) fn smallest_face() -> u32 {
    96
}

impl Faces<'_> {
    /// The faces to name, in order: equally many of each expression.
    pub fn drawn(&self, bundle: &Bundle, seed: Seed) -> Vec<(Actor, Face)> {
        let mut people = bundle.file::<CastFile>(self.cast).map(|cast| cast.people).unwrap_or_default();
        let mut random = seed.stream("faces");
        let mut faces = Vec::new();
        for &expression in &self.expressions {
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
        cast::gather(files, path, self.cast, self.people_each, &self.expressions);
    }

    fn cast(&self) -> Option<&str> {
        Some(self.cast)
    }

    fn check(&self, checker: &mut Checker) {
        let listed = &self.expressions;
        if (1..listed.len()).any(|index| listed[..index].contains(&listed[index])) {
            let path = format!("{}.expressions", checker.path);
            checker.problems.error(Code::ListedTwice, &path, "one is listed twice", "List each once.");
        }
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        let &super::Input::Faces(Input { turn: before, named }) = input else { return Outcome::Ignored };
        let faces = self.drawn(turn.bundle, turn.seed);
        let is_due = before == turn.record.named().len() && self.expressions.contains(&named);
        let Some((person, shown)) = faces.get(before).filter(|_| is_due) else { return Outcome::Ignored };
        let (person, response_ms) = (person.name.clone(), turn.response_ms);
        match shown.expression().zip(named.expression()).filter(|_| are_expressions(&self.expressions)) {
            Some((shown, named)) => turn.record.faces.push(Naming { person, shown, named, response_ms }),
            None => turn.record.namings.push(Naming { person, shown: *shown, named, response_ms }),
        }
        if before + 1 == faces.len() { Outcome::Finished } else { Outcome::Recorded }
    }

    fn length(&self) -> u32 {
        self.expressions.len() as u32 * self.people_each
    }

    fn progress(&self, record: &StepRecord) -> u32 {
        record.named().len() as u32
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
        let (named, faces) = (visit.record.named(), self.drawn(visit.bundle, visit.seed));
        let due = if visit.record.is_finished() { faces.len() } else { named.len() };
        let drawn = faces.iter().take(due).map(|(person, shown)| (&person.name, *shown));
        match named.iter().map(|naming| (&naming.person, naming.shown)).eq(drawn) {
            true => Ok(Verified::default()),
            false => Err(Fault::Record("its faces are not those that its seed gives".into())),
        }
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { namings: record.named(), ..Measures::default() }
    }
}

impl StepRecord {
    /// Each face that has been named, in order, whether `faces` or `namings` holds it.
    pub fn named(&self) -> Vec<Naming<Face>> {
        let widened = |it: &Naming| Naming {
            person: it.person.clone(),
            shown: it.shown.into(),
            named: it.named.into(),
            response_ms: it.response_ms,
        };
        self.faces.iter().map(widened).chain(self.namings.iter().cloned()).collect()
    }
}

impl Bundle {
    /// The faces that `step` asks a participant to name, in order: equally many of each expression. Those that are
    /// no [`Expression`] are left out; [`Faces::drawn`] has them all.
    pub fn faces_to_name(&self, step: &Step, seed: Seed) -> Vec<(Person, Expression)> {
        let Typed::Faces(faces) = step.kind.typed() else { return Vec::new() };
        let narrow = |(person, face): (Actor, Face)| Some((person.into(), face.expression()?));
        faces.drawn(self, seed).into_iter().filter_map(narrow).collect()
    }
}
