//! What a draft holds, and what its parts are called.

use affectarium_lab_model::kinds;
use affectarium_pack::draft::{Draft, Place, Variant};

/// A step's kind, unless the file names one that there isn't.
pub fn kind(draft: &Draft, step: &Place) -> Option<Variant> {
    kinds::named(kinds::steps(), draft.text(&step.at("kind")))
}

pub fn kind_name(kind: &str) -> &'static str {
    kinds::named(kinds::steps(), kind).map_or("Unknown kind of step", |kind| kind.title)
}

pub fn step_title(draft: &Draft, step: &Place) -> String {
    let title = draft.text(&step.at("title")).trim();
    if title.is_empty() { kind_name(draft.text(&step.at("kind"))) } else { title }.into()
}

pub fn outer() -> Place {
    Place::study("steps")
}

pub fn is_repeated(step: &Place) -> bool {
    step.parent() != outer()
}

pub fn study_title(title: &str) -> &str {
    if title.trim().is_empty() { "Untitled study" } else { title }
}
