//! A story's script, line by line.

use affectarium_lab_model::stories;
use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};
use yew::prelude::*;

use crate::builder::editor::View;
use crate::builder::fields::Choices;
use crate::builder::form::{Form, actions, id, row, stack, when};
use crate::builder::lists::Item;
use crate::builder::story_faces::{Faces, Still};
use crate::widgets::Menu;

/// A menu names a line by this much of its text.
const OPENING: usize = 40;

fn add(draft: &mut Draft, view: &mut View, story: &Place, position: usize) {
    let beat = stories::add_beat(draft, story, position);
    (view.cursor, view.focus) = (story.clone(), Some(format!("#{}", id(&beat.at("says")))));
    view.said = "Added.".into();
}

pub fn view(form: &Form, story: &Place) -> Html {
    let added = story.clone();
    let add = form.button("Add a line", "small", move |draft, view| add(draft, view, &added, usize::MAX));
    form.list(&story.at("beats"), |beat| line(form, story, beat), ["Add to the script", ""], vec![add])
}

fn characters(form: &Form, story: &Place, nobody: Option<&str>) -> Choices {
    let one = |it: &Place| (form.draft.get(&it.at("id")).clone(), stories::name(&form.draft, it).to_owned());
    let all = form.draft.entries(&story.at("characters"));
    nobody.map(|name| (Value::Null, name.into())).into_iter().chain(all.iter().map(one)).collect()
}

fn line(form: &Form, story: &Place, beat: Place) -> Html {
    let (draft, index) = (&form.draft, beat.position().unwrap_or_default());
    let (is_open, title) = (beat.holds(&form.view.cursor), format!("line {}", index + 1));
    let fields = stack([
        form.choice(
            &beat.at("by"),
            &format!("Who speaks in {title}"),
            "",
            characters(form, story, Some("Narration")),
        ),
        form.long_text(&beat.at("says"), &format!("Text of {title}"), ""),
    ]);
    let details = when(is_open, || html! { <div class="build-body">{ details(form, story, &beat) }</div> });
    let (editor, next) = (form.editor.clone(), if is_open { story.clone() } else { beat.clone() });
    let focus = format!("#{}", id(&beat));
    let label = format!("Details of {title}");
    let item = Item {
        place: beat.clone(),
        title,
        detail: String::new(),
        range: 0..draft.entries(&beat.parent()).len(),
    };
    html! {
        <li class={classes!("build-item", "script-line", is_open.then_some("open"))}>
            <div class="script-words">
                <b>{ index + 1 }</b>{ fields }
                <p class="muted"><i>{ draft.text(&beat.at("does")) }</i>{ " " }{ stories::summary(draft, &beat) }</p>
                <div class="build-item-head">
                    <button type="button" class="build-toggle" id={id(&beat)} aria-expanded={is_open.to_string()} aria-label={label}
                        onclick={move |_| editor.unfold(next.clone(), Some(focus.clone()))}>{ "Details" }</button>
                    { form.movers(&item) }
                </div>
            </div>
            <Faces beat={index} />
            { form.notes(&beat) }
            { details }
        </li>
    }
}

/// A menu of the story's lines, after `none`.
fn reference(form: &Form, story: &Place, place: &Place, [label, help, none]: [&str; 3]) -> Html {
    let (draft, beats) = (&form.draft, story.at("beats"));
    let name = |(beat, number): (&Place, usize)| {
        let text = ["says", "does"].map(|key| draft.text(&beat.at(key))).join(" ");
        format!("{number}. {}", text.trim().chars().take(OPENING).collect::<String>())
    };
    let mut names: Vec<String> =
        [none.into()].into_iter().chain(draft.entries(&beats).iter().zip(1..).map(name)).collect();
    let count = names.len();
    let chosen = match stories::find(draft, &beats, draft.get(place)).and_then(|beat| beat.position()) {
        Some(position) => position + 1,
        None if draft.get(place).is_null() => 0,
        None => {
            names.push(format!("A line that is gone: {}", draft.text(place)));
            count
        }
    };
    let (editor, at) = (form.editor.clone(), place.clone());
    let choose = move |index: usize| {
        editor.type_in(&at, |draft| match index {
            0 => draft.remove(&at),
            _ if index < count => stories::lead_to(draft, &at, index - 1),
            _ => {}
        })
    };
    form.labelled(place, label, help, |ties| html! { <Menu {ties} {names} {chosen} {choose} /> })
}

