//! A study's languages, with each text beside its translation.

use std::collections::BTreeMap;

use affectarium_lab_model::translations::{self, Outdated, ensure, interface_path, languages as list};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::Wording;
use affectarium_study::check::json;
use affectarium_study::topics::{Topic, topics};
use affectarium_web::browser::net::site_file;
use serde_json::{Value, json};
use yew::prelude::*;

use crate::builder::editor::{self, Editor};
use crate::builder::form::{Form, actions, heading, hint, id, stack, when};
use crate::builder::lists::{Item, arrive};
use crate::builder::problems::summary;
use crate::builder::text_entry::{Entry, Shape};
use crate::state::Outcome;
use crate::widgets::{Field, button, submitted};

/// Those of these locale files that this site has.
async fn of_site(paths: &[String]) -> Vec<(String, Vec<u8>)> {
    let mut found = Vec::new();
    for path in paths {
        // Some hosts answer any address with a page.
        let bytes = site_file(path).await.ok().filter(|bytes| json::parse(bytes).is_ok());
        found.extend(bytes.map(|bytes| (path.clone(), bytes)));
    }
    found
}

async fn add(editor: Editor, code: String, name: String) -> Outcome {
    let before = editor.state().draft.clone();
    let code = translations::new_code(&before, &code)?;
    let interface = interface_path(&code);
    let found = of_site(&[interface.clone(), format!("locales/{}.{code}.json", before.name())]).await;
    editor.edit(|draft, view| {
        found.into_iter().for_each(|(path, bytes)| draft.lend(&path, bytes));
        if draft.entries(&list()).is_empty() {
            draft.insert(&list(), 0, json!({ "code": "en" }));
        }
        let language = draft.insert(&list(), usize::MAX, json!({ "code": code }));
        let named = ensure(draft, &interface).at("name");
        if draft.text(&named).is_empty() {
            draft.set(&named, name.trim().into());
        }
        translations::translation(draft, &language);
        view.arrived = draft.clone();
        arrive(view, language, "Added.");
    });
    Ok(String::new())
}

async fn change_code(editor: Editor, language: Place, code: String) -> Outcome {
    let mut others = editor.state().draft.clone();
    if others.text(&language.at("code")) == code.trim() {
        return Ok(String::new());
    }
    others.set(&language.at("code"), "".into());
    let code = translations::new_code(&others, &code)?;
    let found = of_site(&[interface_path(&code)]).await;
    editor.edit(|draft, _| {
        found.into_iter().for_each(|(path, bytes)| draft.lend(&path, bytes));
        translations::change_code(draft, &language, &code);
    });
    Ok(format!("Its code is now {code}."))
}

