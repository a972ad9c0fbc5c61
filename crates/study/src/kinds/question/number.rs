//! A number that is typed.

use affectarium_scenes::Random;

use super::{Kind, Objection, Values};
use crate::check::{Code, Problems};
use crate::format::Response;
use crate::numeral::{self, Reading};

/// How far apart a robot's answers lie, at most.
const ROBOT_SPREAD: f64 = 40.0;

/// See [`QuestionKind::Number`](super::QuestionKind::Number).
pub struct Number {
    /// The least allowed.
    pub min: Option<f64>,
    /// The most allowed.
    pub max: Option<f64>,
    /// Whether fractions are refused.
    pub whole: bool,
}

impl Number {
    /// The answer that some typing is. What is not clearly one number stays text, to be objected to.
    pub fn read(&self, typed: &str) -> Response {
        match numeral::read(typed) {
            Reading::Number(number) => Response::Number(number),
            Reading::Either { thousands } if self.whole => Response::Number(thousands),
            Reading::Either { .. } | Reading::Unreadable => Response::Text(typed.into()),
        }
    }

    /// Typing that reads as `number` again.
    pub fn write(&self, number: f64) -> String {
        numeral::write(number)
    }
}

impl<'a> Kind<'a> for Number {
    fn values(&self) -> Values<'a> {
        Values::Number { min: self.min, max: self.max, whole: self.whole }
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let number = match response {
            Response::Number(number) if number.is_finite() => *number,
            Response::Text(typed) if matches!(numeral::read(typed), Reading::Either { .. }) => {
                return Some(Objection::new("answer.either"));
            }
            _ => return Some(Objection::new("answer.number")),
        };
        let too_low = self.min.filter(|min| number < *min);
        let too_high = self.max.filter(|max| number > *max);
        (too_low.map(|min| Objection::new("answer.least").with_limit(min)))
            .or(too_high.map(|max| Objection::new("answer.most").with_limit(max)))
            .or(Objection::new("answer.whole").unless(!self.whole || number.fract() == 0.0))
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        let least = self.min.unwrap_or(self.max.map_or(0.0, |max| max - ROBOT_SPREAD));
        let most = self.max.unwrap_or(f64::INFINITY).min(least + ROBOT_SPREAD);
        Response::Number((least + random.uniform() * (most - least)).floor().max(least.ceil()).min(most))
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            problems.error(Code::MinAboveMax, &format!("{path}.min"), "it is above max", "Swap them.");
        }
    }
}
