//! Where a draft's conditions get their faces. A short form stays as it is written until another model is chosen.

use affectarium_pack::draft::{Draft, Place, model_folder, same_name};
use affectarium_scenes::line::Faces;
use affectarium_study::Bundle;
use affectarium_study::check::json;
use affectarium_study::format::{Condition, Model, Step, Study};
use serde_json::{Value, json};

/// The script that a new one begins as.
pub const TEMPLATE: &str = include_str!("../../../static/models/template.js");
const FIRST_MIND: &str = "minds/reactive.json";

/// What gives a condition its faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// ACORE.
    Acore,
    /// The social model.
    Social,
    /// No expression.
    Neutral,
    /// Expressions at random.
    Random,
    /// Another condition's faces, shuffled.
    Shuffled,
    /// A hero's mind.
    Mind,
    /// The experimenter's JavaScript.
    Script,
    /// The experimenter's table.
    Track,
    /// The short form `"faces": "shuffled"`, which needs no other condition.
    ShuffledAcore,
    /// Both short forms: `faces` for a line, and `mind` for a dungeon.
    ByScene,
}

impl Kind {
    /// Those that a `model` can be, with what a file calls each.
    pub const MODELS: [(Self, &'static str); 8] = [
        (Self::Acore, "acore"),
        (Self::Social, "social"),
        (Self::Neutral, "neutral"),
        (Self::Random, "random"),
        (Self::Shuffled, "shuffled"),
        (Self::Mind, "mind"),
        (Self::Script, "script"),
        (Self::Track, "track"),
    ];

    /// That of a condition, unless it names none that is known.
    pub fn of(draft: &Draft, condition: &Place) -> Option<Self> {
        let has = |key| !draft.get(&condition.at(key)).is_null();
        let named = |key| {
            let name = draft.text(&condition.at(key));
            Self::MODELS.into_iter().find(|it| same_name(it.1, name)).map(|it| it.0)
        };
        match (has("model"), has("faces"), has("mind")) {
            (true, ..) => named("model.kind"),
            (false, true, true) => Some(Self::ByScene),
            (false, false, true) => Some(Self::Mind),
            (false, _, false) => match named("faces")? {
                Self::Shuffled => Some(Self::ShuffledAcore),
                kind @ (Self::Acore | Self::Neutral | Self::Random) => Some(kind),
                _ => None,
            },
        }
    }

    fn of_file(path: &str) -> Option<Self> {
        model_folder(path).map(|folder| if folder == "models" { Self::Script } else { Self::Track })
    }
}

/// Where a condition names its mind, script or track.
pub fn file_place(draft: &Draft, condition: &Place) -> Place {
    condition.at(if draft.get(&condition.at("model")).is_null() { "mind" } else { "model.file" })
}

/// The conditions that have this kind of model.
pub fn conditions_of(draft: &Draft, kind: Kind) -> Vec<Place> {
    draft.conditions().into_iter().filter(|condition| Kind::of(draft, condition) == Some(kind)).collect()
}

/// The conditions whose script or track this file is.
pub fn users_of(draft: &Draft, path: &str) -> Vec<Place> {
    if path.is_empty() {
        return Vec::new();
    }
    let own = [Kind::Script, Kind::Track].into_iter().flat_map(|kind| conditions_of(draft, kind));
    own.filter(|condition| draft.text(&condition.at("model.file")) == path).collect()
}

/// The draft's own scripts, or its own tracks.
pub fn own_files(draft: &Draft, kind: Kind) -> Vec<String> {
    draft.own().keys().filter(|path| Kind::of_file(path) == Some(kind)).cloned().collect()
}

/// The conditions whose faces `shuffle` could shuffle: those that follow the events.
pub fn shufflable(draft: &Draft, shuffle: &Place) -> Vec<Place> {
    let follows_events = |condition: &Place| {
        use Kind::{Acore, ByScene, Mind, Script, Social, Track};
        matches!(Kind::of(draft, condition), Some(Acore | Social | Mind | Script | Track | ByScene))
    };
    draft.entries(&shuffle.parent()).into_iter().filter(|it| it != shuffle && follows_events(it)).collect()
}

/// Adds a copy of the template, under a name that is free. Returns its path.
pub fn new_script(draft: &mut Draft) -> String {
    let name = |n| if n == 1 { "models/mine.js".into() } else { format!("models/mine-{n}.js") };
    let path = (1..).map(name).find(|path: &String| draft.file(path).is_none()).unwrap_or_default();
    draft.put(&path, TEMPLATE.into());
    path
}

/// Gives a condition another kind of model, ready to run where that can be. A script or a track takes up a file that
/// no condition uses. Failing that, a script begins as the template, and a track waits for its file.
pub fn choose(draft: &mut Draft, condition: &Place, kind: Kind) {
    let Some((_, name)) = Kind::MODELS.into_iter().find(|it| it.0 == kind) else { return };
    if Kind::of(draft, condition) == Some(kind) {
        return;
    }
    let spare = own_files(draft, kind).into_iter().find(|path| users_of(draft, path).is_empty());
    let text = |place: Place| Some(draft.text(&place).to_owned()).filter(|text| !text.is_empty());
    let setting = match kind {
        Kind::Shuffled => {
            shufflable(draft, condition).first().and_then(|it| Some(("of", text(it.at("id"))?)))
        }
        Kind::Mind => Some(("file", text(condition.at("mind")).unwrap_or_else(|| FIRST_MIND.into()))),
        Kind::Script => Some(("file", spare.unwrap_or_else(|| new_script(draft)))),
        Kind::Track => spare.map(|path| ("file", path)),
        _ => None,
    };
    let mut model = json!({ "kind": name });
    if let Some((key, value)) = setting {
        model[key] = value.into();
    }
    draft.set(&condition.at("model"), model);
    drop_short_forms(draft, condition);
}

/// Leaves a condition with its `model` alone.
pub fn drop_short_forms(draft: &mut Draft, condition: &Place) {
    draft.remove(&condition.at("faces"));
    draft.remove(&condition.at("mind"));
}

/// Adds a condition at the end, and returns its place.
pub fn add_condition(draft: &mut Draft, kind: Option<Kind>) -> Place {
    let condition = json!({ "id": draft.fresh_id("condition"), "label": "New condition" });
    let place = draft.insert(&Place::study("conditions"), usize::MAX, condition);
    kind.into_iter().for_each(|kind| choose(draft, &place, kind));
    place
}

/// Before a condition is removed: its shuffles let go of it, so that none is taken over by a later condition of the
/// same name. Returns their ids.
pub fn release_shuffles(draft: &mut Draft, condition: &Place) -> Vec<String> {
    let id = draft.get(&condition.at("id")).clone();
    let has_namesake = draft.conditions().iter().any(|it| it != condition && *draft.get(&it.at("id")) == id);
    let mut shuffles = conditions_of(draft, Kind::Shuffled);
    shuffles.retain(|shuffle| !has_namesake && *draft.get(&shuffle.at("model.of")) == id);
    shuffles.iter().for_each(|shuffle| draft.remove(&shuffle.at("model.of")));
    shuffles.iter().map(|shuffle| draft.text(&shuffle.at("id")).into()).collect()
}

/// Gives a script or a track that has just been added to the condition in hand, if that is of its kind, or else to one
/// that waits for such a file. Says whether it is a script or a track that no condition uses even so.
pub fn adopt(draft: &mut Draft, path: &str, in_hand: &Place) -> bool {
    let Some(kind) = Kind::of_file(path) else { return false };
    let candidates = conditions_of(draft, kind);
    let waits = |it: &&Place| users_of(draft, path).is_empty() && file_of(draft, it).is_none();
    if let Some(taker) = candidates.iter().find(|it| it.holds(in_hand)).or(candidates.iter().find(waits)) {
        draft.set(&taker.at("model.file"), path.into());
    }
    users_of(draft, path).is_empty()
}

/// The text of a condition's script, if the draft has it.
pub fn source(draft: &Draft, condition: &Place) -> Option<String> {
    let bytes = file_of(draft, condition)?;
    Some(json::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)).replace("\r\n", "\n"))
}

