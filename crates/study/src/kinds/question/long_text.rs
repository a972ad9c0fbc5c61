//! A box of the participant's own words. It takes what a short text takes, and longer to write.

use affectarium_scenes::Random;

use super::short_text::ShortText;
use super::{Kind, Objection, Values};
use crate::format::Response;

/// See [`QuestionKind::LongText`](super::QuestionKind::LongText).
pub struct LongText;

impl<'a> Kind<'a> for LongText {
    fn values(&self) -> Values<'a> {
        Values::Text
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        ShortText.objection(response)
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        ShortText.any_answer(random)
    }

    fn typing_ms(&self) -> u64 {
        30_000
    }
}
