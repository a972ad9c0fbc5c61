//! Reads what a script's `feel` returned.

use std::collections::BTreeMap;

use affectarium_emotion::Affect;
use serde_json::Value;

/// A reason is cut to this many letters, and a name to a quarter of that, so that a log stays small.
const MAX_WHY: usize = 200;

/// Why an answer can't be shown.
pub(super) struct Flaw {
    pub message: String,
    /// What to look for in the script, since no line threw.
    pub word: String,
}

fn flaw(word: &str, message: String) -> Flaw {
    Flaw { message, word: word.into() }
}

fn short(value: &Value) -> String {
    value.to_string().trim_matches('"').chars().take(40).collect()
}

/// Numbers past their range are taken at its end.
pub(super) fn read(answer: &Value) -> Result<Affect, Flaw> {
    let Some(entries) = answer.as_object() else {
        let found = if answer.is_null() { "nothing".into() } else { short(answer) };
        return Err(flaw(
            "feel",
            format!("feel must return an object, such as {{ emotions: {{ joy: 1 }} }}, not {found}"),
        ));
    };
    let mut affect = Affect::default();
    for (key, value) in entries.iter().filter(|(_, value)| !value.is_null()) {
        let text = |most| value.as_str().map(|text| text.chars().take(most).collect());
        match key.as_str() {
            "emotions" => affect.emotions = strengths(key, value)?,
            "action_units" => affect.action_units = strengths(key, value)?,
            "valence" => affect.valence = Some(number(key, value, -1.0)?),
            "arousal" => affect.arousal = Some(number(key, value, -1.0)?),
            "toward" => affect.toward = text(MAX_WHY / 4),
            "why" => affect.why = text(MAX_WHY),
            _ => {
                let key: String = key.chars().take(40).collect();
                let known = "emotions, toward, why, valence, arousal and action_units";
                return Err(flaw(
                    &key,
                    format!("feel returned the key {key:?}, and an affect has only {known}"),
                ));
            }
        }
    }
    Ok(affect)
}

fn number(name: &str, value: &Value, least: f64) -> Result<f64, Flaw> {
    let wrong = || flaw(name, format!("{name} is {}, not a number from {least} to 1", short(value)));
    // Adding zero turns −0 into 0, as a trip through a log does.
    Ok(value.as_f64().ok_or_else(wrong)?.clamp(least, 1.0) + 0.0)
}

fn strengths(key: &str, value: &Value) -> Result<BTreeMap<String, f64>, Flaw> {
    let wrong = || flaw(key, format!("{key} must be an object of numbers, not {}", short(value)));
    let mut strengths = BTreeMap::new();
    for (name, strength) in value.as_object().ok_or_else(wrong)? {
        let name: String = name.chars().take(MAX_WHY / 4).collect();
        let strength = number(&name, strength, 0.0)?;
        strengths.insert(name, strength);
    }
    Ok(strengths)
}

/// The first line of code that has `word` as a whole word, or else the one that declares `feel`.
pub(super) fn line_of(source: &str, word: &str) -> Option<u32> {
    let has = |line: &str, word: &str| {
        let code = line
            .split("//")
            .next()
            .filter(|code| !code.trim_start().starts_with(['*', '/']))
            .unwrap_or_default();
        let is_letter = |it: char| it.is_alphanumeric() || it == '_';
        code.match_indices(word).any(|(at, _)| {
            !code[..at].ends_with(is_letter) && !code[at + word.len()..].starts_with(is_letter)
        })
    };
    let find = |word| (1..).zip(source.lines()).find(|(_, line)| has(line, word)).map(|(number, _)| number);
    find(word).or_else(|| find("feel"))
}
