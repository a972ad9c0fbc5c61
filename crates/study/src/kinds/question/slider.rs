//! A visual analogue scale.

use affectarium_scenes::Random;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Kind, Objection, QuestionKind, Scale, Values};
use crate::check::{Code, Problems};
use crate::format::Response;

/// No screen tells more places apart.
const MAX_STEPS: u32 = 10_000;

// Without a doc comment, which would replace the variant's in the schema.
#[expect(missing_docs, reason = "see QuestionKind::Slider")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
#[non_exhaustive]
pub struct Slider {
    /// Two labels for the ends, or three for the ends and the middle.
    #[schemars(title = "Labels", length(min = 2, max = 3))]
    pub labels: Vec<String>,
    /// The value at the start of the line.
    #[serde(default)]
    #[schemars(title = "Least", range(min = -1_000_000, max = 1_000_000))]
    pub min: f64,
    /// The value at its end.
    #[serde(default = "hundred")]
    #[schemars(title = "Most", range(min = -1_000_000, max = 1_000_000))]
    pub max: f64,
    /// The smallest difference between two answers. An arrow key moves the thumb this far.
    #[serde(default = "one")]
    #[schemars(title = "Step", range(min = 0.000_001))]
    pub step: f64,
    /// Show the chosen number to the participant.
    #[serde(default)]
    #[schemars(title = "Show the number")]
    pub show_value: bool,
}

fn hundred() -> f64 {
    100.0
}

fn one() -> f64 {
    1.0
}

impl Slider {
    /// Its ratings, with the labels spread evenly from end to end.
    pub fn scale(&self) -> Scale<'_> {
        let gaps = self.labels.len().saturating_sub(1).max(1) as f64;
        let place = |index: usize| self.min + (self.max - self.min) * index as f64 / gaps;
        let labels = self.labels.iter().enumerate().filter(|(_, label)| !label.is_empty());
        let labels = labels.map(|(index, label)| (place(index), label.as_str())).collect();
        Scale { least: self.min, most: self.max, step: self.step, labels }
    }
}

impl<'a> Kind<'a> for &'a Slider {
    fn values(&self) -> Values<'a> {
        Values::Scale(Slider::scale(self))
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        Objection::new("answer.place")
            .unless(response.number().is_some_and(|number| self.scale().has(number)))
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Response::Number(self.scale().at(random.uniform()))
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        let scale = self.scale();
        if self.min >= self.max {
            let fix = "Make min the lower. To turn the scale round, swap its labels.";
            problems.error(Code::MinAboveMax, &format!("{path}.min"), "it is not below max", fix);
        } else if !scale.has(self.max) || scale.steps() > MAX_STEPS {
            let message = format!("steps of {} don't lead from {} to {}", self.step, self.min, self.max);
            let fix = format!("Choose a step that divides the line evenly, into at most {MAX_STEPS} parts.");
            problems.error(Code::Setting, &format!("{path}.step"), message, fix);
        }
    }

    fn reworded(&self, reword: &mut dyn FnMut(&str) -> String) -> Option<QuestionKind> {
        let labels = self.labels.iter().map(|label| reword(label)).collect();
        Some(QuestionKind::Slider(Slider { labels, ..**self }))
    }
}
