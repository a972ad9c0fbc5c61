//! Consent pages as plain HTML, which `www/first-screen.js` shows while the WebAssembly is on its way.
//!
//! They mirror `src/participant/steps/consent.rs`, and a test holds the two together. Each names the files that its
//! words came from with their hashes, and is shown only if the host still has those very files.

use std::collections::BTreeMap;
use std::hash::Hasher;

use affectarium_study::Wording;
use affectarium_study::check::{Read, Ready, check};
use affectarium_study::controller::{Controller, Launch};
use affectarium_study::format::{Equipment, Language, is_id};
use affectarium_study::kinds::step::Typed;
use affectarium_study::markdown::{self, Node};
use html_escape::encode_double_quoted_attribute as escaped;
use serde_json::json;

use crate::Files;

/// How each one's line in a page begins.
const START: &str = "<template data-first-screen=";

/// The first screens of some studies, to be put into `index.html`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FirstScreens(String);

impl FirstScreens {
    /// Those of the studies among `paths`. A study that has errors, or runs in lab mode, has none.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a str>, read: &mut Read) -> Self {
        let names = paths.into_iter().filter_map(|path| path.strip_prefix("studies/")?.strip_suffix(".json"));
        Self(names.filter(|name| is_id(name)).filter_map(|name| template(name, read)).collect())
    }

    /// `page` with these in place of any that it had.
    pub fn insert(&self, page: &[u8]) -> Vec<u8> {
        let page = String::from_utf8_lossy(page);
        let mut plain: String = page.split_inclusive('\n').filter(|line| !Self::is_one(line)).collect();
        if let Some(end) = plain.rfind("</body>") {
            // On lines of their own, so that they can be found again.
            plain.insert_str(plain[..end].rfind('\n').map_or(end, |newline| newline + 1), &self.0);
        }
        plain.into()
    }

    pub(crate) fn is_one(line: &str) -> bool {
        line.starts_with(START)
    }

    /// Brings the first screens of a whole site up to date.
    pub fn refresh(files: &mut Files) {
        let mut read = |path: &str| crate::site::for_check(files, path);
        let screens = Self::new(files.keys().map(String::as_str), &mut read);
        if let Some(page) = files.get_mut("index.html") {
            *page = screens.insert(page);
        }
    }
}

/// FNV-1a, which a page can compute on plain http too.
fn hash(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:x}", hasher.finish())
}

fn template(name: &str, read: &mut Read) -> Option<String> {
    let path = format!("studies/{name}.json");
    let study = read(&path).ok()?;
    let mut hashes = BTreeMap::from([(path.clone(), hash(&study))]);
    let mut hashing = |path: &str| read(path).inspect(|bytes| drop(hashes.insert(path.into(), hash(bytes))));
    let ready = check(&study, &mut hashing).ready.filter(|ready| !ready.bundle.study.lab_mode)?;
    let languages = &ready.bundle.study.languages;
    let has_words = |file: &String| {
        let names =
            |language: &Language| language.locale() == *file || language.translation.as_ref() == Some(file);
        *file == path || languages.iter().any(names)
    };
    hashes.retain(|file, _| has_words(file));
    let others: Vec<&String> = ready.bundle.files.keys().filter(|file| !has_words(file)).collect();
    let mut offered = ready.bundle.offered_languages();
    if offered.is_empty() {
        offered.push(Wording::default());
    }
    let screens: String = offered.iter().map(|wording| screen(&ready, wording.code(), &offered)).collect();
    let files =
        json!({ "sources": hashes, "others": others, "id": ready.bundle.study.recruiter.parameters.first() })
            .to_string();
    Some(format!("{START}\"{name}\" data-files=\"{}\">{screens}</template>\n", text(&files)))
}

fn text(words: &str) -> String {
    escaped(words).replace('\n', "&#10;")
}

fn tag(name: &str, attributes: &[(&str, &str)], inner: &str) -> String {
    let attributes: String =
        attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", text(value))).collect();
    match name {
        "br" | "hr" | "input" => format!("<{name}{attributes}>"),
        _ => format!("<{name}{attributes}>{inner}</{name}>"),
    }
}

