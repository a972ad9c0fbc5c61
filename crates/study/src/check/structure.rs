//! Whether a study's conditions and steps make sense together.

use std::collections::BTreeSet;

use super::Code;
use super::problem::{Problems, quote, suggestion};
use crate::format::{DesignKind, MAX_ORDERS, MAX_PERMUTED_CONDITIONS, Orders, Step, StepKind, Study, is_id};
use crate::kinds::step::Placement;

/// The shipped consent texts say this, and `check` warns for as long as one does.
pub const TEMPLATE_MARK: &str = "This consent text is a template";

/// Reports an id that is malformed, or already among `seen`.
pub(super) fn unique_id(id: &str, path: &str, seen: &mut BTreeSet<String>, problems: &mut Problems) {
    if !is_id(id) {
        let fix = "Use up to 64 letters, digits, \"-\" and \"_\", and start with a letter or a digit.";
        problems.error(Code::MalformedId, path, format!("{} can't be an id", quote(id)), fix);
    } else if !seen.insert(id.to_ascii_lowercase()) {
        problems.error(
            Code::DuplicateId,
            path,
            format!("the id {} is used twice", quote(id)),
            "Give each its own id.",
        );
    }
}

/// Reports each of `names` that is neither a condition of the study nor a level.
pub(crate) fn known_conditions(study: &Study, names: &[String], path: &str, problems: &mut Problems) {
    for (index, name) in names.iter().enumerate() {
        if study.condition_names().all(|own| own != name) && !problems.is_patched("conditions") {
            let known = study.condition_names();
            problems.unknown(Code::UnknownValue, &format!("{path}[{index}]"), "condition", name, known);
        }
    }
}

pub(super) fn check(study: &Study, problems: &mut Problems) {
    unique_id(&study.id, "id", &mut BTreeSet::new(), problems);
    if study.contact.trim().is_empty() {
        let fix = "Add your e-mail address, so that participants can ask questions and send you their file.";
        problems.warning(Code::NoContact, "contact", "the contact is missing", fix);
    } else if !study.contact.contains('@') && !study.contact.contains("://") {
        problems.warning(
            Code::Setting,
            "contact",
            "the contact has no e-mail address",
            "Check it for a slip.",
        );
    }
    let mut ids = BTreeSet::new();
    for (index, condition) in study.conditions.iter().enumerate() {
        unique_id(&condition.id, &format!("conditions[{index}].id"), &mut ids, problems);
    }
    let is_same_in_all = |step: &Step| step.only.is_empty() && !step.kind.typed().varies_by_condition();
    let comparable = !problems.has_errors() && study.all_steps().iter().all(|(_, step)| is_same_in_all(step));
    for (index, it) in study.conditions.iter().enumerate().filter(|_| comparable) {
        if let Some(twin) = study.conditions[..index]
            .iter()
            .find(|other| (other.faces, &other.mind, &other.model) == (it.faces, &it.mind, &it.model))
        {
            let message = format!("it shows the same as the condition {}", quote(&twin.id));
            problems.warning(
                Code::TwinConditions,
                &format!("conditions[{index}]"),
                message,
                "Give it another model.",
            );
        }
    }
    let permuted = study.design.kind == DesignKind::Within && study.design.orders == Orders::Permutations;
    if permuted && study.groups().first().map_or(0, Vec::len) > MAX_PERMUTED_CONDITIONS {
        let message = format!("more than {MAX_PERMUTED_CONDITIONS} conditions have too many permutations");
        problems.error(Code::TooManyOrders, "design.orders", message, "Use \"latin_square\".");
    }
    if !problems.has_errors() && study.orders().len() > MAX_ORDERS {
        let message = format!(
            "its orders and its pools of stimuli make more than {MAX_ORDERS} combinations to balance"
        );
        problems.error(
            Code::Setting,
            "design",
            message,
            "Use smaller pools, pools of one size, or a Latin square.",
        );
    }
    outline(study, problems);
    let mut ids = BTreeSet::new();
    for ((path, step), id) in study.written_steps().into_iter().zip(study.written_ids()) {
        unique_id(&id, &format!("{path}.id"), &mut ids, problems);
        one_step(study, step, &path, problems);
        let mut names = BTreeSet::new();
        if let Some(twice) = step.stimuli.iter().find(|it| !names.insert(it.name(&id).to_ascii_lowercase())) {
            let message = format!("two stimuli are named {}", quote(&twice.name(&id)));
            problems.error(
                Code::ListedTwice,
                &format!("{path}.stimuli"),
                message,
                "List each once, under a name of its own.",
            );
        }
    }
}