async fn write_in(editor: Editor, language: Place) -> Outcome {
    let mut draft = editor.state().draft.clone();
    let ready = editor::check(&mut draft).await.ready.ok_or("Mend the study's errors first.")?;
    translations::write_in(&mut draft, &ready.bundle, &language);
    editor.edit(|now, view| {
        *now = draft;
        arrive(view, list().index(0), "The study is now written in this language.");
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

/// How far a language other than the first has got.
fn progress(texts: &[String], translated: &BTreeMap<String, String>, to_review: usize) -> String {
    let lacking = texts.iter().filter(|text| !translated.contains_key(*text)).count();
    match (lacking - to_review, to_review) {
        (0, 0) => "every text is translated".into(),
        (new, 0) => format!("not offered yet: {new} to translate"),
        (0, old) => format!("not offered yet: {old} to review"),
        (new, old) => format!("not offered yet: {new} to translate, and {old} to review"),
    }
}

fn entry(form: &Form, language: Place, texts: Option<&[String]>) -> Html {
    let draft = &form.draft;
    let code = draft.text(&language.at("code"));
    let interface = Place::file(&interface_path(code));
    let first = language.position() == Some(0);
    let translated = translations::translated(draft, &language);
    let outdated = translations::outdated(&translated, texts.unwrap_or_default());
    let is_written_in = translations::is_written_in(draft, &language, texts.unwrap_or_default());
    // While there are errors, the texts are those from before them.
    let state = match texts.filter(|_| summary::errors(&form.problems) == 0) {
        _ if is_written_in => " · the study is written in it".into(),
        _ if first => " · it comes first, but the forms are in another language".into(),
        Some(texts) => format!(" · {}", progress(texts, &translated, outdated.len())),
        None => String::new(),
    };
    let name = Some(draft.text(&interface.at("name"))).filter(|name| !name.is_empty()).unwrap_or(code);
    let item =
        Item { place: language.clone(), title: name.into(), detail: format!("{code}{state}"), range: 0..0 };
    let make_first = button("Make it the language that I write in", "quiet", {
        let (lab, editor, language) = (form.lab.clone(), form.editor.clone(), language.clone());
        move || {
            let rewriting = write_in(editor.clone(), language.clone());
            lab.work("Rewriting the study", async |_| rewriting.await);
        }
    });
    form.item(item, || {
        stack([
            form.fold("Name, direction and notes", || about(form, &language)),
            form.fold("Buttons and messages", || words(form, &interface.at("words"), code)),
            actions([when(!is_written_in, || make_first), form.remover(&language, "language")]),
            match texts {
                Some(texts) if is_written_in => {
                    let (foreign, own): (Vec<_>, Vec<_>) =
                        texts.iter().cloned().partition(|text| translated.contains_key(text));
                    let pairs = || study_texts(form, &language, &foreign, &translated, &outdated);
                    stack([
                        when(!code.starts_with("en"), || left_over(draft, &own)),
                        when(!foreign.is_empty(), pairs),
                    ])
                }
                Some(texts) => study_texts(form, &language, texts, &translated, &outdated),
                None => hint("Mend the study's errors, and its texts will be listed here."),
            },
        ])
    })
}

fn about(form: &Form, language: &Place) -> Html {
    let [interface, translation] = translations::files(&form.draft, language);
    let interface = Place::file(&interface);
    let note = "Shown on the consent page: who translated this, and who has checked it.";
    let onsubmit = submitted({
        let (lab, editor, language) = (form.lab.clone(), form.editor.clone(), language.clone());
        move |field| {
            let changing = change_code(editor.clone(), language.clone(), field("code"));
            lab.work("Changing the code", async |_| changing.await);
        }
    });
    let code = form.draft.text(&language.at("code")).to_owned();
    stack([
        form.text(&interface.at("name"), "The language's own name", ""),
        html! {
            <form class="lab-row" {onsubmit}>
                <Field label="Code" name="code" kind="text" start={code} />
                <button type="submit" class="small">{ "Change the code" }</button>
            </form>
        },
        form.notes(&language.at("code")),
        form.tick(&interface.at("right_to_left"), "It is written from right to left", ""),
        form.long_text(&interface.at("note"), "Note on the buttons and messages", note),
        when(!translation.is_empty(), || {
            form.long_text(&Place::file(&translation).at("note"), "Note on the study's texts", note)
        }),
    ])
}

/// The texts that had no translation when the study changed its language, and so still read as they did.
fn left_over(draft: &Draft, texts: &[String]) -> Html {
    let others: Vec<_> =
        draft.entries(&list()).iter().skip(1).map(|other| translations::translated(draft, other)).collect();
    let is_left_over = |text: &&String| others.iter().any(|translated| translated.get(*text) == Some(text));
    let left: Vec<&String> = texts.iter().filter(is_left_over).collect();
    when(!left.is_empty(), || {
        html! {
            <div class="notice slight">
                <p>{ "These texts read the same in another language. Rewrite any that are not in this one yet." }</p>
                <ul>{ for left.iter().map(|text| html! { <li>{ *text }</li> }) }</ul>
            </div>
        }
    })
}

/// A text beside the field for its translation.
struct Pair<'a> {
    place: &'a Place,
    source: &'a str,
    code: &'a str,
    value: &'a str,
    typed: Callback<String>,
    /// What is said of a translation that awaits review.
    review: Option<Html>,
}

fn pair(form: &Form, Pair { place, source, code, value, typed, review }: Pair) -> Html {
    let class = classes!("build-pair", (value.trim().is_empty() || review.is_some()).then_some("missing"));
    let (lang, value) = (code.to_owned(), value.to_owned());
    let entry = |ties| html! { <Entry {ties} shape={Shape::Area(1)} {value} {lang} {typed} /> };
    html! {
        <div key={place.to_string()} {class}>
            { form.labelled(place, source, "", entry) }
            <div>{ review }</div>
        </div>
    }
}

fn study_texts(
    form: &Form,
    language: &Place,
    texts: &[String],
    translated: &BTreeMap<String, String>,
    outdated: &BTreeMap<String, Outdated>,
) -> Html {
    let code = form.draft.text(&language.at("code"));
    let done_on_arrival = translations::translated(&form.view.arrived, language);
    let mut texts: Vec<&String> = texts.iter().collect();
    texts.sort_by_key(|text| done_on_arrival.contains_key(*text));
    let one = |source: &String| {
        let place = language.at("texts").entry(source);
        let write = {
            let (language, source) = (language.clone(), source.clone());
            move |draft: &mut Draft, text: &str| {
                let place = translations::translation(draft, &language).at("texts").entry(&source);
                draft.set(&place, text.into());
            }
        };
        let earlier = outdated.get(source);
        let review = earlier.map(|earlier| {
            let (write, text, field) =
                (write.clone(), earlier.translation.clone(), format!("#{}", id(&place)));
            let confirm = form.button("It is still right", "small", move |draft, view| {
                write(draft, &text);
                view.focus = Some(field.clone());
            });
            let said = format!("To review. It translates your earlier wording: “{}” ", earlier.source);
            html! { <p class="build-help">{ said }{ confirm }</p> }
        });
        let value = translated.get(source).or(earlier.map(|earlier| &earlier.translation));
        let typed = form.typing(&place, move |draft, _, text| write(draft, text));
        pair(
            form,
            Pair { place: &place, source, code, value: value.map_or("", String::as_str), typed, review },
        )
    };
    html! {
        <>
            { heading("The study's texts") }
            { hint("Those to translate or review come first. Copy anything in {curly brackets} as it is.") }
            <div>{ for texts.into_iter().map(one) }</div>
        </>
    }
}

fn words(form: &Form, words: &Place, code: &str) -> Html {
    let Some(topics) = form.editor.state().sound.as_ref().map(|ready| topics(&ready.bundle.study)) else {
        return hint(
            "Mend the study's errors, and the buttons and messages that it shows will be listed here.",
        );
    };
    let one = |id: &str| {
        let place = words.entry(id);
        let typed = form.typing(&place, |draft, place, typed| {
            ensure(draft, place.file_path());
            draft.set(place, if typed.is_empty() { Value::Null } else { typed.into() });
        });
        let source = &Wording::english().words[id];
        pair(form, Pair { place: &place, source, code, value: form.draft.text(&place), typed, review: None })
    };
    let topic = |Topic { title, words: mut ids }| {
        ids.sort_by_key(|id| !form.view.arrived.text(&words.entry(id)).is_empty());
        html! { <fieldset><legend>{ title }</legend><div>{ for ids.into_iter().map(one) }</div></fieldset> }
    };
    let groups = stack(topics.into_iter().map(topic));
    stack([hint("Any that you leave empty are shown in English."), form.notes(words), groups])
}
