//! A condition that was mistyped in a table becomes one of its own, and changes the tests.

use std::collections::BTreeMap;

use super::Report;
use crate::counted;

/// A slip has at most this share of the ratings of the name that was meant.
const RARE: f64 = 0.2;
const ALIKE: f64 = 0.6;

impl Report {
    pub(super) fn slip_notices(&self) -> Vec<String> {
        if self.sample.catalogue.is_from_logs() {
            return Vec::new();
        }
        let mut counts = BTreeMap::<&str, usize>::new();
        let answers = self.sample.analysed.iter().flat_map(|person| &person.answers);
        for condition in answers.filter_map(|given| given.condition.as_deref()) {
            *counts.entry(condition).or_default() += 1;
        }
        let notice = |(&name, &count): (&&str, &usize)| {
            let common = counts.iter().filter(|(_, more)| count as f64 <= RARE * **more as f64);
            let likeness =
                common.map(|(other, _)| (strsim::normalized_damerau_levenshtein(name, other), other));
            let (_, meant) = likeness.filter(|it| it.0 >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(format!(
                "The condition “{name}” has only {}. If it is a slip for “{meant}”, correct the table and load it again.",
                counted(count, "rating")
            ))
        };
        counts.iter().filter_map(notice).take(3).collect()
    }
}
