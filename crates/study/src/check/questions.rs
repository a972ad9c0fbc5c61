//! Whether questions can be answered, and the planned tests run.

use std::collections::BTreeSet;

use affectarium_emotion::Expression;

use super::problem::{Problems, quote};
use super::structure::{known_conditions, unique_id};
use crate::Bundle;
use crate::format::{DesignKind, Measure, Question, QuestionKind, StepKind, Study};

pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let (mut ids, mut testable, mut all_read) = (BTreeSet::new(), Vec::new(), true);
    for (path, step) in bundle.study.all_steps() {
        all_read &= !problems.is_patched(&path) && !problems.is_patched(&format!("{path}.steps"));
        let StepKind::Questionnaire { instrument, questions: own, .. } = &step.kind else { continue };
        all_read &= instrument.as_ref().is_none_or(|file| bundle.files.contains_key(file));
        if instrument.is_none() && own.is_empty() {
            problems.error(
                &format!("{path}.questions"),
                "there are no questions",
                "Add some, or an instrument.",
            );
        }
        let questions = bundle.questions(step);
        let shared = questions.len() - own.len();
        for (index, question) in questions.into_iter().enumerate() {
            let place = match (index.checked_sub(shared), instrument) {
                (None, Some(file)) => format!("{file}: questions[{index}]"),
                (index, _) => format!("{path}.questions[{}]", index.unwrap_or_default()),
            };
            all_read &= !problems.is_patched(&place);
            unique_id(&question.id, &format!("{place}.id"), &mut ids, problems);
            answerable(&question, &place, problems);
            measurable(&question, &place, problems);
            let numeric = matches!(question.kind, QuestionKind::Likert { .. } | QuestionKind::Number { .. });
            if numeric && path.contains("].steps[") {
                testable.push(question.id);
            }
        }
    }
    plan(&bundle.study, all_read.then_some(&testable), problems);
}

fn answerable(question: &Question, path: &str, problems: &mut Problems) {
    match &question.kind {
        QuestionKind::Likert { points, labels } if !problems.is_patched(&format!("{path}.points")) => {
            let with_middle = labels.len() == 3 && points % 2 == 1;
            if labels.len() != 2 && labels.len() != *points as usize && !with_middle {
                let fix = "Give two for the ends, or one for each point. An odd scale also takes three.";
                problems.error(
                    &format!("{path}.labels"),
                    format!("{} labels for {points} points", labels.len()),
                    fix,
                );
            }
        }
        QuestionKind::Number { min: Some(min), max: Some(max), .. } if min > max => {
            problems.error(&format!("{path}.min"), "it is above max", "Swap them.");
        }
        _ => {}
    }
    let mut seen = BTreeSet::new();
    for (index, option) in question.options().iter().enumerate() {
        if option.trim().is_empty() || !seen.insert(option.clone()) {
            problems.error(&format!("{path}.options[{index}]"), "it is empty or listed twice", "Remove it.");
        }
    }
    let guessed = ["points", "options"].iter().any(|key| problems.is_patched(&format!("{path}.{key}")));
    if let Some(objection) =
        question.expect.as_ref().and_then(|it| question.objection(Some(it))).filter(|_| !guessed)
    {
        problems.error(&format!("{path}.expect"), "nobody could give this answer", objection);
    }
}

fn measurable(question: &Question, path: &str, problems: &mut Problems) {
    let likert = matches!(question.kind, QuestionKind::Likert { .. });
    let named = |option: &String| Expression::ALL.iter().any(|it| it.name().eq_ignore_ascii_case(option));
    let needs = match question.measures {
        Some(Measure::Valence | Measure::Frequency) if !likert || question.show.is_none() => {
            "a likert question with \"show\""
        }
        Some(Measure::Believability | Measure::Predictability) if !likert => "a likert question",
        Some(Measure::Recognition)
            if !matches!(question.kind, QuestionKind::Single { .. })
                || !question.options().iter().all(named) =>
        {
            "a single choice among Neutral, Joy, Hope, Fear, Distress and Relief"
        }
        _ => return,
    };
    problems.error(
        &format!("{path}.measures"),
        "this question can't measure that",
        format!("Make it {needs}."),
    );
}

/// `testable` is `None` when some questions could not be read.
fn plan(study: &Study, testable: Option<&Vec<String>>, problems: &mut Problems) {
    for (index, planned) in study.analysis.primary.iter().enumerate() {
        let path = format!("analysis.primary[{index}]");
        known_conditions(study, &planned.conditions, &format!("{path}.conditions"), problems);
        if let Some(testable) = testable.filter(|ids| !ids.contains(&planned.item)) {
            let known: Vec<&str> = testable.iter().map(String::as_str).collect();
            let message =
                format!("{} is not a likert or number question inside the repeat", quote(&planned.item));
            // The study can still be run, and its data analysed; only this test is lost.
            problems.warning(
                &format!("{path}.item"),
                message,
                super::problem::suggestion(&planned.item, &known),
            );
        }
        let compared = match planned.conditions.iter().collect::<BTreeSet<_>>().len() {
            0 => study.conditions.len(),
            listed => listed,
        };
        if !problems.is_patched("conditions") && (compared < 2 || planned.test.is_pairwise() && compared != 2)
        {
            let message = format!("this test can't compare {compared} conditions");
            problems.warning(
                &format!("{path}.conditions"),
                message,
                "List the two to compare in \"conditions\".",
            );
        }
        let within = study.design.kind == DesignKind::Within;
        if planned.test.is_within() != within {
            let fix = match within {
                true => "Use \"anova\", \"friedman\", \"paired_t\" or \"wilcoxon\".",
                false => "Use \"welch_anova\", \"kruskal_wallis\", \"welch_t\" or \"mann_whitney\".",
            };
            problems.warning(&format!("{path}.test"), "this test doesn't suit the design", fix);
        }
    }
}
