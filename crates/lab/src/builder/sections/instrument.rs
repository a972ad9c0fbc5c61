//! A questionnaire's instrument, and making one from a table of items.

use affectarium_lab_model::instruments;
use affectarium_pack::draft::Place;
use serde_json::Value;
use yew::prelude::*;

use crate::builder::fields::{number, shown};
use crate::builder::file_import;
use crate::builder::form::{Form, hint, row, stack, when};
use crate::builder::text_entry::Shape;
use crate::widgets::{chooser, submitted, table};

const HOW: &str = "One statement on each line, or cells from a spreadsheet under the names id, text, scale, reversed, min and \
    max. Only text is needed. Use a published questionnaire only as its licence allows.";

pub fn import(form: &Form, step: &Place) -> Html {
    let (lab, editor, owner) = (form.lab.clone(), form.editor.clone(), step.clone());
    let onsubmit = submitted(move |field| {
        let outcome = editor.attempt(|draft| instruments::add(draft, &owner, field("items").as_bytes()));
        lab.change(|state| state.message = Some(outcome));
    });
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    let file =
        chooser("Choose a CSV file", false, move |found| file_import::add(&lab, editor.clone(), found));
    form.fold("Paste a table of items", || html! { <form {onsubmit}><Pasted /><div class="build-actions"><button type="submit" class="small">{ "Add these items" }</button>{ file }</div></form> })
}

/// Being a component, it keeps what was pasted while its form is drawn again.
#[function_component]
fn Pasted() -> Html {
    html! {
        <div class="build-field">
            <label for="pasted-items">{ "The items" }</label>
            <p class="build-help" id="pasted-help">{ HOW }</p>
            <textarea id="pasted-items" name="items" rows="5" aria-describedby="pasted-help" />
        </div>
    }
}

/// What the step's instrument asks, with the fields that all of its items share if it is the draft's own.
pub fn view(form: &Form, step: &Place) -> Html {
    let (draft, path) = (&form.draft, form.draft.text(&step.at("instrument")));
    let (file, is_own) = (Place::file(path), draft.own().contains_key(path));
    let questions = draft.entries(&file.at("questions"));
    if path.is_empty() || questions.is_empty() {
        return Html::default();
    } else if !is_own {
        return hint(&format!(
            "The {} questions of a ready-made set come first: see “More settings for this step”.",
            questions.len()
        ));
    }
    let item = |question: &Place| {
        let id = draft.get(&question.at("id"));
        let has =
            |scale: &Place, key| draft.get(&scale.at(key)).as_array().is_some_and(|all| all.contains(id));
        let scales = draft.entries(&file.at("scales")).into_iter().filter(|scale| has(scale, "items"));
        let scales = scales.map(|it| {
            format!("{}{}", draft.text(&it.at("id")), if has(&it, "reversed") { " (reversed)" } else { "" })
        });
        vec![
            shown(id).into(),
            draft.text(&question.at("text")).into(),
            scales.collect::<Vec<_>>().join(", ").into(),
        ]
    };
    let shared = |key: &'static str, words, shape, read: fn(&str) -> Value| {
        let (place, file) = (questions[0].at(key), file.clone());
        let typed = form
            .typing(&place, move |draft, _, text| instruments::set_for_all(draft, &file, key, &read(text)));
        let lines = |all: &Vec<Value>| all.iter().map(shown).collect::<Vec<_>>().join("\n");
        form.entry(
            &place,
            words,
            shape,
            draft.get(&place).as_array().map_or(shown(draft.get(&place)), lines),
            typed,
        )
    };
    stack([
        table(
            &format!("The items of {path}, which come first"),
            &["Short name", "Statement", "Scale"],
            questions.iter().map(item),
        ),
        when(questions.iter().all(|it| draft.is_kind(it, "likert")), || {
            row([
                shared("points", ["Points of each item", ""], Shape::Number, number),
                shared("from", ["Each is numbered from", ""], Shape::Number, number),
                shared("labels", ["Their labels", "One on each line."], Shape::Area(2), |text| {
                    text.trim_end().lines().map(str::trim).collect()
                }),
            ])
        }),
        form.long_text(&file.at("credit"), "Their source", "Shown with the debrief."),
    ])
}
