//! Has each step's kind check its settings, and checks what the steps measure.

use std::collections::BTreeSet;

use super::problem::Problems;
use super::structure::unique_id;
use super::{Code, branches, questions, scales};
use crate::Bundle;
use crate::format::{Condition, Question, Step};
use crate::kinds::step::Typed;

/// Something that a step measures.
pub(super) struct Variable<'a> {
    pub question: Question,
    pub step: &'a Step,
    /// Where it is declared.
    pub path: String,
}

/// One step, for its kind to check.
pub struct Checker<'a> {
    pub(crate) bundle: &'a Bundle,
    pub(crate) step: &'a Step,
    pub(crate) path: &'a str,
    pub(crate) problems: &'a mut Problems,
    /// False if a file that declares its variables could not be read.
    pub(crate) knows_variables: bool,
}

impl<'a> Checker<'a> {
    /// The conditions in which the step is shown, each with its path.
    pub(crate) fn conditions(&self) -> Vec<(String, &'a Condition)> {
        let all = self.bundle.study.conditions.iter().enumerate();
        let shown = all.filter(|(_, condition)| self.step.is_shown_in(condition));
        shown.map(|(index, condition)| (format!("conditions[{index}]"), condition)).collect()
    }
}

/// Returns the variables that can be compared between conditions, unless some could not be read.
pub(super) fn check(bundle: &Bundle, problems: &mut Problems) -> Option<Vec<String>> {
    let mut ids = BTreeSet::new();
    let (mut variables, mut testable) = (Vec::new(), Vec::new());
    let mut all_read = true;
    for ((path, step), id) in bundle.study.all_steps().into_iter().zip(bundle.study.step_ids()) {
        let kind = step.kind.typed();
        let mut checker = Checker { bundle, step, path: &path, problems, knows_variables: true };
        kind.check(&mut checker);
        all_read &= checker.knows_variables;
        all_read &= !problems.is_patched(&path) && !problems.is_patched(&format!("{path}.steps"));
        for (index, question) in kind.variables(bundle, &id).into_iter().enumerate() {
            let place = kind.variable_path(bundle, &path, index);
            all_read &= !problems.is_patched(&place);
            unique_id(&question.id, &format!("{place}.id"), &mut ids, problems);
            questions::check(&question, &place, problems);
            if question.values().is_numeric() && bundle.study.is_repeated(step) {
                testable.push(question.id.clone());
            }
            variables.push(Variable { question, step, path: place });
        }
        let is_watched = match &kind {
            Typed::Dungeon(dungeon) => dungeon.watch.is_some() || !step.stimuli.is_empty(),
            Typed::Comparison(_) => false,
            other => other.flow().is_scene(),
        };
        if step.marks.is_some() && !is_watched {
            let fix = "Remove it. After a game that is played, add a step of the kind \"review\".";
            problems.error(
                Code::Setting,
                &format!("{path}.marks"),
                "only what is watched can be marked",
                fix,
            );
        }
    }
    for ((path, step), id) in bundle.study.written_steps().into_iter().zip(bundle.study.written_ids()) {
        let Some(derived) = step.derived(bundle, &id) else { continue };
        if !ids.insert(derived.id.to_ascii_lowercase()) {
            problems.error(
                Code::DuplicateId,
                &path,
                format!("it needs the id {}", derived.id),
                "Rename that question.",
            );
        }
        testable.push(derived.id);
    }
    if all_read {
        branches::check(bundle, &variables, problems);
        testable.extend(scales::check(bundle, &variables, &mut ids, problems));
    }
    all_read.then_some(testable)
}