fn outline(study: &Study, problems: &mut Problems) {
    let last = study.steps.len().saturating_sub(1);
    for (index, placement, kind, place) in
        [(0, Placement::First, "consent", "first"), (last, Placement::Last, "done", "last")]
    {
        let proper = format!("steps[{index}]");
        let belongs = |step: &Step| step.kind.typed().placement() == placement;
        if !study.steps.get(index).is_some_and(belongs) {
            let fix = format!("Add {{\"kind\": \"{kind}\"}}.");
            problems.error(Code::MissingStep, &proper, format!("the {place} step must be {kind}"), fix);
        }
        for (path, _) in study.all_steps().iter().filter(|(path, step)| belongs(step) && *path != proper) {
            problems.error(
                Code::MisplacedStep,
                path,
                format!("{kind} can only be the {place} step"),
                "Move it, or make it a text.",
            );
        }
    }
    let mut repeats =
        study.all_steps().into_iter().filter(|(_, step)| matches!(step.kind, StepKind::Repeat { .. }));
    let compares = study.steps.iter().any(|step| matches!(step.kind, StepKind::Comparison(_)));
    if repeats.next().is_none() && study.conditions.len() > 1 && !compares && !problems.has_errors() {
        problems.warning(
            Code::NoRepeat,
            "steps",
            "no step depends on the condition",
            "Put the scene and its questions in a repeat.",
        );
    }
    for (path, _) in repeats {
        problems.error(
            Code::MisplacedStep,
            &path,
            "a study has one repeat",
            "Move these steps into the first one.",
        );
    }
}

fn one_step(study: &Study, step: &Step, path: &str, problems: &mut Problems) {
    let repeated = study.is_repeated(step);
    known_conditions(study, &step.only, &format!("{path}.only"), problems);
    if !repeated && !step.only.is_empty() {
        problems.error(
            Code::OutsideRepeat,
            &format!("{path}.only"),
            "only a step inside the repeat has a condition",
            "Move it there.",
        );
    }
    if !repeated && step.kind.typed().placement() == Placement::InTrial {
        problems.error(
            Code::OutsideRepeat,
            path,
            "a scene needs a condition",
            "Put it inside the step of the kind \"repeat\".",
        );
    }
    if repeated && step.kind.typed().placement() == Placement::OutsideTrial {
        problems.error(
            Code::MisplacedStep,
            path,
            "this step is no part of a trial",
            "Move it out of the repeat.",
        );
    }
    placeholders(&step.title, repeated, &format!("{path}.title"), problems);
    placeholders(&step.text.source(), repeated, &format!("{path}.text"), problems);
}

/// Warns of a word in curly brackets that participants would see unfilled, or filled with 0.
fn placeholders(text: &str, repeated: bool, path: &str, problems: &mut Problems) {
    const KNOWN: [&str; 3] = ["trial", "trials", "contact"];
    let words = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    for word in words.filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic)) {
        if !KNOWN.contains(&word) {
            problems.warning(
                Code::Placeholder,
                path,
                format!("{} in curly brackets is not filled in", quote(word)),
                suggestion(word, &KNOWN),
            );
        } else if word == "trial" && !repeated {
            problems.warning(
                Code::Placeholder,
                path,
                "{trial} has no number outside the repeat",
                "Move the step there, or remove it.",
            );
        }
    }
}
