//! One line of the participant's own words.

use affectarium_scenes::Random;

use super::{Kind, Objection, Values};
use crate::format::{Question, Response};

/// See [`QuestionKind::ShortText`](super::QuestionKind::ShortText).
pub struct ShortText;

impl<'a> Kind<'a> for ShortText {
    fn values(&self) -> Values<'a> {
        Values::Text
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let Response::Text(text) = response else { return Some(Objection::WRONG_KIND) };
        let too_long = Objection::new("answer.length").with_limit(Question::MAX_TEXT as f64);
        too_long.unless(text.chars().count() <= Question::MAX_TEXT)
    }

    fn any_answer(&self, _: &mut Random) -> Response {
        Response::Text("(simulated answer)".into())
    }

    fn typing_ms(&self) -> u64 {
        8_000
    }
}
