use affectarium_emotion::Expression;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::yes;
use crate::Wording;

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
    /// How it is answered.
    #[serde(flatten)]
    pub kind: QuestionKind,
}

/// The ways to answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionKind {
    /// A scale from 1 to `points`.
    Likert {
        /// The scale's length.
        #[schemars(range(min = 2, max = 101))]
        points: u32,
        /// Two labels for the ends, three for the ends and the middle, or one for each point.
        labels: Vec<String>,
    },
    /// One of the options.
    Single {
        /// The options, which are also the values in the log.
        #[schemars(length(min = 1, max = 100))]
        options: Vec<String>,
        /// Show them in a random order.
        #[serde(default)]
        shuffle: bool,
        /// The options run from least to most, so that the analysis may rank them.
        #[serde(default)]
        ordered: bool,
    },
    /// Any of the options.
    Multiple {
        /// The options, which are also the values in the log.
        #[schemars(length(min = 1, max = 100))]
        options: Vec<String>,
        /// Show them in a random order.
        #[serde(default)]
        shuffle: bool,
    },
    /// A number.
    Number {
        /// The least allowed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        min: Option<f64>,
        /// The most allowed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<f64>,
        /// Allow whole numbers only.
        #[serde(default)]
        whole: bool,
    },
    /// One line of text.
    ShortText,
    /// A box of text.
    LongText,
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

    /// The options of a choice question; none for other kinds.
    pub fn options(&self) -> &[String] {
        match &self.kind {
            QuestionKind::Single { options, .. } | QuestionKind::Multiple { options, .. } => options,
            _ => &[],
        }
    }

    /// The label of a scale's point, counted from 1.
    pub fn label(&self, point: u32) -> Option<&str> {
        let QuestionKind::Likert { points, labels } = &self.kind else { return None };
        let label = match labels.as_slice() {
            each if each.len() == *points as usize => each.get(point.checked_sub(1)? as usize),
            [first, ..] if point == 1 => Some(first),
            [.., last] if point == *points => Some(last),
            [_, middle, _] if 2 * point == points + 1 => Some(middle),
            _ => None,
        };
        label.map(String::as_str).filter(|label| !label.is_empty())
    }

    /// Why `response` can't stand, in English.
    pub fn objection(&self, response: Option<&Response>) -> Option<String> {
        self.objection_in(&Wording::default(), response)
    }

    /// Why `response` can't stand, in words for the participant.
    pub fn objection_in(&self, wording: &Wording, response: Option<&Response>) -> Option<String> {
        let unless = |fine: bool, id: &str, limit: f64| {
            (!fine).then(|| wording.fill(id, &[("limit", &crate::written::text(&Response::Number(limit)))]))
        };
        let Some(response) = response.filter(|response| !response.is_blank()) else {
            return unless(!self.required, "answer.required", 0.0);
        };
        let offered = |choices: &[String]| {
            unless(choices.iter().all(|it| self.options().contains(it)), "answer.option", 0.0)
        };
        match (&self.kind, response) {
            (QuestionKind::Likert { points, .. }, _) => {
                let on_scale =
                    |point: f64| point.fract() == 0.0 && (1.0..=f64::from(*points)).contains(&point);
                unless(response.number().is_some_and(on_scale), "answer.point", f64::from(*points))
            }
            (QuestionKind::Single { .. }, Response::Text(choice)) => offered(std::slice::from_ref(choice)),
            (QuestionKind::Multiple { .. }, Response::Choices(choices)) => offered(choices),
            (QuestionKind::Number { min, max, whole }, Response::Number(number)) if number.is_finite() => {
                (min.and_then(|min| unless(*number >= min, "answer.least", min)))
                    .or_else(|| max.and_then(|max| unless(*number <= max, "answer.most", max)))
                    .or_else(|| unless(!whole || number.fract() == 0.0, "answer.whole", 0.0))
            }
            (QuestionKind::Number { .. }, _) => unless(false, "answer.number", 0.0),
            (QuestionKind::ShortText | QuestionKind::LongText, Response::Text(text)) => {
                unless(text.chars().count() <= MAX_TEXT, "answer.length", MAX_TEXT as f64)
            }
            _ => unless(false, "answer.kind", 0.0),
        }
    }

    /// For an attention check: whether `response` passes. Letter case, outer spaces and order don't count.
    pub fn passed_by(&self, response: Option<&Response>) -> Option<bool> {
        Some(match (self.expect.as_ref()?, response) {
            (Response::Text(expected), Some(Response::Text(text))) => {
                expected.trim().to_lowercase() == text.trim().to_lowercase()
            }
            (Response::Choices(expected), Some(Response::Choices(choices))) => {
                expected.iter().all(|it| choices.contains(it))
                    && choices.iter().all(|it| expected.contains(it))
            }
            (expected, response) => Some(expected) == response,
        })
    }
}
