//! The people in a line, or whose faces are named: a name and a photograph of each expression.

use affectarium_analysis::{capitalised, counted};
use affectarium_lab_model::casts::{DRAWN, photographed, readable, use_everywhere, uses};
use affectarium_lab_model::photographs::{SHRUNK_SIDE, heavy, offered};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::Code;
use serde_json::json;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::builder::form::{Form, actions, hint, stack, when};
use crate::builder::lists::{self, Item};
use crate::builder::photo_import;
use crate::files;
use crate::widgets::{button, chooser};

pub fn view(form: &Form) -> Html {
    let casts = readable(&form.draft);
    if uses(&form.draft).is_empty() {
        return hint(
            "Photographs can be shown in a line or a story, or as faces to name. This study has no such step.",
        );
    }
    let switch = |label, class, change: fn(&mut Draft)| {
        form.button(label, class, move |draft, view| {
            change(draft);
            view.focus = Some("#build-heading".into());
        })
    };
    if casts.is_empty() {
        return html! {
            <>
                <p>{ "The people in this study are drawn. You can show photographs of real people instead: one of each person for each expression." }</p>
                { actions([switch("Use my own photographs", "primary", |draft| drop(photographed(draft)))]) }
            </>
        };
    }
    let people = |cast: &Place| {
        let list = cast.at("people");
        let added = list.clone();
        let add = form.adder("Add a person", move |draft| {
            draft.insert(&added, usize::MAX, json!({ "name": "", "photos": {} }))
        });
        stack([
            when(casts.len() > 1, || html! { <h3>{ cast.file_path() }</h3> }),
            form.list(&list, |it| person(form, it), ["Add to the people", ""], vec![add]),
        ])
    };
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    let add_named = move |found| {
        let editor = editor.clone();
        lab.work("Adding the photographs", async move |job| {
            photo_import::add_named(job, &editor, found).await
        });
    };
    html! {
        <>
            <p>{ "Use square pictures of the head and shoulders. Participants download them all, so keep them small: 600 pixels across is plenty. A line needs neutral, joy, hope, fear and distress, and any other face that your models show. Anyone with your study's link can see them, so get each person's permission." }</p>
            <div class="lab-drop build-drop">
                <p>{ "To add many at once, name them like " }<strong>{ "Ann-joy.jpg" }</strong>{ " and drop them here." }</p>
                { chooser("Choose photographs", false, add_named) }
            </div>
            { weight_warning(form) }
            { stack(casts.iter().map(people)) }
            { actions([switch("Go back to the drawn faces", "quiet", |draft| use_everywhere(draft, DRAWN))]) }
        </>
    }
}

/// Offers to shrink the photographs that would keep participants waiting.
pub fn weight_warning(form: &Form) -> Html {
    let heavy = heavy(&form.draft);
    let megabytes = heavy.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() as f64 / 1e6;
    let warning = format!(
        "Larger than a face is ever shown: {}, of {megabytes:.1} MB in all. Each participant waits for them \
        before the study begins. Shrinking them to {SHRUNK_SIDE} pixels also removes their location data.",
        counted(heavy.len(), "photograph")
    );
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    let shrink = button("Shrink the photographs", "small", move || {
        let editor = editor.clone();
        lab.work("Shrinking the photographs", async move |job| {
            photo_import::shrink_heavy(job, &editor).await
        });
    });
    when(!heavy.is_empty(), || html! { <div class="notice"><p>{ warning }</p>{ shrink }</div> })
}

fn person(form: &Form, person: Place) -> Html {
    let (draft, photos) = (&form.draft, person.at("photos"));
    let name = Some(draft.text(&person.at("name")).trim()).filter(|it| !it.is_empty()).unwrap_or("Unnamed");
    let shown = offered(draft, &person);
    let paths: Vec<String> = shown.iter().map(|it| draft.text(&photos.at(it)).into()).collect();
    let detail = match draft.get(&photos).is_null() && draft.get(&person.at("look")).is_object() {
        true => "Drawn".into(),
        false => counted(paths.iter().filter(|path| !path.is_empty()).count(), "photograph"),
    };
    let item = Item { place: person.clone(), title: name.into(), detail, range: 0..0 };
    let removed = person.clone();
    let remover = form.button("Remove this person", "quiet danger", move |draft, view| {
        lists::remove(draft, view, &removed);
        paths.iter().for_each(|path| draft.discard_unused(path));
    });
    form.item(item, || {
        html! {
            <>
                { form.text(&person.at("name"), "Name", "Shown beneath them in a line.") }
                <div class="build-photos">{ for shown.iter().map(|it| photo(form, &photos, it, name)) }</div>
                { actions([remover]) }
            </>
        }
    })
}

fn photo(form: &Form, photos: &Place, expression: &str, name: &str) -> Html {
    let (place, label) = (photos.at(expression), capitalised(expression));
    let source = form.editor.picture(form.draft.text(&place));
    let lacking = |code| matches!(code, Code::NoPhotograph(face) if face.name() == expression);
    let (ties, problems) = form.ties_among(&place, |it| it.path == photos.to_string() && lacking(it.code));
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let found = files::chosen(input.files());
        input.set_value("");
        photo_import::add_one(&lab, editor.clone(), place.clone(), found);
    };
    let picture = match source {
        Some(src) => html! { <img {src} alt="" /> },
        None => html! { <span class="build-blank" aria-hidden="true">{ "+" }</span> },
    };
    html! {
        <div>
            <label class="build-photo chooser">
                { picture }<span>{ &label }</span>
                <input class="visually-hidden" type="file" accept="image/*" id={ties.id} {onchange}
                    aria-label={format!("{label}: photograph of {name}")} aria-describedby={ties.described_by} aria-invalid={ties.invalid} />
            </label>
            { problems }
        </div>
    }
}
