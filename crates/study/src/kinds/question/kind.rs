//! What every kind of question can do.

use affectarium_scenes::Random;

use super::{QuestionKind, Values};
use crate::Wording;
use crate::check::Problems;
use crate::format::Response;

/// A kind of question with its settings, which it borrows from a study for `'a`.
pub trait Kind<'a> {
    /// What its answers are. The analysis, the simulation and the exports go by this alone.
    fn values(&self) -> Values<'a>;

    /// Why an answer can't stand. It is never asked about a blank one.
    fn objection(&self, response: &Response) -> Option<Objection>;

    /// Some answer that stands, for a robot.
    fn any_answer(&self, random: &mut Random) -> Response;

    /// How much longer than a click an answer takes a person, in milliseconds.
    fn typing_ms(&self) -> u64 {
        0
    }

    /// Reports settings that the schema allows but that make no sense. `path` is the question's.
    fn check(&self, _path: &str, _problems: &mut Problems) {}

    /// The kind with each of its labels put through `reword`; `None` if it has no labels.
    fn reworded(&self, _reword: &mut dyn FnMut(&str) -> String) -> Option<QuestionKind> {
        None
    }

    /// The kind with its options in a participant's own order; `None` if they keep the file's.
    fn shuffled(&self, _random: &mut Random) -> Option<QuestionKind> {
        None
    }
}

/// Why an answer can't stand: one of the interface's texts, and its `{limit}`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Objection {
    words: &'static str,
    limit: f64,
}

impl Objection {
    /// The answer is of another kind of question.
    pub(crate) const WRONG_KIND: Self = Self::new("answer.kind");

    pub(crate) const fn new(words: &'static str) -> Self {
        Self { words, limit: 0.0 }
    }

    pub(crate) fn with_limit(self, limit: f64) -> Self {
        Self { limit, ..self }
    }

    pub(crate) fn unless(self, fine: bool) -> Option<Self> {
        (!fine).then_some(self)
    }

    pub(crate) fn in_words(self, wording: &Wording) -> String {
        wording.fill(self.words, &[("limit", &self.limit.to_string())])
    }
}
