//! A draft's languages, and the translations of its texts.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_emotion::Expression;
use affectarium_pack::draft::{Draft, Place, same_name};
use affectarium_study::Bundle;
use affectarium_study::format::is_id;
use affectarium_study::kinds::step::Kind;
use serde_json::{Value, json};

/// Settings whose values are names, even where a participant happens to read the same word.
const NAMES: [&str; 7] = ["id", "kind", "only", "expression", "expressions", "measures", "stimuli"];
/// How much of a text must be as it was for its old translation to be worth reviewing.
const LEAST_LIKENESS: f64 = 0.5;
/// A text of fewer words is compared letter by letter.
const FEW_WORDS: usize = 8;

/// The study's list of languages.
pub fn languages() -> Place {
    Place::study("languages")
}

/// The path of a language's buttons and messages.
pub fn interface_path(code: &str) -> String {
    format!("locales/{code}.json")
}

/// The paths of a language's interface and of its translation, which may be empty.
pub fn files(draft: &Draft, language: &Place) -> [String; 2] {
    [interface_path(draft.text(&language.at("code"))), draft.text(&language.at("translation")).into()]
}

/// The locale file of this path, which is made if there is none.
pub fn ensure(draft: &mut Draft, path: &str) -> Place {
    if draft.file(path).is_none() {
        draft.put(
            path,
            json!({ "$schema": "../schemas/locale.schema.json", "version": 1 }).to_string().into(),
        );
    }
    Place::file(path)
}

/// A language's translation, which is made if there is none.
pub fn translation(draft: &mut Draft, language: &Place) -> Place {
    if draft.text(&language.at("translation")).is_empty() {
        let path = format!("locales/{}.{}.json", draft.name(), draft.text(&language.at("code")));
        draft.set(&language.at("translation"), path.into());
    }
    ensure(draft, &files(draft, language)[1])
}

/// A typed code as a language tag that the study doesn't have yet, or else what is wrong with it.
pub fn new_code(draft: &Draft, typed: &str) -> Result<String, String> {
    let typed = typed.trim();
    let (first, rest) = typed.split_at(typed.find(['-', '_']).unwrap_or(typed.len()));
    let code = first.to_lowercase() + &rest.replace('_', "-");
    if !is_id(&code)
        || !(2..=3).contains(&first.len())
        || !first.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        return Err(format!("“{code}” is not a language code. Use one such as de, ar or pt-BR."));
    }
    let listed = draft.entries(&languages());
    let is_taken = listed.iter().any(|language| draft.text(&language.at("code")).eq_ignore_ascii_case(&code));
    if is_taken || listed.is_empty() && code == "en" {
        return Err(format!("The study already has the language {code}."));
    }
    Ok(code)
}

/// Gives a language another code. Its name, notes, buttons and messages go with it, in place of any that the
/// new code has already.
pub fn change_code(draft: &mut Draft, language: &Place, code: &str) {
    let [old_path, _] = files(draft, language);
    let old = draft.get(&Place::file(&old_path)).as_object().cloned().unwrap_or_default();
    let new = ensure(draft, &interface_path(code));
    for (key, value) in old {
        match value {
            Value::Object(entries) => {
                entries.into_iter().for_each(|(id, text)| draft.set(&new.at(&key).entry(&id), text));
            }
            single => draft.set(&new.at(&key), single),
        }
    }
    draft.set(&language.at("code"), code.into());
    draft.discard_unused(&old_path);
}

/// Every translation that a language has, by its original. Either of its files may hold one.
pub fn translated(draft: &Draft, language: &Place) -> BTreeMap<String, String> {
    let paths = files(draft, language).into_iter().filter(|path| !path.is_empty());
    let entries = paths.filter_map(|path| draft.get(&Place::file(&path).at("texts")).as_object()).flatten();
    entries
        .filter_map(|(source, text)| Some((source.clone(), text.as_str()?.to_owned())))
        .filter(|(_, text)| !text.trim().is_empty())
        .collect()
}

/// The translation of an earlier wording of a text. Participants don't get it until someone has reviewed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outdated {
    /// The earlier wording.
    pub source: String,
    /// Its translation.
    pub translation: String,
}

fn likeness(a: &str, b: &str) -> f64 {
    let [a_words, b_words] = [a, b].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let longer = a_words.len().max(b_words.len());
    if longer < FEW_WORDS {
        return strsim::normalized_levenshtein(a, b);
    }
    // Words that were only added or only cut leave the translation of the rest as useful as it was.
    let shorter = a_words.len().min(b_words.len());
    let kept = longer - strsim::generic_levenshtein(&a_words, &b_words);
    2.0 * kept as f64 / (longer + shorter) as f64
}

/// For each of the study's `texts` that has no translation, that of the most alike text that it no longer has.
pub fn outdated(translated: &BTreeMap<String, String>, texts: &[String]) -> BTreeMap<String, Outdated> {
    let unused: Vec<_> = translated.iter().filter(|(source, _)| !texts.contains(source)).collect();
    let earlier = |text: &String| {
        let judged = unused.iter().map(|entry| (likeness(entry.0, text), entry));
        let (_, &(source, translation)) =
            judged.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((text.clone(), Outdated { source: source.clone(), translation: translation.clone() }))
    };
    texts.iter().filter(|text| !translated.contains_key(*text)).filter_map(earlier).collect()
}

