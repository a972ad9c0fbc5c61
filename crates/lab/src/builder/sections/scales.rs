//! Scales that are made of the study's own ratings.

use affectarium_analysis::counted;
use affectarium_lab_model::kinds::Answer;
use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};
use yew::Html;

use crate::builder::fields::{question_choices, shown};
use crate::builder::form::{Form, actions, heading, hint, stack};
use crate::builder::lists::Item;

pub fn view(form: &Form) -> Html {
    let add = |draft: &mut Draft| {
        draft.insert(
            &Place::study("analysis.scales"),
            usize::MAX,
            json!({ "id": draft.fresh_id("scale"), "items": [] }),
        )
    };
    stack([
        heading("Scales"),
        hint("A scale is the mean of several ratings. It can be tested in their place."),
        form.list(
            &Place::study("analysis.scales"),
            |it| entry(form, it),
            ["Add to the scales", ""],
            vec![form.adder("Add a scale", add)],
        ),
    ])
}

fn entry(form: &Form, scale: Place) -> Html {
    let draft = &form.draft;
    let items = draft.get(&scale.at("items")).as_array().cloned().unwrap_or_default();
    let is_rating =
        |it: &Place| Answer::to(draft, it) == Some(Answer::Number) && !draft.is_kind(it, "number");
    let ratings = question_choices(draft, draft.all_questions().into_iter().filter(is_rating));
    let set = |draft: &mut Draft, place: &Place, ticked: Vec<Value>| {
        let reversed = place.parent().at("reversed");
        draft.set(
            &reversed,
            draft
                .get(&reversed)
                .as_array()
                .into_iter()
                .flatten()
                .filter(|it| ticked.contains(it))
                .cloned()
                .collect(),
        );
        draft.set(place, ticked.into());
    };
    let (title, detail) = (draft.text(&scale.at("id")).into(), counted(items.len(), "item"));
    form.item(Item { place: scale.clone(), title, detail, range: 0..0 }, || {
        stack([
            form.name(&scale, "The scale's short name", ""),
            form.ticks_with(
                &scale.at("items"),
                ["Its items", "They must have the same range."],
                ratings,
                set,
            ),
            form.ticks(
                &scale.at("reversed"),
                "Reversed items",
                "Those on which a high rating means less.",
                items.iter().map(|it| (it.clone(), shown(it))).collect(),
            ),
            actions([form.remover(&scale, "scale")]),
        ])
    })
}
