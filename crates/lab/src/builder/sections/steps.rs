//! The list of steps, and what every step has.

use std::ops::Range;

use affectarium_analysis::counted;
use affectarium_lab_model::kinds::{self, add_step, placement};
use affectarium_pack::draft::{Draft, Place, Variant};
use affectarium_study::kinds::step::Placement;
use serde_json::{Value, json};
use yew::prelude::*;

use super::{branches, clip, questions, scenes, stories};
use crate::builder::fields::condition_choices;
use crate::builder::form::{Form, actions, id, stack, when};
use crate::builder::lists::{Item, arrive};
use crate::builder::outline::{is_repeated, kind, kind_name, outer, step_title};
use crate::builder::route::Section;

const MARKUP: &str = "Leave an empty line between paragraphs. Write ## before a heading, - before a list item, and \
    **stars** around bold words. {contact} becomes your e-mail address.";

/// A study has at most one of each of these, and outside its trials.
const ONCE: [&str; 2] = ["repeat", "debrief"];

/// A form that is made by hand. Any setting that it doesn't cover is drawn from the schema, as is every
/// setting of a kind that has no such form.
struct HandMade {
    kind: &'static str,
    covers: &'static [&'static str],
    draw: fn(&Form, &Place) -> Html,
}

const HAND_MADE: [HandMade; 9] = [
    HandMade {
        kind: "questionnaire",
        covers: &["questions", "instrument", "subject", "shuffle"],
        draw: questions::list,
    },
    HandMade { kind: "line", covers: &["cast", "file", "settings"], draw: scenes::line },
    HandMade { kind: "dungeon", covers: &["settings", "watch"], draw: scenes::dungeon },
    HandMade { kind: "story", covers: &["file", "cast"], draw: stories::step },
    HandMade { kind: "comparison", covers: &["file", "cast", "conditions"], draw: stories::comparison },
    HandMade {
        kind: "screen_out",
        covers: &[],
        draw: |form, step| branches::rules(form, step, "End the run if"),
    },
    HandMade { kind: "media", covers: &["file", "captions"], draw: clip::step },
    HandMade { kind: "faces", covers: &["cast", "expressions"], draw: scenes::faces },
    HandMade { kind: "consent", covers: &["items"], draw: statements },
];

fn statements(form: &Form, step: &Place) -> Html {
    form.lines(
        &step.at("items"),
        "Statements to tick",
        "One on each line. A participant must tick them all.",
        false,
    )
}

fn settings(form: &Form, step: &Place, kind: Variant) -> Html {
    match HAND_MADE.iter().find(|made| made.kind == kind.name) {
        Some(made) => stack([(made.draw)(form, step), form.described_kind(step, kind, made.covers)]),
        None => form.described_kind(step, kind, &[]),
    }
}

fn find(draft: &Draft, wanted: &str) -> Option<Place> {
    draft.entries(&outer()).into_iter().find(|step| draft.is_kind(step, wanted))
}

/// Consent stays first, and the last page last.
fn free_range(draft: &Draft, list: &Place) -> Range<usize> {
    let all = draft.entries(list);
    let pinned = |step: Option<&Place>, end| {
        usize::from(step.and_then(|step| kind(draft, step)).map(placement) == Some(end))
    };
    pinned(all.first(), Placement::First)..all.len() - pinned(all.last(), Placement::Last)
}

fn is_single(kind: Variant) -> bool {
    match placement(kind) {
        Placement::First | Placement::Last => true,
        Placement::InTrial | Placement::OutsideTrial | Placement::Anywhere => ONCE.contains(&kind.name),
    }
}

pub fn view(form: &Form) -> Html {
    list(form, &outer())
}

fn list(form: &Form, list: &Place) -> Html {
    let inner = *list != outer();
    let offered = |&kind: &Variant| match is_single(kind) {
        true => !inner && find(&form.draft, kind.name).is_none(),
        false => placement(kind) != if inner { Placement::OutsideTrial } else { Placement::InTrial },
    };
    let adder = |kind: Variant| {
        let list = list.clone();
        form.adder(kind.title, move |draft| add_step(draft, &list, kind))
    };
    let label = if inner { "Add to the repeated part" } else { "Add a step" };
    let adders = kinds::steps().into_iter().filter(offered).map(adder).collect();
    form.list(list, |step| entry(form, step), [label, &format!("{label}:")], adders)
}

