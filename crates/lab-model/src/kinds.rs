//! The kinds of step and question that the builder offers, and the control for each setting. All of it is read
//! from the study's schema and the kinds' own modules, so a new kind needs nothing here.

use affectarium_pack::draft::{Draft, Place, Setting, Variant, same_name};
use affectarium_study::format::{QuestionKind, StepKind};
use affectarium_study::kinds::question::Values;
use affectarium_study::kinds::step::Placement;
use serde_json::{Value, json};

fn setting(path: &str) -> Setting {
    Draft::default().setting(&Place::study(path))
}

/// Every kind of step.
pub fn steps() -> Vec<Variant> {
    setting("steps[0]").variants()
}

/// Every kind of question.
pub fn questions() -> Vec<Variant> {
    setting("steps[0].questions[0]").variants()
}

/// Every test that can be planned.
pub fn tests() -> Vec<Variant> {
    setting("analysis.primary[0].test").variants()
}

/// The one of `kinds` that a file calls `name`.
pub fn named(kinds: Vec<Variant>, name: &str) -> Option<Variant> {
    kinds.into_iter().find(|kind| same_name(kind.name, name))
}

/// Where a kind of step may stand.
pub fn placement(kind: Variant) -> Placement {
    example(kind).typed().placement()
}

/// Whether a kind of step is played or watched.
pub fn is_scene(kind: Variant) -> bool {
    example(kind).is_scene()
}

fn example(kind: Variant) -> StepKind {
    serde_json::from_value(kind.example().clone()).expect("every example is tested")
}

/// What sort of answer a kind of question takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A rating or an amount, which can be tested.
    Number,
    /// One of its options.
    One,
    /// Any of its options.
    Several,
    /// All of its options, in order.
    Ranked,
    /// The participant's own words.
    Text,
}

impl Answer {
    /// That of the question at a place, unless its kind is unknown.
    pub fn to(draft: &Draft, question: &Place) -> Option<Self> {
        let kind = named(questions(), draft.text(&question.at("kind")))?;
        let example: QuestionKind = serde_json::from_value(kind.example().clone()).ok()?;
        Some(match example.typed().values() {
            Values::Scale(_) | Values::Number { .. } => Self::Number,
            Values::One { .. } => Self::One,
            Values::Several { .. } => Self::Several,
            Values::Ranked { .. } => Self::Ranked,
            Values::Text => Self::Text,
        })
    }
}

/// A new question of a kind, with an id of its own.
pub fn new_question(draft: &Draft, kind: Variant) -> Value {
    let mut question = json!({ "id": draft.fresh_id("question"), "kind": kind.name, "text": "New question" });
    for (key, value) in kind.example().as_object().into_iter().flatten() {
        question[key] = value.clone();
    }
    question
}

/// Puts a new step of a kind into a list, as late as it usually stands. Returns its place.
pub fn add_step(draft: &mut Draft, list: &Place, kind: Variant) -> Place {
    let steps = draft.entries(list);
    let closing = steps.iter().position(|step| draft.is_kind(step, "debrief") || draft.is_kind(step, "done"));
    let index = match placement(kind) {
        Placement::First => 0,
        Placement::Last => steps.len(),
        _ if kind.name == "screen_out" => {
            let asks = |step: &Place| draft.is_kind(step, "questionnaire");
            let before_trials = steps.iter().take_while(|step| !draft.is_kind(step, "repeat")).enumerate();
            before_trials.filter(|(_, step)| asks(step)).last().map_or(1, |(at, _)| at + 1)
        }
        _ if kind.name == "review" => {
            steps.iter().position(|step| draft.is_kind(step, "dungeon")).map_or(0, |at| at + 1)
        }
        Placement::InTrial | Placement::OutsideTrial | Placement::Anywhere => closing.unwrap_or(steps.len()),
    };
    let mut example = kind.example().clone();
    for question in example.get_mut("questions").and_then(Value::as_array_mut).into_iter().flatten() {
        question["id"] = draft.fresh_id(question["id"].as_str().unwrap_or("question")).into();
    }
    draft.insert(list, index, example)
}

/// How a setting is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// One of the values that the schema lists.
    Menu,
    /// Any of them.
    Ticks,
    /// Yes or no.
    Tick,
    /// A line of text.
    Text,
    /// Several, one to a line.
    Lines,
    /// A number.
    Number,
    /// A control for each of the settings in it.
    Group,
    /// As it is written in the file, which suits anything.
    Json,
}

impl Control {
    /// The one for the setting at a place.
    pub fn at(draft: &Draft, place: &Place) -> Self {
        let setting = draft.setting(place);
        let entry = draft.setting(&place.index(0));
        if !setting.choices().is_empty() {
            Self::Menu
        } else if setting.takes("boolean") {
            Self::Tick
        } else if setting.takes("string") {
            Self::Text
        } else if setting.takes("number") || setting.takes("integer") {
            Self::Number
        } else if !entry.choices().is_empty() {
            Self::Ticks
        } else if entry.takes("string") {
            Self::Lines
        } else if !setting.keys().is_empty() && setting.variants().is_empty() {
            Self::Group
        } else {
            Self::Json
        }
    }
}
