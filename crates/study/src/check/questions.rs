//! Whether a question can be answered, and can measure what it says it does.

use affectarium_emotion::Expression;

use super::Code;
use super::problem::Problems;
use crate::format::{Measure, Question};
use crate::kinds::question::Values;

pub(super) fn check(question: &Question, path: &str, problems: &mut Problems) {
    // An expected answer can't be held against settings that are stand-ins.
    let is_as_written = !problems.is_patched_inside(path);
    question.kind.typed().check(path, problems);
    if let Some(expected) = question.expect.as_ref().filter(|_| is_as_written)
        && let Some(objection) = question.objection(Some(expected))
    {
        problems.error(
            Code::ImpossibleAnswer,
            &format!("{path}.expect"),
            "nobody could give this answer",
            objection,
        );
    }
    if let Some((code, needed)) = question.measures.and_then(|measure| lack(question, measure)) {
        let message = "this question can't measure that";
        problems.error(code, &format!("{path}.measures"), message, format!("Make it {needed}."));
    }
}

/// What a question would have to be in order to measure that, unless it is.
fn lack(question: &Question, measure: Measure) -> Option<(Code, &'static str)> {
    let is_rating = question.values().scale().is_some();
    let is_expression =
        |option: &String| Expression::ALL.iter().any(|face| face.name().eq_ignore_ascii_case(option));
    let (fits, code, needed) = match measure {
        Measure::Valence | Measure::Frequency => {
            (is_rating && question.show.is_some(), Code::NeedsRatingOfFace, "a likert question with \"show\"")
        }
        Measure::Believability | Measure::Predictability => {
            (is_rating, Code::NeedsRating, "a likert question")
        }
        Measure::Preference => (
            matches!(question.values(), Values::One { options, .. } if (2..=3).contains(&options.len())),
            Code::Setting,
            "a single choice of the first, the second and, if you wish, neither",
        ),
        Measure::Recognition => (
            matches!(question.values(), Values::One { options, .. } if options.iter().all(is_expression)),
            Code::NeedsExpressionNames,
            "a single choice among Neutral, Joy, Hope, Fear, Distress and Relief",
        ),
    };
    (!fits).then_some((code, needed))
}