/// Whether the study's `texts` are in this language, and not just translated into it. A few may be, even then:
/// see [`write_in`].
pub fn is_written_in(draft: &Draft, language: &Place, texts: &[String]) -> bool {
    let translated = translated(draft, language);
    let told: String =
        crate::stories::paths(draft).iter().map(|path| draft.get(&Place::file(path)).to_string()).collect();
    let own: Vec<&String> =
        texts.iter().filter(|text| !told.contains(&Value::from(text.as_str()).to_string())).collect();
    let foreign = own.iter().filter(|text| translated.contains_key(**text)).count();
    language.position() == Some(0) && 2 * foreign <= own.len()
}

/// The translations that can take their originals' place in the study file.
fn replacements(translated: &BTreeMap<String, String>, texts: &[String]) -> BTreeMap<String, String> {
    let mut taken: BTreeSet<&str> = texts.iter().map(String::as_str).collect();
    let names_expression = |text: &str| Expression::ALL.iter().any(|face| same_name(face.name(), text));
    let replacement = |text: &String| {
        let translation = translated.get(text)?.trim();
        let is_free = translation == text || taken.insert(translation);
        (is_free && !names_expression(text)).then(|| (text.clone(), translation.to_owned()))
    };
    texts.iter().filter_map(replacement).collect()
}

/// Rewrites the study in one of its languages, and makes the wording that it had a translation. Participants read
/// what they did before. `bundle` is the draft as it was checked.
///
/// A text stays as it is if it has no translation. It stays, and keeps its translation, if it names an expression,
/// which the analysis reads, if it is in a story, whose timing follows it, or if it would become the same as another.
pub fn write_in(draft: &mut Draft, bundle: &Bundle, language: &Place) {
    let all = draft.entries(&languages());
    let texts = bundle.texts();
    let mut new_wording = replacements(&translated(draft, language), &texts);
    for (_, step) in bundle.study.all_steps() {
        if let Some(story) = step.kind.typed().story() {
            story.texts(bundle, step).iter().for_each(|text| drop(new_wording.remove(text.trim())));
        }
    }
    // A first language that has a translation was moved there by hand, and is not what the study is written in.
    let is_original = |other: &&Place| *other != language && translated(draft, other).is_empty();
    let is_misplaced = language.position() == Some(0);
    let original = if is_misplaced { all.iter().find(is_original) } else { all.first() }.cloned();
    for other in &all {
        let old = translated(draft, other);
        let rekeyed = texts
            .iter()
            .filter(|text| other != language || !new_wording.contains_key(*text))
            .filter_map(|text| {
                let worded = old.get(text).or((Some(other) == original.as_ref()).then_some(text))?;
                Some((new_wording.get(text).unwrap_or(text).trim().to_owned(), Value::from(worded.as_str())))
            });
        let file = translation(draft, other);
        draft.set(&file.at("texts"), Value::Object(rekeyed.collect()));
    }
    reword_study(draft, bundle, &new_wording);
    draft.shift(language, 0);
}

fn reword_study(draft: &mut Draft, bundle: &Bundle, wording: &BTreeMap<String, String>) {
    // The study as it is run has the texts that its file leaves to their defaults.
    let study = serde_json::to_value(&bundle.study).unwrap_or_default();
    let mut parts: Vec<(Place, Value)> =
        ["title", "credit", "steps"].map(|key| (Place::study(key), study[key].clone())).into();
    let instruments: BTreeSet<String> =
        draft.steps().iter().map(|step| draft.text(&step.at("instrument")).to_owned()).collect();
    parts.extend(
        instruments.iter().filter_map(|path| Some((Place::file(path), bundle.files.get(path)?.clone()))),
    );
    for (place, value) in parts {
        reword(draft, &place, &value, wording);
    }
}

fn reword(draft: &mut Draft, place: &Place, value: &Value, wording: &BTreeMap<String, String>) {
    match value {
        Value::Object(entries) => {
            for (key, inner) in entries.iter().filter(|(key, _)| !NAMES.contains(&key.as_str())) {
                reword(draft, &place.at(key), inner, wording);
            }
        }
        Value::Array(entries) => {
            for (index, inner) in entries.iter().enumerate() {
                reword(draft, &place.index(index), inner, wording);
            }
        }
        Value::String(text) => {
            let one = |text: &str| wording.get(text.trim()).cloned();
            let by_paragraph = || {
                let paragraphs =
                    text.split("\n\n").map(|paragraph| one(paragraph).unwrap_or(paragraph.into()));
                paragraphs.collect::<Vec<_>>().join("\n\n")
            };
            let reworded = one(text).unwrap_or_else(by_paragraph);
            if reworded != *text {
                draft.set(place, reworded.into());
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
