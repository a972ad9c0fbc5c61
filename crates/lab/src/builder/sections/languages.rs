//! A study's languages, with each text beside its translation.

use affectarium_pack::draft::{Draft, Place};
use affectarium_study::Wording;
use affectarium_study::format::is_id;
use affectarium_web::browser::net::site_file;
use serde_json::{Value, json};
use yew::prelude::*;

use crate::builder::editor::Editor;
use crate::builder::form::{Form, actions, heading, hint, id, row, stack, when};
use crate::builder::lists::{Item, arrive};
use crate::builder::outline::language_files;
use crate::builder::problems::summary;
use crate::builder::text_entry::{Entry, Shape};
use crate::state::Outcome;
use crate::widgets::{Field, submitted};

fn list() -> Place {
    Place::study("languages")
}

fn ensure(draft: &mut Draft, path: &str) -> Place {
    if draft.file(path).is_none() {
        draft.put(
            path,
            json!({ "$schema": "../schemas/locale.schema.json", "version": 1 }).to_string().into(),
        );
    }
    Place::file(path)
}

/// A language's translation, which is made if there is none.
fn translation(draft: &mut Draft, language: &Place) -> Place {
    if draft.text(&language.at("translation")).is_empty() {
        let path = format!("locales/{}.{}.json", draft.name(), draft.text(&language.at("code")));
        draft.set(&language.at("translation"), path.into());
    }
    ensure(draft, &language_files(draft, language)[1])
}

async fn add(editor: Editor, code: String, name: String) -> Outcome {
    let (first, rest) = code.trim().split_at(code.trim().find(['-', '_']).unwrap_or(code.trim().len()));
    let code = first.to_lowercase() + &rest.replace('_', "-");
    let before = editor.state().draft.clone();
    let listed = before.entries(&list());
    if !is_id(&code) || !(2..=3).contains(&first.len()) || !first.bytes().all(|it| it.is_ascii_alphabetic()) {
        return Err(format!("“{code}” is not a language code. Use one such as de, ar or pt-BR."));
    } else if listed.iter().any(|it| before.text(&it.at("code")).eq_ignore_ascii_case(&code))
        || listed.is_empty() && code == "en"
    {
        return Err(format!("The study already has the language {code}."));
    }
    let (interface, mut found) = (format!("locales/{code}.json"), Vec::new());
    for path in [interface.clone(), format!("locales/{}.{code}.json", before.name())] {
        // Some hosts answer any address with a page.
        let bytes =
            site_file(&path).await.ok().filter(|it| affectarium_study::check::json::parse(it).is_ok());
        found.extend(bytes.map(|bytes| (path, bytes)));
    }
    editor.edit(|draft, view| {
        found.into_iter().for_each(|(path, bytes)| draft.lend(&path, bytes));
        if listed.is_empty() {
            draft.insert(&list(), 0, json!({ "code": "en" }));
        }
        let (language, named) = (
            draft.insert(&list(), usize::MAX, json!({ "code": code })),
            ensure(draft, &interface).at("name"),
        );
        if draft.text(&named).is_empty() {
            draft.set(&named, name.trim().into());
        }
        translation(draft, &language);
        view.arrived = draft.clone();
        arrive(view, language, "Added.");
    });
    Ok(String::new())
}

pub fn view(form: &Form) -> Html {
    let (lab, editor) = (form.lab.clone(), form.editor.clone());
    let onsubmit = submitted(move |field| {
        let adding = add(editor.clone(), field("code"), field("name"));
        lab.work("Adding the language", async |_| adding.await);
    });
    let texts = form.editor.state().sound.as_ref().map(|it| it.bundle.texts());
    let entries = stack(form.draft.entries(&list()).into_iter().map(|it| entry(form, it, texts.as_deref())));
    html! {
        <>
            { when(form.draft.entries(&list()).is_empty(), || hint("The study is in English only.")) }
            <ol class="build-list">{ entries }</ol>
            { heading("Add a language") }
            <form class="lab-row" id={format!("{}-add", id(&list()))} {onsubmit}>
                <Field label="Its own name, such as Deutsch" name="name" kind="text" />
                <Field label="Its code, such as de or pt-BR" name="code" kind="text" />
                <button type="submit">{ "Add the language" }</button>
            </form>
        </>
    }
}

/// Where a text's translation is read from: either file may hold it.
fn translated(draft: &Draft, language: &Place, source: &str) -> Option<Place> {
    let files = language_files(draft, language).into_iter().rev().filter(|path| !path.is_empty());
    files
        .map(|path| Place::file(&path).at("texts").entry(source))
        .find(|it| !draft.text(it).trim().is_empty())
}

