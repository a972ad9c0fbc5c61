//! Whether each language can be offered.

use std::collections::BTreeSet;

use super::Code;
use super::problem::{Problems, quote, suggestion};
use crate::{Bundle, Wording};

/// Whether `code` has the form of a language tag, such as "pt-PT".
pub(super) fn is_tag(code: &str) -> bool {
    let language = code.bytes().take_while(u8::is_ascii_lowercase).count();
    crate::format::is_id(code)
        && (2..=3).contains(&language)
        && code.as_bytes().get(language).is_none_or(|&next| next == b'-')
}

pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let mut seen = BTreeSet::new();
    for (index, language) in bundle.study.languages.iter().enumerate() {
        let path = format!("languages[{index}]");
        if !is_tag(&language.code) {
            let message = format!("{} is not a language tag", quote(&language.code));
            problems.error(
                Code::LanguageTag,
                &format!("{path}.code"),
                message,
                "Use one such as \"en\", \"ar\" or \"pt-PT\".",
            );
        } else if !seen.insert(language.code.to_ascii_lowercase()) {
            problems.error(
                Code::ListedTwice,
                &format!("{path}.code"),
                "this language is listed twice",
                "List each once.",
            );
        } else if bundle.files.contains_key(&language.locale()) {
            let wording = bundle.wording(&language.code);
            study_texts(bundle, &wording, &path, problems);
            interface(bundle, &wording, &language.locale(), problems);
        }
    }
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    names.extend(text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)));
    names
}

fn same_placeholders(source: &str, translated: &str, path: &str, problems: &mut Problems) {
    if placeholders(source) != placeholders(translated) {
        let message =
            format!("{} has other words in curly brackets than {}", quote(translated), quote(source));
        problems.warning(
            Code::Placeholder,
            path,
            message,
            "Copy them as they are: they are filled in when the page is shown.",
        );
    }
}

fn study_texts(bundle: &Bundle, wording: &Wording, path: &str, problems: &mut Problems) {
    if let [first, rest @ ..] = &bundle.untranslated(wording)[..] {
        let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        let message = format!(
            "{} is not offered to participants: it lacks a translation of {}{others}",
            wording.name(),
            quote(first)
        );
        let fix = "Translate each text that you have added or changed, or remove the language.";
        problems.warning(Code::Untranslated, path, message, fix);
    } else if wording.notes().iter().any(|note| note.contains(UNVALIDATED_MARK)) {
        let fix = "Have a speaker check the translation, then reword or remove the note in its files.";
        problems.warning(
            Code::Unvalidated,
            path,
            format!("nobody has validated the {} translation", wording.name()),
            fix,
        );
    }
    for text in bundle.texts() {
        same_placeholders(&text, wording.translate(&text), path, problems);
    }
}

/// The shipped translations' note says this.
const UNVALIDATED_MARK: &str = "not validated";

fn interface(bundle: &Bundle, wording: &Wording, file: &str, problems: &mut Problems) {
    let (english, own) = (&Wording::english().words, &bundle.files[file]["words"]);
    let lacking = |id: &&str| own[id].as_str().is_none_or(str::is_empty);
    let shown = crate::topics::topics(&bundle.study).into_iter().flat_map(|topic| topic.words);
    if let [first, rest @ ..] = &shown.filter(lacking).collect::<Vec<_>>()[..] {
        let message =
            format!("{} of the interface's texts, such as {first:?}, will be in English", rest.len() + 1);
        problems.warning(
            Code::InterfaceUntranslated,
            &format!("{file}: words"),
            message,
            "Translate them from locales/en.json.",
        );
    }
    let known: Vec<&str> = english.keys().map(String::as_str).collect();
    for id in own.as_object().into_iter().flat_map(|words| words.keys()) {
        let path = format!("{file}: words.{id}");
        match english.get(id) {
            Some(source) => same_placeholders(source, wording.say(id), &path, problems),
            None => problems.warning(
                Code::UnknownWord,
                &path,
                "the interface has no such text",
                suggestion(id, &known),
            ),
        }
    }
}
