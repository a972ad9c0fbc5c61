//! Has each step's kind check its settings, and checks what the steps measure.

use std::collections::BTreeSet;

use super::problem::Problems;
use super::questions;
use super::structure::unique_id;
use crate::Bundle;
use crate::format::{Condition, Step};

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
    let mut testable = Vec::new();
    let mut all_read = true;
    for ((path, step), id) in bundle.study.all_steps().into_iter().zip(bundle.study.step_ids()) {
        let kind = step.kind.typed();
        let mut checker = Checker { bundle, step, path: &path, problems, knows_variables: true };
        kind.check(&mut checker);
        all_read &= checker.knows_variables;
        all_read &= !problems.is_patched(&path) && !problems.is_patched(&format!("{path}.steps"));
        for (index, variable) in kind.variables(bundle, &id).into_iter().enumerate() {
            let place = kind.variable_path(bundle, &path, index);
            all_read &= !problems.is_patched(&place);
            unique_id(&variable.id, &format!("{place}.id"), &mut ids, problems);
            questions::check(&variable, &place, problems);
            if variable.values().is_numeric() && bundle.study.is_repeated(step) {
                testable.push(variable.id);
            }
        }
    }
    all_read.then_some(testable)
}
