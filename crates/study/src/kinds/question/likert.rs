//! A scale of numbered points.

use affectarium_scenes::Random;

use super::{Kind, Objection, QuestionKind, Scale, Values};
use crate::check::{Code, Problems};
use crate::format::Response;

/// See [`QuestionKind::Likert`].
pub struct Likert<'a> {
    /// The scale's length.
    pub points: u32,
    /// For the ends, the ends and the middle, or each point.
    pub labels: &'a [String],
    /// The first point's number.
    pub from: i32,
}

pub(super) fn one() -> i32 {
    1
}

/// A scale from 1, as the variant that programs match on. Any other stays as it is.
pub(super) fn narrowed(kind: QuestionKind) -> QuestionKind {
    match kind {
        QuestionKind::AnyLikert { points, labels, from: 1 } => QuestionKind::Likert { points, labels },
        other => other,
    }
}

impl<'a> Likert<'a> {
    /// The number of a point, counted from 1.
    pub fn rating(&self, point: u32) -> f64 {
        f64::from(self.from) + f64::from(point) - 1.0
    }

    /// The label of a point, counted from 1.
    pub fn label(&self, point: u32) -> Option<&'a str> {
        let label = match self.labels {
            each if each.len() == self.points as usize => each.get(point.checked_sub(1)? as usize),
            [first, ..] if point == 1 => Some(first),
            [.., last] if point == self.points => Some(last),
            [_, middle, _] if 2 * point == self.points + 1 => Some(middle),
            _ => None,
        };
        label.map(String::as_str).filter(|label| !label.is_empty())
    }
}

impl<'a> Kind<'a> for Likert<'a> {
    fn values(&self) -> Values<'a> {
        let labels =
            (1..=self.points).filter_map(|point| Some((self.rating(point), self.label(point)?))).collect();
        Values::Scale(Scale { least: self.rating(1), most: self.rating(self.points), step: 1.0, labels })
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let most = self.rating(self.points);
        let is_point = |number: f64| number.fract() == 0.0 && (self.rating(1)..=most).contains(&number);
        Objection::new(if self.from == 1 { "answer.point" } else { "answer.option" })
            .with_limit(most)
            .unless(response.number().is_some_and(is_point))
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Response::Number(self.rating(1 + random.below(self.points)))
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        let (labels, points) = (self.labels.len(), self.points as usize);
        let fits = labels == 2 || labels == points || (labels == 3 && points % 2 == 1);
        if !fits && !problems.is_patched(&format!("{path}.points")) {
            let message = format!("{labels} labels for {points} points");
            let fix = "Give two for the ends, or one for each point. An odd scale also takes three.";
            problems.error(Code::LabelCount, &format!("{path}.labels"), message, fix);
        }
    }

    fn reworded(&self, reword: &mut dyn FnMut(&str) -> String) -> Option<QuestionKind> {
        let labels = self.labels.iter().map(|label| reword(label)).collect();
        Some(narrowed(QuestionKind::AnyLikert { points: self.points, labels, from: self.from }))
    }
}
