//! What a draft holds, and what its parts are called.

use affectarium_pack::draft::{Draft, Place, same_name};

pub const KINDS: [(&str, &str); 9] = [
    ("consent", "Consent"),
    ("text", "Page of text"),
    ("questionnaire", "Questionnaire"),
    ("line", "Line scene"),
    ("dungeon", "Dungeon game"),
    ("faces", "Faces to name"),
    ("repeat", "Repeated part"),
    ("debrief", "Debrief"),
    ("done", "Last page"),
];

fn known(kind: &str) -> (&'static str, &'static str) {
    KINDS.into_iter().find(|it| same_name(it.0, kind)).unwrap_or(("", "Unknown kind of step"))
}

pub fn kind_name(kind: &str) -> &'static str {
    known(kind).1
}

pub fn kind(draft: &Draft, step: &Place) -> &'static str {
    known(draft.text(&step.at("kind"))).0
}

pub fn step_title(draft: &Draft, step: &Place) -> String {
    let title = draft.text(&step.at("title")).trim();
    if title.is_empty() { kind_name(kind(draft, step)) } else { title }.into()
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
