//! A draft's factors, and the settings of scenes that differ between its conditions or levels.

use affectarium_analysis::capitalised;
use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};

use crate::kinds::{self, Control};
use crate::models::{self, Kind};

/// Adds a factor between subjects. The conditions, if the study has such, become the levels of a first one.
pub fn add(draft: &mut Draft) -> Place {
    let (list, conditions) = (Place::study("factors"), Place::study("conditions"));
    if draft.factors().is_empty() {
        let kind = if draft.is_kind(&Place::study("design"), "between") { "between" } else { "within" };
        let id = draft.fresh_id(if has_models(draft, &conditions) { "model" } else { "version" });
        draft.insert(&list, 0, json!({ "id": id, "kind": kind, "levels": draft.get(&conditions) }));
        draft.remove(&conditions);
        draft.remove(&Place::study("design.kind"));
    }
    let factor = draft.insert(
        &list,
        usize::MAX,
        json!({ "id": draft.fresh_id("factor"), "kind": "between", "levels": [] }),
    );
    (0..2).for_each(|_| drop(add_level(draft, &factor.at("levels"))));
    factor
}

/// Removes a factor. The levels of the last that is left become conditions again.
pub fn remove(draft: &mut Draft, factor: &Place) {
    draft.remove(factor);
    if let [last] = &draft.factors()[..] {
        let (levels, kind) =
            (draft.get(&last.at("levels")).clone(), draft.text(&last.at("kind")).to_lowercase());
        draft.remove(&last.parent());
        draft.set(&Place::study("conditions"), levels);
        draft.set_design(&kind);
    }
}

/// Whether any of a list of conditions or levels names a model.
pub fn has_models(draft: &Draft, list: &Place) -> bool {
    draft
        .entries(list)
        .iter()
        .any(|it| ["model", "faces", "mind"].iter().any(|key| !draft.get(&it.at(key)).is_null()))
}

/// Adds a level that sets what the last one does.
pub fn add_level(draft: &mut Draft, levels: &Place) -> Place {
    let set = draft.entries(levels).last().map(|last| draft.get(&last.at("set")).clone()).unwrap_or_default();
    let level = draft.insert(levels, usize::MAX, json!({ "id": draft.fresh_id("level") }));
    draft.set(&level.at("set"), set);
    if has_models(draft, levels) {
        models::choose(draft, &level, Kind::Neutral);
    }
    level
}

/// Each main effect, and then each interaction, as a plan names it.
pub fn effects(draft: &Draft) -> Vec<String> {
    let ids: Vec<&str> = draft.factors().iter().take(4).map(|factor| draft.text(&factor.at("id"))).collect();
    let term =
        |bits: usize| (0..ids.len()).filter(|at| bits >> at & 1 == 1).map(|at| ids[at]).collect::<Vec<_>>();
    let mut terms: Vec<_> = (1..1 << ids.len()).map(term).collect();
    terms.sort_by_key(Vec::len);
    terms.iter().map(|term| term.join(":")).collect()
}

/// The key, as in a condition's `set`, of each setting of a repeated scene.
pub fn settable(draft: &Draft) -> Vec<String> {
    fn leaves(draft: &Draft, place: &Place, key: String) -> Vec<String> {
        match Control::at(draft, place) {
            Control::Group => {
                let inner = draft.setting(place).shared_keys().into_iter();
                inner.flat_map(|inner| leaves(draft, &place.at(inner), format!("{key}.{inner}"))).collect()
            }
            Control::Json => Vec::new(),
            _ => vec![key],
        }
    }
    let mut keys = Vec::new();
    for step in draft.steps().into_iter().filter(|step| step.parent() != Place::study("steps")) {
        let kind =
            kinds::named(kinds::steps(), draft.text(&step.at("kind"))).filter(|&kind| kinds::is_scene(kind));
        for key in kind.iter().flat_map(|kind| kind.keys()) {
            keys.extend(leaves(draft, &step.at(key), format!("{}.{key}", draft.step_id(&step))));
        }
    }
    keys
}

/// Such as "Portrait size (story)".
pub fn title(draft: &Draft, key: &str) -> String {
    let (step, path) = key.split_once('.').unwrap_or((key, ""));
    let title = draft.set_by(key).and_then(|place| draft.setting(&place).title());
    let spelt = || capitalised(&path.trim_start_matches("settings.").replace(['.', '_'], " "));
    format!("{} ({step})", title.map_or_else(spelt, String::from))
}

/// The keys that any of a list of conditions or levels sets.
pub fn varied(draft: &Draft, list: &Place) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for key in draft
        .entries(list)
        .iter()
        .filter_map(|it| draft.get(&it.at("set")).as_object())
        .flat_map(|set| set.keys())
    {
        keys.extend((!keys.contains(key)).then(|| key.clone()));
    }
    keys
}

/// Has each of the list set this key, at first to what the step has.
pub fn vary(draft: &mut Draft, list: &Place, key: &str) {
    let Some(own) = draft.set_by(key) else { return };
    // An id that is made of its kind would change with the steps before it.
    if let Some((step, (id, _))) =
        draft.steps().into_iter().rfind(|step| step.holds(&own)).zip(key.split_once('.'))
    {
        draft.set(&step.at("id"), id.into());
    }
    let setting = draft.setting(&own);
    let value = [draft.get(&own), setting.fallback(), setting.least()].into_iter().find(|it| !it.is_null());
    let value = value.cloned().unwrap_or("".into());
    draft.entries(list).iter().for_each(|it| draft.set(&it.at("set").entry(key), value.clone()));
}

/// Undoes that.
pub fn unvary(draft: &mut Draft, list: &Place, key: &str) {
    for set in draft.entries(list).iter().map(|it| it.at("set")) {
        draft.remove(&set.entry(key));
        if *draft.get(&set) == json!({}) {
            draft.set(&set, Value::Null);
        }
    }
}
