//! Options that are put in order.

use affectarium_scenes::Random;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Kind, Objection, QuestionKind, Values, options};
use crate::check::Problems;
use crate::format::Response;

// Without a doc comment, which would replace the variant's in the schema.
#[expect(missing_docs, reason = "see QuestionKind::Ranking")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
#[non_exhaustive]
pub struct Ranking {
    /// The options. The log has them in the order given, the best first.
    #[schemars(title = "Options", length(min = 2, max = 20))]
    pub options: Vec<String>,
    /// Show them in a random order.
    #[serde(default)]
    #[schemars(title = "Shuffle the options")]
    pub shuffle: bool,
}

impl<'a> Kind<'a> for &'a Ranking {
    fn values(&self) -> Values<'a> {
        Values::Ranked { options: &self.options }
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        let Response::Choices(ranked) = response else { return Some(Objection::WRONG_KIND) };
        let is_whole =
            ranked.len() == self.options.len() && self.options.iter().all(|it| ranked.contains(it));
        Objection::new("answer.rank").unless(is_whole)
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Response::Choices(options::shuffled(&self.options, random))
    }

    fn check(&self, path: &str, problems: &mut Problems) {
        options::check(&self.options, path, problems);
    }

    fn shuffled(&self, random: &mut Random) -> Option<QuestionKind> {
        let options = self.shuffle.then(|| options::shuffled(&self.options, random))?;
        Some(QuestionKind::Ranking(Ranking { options, shuffle: true }))
    }
}
