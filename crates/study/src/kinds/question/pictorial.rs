//! A rating of valence or arousal by drawn faces. It is our own, and has not been validated.

use affectarium_scenes::Random;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::likert::Likert;
use super::{Kind, Objection, Values};
use crate::format::Response;

// Without a doc comment, which would replace the variant's in the schema.
#[expect(missing_docs, reason = "see QuestionKind::Pictorial")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
#[non_exhaustive]
pub struct Pictorial {
    /// What changes from face to face. The five are logged as 1 to 5.
    #[schemars(title = "The faces run")]
    pub dimension: Dimension,
}

/// What a row of faces varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Dimension {
    /// From unpleasant to pleasant.
    Valence,
    /// From calm to excited.
    Arousal,
}

impl Pictorial {
    /// Its ratings.
    pub const SCALE: Likert<'static> = Likert { points: 5, labels: &[], from: 1 };
}

impl<'a> Kind<'a> for &'a Pictorial {
    fn values(&self) -> Values<'a> {
        let [low, high] = match self.dimension {
            Dimension::Valence => ["unpleasant", "pleasant"],
            Dimension::Arousal => ["calm", "excited"],
        };
        Values::Scale(super::Scale {
            least: 1.0,
            most: 5.0,
            step: 1.0,
            labels: vec![(1.0, low), (5.0, high)],
        })
    }

    fn objection(&self, response: &Response) -> Option<Objection> {
        Pictorial::SCALE.objection(response)
    }

    fn any_answer(&self, random: &mut Random) -> Response {
        Pictorial::SCALE.any_answer(random)
    }
}
