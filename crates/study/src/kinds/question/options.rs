//! What the kinds that offer options share.

use std::collections::BTreeSet;

use affectarium_scenes::Random;

use super::Objection;
use crate::check::{Code, Problems};

pub fn objection(options: &[String], chosen: &[String]) -> Option<Objection> {
    Objection::new("answer.option").unless(chosen.iter().all(|choice| options.contains(choice)))
}

pub fn any(options: &[String], random: &mut Random) -> String {
    options[random.below(options.len() as u32) as usize].clone()
}

pub fn shuffled(options: &[String], random: &mut Random) -> Vec<String> {
    let mut options = options.to_vec();
    random.shuffle(&mut options);
    options
}

pub fn check(options: &[String], path: &str, problems: &mut Problems) {
    let mut seen = BTreeSet::new();
    for (index, option) in options.iter().enumerate() {
        if option.trim().is_empty() || !seen.insert(option) {
            let path = format!("{path}.options[{index}]");
            problems.error(Code::ListedTwice, &path, "it is empty or listed twice", "Remove it.");
        }
    }
}
