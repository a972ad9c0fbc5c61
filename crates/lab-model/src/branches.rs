//! The rules by which a step or a question is shown.

use affectarium_pack::draft::{Draft, Place};
use affectarium_study::format::{Clause, Response};
use serde_json::json;

use crate::kinds::Answer;

/// The questions that are answered before a step or a question.
pub fn earlier_questions(draft: &Draft, owner: &Place) -> Vec<Place> {
    let mut earlier = Vec::new();
    for step in draft.steps().into_iter().take_while(|step| step != owner) {
        let questions = draft.questions(&step);
        earlier.extend(questions.iter().take_while(|question| *question != owner).cloned());
        if questions.contains(owner) {
            break;
        }
    }
    earlier
}

/// Makes a clause one about this question, with a first test that suits it. Without one, it is about the condition.
pub fn aim(draft: &mut Draft, clause: &Place, question: Option<&Place>) {
    let Some(question) = question else {
        return draft.set(
            clause,
            json!({ "conditions": draft.condition_ids().first().into_iter().collect::<Vec<_>>() }),
        );
    };
    let mut aimed = json!({ "question": draft.text(&question.at("id")) });
    match Answer::to(draft, question) {
        Some(Answer::One | Answer::Several) => aimed["is"] = json!([draft.get(&question.at("options[0]"))]),
        Some(Answer::Number) => aimed["at_least"] = 1.into(),
        Some(Answer::Ranked | Answer::Text) | None => {}
    }
    draft.set(clause, aimed);
}

/// Adds a clause about the latest question, and returns its place.
pub fn add(draft: &mut Draft, owner: &Place) -> Place {
    let clause = draft.insert(&owner.at("when"), usize::MAX, json!({}));
    aim(draft, &clause, earlier_questions(draft, owner).last());
    clause
}

/// Such as "age is at most 17, and the condition is large".
pub fn in_words(clauses: &[Clause]) -> String {
    let listed = |answers: &[Response]| {
        let word = |answer: &Response| match answer {
            Response::Text(text) => format!("“{text}”"),
            other => other.number().map(|it| it.to_string()).unwrap_or_default(),
        };
        (!answers.is_empty()).then(|| answers.iter().map(word).collect::<Vec<_>>().join(" or "))
    };
    let said = |Clause { question, is, is_not, at_least, at_most, conditions, .. }: &Clause| {
        [
            listed(is).map(|it| format!("{question} is {it}")),
            listed(is_not).map(|it| format!("{question} is not {it}")),
            at_least.map(|it| format!("{question} is at least {it}")),
            at_most.map(|it| format!("{question} is at most {it}")),
            (!conditions.is_empty()).then(|| format!("the condition is {}", conditions.join(" or "))),
        ]
    };
    clauses.iter().flat_map(said).flatten().collect::<Vec<_>>().join(", and ")
}
