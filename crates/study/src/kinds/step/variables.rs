//! What any kind of step can measure beside its own answers.

use super::Typed;
use crate::Bundle;
use crate::format::{Marking, Question, QuestionKind, Step};

impl Step {
    /// How the participant marks moments on it, if they do.
    pub fn marking(&self) -> Option<Marking> {
        self.marks.clone().or_else(|| matches!(self.kind.typed(), Typed::Review(_)).then(Marking::default))
    }

    /// The number that is worked out from its marks or its comparisons, described as a question. `id` is the step's.
    #[doc(hidden)]
    pub fn derived(&self, bundle: &Bundle, id: &str) -> Option<Question> {
        let (id, text, max) = match self.kind.typed() {
            // Everyone has a share in every condition, which only a design within subjects can test.
            Typed::Comparison(_) if bundle.study.groups().len() == 1 => {
                (format!("{id}_wins"), "The share of its comparisons that a condition won", Some(1.0))
            }
            _ if self.marking().is_some() && bundle.study.is_repeated(self) => {
                (format!("{id}_marks"), "How many moments were marked as wrong", None)
            }
            _ => return None,
        };
        Some(Question::new(
            id,
            text.into(),
            QuestionKind::Number { min: Some(0.0), max, whole: max.is_none() },
        ))
    }
}
