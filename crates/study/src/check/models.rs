//! Whether the conditions' models can be used, and whether their scripts run.

use affectarium_emotion::Face;
use affectarium_face::Pose;

use super::problem::{Problems, quote, suggestion};
use super::{Code, Problem};
use crate::Bundle;
use crate::format::{Model, Study};
use crate::log::ModelFault;
use crate::model::{Casting, Engine, MAX_SCRIPT_BYTES, Source};

/// A scene without a pool is tried with this many stories.
const SAMPLES: u32 = 3;

pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let study = &*bundle.study;
    for (index, condition) in study.conditions.iter().enumerate() {
        let (Some(model), path) = (&condition.model, format!("conditions[{index}].model")) else { continue };
        if condition.faces.is_some() || condition.mind.is_some() {
            let message = "the condition has a model, and a short form of one too";
            problems.error(Code::Model, &path, message, "Remove \"faces\" and \"mind\", or \"model\".");
        }
        match model {
            Model::Shuffled { of } if study.condition(of).is_none() => {
                let others =
                    study.conditions.iter().map(|it| it.id.as_str()).filter(|id| *id != condition.id);
                problems.unknown(Code::UnknownValue, &format!("{path}.of"), "condition", of, others);
            }
            Model::Shuffled { of } => {
                let source = Casting::of(study, condition, true).map(|casting| casting.source);
                if matches!(source, None | Some(Source::Neutral | Source::Random)) {
                    let message = format!(
                        "the faces of {} don't follow the events, so there is nothing to shuffle",
                        quote(of)
                    );
                    problems.error(
                        Code::Model,
                        &format!("{path}.of"),
                        message,
                        "Name a condition that has a model of its own.",
                    );
                }
            }
            Model::Social { settings } => {
                if let Err(error) = settings.check() {
                    problems.error(Code::OutOfRange, &format!("{path}.settings"), error, "");
                }
            }
            Model::Script { file, .. }
                if bundle.text(file).is_ok_and(|source| source.len() > MAX_SCRIPT_BYTES) =>
            {
                problems.error(
                    Code::Script,
                    file,
                    "the script is larger than 1 MB",
                    "Every log holds a copy. Leave out what it doesn't use.",
                );
            }
            _ => {}
        }
    }
}

/// How some everyday words begin, each with the emotion that is meant.
const EVERYDAY: [(&str, &str); 5] =
    [("happ", "joy"), ("sad", "distress"), ("scared", "fear"), ("afraid", "fear"), ("proud", "pride")];

/// What to write instead of the name in `message`, which says that something can't be drawn.
pub(super) fn advice(study: &Study, message: &str) -> Option<String> {
    if message.starts_with("unknown action unit") {
        let units: Vec<String> = Pose::action_units().map(|number| format!("AU{number}")).collect();
        return Some(format!("The rig has {}.", units.join(", ")));
    }
    let name = message.strip_prefix("unknown emotion ")?.trim_matches('"');
    let name = EVERYDAY
        .iter()
        .find(|(word, _)| name.starts_with(word) && !name.contains("for"))
        .map_or(name, |(_, ours)| ours);
    let known: Vec<&str> = Face::emotions()
        .map(|(name, _)| name as &str)
        .chain(study.emotions.keys().map(String::as_str))
        .collect();
    Some(format!("{} Or give it a face under the study's \"emotions\".", suggestion(name, &known)))
}

/// Runs each condition's script over the study's stimuli, or over a few stories of each scene that has none. Lists the
/// first fault of each.
pub async fn try_scripts(bundle: &Bundle, engine: &mut impl Engine) -> Vec<Problem> {
    let (study, mut problems) = (&*bundle.study, Problems::default());
    let has_scripts = study.conditions.iter().any(|condition| study.script_of(condition).is_some());
    let takes = if has_scripts { bundle.takes(SAMPLES).unwrap_or_default() } else { Vec::new() };
    let mut failed = Vec::new();
    for (condition, file) in study.conditions.iter().filter_map(|it| Some((it, study.script_of(it)?))) {
        for take in takes.iter().filter(|take| take.step.is_shown_in(condition)) {
            let Some(performer) = take.performer(condition).ok().filter(|_| !failed.contains(&file)) else {
                continue;
            };
            let performance = performer.perform(engine).await;
            super::photographs::lacking(bundle, take.step, &performance.cues, &mut problems);
            let Some(ModelFault { seconds, message, line }) = performance.fault else {
                continue;
            };
            let path = line.map_or(file.into(), |line| format!("{file}: line {line}"));
            let place = format!(
                "It stopped {seconds:.1} s into {}, in the condition {}.",
                take.staging.name,
                quote(&condition.id)
            );
            problems.error(Code::Script, &path, &message, advice(study, &message).unwrap_or(place));
            failed.push(file);
        }
    }
    problems.finish()
}
