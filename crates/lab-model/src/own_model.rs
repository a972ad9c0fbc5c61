//! The study with which "Test your own model" begins.

use affectarium_pack::draft::{Draft, Place};
use serde_json::json;

use crate::models;

/// The shipped study that it is made from, which has three conditions too, and so the right consent text.
pub const BASE: &str = "studies/shuffled.json";

const DEBRIEF: [&str; 2] = [
    "The scenes come in three kinds, which differ only in the characters' faces. In two, a computer model sets each \
    person's face to match what happens to them, and we are comparing those two models. In the third, one model's faces \
    are shown at the wrong moments.",
    "We want to know which faces are the most believable. We did not say so beforehand, because knowing could have \
    swayed your ratings. Please don't tell others who may take part.",
];

/// From the bytes of [`BASE`]: a script against ACORE and against its own shuffle.
pub fn study(base: Vec<u8>) -> Draft {
    let (mut draft, at) = (Draft::new(base), Place::study);
    let file = models::new_script(&mut draft);
    draft.set(&at("id"), "my-model".into());
    draft.remove(&at("languages"));
    let conditions = json!([
        { "id": "mine", "label": "My model", "model": { "kind": "script", "file": file } },
        { "id": "acore", "label": "ACORE", "model": { "kind": "acore" } },
        { "id": "shuffled", "label": "My model's faces, shuffled", "model": { "kind": "shuffled", "of": "mine" } },
    ]);
    draft.set(&at("conditions"), conditions);
    let against = |other| json!({ "item": "believable", "test": "paired_t", "conditions": ["mine", other] });
    draft.set(&at("analysis.primary"), json!([against("acore"), against("shuffled")]));
    if let Some(debrief) = draft.steps().into_iter().find(|step| draft.is_kind(step, "debrief")) {
        draft.set(&debrief.at("text"), json!(DEBRIEF));
    }
    draft
}