fn entry(form: &Form, step: Place) -> Html {
    let draft = &form.draft;
    let mut details = vec![kind_name(draft.text(&step.at("kind"))).to_owned()];
    details.extend(
        draft.is_kind(&step, "questionnaire").then(|| counted(draft.questions(&step).len(), "question")),
    );
    let only: Vec<&str> = draft.entries(&step.at("only")).iter().map(|it| draft.text(it)).collect();
    details.extend((!only.is_empty()).then(|| format!("only in {}", only.join(", "))));
    details.extend((!draft.entries(&step.at("when")).is_empty()).then(|| "not for everyone".into()));
    let range = Some(free_range(draft, &step.parent()))
        .filter(|it| it.contains(&step.position().unwrap_or_default()));
    let item = Item {
        place: step.clone(),
        title: step_title(draft, &step),
        detail: details.join(" · "),
        range: range.unwrap_or_default(),
    };
    if !draft.is_kind(&step, "repeat") || is_repeated(&step) {
        return form.item(item, || body(form, &step));
    }
    let steps = list(form, &step.at("steps"));
    html! {
        <li class="build-item build-repeat">
            <div class="build-item-head">
                <p id={id(&step)} tabindex="-1"><strong>{ "Repeated part" }</strong>{ " " }<small>{ "Shown once for each condition that a participant sees" }</small></p>
                { form.movers(&item) }
            </div>
            <div class="build-body">{ form.notes(&step) }{ steps }{ actions([form.remover(&step, "repeated part")]) }</div>
        </li>
    }
}

fn body(form: &Form, step: &Place) -> Html {
    let kind = kind(&form.draft, step);
    let repeated = is_repeated(step);
    let numbering =
        if repeated { "{trial} and {trials} become numbers, as in “Scene 2 of 6”." } else { "" };
    let is_for_all = kind.is_some_and(|kind| matches!(placement(kind), Placement::First | Placement::Last));
    let may_branch = !form.draft.is_kind(step, "screen_out")
        && (!is_for_all || !form.draft.get(&step.at("when")).is_null());
    let rare = || {
        let only = || {
            form.ticks(
                &step.at("only"),
                "Show it only in these conditions",
                "With none ticked, it is shown in all.",
                condition_choices(&form.draft),
            )
        };
        stack([
            when(repeated || !form.draft.entries(&step.at("only")).is_empty(), only),
            when(form.draft.is_kind(step, "questionnaire"), || questions::page_settings(form, step)),
            when(may_branch, || branches::rules(form, step, "Show it only if")),
            form.name(step, "The step's short name", "Names it in your data. It may be left empty."),
            form.described(
                step,
                &["id", "title", "text", "only", "stimuli", "when", "retry", "grid", "marks"],
            ),
        ])
    };
    let (editor, previewed) = (form.editor.clone(), step.clone());
    let onclick =
        move |_| editor.look(|view| (view.preview_step, view.focus) = (Some(previewed.clone()), None));
    stack([
        form.text(&step.at("title"), "Heading", numbering),
        form.prose(&step.at("text"), "Text", MARKUP),
        kind.map(|kind| settings(form, step, kind)).unwrap_or_default(),
        marks(form, step, kind),
        form.fold("More settings for this step", rare),
        actions([
            html! { <a class="button small" href={Section::Preview.address(&form.editor)} {onclick}>{ "Preview this step" }</a> },
            when(!kind.is_some_and(is_single), || {
                stack([form.duplicator(step, "step"), crossing(form, step)])
            }),
            form.remover(step, "step"),
        ]),
    ])
}

fn marks(form: &Form, step: &Place, kind: Option<Variant>) -> Html {
    let (place, is_review) = (step.at("marks"), form.draft.is_kind(step, "review"));
    let is_on = !form.draft.get(&place).is_null();
    let is_watched = kind.is_some_and(|kind| kinds::is_scene(kind) && kind.name != "comparison");
    let set = |draft: &mut Draft, place: &Place, on: bool| {
        draft.set(&place.parent(), if on { json!({}) } else { Value::Null })
    };
    stack([
        when(!is_review && (is_on || is_watched), || {
            form.switch(&place.at("switch"), "Participants mark the moments that seem wrong", "", is_on, set)
        }),
        when(is_on || is_review, || form.described(&place, &[])),
    ])
}

/// Moves a step into the repeated part, or out to just after it.
fn crossing(form: &Form, step: &Place) -> Html {
    let (Some(repeat), step) = (find(&form.draft, "repeat"), step.clone()) else { return Html::default() };
    let label =
        if is_repeated(&step) { "Move out of the repeated part" } else { "Move into the repeated part" };
    form.button(label, "quiet", move |draft, view| {
        let value = draft.get(&step).clone();
        draft.remove(&step);
        let Some(now) = find(draft, "repeat") else { return };
        let moved = match is_repeated(&step) {
            true => draft.insert(&outer(), now.position().unwrap_or_default() + 1, value),
            false => draft.insert(&now.at("steps"), if now == repeat { usize::MAX } else { 0 }, value),
        };
        arrive(view, moved, "Moved.");
    })
}
