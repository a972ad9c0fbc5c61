//! Any number of choices among options.

use affectarium_scenes::Random;

use super::{Kind, Objection, QuestionKind, Values, options};
use crate::check::Problems;
use crate::format::Response;

/// See [`QuestionKind::Multiple`].
pub struct Multiple<'a> {
    /// In the study file's words.
    pub options: &'a [String],
    pub(super) shuffle: bool,
}

impl<'a> Kind<'a> for Multiple<'a> {
    fn values(&self) -> Values<'a> {
        Values::Several { options: self.options }
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let Response::Choices(choices) = response else { return Some(Objection::WRONG_KIND) };
        options::objection(self.options, choices)
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Response::Choices(vec![options::any(self.options, random)])
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        options::check(self.options, path, problems);
    }

    fn shuffled(&self, random: &mut Random) -> Option<QuestionKind> {
        let options = self.shuffle.then(|| options::shuffled(self.options, random))?;
        Some(QuestionKind::Multiple { options, shuffle: true })
    }
}
