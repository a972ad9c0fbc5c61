//! The list of steps, and what every step has.

use std::ops::Range;

use affectarium_analysis::counted;
use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};
use yew::prelude::*;

use super::{conditions, questions, scenes};
use crate::builder::form::{Form, actions, id, stack, when};
use crate::builder::lists::{Item, arrive};
use crate::builder::outline::{KINDS, is_repeated, kind, kind_name, outer, step_title};
use crate::builder::route::Section;

const MARKUP: &str = "Leave an empty line between paragraphs. Write ## before a heading, - before a list item, and \
    **stars** around bold words. {contact} becomes your e-mail address.";

fn find(draft: &Draft, wanted: &str) -> Option<Place> {
    draft.entries(&outer()).into_iter().find(|it| kind(draft, it) == wanted)
}

/// Consent stays first, and the last page last.
fn free_range(draft: &Draft, list: &Place) -> Range<usize> {
    let all = draft.entries(list);
    let pinned = |step: Option<&Place>, name| usize::from(step.is_some_and(|it| kind(draft, it) == name));
    pinned(all.first(), "consent")..all.len() - pinned(all.last(), "done")
}

fn blank(draft: &Draft, kind: &str) -> Value {
    match kind {
        "consent" => {
            json!({ "kind": kind, "title": "Consent", "items": ["I have read this page, and I agree to take part."] })
        }
        "text" => json!({ "kind": kind, "id": draft.fresh_id("page"), "title": "New page" }),
        "questionnaire" => {
            let questions = [questions::blank(draft, "likert")];
            json!({ "kind": kind, "id": draft.fresh_id("questions"), "title": "New questionnaire", "questions": questions })
        }
        "line" => json!({ "kind": kind, "title": "Scene {trial} of {trials}" }),
        "dungeon" => json!({ "kind": kind, "title": "Game {trial} of {trials}" }),
        "faces" => json!({ "kind": kind, "title": "Reading faces" }),
        "repeat" => json!({ "kind": kind, "steps": [blank(draft, "text")] }),
        "debrief" => json!({ "kind": kind, "title": "What this study is about" }),
        _ => json!({ "kind": kind, "title": "Thank you" }),
    }
}

fn add(draft: &mut Draft, list: &Place, kind: &str) -> Place {
    let debrief = find(draft, "debrief").filter(|it| it.parent() == *list).and_then(|it| it.position());
    let index = match kind {
        "consent" => 0,
        "done" => usize::MAX,
        _ => debrief.unwrap_or(free_range(draft, list).end),
    };
    draft.insert(list, index, blank(draft, kind))
}

pub fn view(form: &Form) -> Html {
    list(form, &outer())
}

fn list(form: &Form, list: &Place) -> Html {
    let inner = *list != outer();
    let offered = |kind: &str| match kind {
        "text" | "questionnaire" => true,
        "line" | "dungeon" => inner,
        "faces" => !inner,
        _ => !inner && find(&form.draft, kind).is_none(),
    };
    let adder = |(kind, name): (&'static str, &str)| {
        let list = list.clone();
        form.adder(name, move |draft| add(draft, &list, kind))
    };
    let label = if inner { "Add to the repeated part" } else { "Add a step" };
    let adders = KINDS.into_iter().filter(|it| offered(it.0)).map(adder).collect();
    form.list(list, |step| entry(form, step), [label, &format!("{label}:")], adders)
}

fn entry(form: &Form, step: Place) -> Html {
    let (draft, kind) = (&form.draft, kind(&form.draft, &step));
    let mut details = vec![kind_name(kind).to_owned()];
    details.extend((kind == "questionnaire").then(|| counted(draft.questions(&step).len(), "question")));
    let only: Vec<&str> = draft.entries(&step.at("only")).iter().map(|it| draft.text(it)).collect();
    details.extend((!only.is_empty()).then(|| format!("only in {}", only.join(", "))));
    let range = Some(free_range(draft, &step.parent()))
        .filter(|it| it.contains(&step.position().unwrap_or_default()));
    let item = Item {
        place: step.clone(),
        title: step_title(draft, &step),
        detail: details.join(" · "),
        range: range.unwrap_or_default(),
    };
    if kind != "repeat" || is_repeated(&step) {
        return form.item(item, || body(form, &step, kind));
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

fn body(form: &Form, step: &Place, kind: &str) -> Html {
    let repeated = is_repeated(step);
    let numbering =
        if repeated { "{trial} and {trials} become numbers, as in “Scene 2 of 6”." } else { "" };
    let own = || match kind {
        "consent" => stack([
            form.lines(
                &step.at("items"),
                "Statements to tick",
                "One on each line. A participant must tick them all.",
                false,
            ),
            form.number(
                &step.at("minimum_age"),
                "Minimum age",
                "Adds a statement that they are at least this old.",
            ),
        ]),
        "questionnaire" => questions::list(form, step),
        "line" => scenes::line(form, step),
        "dungeon" => scenes::dungeon(form, step),
        "faces" => scenes::faces(form, step),
        _ => Html::default(),
    };
    let rare = || {
        let only = || {
            form.ticks(
                &step.at("only"),
                "Show it only in these conditions",
                "With none ticked, it is shown in all.",
                conditions::listed(&form.draft),
            )
        };
        stack([
            when(repeated || !form.draft.entries(&step.at("only")).is_empty(), only),
            when(kind == "questionnaire", || questions::page_settings(form, step)),
            form.text(
                &step.at("id"),
                "The step's short name",
                "Names it in your data. It may be left empty.",
            ),
        ])
    };
    let (editor, previewed) = (form.editor.clone(), step.clone());
    let onclick =
        move |_| editor.look(|view| (view.preview_step, view.focus) = (Some(previewed.clone()), None));
    stack([
        form.text(&step.at("title"), "Heading", numbering),
        form.prose(&step.at("text"), "Text", MARKUP),
        own(),
        form.fold("More settings for this step", rare),
        actions([
            html! { <a class="button small" href={Section::Preview.address(&form.editor)} {onclick}>{ "Preview this step" }</a> },
            when(!["consent", "done", "repeat"].contains(&kind), || {
                stack([form.duplicator(step, "step"), crossing(form, step)])
            }),
            form.remover(step, "step"),
        ]),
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
