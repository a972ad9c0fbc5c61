//! Whether factors make a design, and whether what conditions set can be set.

use std::collections::BTreeSet;

use super::problem::{Problems, quote};
use super::structure::unique_id;
use super::{Code, shape};
use crate::format::{MAX_CONDITIONS, Step, Study};
use crate::schema::FileFormat;

pub(super) fn check(study: &Study, problems: &mut Problems) {
    let mut ids = BTreeSet::new();
    let (mut has_model, mut settings) = (false, Vec::new());
    for (index, factor) in study.factors.iter().enumerate() {
        let path = format!("factors[{index}]");
        unique_id(&factor.id, &format!("{path}.id"), &mut ids, problems);
        for (index, level) in factor.levels.iter().enumerate() {
            unique_id(&level.id, &format!("{path}.levels[{index}].id"), &mut ids, problems);
        }
        let own: Vec<&String> = factor.levels.iter().flat_map(|level| level.set.keys()).collect();
        let gives_model = factor.levels.iter().any(|level| level.has_model());
        if gives_model && has_model || own.iter().any(|key| settings.contains(key)) {
            let fix = "Give the model, and each setting, to the levels of one factor.";
            problems.error(Code::Factors, &path, "it sets what an earlier factor sets", fix);
        }
        has_model |= gives_model;
        settings.extend(own);
    }
    let (path, message, fix) = match (study.factors.is_empty(), study.conditions.first()) {
        (true, None) => {
            problems.error(
                Code::Missing,
                "conditions",
                "it is missing",
                "Add \"conditions\". What is compared.",
            );
            return problems.mark_patched("conditions");
        }
        _ if study.cell_count() > MAX_CONDITIONS => {
            ("factors", "they make more than 24 conditions", "Use fewer levels.")
        }
        (false, Some(first)) if first.levels.is_empty() && !problems.has_errors() => {
            ("conditions", "the factors make the conditions", "Remove \"conditions\", or \"factors\".")
        }
        (_, None) => return problems.mark_patched("conditions"),
        _ => return set(study, problems),
    };
    problems.error(Code::Factors, path, message, fix);
    problems.mark_patched("conditions");
}

fn set(study: &Study, problems: &mut Problems) {
    let mut scenes: Vec<_> =
        study.written_steps().into_iter().map(|(_, step)| step).zip(study.written_ids()).collect();
    scenes.retain(|(step, _)| step.kind.is_scene() && study.is_repeated(step));
    for (index, condition) in study.conditions.iter().enumerate() {
        for key in condition.set.keys() {
            let (path, id) = (format!("conditions[{index}].set"), key.split('.').next().unwrap_or_default());
            match scenes.iter().find(|(_, own)| own == id) {
                None => {
                    let known = scenes.iter().map(|(_, id)| id.as_str());
                    problems.unknown(
                        Code::UnknownValue,
                        &format!("{path}.{key}"),
                        "repeated scene",
                        id,
                        known,
                    );
                }
                Some(_) if Step::settable(key).is_none() => {
                    let fix = "Name a step and one of its settings, as in \"story.cast\".";
                    problems.error(
                        Code::Setting,
                        &format!("{path}.{key}"),
                        format!("{} can't be set", quote(key)),
                        fix,
                    );
                }
                Some((step, _)) => shape::step(
                    step.set_by(id, condition),
                    &Study::schema(),
                    &format!("{path}.{id}"),
                    problems,
                ),
            }
        }
    }
}

/// Nobody wrote the conditions that factors make, so their problems belong to the level that gave the model or the setting.
pub(super) fn relocate(study: &Study, problems: &mut Problems) {
    problems.relocate(&|path| {
        let (index, rest) = path.strip_prefix("conditions[")?.split_once(']')?;
        let cell =
            study.conditions.get(index.parse::<usize>().ok()?).filter(|cell| !cell.levels.is_empty())?;
        let owns = |factor: &crate::format::Factor| match rest.strip_prefix(".set.") {
            Some(setting) => {
                factor.levels.iter().flat_map(|level| level.set.keys()).any(|key| setting.starts_with(key))
            }
            None => factor.levels.iter().any(|level| level.has_model()),
        };
        let factor = study.factors.iter().position(owns).unwrap_or_default();
        let level = study.factors[factor].levels.iter().position(|level| level.id == cell.levels[factor])?;
        Some(format!("factors[{factor}].levels[{level}]{rest}"))
    });
}
