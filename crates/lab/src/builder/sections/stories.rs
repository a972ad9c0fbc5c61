//! A story step, and the set and the characters of its story.

use affectarium_lab_model::stories;
use affectarium_pack::draft::Place;
use yew::prelude::*;

use super::{beats, pool, scenes};
use crate::builder::fields::condition_choices;
use crate::builder::file_import;
use crate::builder::form::{Form, actions, heading, hint, row, stack, when};
use crate::builder::lists::{self, Item};
use crate::builder::problems::location;
use crate::builder::route::Section;
use crate::builder::story_faces::Storyboard;
use crate::widgets::{chooser, select};

pub const SHIPPED: [(&str, &str); 2] =
    [("stories/card-game.json", "A card game"), ("stories/the-van.json", "Selling the van, with choices")];
const BACKDROPS: [(&str, &str); 5] = [
    ("", "None"),
    ("backdrops/cafe.svg", "A café"),
    ("backdrops/office.svg", "An office"),
    ("backdrops/park.svg", "A park"),
    ("backdrops/parlour.svg", "A sitting room"),
];

pub fn step(form: &Form, step: &Place) -> Html {
    let (file, address) = (step.at("file"), Section::Stories.address(&form.editor));
    let is_single = form.draft.entries(&step.at("stimuli")).is_empty() || !form.draft.get(&file).is_null();
    let first = Place::file(form.draft.text(&if is_single { file.clone() } else { step.at("stimuli[0]") }));
    let (editor, again, step_place) = (form.editor.clone(), form.editor.clone(), step.clone());
    let begin = move |_| {
        again.edit(|draft, view| (view.cursor, view.focus) = (stories::begin(draft, &step_place), None))
    };
    stack([
        when(is_single, || form.file(&file, ["Story", ""], "stories/", &SHIPPED)),
        actions([
            html! { <a class="button small" href={address.clone()} onclick={move |_| editor.unfold(first.clone(), None)}>{ "Edit the script" }</a> },
            html! { <a class="button small" href={address} onclick={begin}>{ "Write a new story" }</a> },
        ]),
        pool::stories(form, step, &SHIPPED),
        scenes::cast(form, step),
    ])
}

pub fn comparison(form: &Form, place: &Place) -> Html {
    let help = "With none ticked, all of them meet.";
    stack([
        step(form, place),
        form.ticks(&place.at("conditions"), "Conditions compared", help, condition_choices(&form.draft)),
    ])
}

pub fn view(form: &Form) -> Html {
    let paths = stories::readable(&form.draft);
    let chosen = paths.iter().position(|path| path == form.view.cursor.file_path()).unwrap_or_default();
    let Some(path) = paths.get(chosen).cloned() else {
        return hint("The story's file is missing, or can't be read. Choose or write another under “Steps”.");
    };
    let (story, editor) = (Place::file(&path), form.editor.clone());
    // The others' problems are counted in the menu, and shown once they are chosen.
    let name = |other: &String| {
        let is_in = |problem: &&_| location::place(&form.draft, problem, &story).file_path() == other;
        match form.problems.iter().filter(is_in).count() {
            0 => other.clone(),
            count => format!("{other} ({})", affectarium_analysis::counted(count, "problem")),
        }
    };
    let (names, all) = (paths.iter().map(name).collect(), paths.clone());
    paths.iter().filter(|other| **other != path).for_each(|other| drop(form.folded(&Place::file(other))));
    let menu = select("Story", names, chosen, move |index| editor.unfold(Place::file(&all[index]), None));
    let (lab, editor, in_hand) = (form.lab.clone(), form.editor.clone(), story.clone());
    let picture = chooser("Use a picture of your own", false, move |found| {
        editor.unfold(in_hand.clone(), None);
        file_import::add(&lab, editor.clone(), found);
    });
    let (list, added) = (story.at("characters"), story.clone());
    let add = form.adder("Add a character", move |draft| stories::add_character(draft, &added));
    let (bundle, script) =
        (form.editor.state().sound.as_ref().map(|it| it.bundle.clone()), beats::view(form, &story));
    stack([
        when(paths.len() > 1, || menu),
        heading("Set"),
        form.file(&story.at("backdrop"), ["Backdrop", ""], "images/", &BACKDROPS),
        actions([picture]),
        heading("Characters"),
        form.list(&list, |it| character(form, it), ["Add to the characters", ""], vec![add]),
        heading("Script"),
        html! { <Storyboard editor={form.editor.clone()} {bundle} {path} is_stale={crate::builder::problems::summary::errors(&form.problems) > 0}>{ script }</Storyboard> },
    ])
}

fn character(form: &Form, place: Place) -> Html {
    let (draft, story) = (&form.draft, Place::file(place.file_path()));
    let (all, resources) = (draft.entries(&place.parent()), stories::resources(draft, &place));
    let weight = |resource: &String| place.at("weights").entry(resource);
    let cares =
        resources.iter().filter(|it| draft.get(&weight(it)).as_f64().is_some_and(|weight| weight > 0.0));
    let detail = match cares.map(String::as_str).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "Cares about nothing yet".into(),
        some => format!("Cares about {some}"),
    };
    let title = stories::name(draft, &place).into();
    let removed = place.clone();
    let remover = form.button("Remove this character", "quiet danger", move |draft, view| {
        stories::forget(draft, &removed);
        lists::remove(draft, view, &removed);
    });
    form.item(Item { place: place.clone(), title, detail, range: 0..all.len() }, || {
        let people = stories::people(draft, &story).into_iter().map(|name| (name.clone().into(), name));
        let liking = |other: &Place| {
            let label = format!("Likes {}", stories::name(draft, other));
            form.number(&place.at("likes").entry(draft.text(&other.at("id"))), &label, "From -1 to 1.")
        };
        let level = |it: &String| {
            form.number(&place.at("has").entry(it), &format!("Their bar of {it} at first"), "From 0 to 1.")
        };
        stack([
            row([
                form.choice(&place.at("person"), "Played by", "", people.collect()),
                form.text(&place.at("name"), "Name on screen, if another", ""),
            ]),
            row(resources
                .iter()
                .map(|it| form.number(&weight(it), &format!("Cares about {it}"), "From 0 to 1."))),
            row(all.iter().filter(|other| **other != place).map(liking)),
            form.fold("More settings for this character", || {
                let words = ["Short name", "For models and your data."];
                let id = form.text_with(&place.at("id"), words, |draft, id, text| {
                    stories::rename(draft, &id.parent(), text)
                });
                stack([id, row(resources.iter().map(level))])
            }),
            actions([remover]),
        ])
    })
}
