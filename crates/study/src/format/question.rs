use affectarium_emotion::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Clause, Score, yes};
use crate::Wording;
use crate::kinds::question::{Objection, QuestionKind, Values};

/// The longest text answer, in characters.
const MAX_TEXT: usize = 20_000;

/// A file of questions that several studies can share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Instrument {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing)]
    #[schemars(!skip_serializing)]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// Where the questions come from. Shown with the debrief.
    #[serde(default)]
    pub credit: String,
    /// The questions.
    #[schemars(length(min = 1, max = 200))]
    pub questions: Vec<Question>,
    /// The scores that its ratings make: its subscales, and its total.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50))]
    pub scales: Vec<Score>,
}

/// One question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Question {
    /// Its name in logs and reports, used once in a study: letters, digits, "-" and "_".
    pub id: String,
    /// The question or statement.
    #[schemars(length(min = 1))]
    pub text: String,
    /// Whether it must be answered.
    #[serde(default = "yes")]
    pub required: bool,
    /// Makes it an attention check, passed by this answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Response>,
    /// An animated face to show with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub show: Option<Stimulus>,
    /// What the analysis should take it for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measures: Option<Measure>,
    /// Ask it only if all of these hold. They may name a question above it on the same page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 20))]
    pub when: Vec<Clause>,
    /// How it is answered.
    #[serde(flatten)]
    pub kind: QuestionKind,
}

/// An animated face beside a question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stimulus {
    /// What the dungeon's hero shows.
    pub expression: Expression,
}

/// What the analysis takes a question for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// A scale from negative to positive, about the face in `show`.
    Valence,
    /// A scale of how often the face in `show` appeared in the trial.
    Frequency,
    /// A choice among names of expressions. The right one is that in `show`, or else the one shown most in the trial.
    Recognition,
    /// One of the believability dimensions of Gomes et al., for which more is better.
    Believability,
    /// Their predictability dimension, for which both extremes are bad.
    Predictability,
    /// A choice after two trials, whose options stand for the first, the second and, if there is a third, a tie.
    Preference,
}

/// An answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Response {
    /// A point on a scale, or a number.
    Number(#[serde(serialize_with = "without_needless_fraction")] f64),
    /// An option, or a text.
    Text(String),
    /// Several options.
    Choices(Vec<String>),
}

fn without_needless_fraction<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}

impl Response {
    /// The number, if it is one.
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Whether it holds nothing but spaces or no choices, and so is no answer.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Text(text) => text.trim().is_empty(),
            Self::Choices(choices) => choices.is_empty(),
        }
    }
}

impl Question {
    /// The longest text answer, in characters.
    pub const MAX_TEXT: usize = MAX_TEXT;

    /// One that must be answered, and has no further settings.
    pub fn new(id: String, text: String, kind: QuestionKind) -> Self {
        Self { id, text, required: true, expect: None, show: None, measures: None, when: Vec::new(), kind }
    }

    /// What its answers are.
    #[doc(hidden)]
    pub fn values(&self) -> Values<'_> {
        self.kind.typed().values()
    }

    /// The options of a choice question; none for other kinds.
    pub fn options(&self) -> &[String] {
        self.values().options()
    }

    /// The label of a scale's point. Those of a Likert scale are counted from 1.
    pub fn label(&self, point: u32) -> Option<&str> {
        let labels = self.values().scale()?.labels;
        labels.into_iter().find(|(rating, _)| *rating == f64::from(point)).map(|(_, label)| label)
    }

    /// Why `response` can't stand, in English.
    pub fn objection(&self, response: Option<&Response>) -> Option<String> {
        self.objection_in(&Wording::default(), response)
    }

    /// Why `response` can't stand, in words for the participant.
    pub fn objection_in(&self, wording: &Wording, response: Option<&Response>) -> Option<String> {
        let objection = match response.filter(|response| !response.is_blank()) {
            Some(response) => self.kind.typed().objection(response),
            None => Objection::new("answer.required").unless(!self.required),
        };
        objection.map(|objection| objection.in_words(wording))
    }

    /// For an attention check: whether `response` passes. Letter case, outer spaces and order don't count.
    pub fn passed_by(&self, response: Option<&Response>) -> Option<bool> {
        Some(match (self.expect.as_ref()?, response) {
            (Response::Text(expected), Some(Response::Text(text))) => {
                expected.trim().to_lowercase() == text.trim().to_lowercase()
            }
            (Response::Choices(expected), Some(Response::Choices(choices)))
                if !matches!(self.values(), Values::Ranked { .. }) =>
            {
                expected.iter().all(|it| choices.contains(it))
                    && choices.iter().all(|it| expected.contains(it))
            }
            (expected, response) => Some(expected) == response,
        })
    }
}
