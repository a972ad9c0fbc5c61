//! Settings that promise something which this study can never do.

use std::collections::BTreeMap;

use super::Code;
use super::problem::Problems;
use crate::Bundle;
use crate::format::{DesignKind, Measure, Study};

/// For a study whose questions could all be read.
pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let study = &bundle.study;
    let steps = study.all_steps().into_iter().zip(study.step_ids());
    let questions: Vec<_> =
        steps.flat_map(|((_, step), id)| step.kind.typed().variables(bundle, &id)).collect();
    let rules = &study.analysis.exclude;
    let mut idle = |path, message, fix| problems.warning(Code::NeverApplies, path, message, fix);
    if rules.attention && questions.iter().all(|question| question.expect.is_none()) {
        idle(
            "analysis.exclude.attention",
            "the plan excludes those who fail an attention check, but the study has none",
            "Add a question with an expected answer, or switch this rule off.",
        );
    }
    if rules.valence && questions.iter().all(|question| question.measures != Some(Measure::Valence)) {
        idle(
            "analysis.exclude.valence",
            "the plan excludes those who misjudge a face's valence, but no question measures that",
            "Ask for a face's valence, or switch this rule off.",
        );
    }
    if rules.faster_than_seconds == Some(0.0) {
        idle(
            "analysis.exclude.faster_than_seconds",
            "nobody can take less than 0 seconds",
            "Raise the limit, or remove it.",
        );
    }
    if study.design.match_seeds && !has_matched_scene(study) {
        idle(
            "design.match_seeds",
            "no participant sees one kind of scene in two conditions, so there are no stories to match",
            "Switch it off.",
        );
    }
}

fn has_matched_scene(study: &Study) -> bool {
    let mut conditions = BTreeMap::<&str, usize>::new();
    let scenes = study.all_steps().into_iter().filter(|(_, step)| step.kind.is_scene());
    for (_, step) in scenes {
        let shown = study.conditions.iter().enumerate().filter(|(_, condition)| step.is_shown_in(condition));
        for (condition, _) in shown {
            if *conditions.entry(step.kind.name()).or_insert(condition) != condition {
                return study.design.kind == DesignKind::Within;
            }
        }
    }
    false
}
