//! Whether each scale's items make a score.

use std::collections::BTreeSet;

use super::Code;
use super::problem::{Problems, quote};
use super::steps::Variable;
use super::structure::unique_id;
use crate::Bundle;

/// `ids` are the questions'. Returns the scales that can be compared between conditions.
pub(super) fn check(
    bundle: &Bundle,
    variables: &[Variable],
    ids: &mut BTreeSet<String>,
    problems: &mut Problems,
) -> Vec<String> {
    let form = |it: &Variable| {
        let scale = it.question.values().scale()?;
        Some((scale.least, scale.most, bundle.study.is_repeated(it.step)))
    };
    let mut testable = Vec::new();
    for (path, scale) in bundle.scales() {
        unique_id(&scale.id, &format!("{path}.id"), ids, problems);
        let mut first = None;
        for (index, item) in scale.items.iter().enumerate() {
            let place = format!("{path}.items[{index}]");
            match variables.iter().find(|it| it.question.id == *item).and_then(form) {
                None => {
                    let ratings =
                        variables.iter().filter(|it| form(it).is_some()).map(|it| it.question.id.as_str());
                    problems.unknown(Code::UnknownValue, &place, "rating", item, ratings);
                }
                Some(_) if scale.items[..index].contains(item) => {
                    problems.error(Code::ListedTwice, &place, "it is listed twice", "Remove it.");
                }
                Some(own) if own != *first.get_or_insert(own) => {
                    let fix =
                        "A scale's items have one range, and are all inside the repeat or all outside it.";
                    problems.error(
                        Code::Scale,
                        &place,
                        format!("{} is unlike the first item", quote(item)),
                        fix,
                    );
                }
                Some(_) => {}
            }
        }
        for item in scale.reversed.iter().filter(|item| !scale.items.contains(item)) {
            let items = scale.items.iter().map(String::as_str);
            problems.unknown(Code::UnknownValue, &format!("{path}.reversed"), "item", item, items);
        }
        testable.extend(first.is_some_and(|(.., is_repeated)| is_repeated).then_some(scale.id));
    }
    testable
}
