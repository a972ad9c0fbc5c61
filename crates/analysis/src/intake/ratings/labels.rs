//! Answers in words.

use std::collections::{BTreeMap, BTreeSet};

use super::spelling::name_key;

/// A scale's points from 1 up, each with its wordings between bars.
type Scale = &'static [&'static str];

const LOWEST: &str =
    "strongly disagree|disagree strongly|completely disagree|totally disagree|discordo totalmente";
const DISAGREE: &str = "disagree|discordo";
const LOW: &str = "somewhat disagree|slightly disagree|disagree a little|discordo parcialmente";
const MIDDLE: &str = "neutral|neither agree nor disagree|neither disagree nor agree|neither agree or disagree|\
    undecided|neutro|nem concordo nem discordo|não concordo nem discordo";
const HIGH: &str = "somewhat agree|slightly agree|agree a little|concordo parcialmente";
const AGREE: &str = "agree|concordo";
const HIGHEST: &str = "strongly agree|agree strongly|completely agree|totally agree|concordo totalmente";

/// Scales that share words, the likeliest first.
const FAMILIES: [&[Scale]; 3] = [
    &[
        &[LOWEST, DISAGREE, MIDDLE, AGREE, HIGHEST],
        &[LOWEST, LOW, MIDDLE, HIGH, HIGHEST],
        &[LOWEST, DISAGREE, LOW, MIDDLE, HIGH, AGREE, HIGHEST],
    ],
    &[&["never", "rarely|seldom", "sometimes", "often", "always"]],
    &[&["not at all", "slightly", "moderately", "very", "extremely"]],
];

fn point(scale: Scale, key: &str) -> Option<usize> {
    scale.iter().position(|wordings| wordings.split('|').any(|wording| wording == key)).map(|index| index + 1)
}

fn is_in(family: &[Scale], key: &str) -> bool {
    family.iter().any(|scale| point(scale, key).is_some())
}

/// Whether a cell reads as a point of some scale.
pub fn is_known(cell: &str) -> bool {
    let key = name_key(cell);
    numbered(cell).is_some() || FAMILIES.iter().any(|family| is_in(family, &key))
}

/// The number in "7 - Fully", "7 = Fully", "7 (Fully)" or "Fully (7)".
pub fn numbered(cell: &str) -> Option<f64> {
    let bracketed = cell.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let (first, second) = bracketed.or(cell.split_once(" - ")).or(cell.split_once(['=', ':', '–']))?;
    let is_words = |text: &str| text.contains(char::is_alphabetic) && !text.contains(char::is_numeric);
    let number = match (is_words(first), is_words(second)) {
        (false, true) => first,
        (true, false) => second,
        _ => return None,
    };
    number.trim().parse::<i16>().ok().map(f64::from)
}

/// For those of a table's words that we know: their points on the first scale that has a point of its own for each.
pub fn scored(keys: &BTreeSet<String>) -> BTreeMap<String, f64> {
    let mut scores = BTreeMap::new();
    for family in FAMILIES {
        let ours: Vec<&String> = keys.iter().filter(|key| is_in(family, key)).collect();
        let points = |scale: &Scale| ours.iter().map(|key| point(scale, key)).collect::<Option<Vec<_>>>();
        let distinct = |points: &Vec<usize>| BTreeSet::from_iter(points).len() == points.len();
        let found = family.iter().filter_map(points).find(distinct).unwrap_or_default();
        scores.extend(ours.iter().zip(found).map(|(key, point)| (key.to_string(), point as f64)));
    }
    scores
}