fn entry(form: &Form, language: Place, texts: Option<&[String]>) -> Html {
    let (draft, paths) = (&form.draft, language_files(&form.draft, &language));
    let (interface, code) = (Place::file(&paths[0]), draft.text(&language.at("code")));
    let first = language.position() == Some(0);
    let lacking = texts.map(|all| all.iter().filter(|it| translated(draft, &language, it).is_none()).count());
    // While there are errors, the texts are those from before them.
    let state = match lacking.filter(|_| summary::errors(&form.problems) == 0) {
        _ if first => " · the study is written in it".into(),
        Some(0) => " · every text is translated".into(),
        Some(lacking) => format!(" · not offered yet: {lacking} to translate"),
        None => String::new(),
    };
    let name = Some(draft.text(&interface.at("name"))).filter(|it| !it.is_empty()).unwrap_or(code);
    let item =
        Item { place: language.clone(), title: name.into(), detail: format!("{code}{state}"), range: 0..0 };
    let moved = language.clone();
    let make_first = form.button("Make it the language that I write in", "quiet", move |draft, view| {
        arrive(view, draft.shift(&moved, 0), "It is now the first language.");
    });
    form.item(item, || {
        let note = "Shown on the consent page: who translated this, and who has checked it.";
        let about = || {
            stack([
                row([
                    form.text(&interface.at("name"), "The language's own name", ""),
                    form.text(&language.at("code"), "Code", ""),
                ]),
                form.tick(&interface.at("right_to_left"), "It is written from right to left", ""),
                form.long_text(&interface.at("note"), "Note on the buttons and messages", note),
                when(!paths[1].is_empty(), || {
                    form.long_text(&Place::file(&paths[1]).at("note"), "Note on the study's texts", note)
                }),
            ])
        };
        stack([
            form.fold("Name, direction and notes", about),
            form.fold("Buttons and messages", || words(form, &interface.at("words"), code)),
            actions([when(!first, || make_first), form.remover(&language, "language")]),
            when(!first, || match texts {
                Some(texts) => study_texts(form, &language, texts, code),
                None => hint("Mend the study's errors, and its texts will be listed here."),
            }),
        ])
    })
}

fn pair(form: &Form, place: &Place, source: &str, code: &str, value: &str, typed: Callback<String>) -> Html {
    let (lang, missing, value) = (code.to_owned(), value.trim().is_empty(), value.to_owned());
    let field = form.labelled(
        place,
        source,
        "",
        |ties| html! { <Entry {ties} shape={Shape::Area(1)} {value} {lang} {typed} /> },
    );
    html! { <div key={place.to_string()} class={classes!("build-pair", missing.then_some("missing"))}>{ field }</div> }
}

fn study_texts(form: &Form, language: &Place, texts: &[String], code: &str) -> Html {
    let mut texts: Vec<&String> = texts.iter().collect();
    texts.sort_by_key(|text| translated(&form.view.arrived, language, text).is_some());
    let one = |source: &String| {
        let (place, language, text) = (language.at("texts").entry(source), language.clone(), source.clone());
        let value = translated(&form.draft, &language, source).map_or("", |it| form.draft.text(&it));
        let typed = form.typing(&place, move |draft, _, typed| {
            let place = translation(draft, &language).at("texts").entry(&text);
            draft.set(&place, typed.into());
        });
        pair(form, &place, source, code, value, typed)
    };
    html! {
        <>
            { heading("The study's texts") }
            { hint("Those still to translate come first. Copy anything in {curly brackets} as it is.") }
            <div>{ for texts.into_iter().map(one) }</div>
        </>
    }
}

fn words(form: &Form, words: &Place, code: &str) -> Html {
    let mut english: Vec<_> = Wording::english().words.iter().collect();
    english.sort_by_key(|(id, _)| !form.view.arrived.text(&words.entry(id)).is_empty());
    let one = |(id, source): (&String, &String)| {
        let place = words.entry(id);
        let typed = form.typing(&place, |draft, place, typed| {
            ensure(draft, place.file_path());
            draft.set(place, if typed.is_empty() { Value::Null } else { typed.into() });
        });
        pair(form, &place, source, code, form.draft.text(&place), typed)
    };
    let pairs = html! { <div>{ for english.into_iter().map(one) }</div> };
    stack([hint("Any that you leave empty are shown in English."), form.notes(words), pairs])
}