/// One of a line's effects or choices.
fn part(form: &Form, place: &Place, noun: &str, fields: Html) -> Html {
    let label = format!("{noun} {}", place.position().unwrap_or_default() + 1);
    html! { <li class="script-part"><div role="group" aria-label={label}>{ fields }{ form.notes(place) }{ form.remover(place, &noun.to_lowercase()) }</div></li> }
}

fn effect(form: &Form, story: &Place, effect: &Place) -> Html {
    let whose = form.choice_with(
        &effect.at("who"),
        ["Whose", ""],
        characters(form, story, None),
        |draft, who, id| {
            draft.set(who, id);
            stories::give_weight(draft, &who.parent());
        },
    );
    let what = form.text_with(&effect.at("resource"), ["What changes", ""], |draft, resource, name| {
        stories::set_resource(draft, &resource.parent(), name)
    });
    let numbers = [("change", "Gain or loss"), ("certainty", "Certainty")]
        .map(|(key, label)| form.number(&effect.at(key), label, ""));
    part(form, effect, "Effect", row([whose, what].into_iter().chain(numbers)))
}

fn details(form: &Form, story: &Place, beat: &Place) -> Html {
    let (at, position) = (|key| beat.at(key), beat.position().unwrap_or_default());
    let (affected, choices, below) = (beat.clone(), at("choices"), story.clone());
    let add_effect =
        form.adder("Add an effect", move |draft| stories::add_effect(draft, &affected).at("resource"));
    let add_choice = form.adder("Add a choice", move |draft| {
        let count = if draft.entries(&choices).is_empty() { 2 } else { 1 };
        let added =
            Vec::from_iter((0..count).map(|_| draft.insert(&choices, usize::MAX, json!({ "text": "" }))));
        added[0].at("text")
    });
    let choice = |choice: Place| {
        let leads =
            reference(form, story, &choice.at("next"), ["It leads to", "", "Whatever follows this line"]);
        part(form, &choice, "Choice", row([form.text(&choice.at("text"), "What its button says", ""), leads]))
    };
    let about = "Faces follow effects, not words. A loss is negative, and 1 is as much as anyone could wish for. Below a certainty of 1, it is hoped for or feared until a later line settles it.";
    let rare = || {
        let words = ["The line's short name", "For models. It may be left empty."];
        row([
            form.number(
                &at("praise"),
                "How praiseworthy",
                "From -1 to 1. Empty: it is judged by its effects.",
            ),
            form.number(&at("seconds"), "Seconds on screen", "Empty: as long as it takes to read."),
            form.text_with(&at("id"), words, |draft, id, text| stories::rename(draft, &id.parent(), text)),
        ])
    };
    stack([
        row([
            form.choice(&at("to"), "Spoken to", "", characters(form, story, Some("Nobody in particular"))),
            form.text(&at("does"), "What is seen to be done first", ""),
        ]),
        html! { <p class="build-help">{ about }</p> },
        form.list(
            &at("effects"),
            |it| effect(form, story, &it),
            ["Add to the effects", ""],
            vec![add_effect],
        ),
        reference(
            form,
            story,
            &at("settles"),
            ["It settles", "Its effects are what really came of that line's.", "Nothing"],
        ),
        form.list(&at("choices"), choice, ["Add to the choices", ""], vec![add_choice]),
        reference(form, story, &at("next"), ["Then comes", "", "The line below"]),
        form.tick(&at("end"), "The story ends here", ""),
        form.fold("More settings for this line", rare),
        html! { <Still beat={position} /> },
        actions([
            form.button("Add a line below", "quiet", move |draft, view| {
                add(draft, view, &below, position + 1)
            }),
            form.remover(beat, "line"),
        ]),
    ])
}