fn file_of<'a>(draft: &'a Draft, condition: &Place) -> Option<&'a [u8]> {
    let path = Some(draft.text(&condition.at("model.file"))).filter(|path| !path.is_empty())?;
    Some(draft.file(path)?.bytes())
}

/// The draft with ACORE in place of its scripts and tracks. Its events are the same, and it is sound before any track
/// has been made.
pub fn without_own(draft: &Draft) -> Draft {
    let mut plain = draft.clone();
    for condition in [Kind::Script, Kind::Track].into_iter().flat_map(|kind| conditions_of(draft, kind)) {
        choose(&mut plain, &condition, Kind::Acore);
    }
    plain
}

/// All of a study on which it depends what its scripts and tracks show; nothing if it has none.
pub fn own_inputs(bundle: &Bundle) -> Option<Value> {
    let study = &*bundle.study;
    study
        .conditions
        .iter()
        .find(|it| matches!(it.model, Some(Model::Script { .. } | Model::Track { .. })))?;
    let steps =
        study.all_steps().into_iter().zip(study.step_ids()).filter(|((_, step), _)| step.kind.is_scene());
    let scenes: Vec<Value> =
        steps.map(|((_, step), id)| json!([id, step.kind, step.stimuli, step.only])).collect();
    Some(json!([study.conditions, study.emotions, scenes, bundle.files]))
}

