//! Whether the planned tests can be run.

use std::collections::BTreeSet;

use super::Code;
use super::problem::{Problems, quote, suggestion};
use super::structure::known_conditions;
use crate::format::{DesignKind, Study, TestKind};

/// `testable` is `None` when some questions could not be read.
pub(super) fn check(study: &Study, testable: Option<&[String]>, problems: &mut Problems) {
    for (index, planned) in study.analysis.primary.iter().enumerate() {
        let path = format!("analysis.primary[{index}]");
        known_conditions(study, &planned.conditions, &format!("{path}.conditions"), problems);
        if let Some(testable) = testable.filter(|ids| !ids.contains(&planned.item)) {
            let known: Vec<&str> = testable.iter().map(String::as_str).collect();
            let message = format!("{} is not a rating or a number inside the repeat", quote(&planned.item));
            // The study can still be run, and its data analysed; only this test is lost.
            problems.warning(
                Code::UntestableItem,
                &format!("{path}.item"),
                message,
                suggestion(&planned.item, &known),
            );
        }
        let mut seen = BTreeSet::new();
        let compared = match planned.conditions.iter().filter(|&id| seen.insert(id.clone())).count() {
            0 => study.conditions.len(),
            listed => listed,
        };
        if !problems.is_patched("conditions") && (compared < 2 || planned.test.is_pairwise() && compared != 2)
        {
            let message = format!("this test can't compare {compared} conditions");
            problems.warning(
                Code::TestConditions,
                &format!("{path}.conditions"),
                message,
                "List the two to compare in \"conditions\".",
            );
        }
        let within = study.design.kind == DesignKind::Within;
        if planned.test.is_within() != within {
            let code = if within { Code::NeedsWithinTest } else { Code::NeedsBetweenTest };
            let suited = TestKind::ALL.iter().filter(|test| test.design() == study.design.kind);
            let fix = suggestion("", &suited.map(|test| test.name()).collect::<Vec<_>>());
            problems.warning(code, &format!("{path}.test"), "this test doesn't suit the design", fix);
        }
    }
}
