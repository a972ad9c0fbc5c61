//! A template's credit must not outlive the statements that it is for.

use super::Code;
use super::problem::Problems;
use crate::Bundle;

/// Each author whom a template quotes, with some of their words.
const QUOTED: [(&str, &str); 2] = [("Manavalan", "showed believable emotions"), ("Vieira", "the character")];

pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let (credit, steps) = (&bundle.study.credit, bundle.study.all_steps());
    let is_asked =
        |words| steps.iter().any(|(_, step)| bundle.questions(step).iter().any(|it| it.text.contains(words)));
    for (author, words) in QUOTED {
        if credit.contains("statement") && credit.contains(author) && !is_asked(words) {
            let message = format!("the credit is for a statement of {author}'s that is no longer asked");
            problems.warning(
                Code::Setting,
                "credit",
                message,
                "Reword it: the debrief and the method repeat it.",
            );
        }
    }
}