fn classed(name: &str, class: &str, inner: &str) -> String {
    tag(name, &[("class", class)], inner)
}

fn screen(ready: &Ready, code: &str, offered: &[Wording]) -> String {
    let mut launch = Launch::new([0; 48]);
    launch.parameters.insert("lang".into(), code.into());
    let controller = Controller::new(ready, launch);
    let wording = controller.wording();
    let title = controller.fill(wording.translate(&ready.bundle.study.title));
    let progress = tag(
        "progress",
        &[("aria-label", wording.say("page.loading")), ("data-download", ""), ("value", "0")],
        "",
    );
    let bar = classed("span", "bar-title", &text(&title)) + &classed("span", "bar-gap", &progress);
    let main = languages(offered, wording) + &form(&controller, &title);
    let direction = if wording.is_right_to_left() { "rtl" } else { "ltr" };
    let page =
        classed("header", "bar", &bar) + &tag("main", &[("class", "card"), ("data-step", "consent")], &main);
    tag(
        "div",
        &[("class", "first-screen"), ("lang", code), ("dir", direction), ("data-title", &title)],
        &page,
    )
}

fn languages(offered: &[Wording], current: &Wording) -> String {
    let button = |language: &Wording| {
        let pressed = (language.code() == current.code()).to_string();
        let button = tag("button", &[("type", "button"), ("aria-pressed", &pressed)], &text(language.name()));
        tag("span", &[("lang", language.code())], &button)
    };
    let group = [("class", "languages"), ("role", "group"), ("aria-label", current.say("page.language"))];
    let choice =
        (offered.len() > 1).then(|| tag("div", &group, &offered.iter().map(button).collect::<String>()));
    let notes = current.notes().into_iter().map(|note| classed("p", "notice slight", &text(note)));
    choice.into_iter().chain(notes).collect()
}

fn form(controller: &Controller, study_title: &str) -> String {
    let study = &controller.bundle().study;
    let wording = controller.wording();
    let say = |id| text(&controller.fill(wording.say(id)));
    let step = &study.steps[0];
    let title = if step.title.is_empty() {
        study_title.into()
    } else {
        controller.fill(wording.translate(&step.title))
    };
    let mut html = tag("h1", &[("tabindex", "-1")], &text(&title));
    html += &classed("div", "prose", &prose(&controller.prose(step)));
    if !study.requires.is_empty() {
        let needs = study.requires.needs(&Equipment::default(), wording).into_iter();
        let needs = needs.map(|need| classed("p", "notice", &tag("strong", &[], &text(&need.words))));
        html += &(tag("h2", &[], &say("needs.title")) + &classed("div", "needs", &needs.collect::<String>()));
    }
    if let Typed::Consent(consent) = step.kind.typed()
        && let statements @ [_, ..] = &consent.worded(controller)[..]
    {
        let input = tag("input", &[("type", "checkbox"), ("name", "agreed"), ("required", "")], "");
        let tick = |statement: &String| {
            classed("label", "option", &(input.clone() + &tag("span", &[], &text(statement))))
        };
        let ticks = classed("div", "fields", &statements.iter().map(tick).collect::<String>());
        html += &classed("fieldset", "question", &(tag("legend", &[], &say("consent.tick")) + &ticks));
    }
    let buttons = [
        tag("button", &[("type", "submit")], &say("consent.agree")),
        tag("button", &[("type", "button")], &say("consent.decline")),
        tag("button", &[("type", "button"), ("class", "quiet")], &say("consent.save")),
    ];
    html += &classed("div", "actions", &buttons.concat());
    html += &tag(
        "p",
        &[("class", "notice"), ("role", "status"), ("data-wait", ""), ("hidden", "")],
        &say("page.loading"),
    );
    tag("form", &[("autocomplete", "off")], &html)
}

fn prose(nodes: &[Node]) -> String {
    let html = |node: &Node| match node {
        Node::Text(words) => text(words),
        // A cache might hold an older picture, so its description stands in for it.
        Node::Element(image) if image.tag == "img" => text(&markdown::plain(&image.children)),
        Node::Element(element) => tag(element.tag, &element.attributes(), &prose(&element.children)),
    };
    nodes.iter().map(html).collect()
}
