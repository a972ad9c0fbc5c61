//! One choice among options.

use affectarium_scenes::Random;

use super::{Kind, Objection, QuestionKind, Values, options};
use crate::check::Problems;
use crate::format::Response;

/// See [`QuestionKind::Single`].
pub struct Single<'a> {
    /// In the study file's words.
    pub options: &'a [String],
    pub(super) shuffle: bool,
    pub(super) ordered: bool,
}

impl<'a> Kind<'a> for Single<'a> {
    fn values(&self) -> Values<'a> {
        Values::One { options: self.options, ordered: self.ordered }
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let Response::Text(choice) = response else { return Some(Objection::WRONG_KIND) };
        options::objection(self.options, std::slice::from_ref(choice))
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Response::Text(options::any(self.options, random))
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        options::check(self.options, path, problems);
    }

    fn shuffled(&self, random: &mut Random) -> Option<QuestionKind> {
        let options = self.shuffle.then(|| options::shuffled(self.options, random))?;
        Some(QuestionKind::Single { options, shuffle: true, ordered: self.ordered })
    }
}
