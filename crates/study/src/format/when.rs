//! Branching: what a step or a question can depend on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Response, Study};
use crate::Trial;
use crate::log::StepRecord;

/// Something that holds of an earlier answer, or of the condition. Nothing holds of a question that has no answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Clause {
    /// The id of an earlier question. In the repeat, it is this trial's answer that counts.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub question: String,
    /// Its answer is, or includes, one of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub is: Vec<Response>,
    /// Its answer is, or includes, none of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub is_not: Vec<Response>,
    /// Its answer is at least this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    /// Its answer is at most this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
    /// The trial has one of these conditions or levels. Outside the repeat, any of the participant's trials has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
}

impl Clause {
    /// Whether it holds of this answer to its question.
    pub(crate) fn accepts(&self, answer: &Response) -> bool {
        let is = |listed: &Response| match (answer, listed) {
            (Response::Choices(choices), Response::Text(option)) => choices.contains(option),
            (Response::Text(text), Response::Text(other)) => text.trim().eq_ignore_ascii_case(other.trim()),
            _ => answer == listed,
        };
        let number = answer.number().unwrap_or(f64::NAN);
        (self.is.is_empty() || self.is.iter().any(is))
            && !self.is_not.iter().any(is)
            && self.at_least.is_none_or(|least| number >= least)
            && self.at_most.is_none_or(|most| number <= most)
    }

    /// Whether it holds of this condition.
    pub fn admits(&self, condition: &Condition) -> bool {
        self.conditions.is_empty() || self.conditions.iter().any(|name| condition.is_named(name))
    }
}

/// What is known of a participant at one page.
#[derive(Clone, Copy)]
pub(crate) struct Past<'a> {
    pub study: &'a Study,
    pub order: &'a [String],
    pub trial: Option<Trial<'a>>,
    /// The steps before the page.
    pub steps: &'a [StepRecord],
}

impl<'a> Past<'a> {
    /// The latest answer to a question, unless that was another trial's.
    pub fn answer(&self, question: &str) -> Option<&'a Response> {
        let is_near =
            |step: &&StepRecord| step.trial.zip(self.trial).is_none_or(|(then, now)| then == now.number);
        let mut answers = self.steps.iter().rev().filter(is_near).flat_map(|step| &step.answers);
        answers.find(|answer| answer.question == question)?.value.as_ref()
    }

    /// `on_page` has the questions above on the same page, with their answers so far.
    pub fn holds(&self, clauses: &[Clause], on_page: &[(&str, Option<&Response>)]) -> bool {
        clauses.iter().all(|clause| {
            let above = on_page.iter().find(|(id, _)| *id == clause.question);
            let answer = above.map_or_else(|| self.answer(&clause.question), |(_, answer)| *answer);
            let is_met = match self.trial {
                Some(trial) => clause.admits(trial.condition),
                None => {
                    self.order.iter().filter_map(|id| self.study.condition(id)).any(|it| clause.admits(it))
                }
            };
            (is_met || clause.conditions.is_empty())
                && (clause.question.is_empty() || answer.is_some_and(|answer| clause.accepts(answer)))
        })
    }
}
