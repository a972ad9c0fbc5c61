//! Whether the planned tests can be run.

use std::collections::BTreeSet;

use super::Code;
use super::problem::{Problems, quote, suggestion};
use super::structure::known_conditions;
use crate::format::{DesignKind, PlannedTest, Study, TestKind};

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
        let misfit = match planned.kind() {
            TestKind::Factorial => effect(study, planned, &path, problems),
            TestKind::Contrast => weights(study, planned, &path, problems),
            _ => None,
        };
        if let Some((key, message, fix)) = misfit {
            problems.warning(Code::Setting, &format!("{path}.{key}"), message, fix);
        }
        if planned.kind().suits_any_design() {
            continue;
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
        let Some(design) = design(study, &planned.conditions) else {
            let fix = "Compare the levels of one factor, or plan a factorial ANOVA or a contrast.";
            let message = "these conditions are partly within subjects and partly between";
            problems.warning(Code::Setting, &format!("{path}.conditions"), message, fix);
            continue;
        };
        let within = design == DesignKind::Within;
        if planned.test.is_within() != within {
            let code = if within { Code::NeedsWithinTest } else { Code::NeedsBetweenTest };
            let suited =
                TestKind::ALL.iter().filter(|test| test.design() == design && !test.suits_any_design());
            let fix = suggestion("", &suited.map(|test| test.name()).collect::<Vec<_>>());
            problems.warning(code, &format!("{path}.test"), "this test doesn't suit the design", fix);
        }
    }
}

/// The key at fault, what is wrong, and what to do.
type Misfit = Option<(&'static str, &'static str, &'static str)>;

fn effect(study: &Study, planned: &PlannedTest, path: &str, problems: &mut Problems) -> Misfit {
    if study.factors.is_empty() {
        return Some(("test", "the study has no factors", "Choose another test."));
    }
    let known: Vec<&str> = study.factors.iter().map(|factor| factor.id.as_str()).collect();
    for name in planned.effect.split(':').map(str::trim).filter(|name| !known.contains(name)) {
        let message = format!("{} is not a factor", quote(name));
        problems.warning(Code::Setting, &format!("{path}.effect"), message, suggestion(name, &known));
    }
    (!planned.conditions.is_empty()).then_some((
        "conditions",
        "this test takes every condition",
        "Remove them.",
    ))
}

fn weights(study: &Study, planned: &PlannedTest, path: &str, problems: &mut Problems) -> Misfit {
    known_conditions(
        study,
        &planned.weights.keys().cloned().collect::<Vec<_>>(),
        &format!("{path}.weights"),
        problems,
    );
    let weights = || planned.weights.values();
    let is_contrast = weights().sum::<f64>().abs() < 1e-9 && weights().any(|weight| *weight != 0.0);
    (!is_contrast).then_some((
        "weights",
        "these weights are no contrast",
        "Give weights that sum to 0, such as 1, 1 and -2.",
    ))
}

/// Whether the same people are in all of these conditions or levels, or other people in each.
fn design(study: &Study, names: &[String]) -> Option<DesignKind> {
    let has = |factor: &&crate::format::Factor| {
        names.iter().all(|name| factor.levels.iter().any(|level| level.id == *name))
    };
    if let Some(factor) = study.factors.iter().find(has).filter(|_| !names.is_empty()) {
        return Some(factor.kind);
    }
    let is_compared = |index: &&usize| names.is_empty() || names.contains(&study.conditions[**index].id);
    let mut sizes: Vec<usize> =
        study.groups().iter().map(|group| group.iter().filter(is_compared).count()).collect();
    sizes.retain(|&size| size > 0);
    match sizes.len() {
        _ if study.factors.is_empty() => Some(study.design.kind),
        1 => Some(DesignKind::Within),
        _ => (sizes.iter().max() == Some(&1)).then_some(DesignKind::Between),
    }
}