/// What a condition can be previewed beside in a scene: the others that show it, and ACORE if none of them is that.
pub fn rivals(study: &Study, step: &Step, condition: &Condition) -> Vec<Condition> {
    let others = study.conditions.iter().filter(|it| it.id != condition.id && step.is_shown_in(it));
    let mut rivals: Vec<Condition> = others.cloned().collect();
    if !rivals.iter().any(|it| it.model == Some(Model::Acore) || it.faces == Some(Faces::Acore)) {
        let mut acore = condition.clone();
        (acore.id, acore.model) = ("ACORE".into(), Some(Model::Acore));
        rivals.push(acore);
    }
    rivals
}

/// Where a condition's faces come from, for someone who doesn't know the study. Nothing if it names no model.
pub fn described(study: &Study, condition: &Condition) -> Option<String> {
    const ACORE: &str = "The ACORE model (Manavalan, Bulitko and Spetch 2015): joy, hope, fear or distress, from what each character gains and loses.";
    const NEUTRAL: &str = "No model: faces are always neutral.";
    const RANDOM: &str = "No model: joy, hope, fear or distress at random.";
    let mind = |file| format!("The hero's mind in {file}, which reacts to the game.");
    let Some(model) = &condition.model else {
        let faces = condition.faces.and_then(|faces| match faces {
            Faces::Acore => Some(ACORE),
            Faces::Neutral => Some(NEUTRAL),
            Faces::Random => Some(RANDOM),
            Faces::Shuffled => Some("The ACORE model's faces, shuffled so that they don't fit what happens."),
            _ => None,
        });
        return match (faces, condition.mind.as_ref().map(mind)) {
            (Some(faces), Some(mind)) => Some(format!("{faces} In the dungeon: {mind}")),
            (faces, mind) => faces.map(String::from).or(mind),
        };
    };
    Some(match model {
        Model::Acore => ACORE.into(),
        Model::Social { .. } => "The social model: 22 emotions, from what characters do for and to each other, what they believe of each other, and how much they like each other.".into(),
        Model::Neutral => NEUTRAL.into(),
        Model::Random => RANDOM.into(),
        Model::Mind { file, .. } => mind(file),
        Model::Shuffled { of, .. } => {
            format!(
                "The faces of {}, as much and as often, but at the wrong moments.",
                study.condition(of)?.id
            )
        }
        Model::Script { file, .. } => format!(
            "The experimenter's own program, {file}. It runs in the participant's browser, where it is told only the \
            scene's characters and events, and can reach neither their answers nor the network."
        ),
        Model::Track { file, .. } => format!("A table that the experimenter made beforehand, {file}."),
        _ => return None,
    })
}

/// The line that a problem's path names, as in "models/mine.js: line 7".
pub fn line_of(path: &str) -> Option<usize> {
    path.rsplit_once(": line ")?.1.parse().ok()
}
