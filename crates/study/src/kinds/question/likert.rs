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
}

impl<'a> Likert<'a> {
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
        let labels = (1..=self.points).filter_map(|point| Some((point.into(), self.label(point)?))).collect();
        Values::Scale(Scale { least: 1.0, most: self.points.into(), step: 1.0, labels })
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let most = f64::from(self.points);
        let is_point = |number: f64| number.fract() == 0.0 && (1.0..=most).contains(&number);
        Objection::new("answer.point").with_limit(most).unless(response.number().is_some_and(is_point))
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Response::Number(f64::from(1 + random.below(self.points)))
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
        Some(QuestionKind::Likert { points: self.points, labels })
    }
}
