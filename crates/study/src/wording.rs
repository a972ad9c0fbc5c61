//! Everything that a participant reads, in one language.

use std::sync::LazyLock;

use crate::Bundle;
use crate::format::{Language, Locale, Question, Response};
use crate::kinds::question::Values;

/// For a study that names no language, and for any word that a locale file lacks.
static ENGLISH: LazyLock<Locale> = LazyLock::new(|| {
    crate::check::json::read(include_bytes!("../../../static/locales/en.json"))
        .expect("the built-in locale is sound")
});

/// The interface and a study's texts in one language. The default is the built-in English.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    code: String,
    interface: Locale,
    translation: Locale,
}

impl Wording {
    /// From the language's own locale file, and the one that translates a study.
    pub fn new(code: &str, interface: Locale, translation: Locale) -> Self {
        Self { code: code.into(), interface, translation }
    }

    /// The built-in locale, which has every word.
    pub fn english() -> &'static Locale {
        &ENGLISH
    }

    /// The language's tag.
    pub fn code(&self) -> &str {
        if self.code.is_empty() { "en" } else { &self.code }
    }

    /// What its speakers call it.
    pub fn name(&self) -> &str {
        if self.interface.name.is_empty() { self.code() } else { &self.interface.name }
    }

    /// Whether it is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.interface.right_to_left
    }

    /// What its files say of who translated them.
    pub fn notes(&self) -> Vec<&str> {
        let mut notes = vec![self.interface.note.as_str(), &self.translation.note];
        notes.dedup();
        notes.retain(|note| !note.is_empty());
        notes
    }

    /// The interface's text of this id. A study's translation may reword it.
    pub fn say<'a>(&'a self, id: &'a str) -> &'a str {
        let found = [&self.translation, &self.interface, &ENGLISH].map(|locale| locale.words.get(id));
        found.into_iter().flatten().find(|text| !text.is_empty()).map_or(id, String::as_str)
    }

    /// The same, with each `{name}` filled in.
    pub fn fill(&self, id: &str, values: &[(&str, &str)]) -> String {
        self.with_values(self.say(id), values)
    }

    /// `text` with each `{name}` filled in. A value is never read for further names.
    pub fn with_values(&self, text: &str, values: &[(&str, &str)]) -> String {
        let mut parts = text.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        // Isolated, or an address or a negative number would come apart in right-to-left text.
        let [open, close] = if self.is_right_to_left() { ["\u{2068}", "\u{2069}"] } else { ["", ""] };
        for part in parts {
            let (name, rest) = part.split_once('}').unwrap_or_default();
            filled.extend(match values.iter().find(|value| value.0 == name) {
                Some((_, value)) => [open, value, close, rest],
                None => ["{", part, "", ""],
            });
        }
        filled
    }

    /// One of the study's own texts.
    pub fn translate<'a>(&'a self, source: &'a str) -> &'a str {
        self.translated(source).unwrap_or(source)
    }

    fn translated(&self, source: &str) -> Option<&str> {
        let found = [&self.translation, &self.interface].map(|locale| locale.texts.get(source.trim()));
        found.into_iter().flatten().map(String::as_str).find(|text| !text.trim().is_empty())
    }

    /// A step's Markdown, paragraph by paragraph.
    pub fn translate_markdown(&self, source: &str) -> String {
        source.split("\n\n").map(|paragraph| self.translate(paragraph)).collect::<Vec<_>>().join("\n\n")
    }
}

impl Bundle {
    /// The wording of one of the study's languages; for any other tag, that of its first.
    pub fn wording(&self, code: &str) -> Wording {
        let languages = &self.study.languages;
        let language = languages.iter().find(|it| it.code == code).or(languages.first());
        language.map(|it| self.wording_of(it)).unwrap_or_default()
    }

    fn wording_of(&self, language: &Language) -> Wording {
        let [interface, translation] =
            [&language.locale(), language.translation.as_deref().unwrap_or_default()]
                .map(|path| self.file(path).unwrap_or_default());
        Wording { code: language.code.clone(), interface, translation }
    }

    /// The languages that participants may choose: the first, and each other that translates every text. So an
    /// edited consent form is never shown in an outdated translation.
    pub fn offered_languages(&self) -> Vec<Wording> {
        let mut all: Vec<Wording> = self.study.languages.iter().map(|it| self.wording_of(it)).collect();
        all.retain(|wording| self.untranslated(wording).is_empty());
        all
    }

    /// The texts that a language has yet to translate.
    pub fn untranslated(&self, wording: &Wording) -> Vec<String> {
        let original = self.study.languages.first().is_none_or(|first| first.code == wording.code);
        let mut texts = self.texts();
        texts.retain(|text| !original && wording.translated(text).is_none());
        texts
    }

    /// Each text of the study that participants read, once, in the order of the steps.
    pub fn texts(&self) -> Vec<String> {
        let mut all: Vec<String> = Vec::new();
        let mut add = |text: &str| {
            // Bare numbers and signs read the same in any language.
            let worded = text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
            if worded && !all.iter().any(|it| it == text.trim()) {
                all.push(text.trim().into());
            }
        };
        add(&self.study.title);
        for (_, step) in self.study.all_steps() {
            add(&step.title);
            step.text.source().split("\n\n").for_each(&mut add);
            step.marks.iter().for_each(|marks| add(&marks.prompt));
            step.kind.typed().texts(self, step).iter().for_each(|text| add(text));
        }
        self.credits().iter().for_each(|credit| add(credit));
        all
    }
}

impl Question {
    /// In another language.
    #[must_use]
    pub fn translated(&self, wording: &Wording) -> Self {
        self.reworded(&mut |text| wording.translate(text).into())
    }

    /// With all that another language replaces put through `reword`. Options are not: they are the values in the log.
    pub(crate) fn reworded(&self, reword: &mut dyn FnMut(&str) -> String) -> Self {
        let mut question = Self { text: reword(&self.text), ..self.clone() };
        if let Some(kind) = self.kind.typed().reworded(reword) {
            question.kind = kind;
        }
        if let (Values::Text, Some(Response::Text(expected))) = (self.values(), &mut question.expect) {
            *expected = reword(expected);
        }
        question
    }
}

/// Which of the `offered` tags suits the first of `wanted` that any does: the same tag, or else the same language.
pub fn best_language<'a>(offered: &[&'a str], wanted: &[&str]) -> Option<&'a str> {
    let language = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    wanted.iter().find_map(|wanted| {
        let same = offered.iter().find(|it| it.eq_ignore_ascii_case(wanted));
        same.or_else(|| offered.iter().find(|it| language(it) == language(wanted))).copied()
    })
}
