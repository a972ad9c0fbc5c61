//! Holds a cast's photographs against the names that models use.

use affectarium_face::{Affect, CastFile, Face, Mien};

use super::Code;
use super::problem::{Problems, quote, suggestion};
use crate::Bundle;
use crate::format::Step;
use crate::log::Cue;

fn cast(bundle: &Bundle, step: &Step) -> Option<(String, CastFile)> {
    let file = step.kind.typed().cast()?.to_owned();
    bundle.file(&file).ok().map(|cast| (file, cast))
}

/// Warns of each photograph that nothing can ask for.
pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let further = &bundle.study.emotions;
    let known: Vec<&str> =
        Face::emotions().map(|(name, _)| name as &str).chain(further.keys().map(String::as_str)).collect();
    for (file, cast) in bundle.study.all_steps().into_iter().filter_map(|(_, step)| cast(bundle, step)) {
        for (index, person) in cast.people.iter().enumerate() {
            for (name, _) in person.photos.iter().flatten() {
                if Mien::of(&Affect::of([(name.as_str(), 1.0)]), further).is_err() {
                    problems.warning(
                        Code::UnknownPhotograph,
                        &format!("{file}: people[{index}].photos"),
                        format!("the photograph of {} is never shown: no emotion has that name", quote(name)),
                        format!("{} Or list it under the study's \"emotions\".", suggestion(name, &known)),
                    );
                }
            }
        }
    }
}

/// Warns of each face among `cues` that someone in the cast of `step` can't show.
pub(super) fn lacking(bundle: &Bundle, step: &Step, cues: &[Cue], problems: &mut Problems) {
    let Some((file, cast)) = cast(bundle, step) else { return };
    for cue in cues {
        let mien = Mien::of(&cue.affect, &bundle.study.emotions).unwrap_or_default();
        let mut photographed = cast.people.iter().filter(|person| person.photos.is_some());
        if let Some(person) = photographed.find(|person| person.photo_of(&mien).is_none()) {
            problems.warning(
                Code::UnphotographedFace,
                &file,
                format!("a model shows {}, and {} has no photograph of it", cue.face, quote(&person.name)),
                "Add one for everyone. Whoever lacks it looks neutral, though the log counts that face.",
            );
        }
    }
}
