//! The section on choices between two conditions.

use affectarium_stats::Estimate;
use serde_json::{Value, json};

use super::Report;
use crate::document::{Block, Section};
use crate::json::{estimate, merge, not_computed, object};
use crate::preferences::Tournament;
use crate::{apa, counted, pairs};

fn numbers(it: &Estimate) -> [String; 3] {
    [apa::two(it.value), apa::interval(it.interval()), apa::p_value(it.test.p)]
}

fn record_json([won, tied, lost]: [usize; 3]) -> Value {
    json!({ "won": won, "tied": tied, "lost": lost })
}

impl Tournament<'_> {
    /// Each two conditions that met, with the first one's record.
    fn meetings(&self) -> Vec<(String, [usize; 3])> {
        let all: Vec<usize> = (0..self.conditions.len()).collect();
        let meeting = |(&a, &b): (&usize, &usize)| {
            (format!("{} vs {}", self.conditions[a], self.conditions[b]), self.record(a, Some(b)))
        };
        pairs(&all).map(meeting).filter(|(_, record)| *record != [0; 3]).collect()
    }
}

impl Report {
    pub(super) fn preferences_section(&self) -> Section {
        let mut section = Section { folded: false, ..Section::exploratory("Which of two?") };
        for it in Tournament::all(&self.sample) {
            section.add(Block::Heading, format!("{} ({})", it.source, counted(it.choices.len(), "choice")));
            let row = |name: &str, record: [usize; 3], fitted: Option<&Estimate>| {
                [name.to_owned()]
                    .into_iter()
                    .chain(record.map(|count| count.to_string()))
                    .chain(fitted.into_iter().flat_map(numbers))
                    .collect()
            };
            let fit = it.fit.as_ref().ok();
            let conditions = it
                .conditions
                .iter()
                .enumerate()
                .map(|(at, id)| row(id, it.record(at, None), fit.map(|fit| &fit.strengths[at])));
            section.table(
                "By condition",
                &["Condition", "Won", "Tied", "Lost", "Strength", "95% CI", "p"],
                conditions,
            );
            let side = row("On the left, or shown first", it.first(), fit.map(|fit| &fit.side));
            section.table("By side", &["Side", "Won", "Tied", "Lost", "Bias", "95% CI", "p"], [side]);
            let meetings = it.meetings().into_iter().filter(|_| it.conditions.len() > 2);
            section.table(
                "By pair",
                &["Pair", "Won", "Tied", "Lost"],
                meetings.map(|(pair, record)| row(&pair, record, None)),
            );
            section.add(Block::Note, match it.fit {
                Ok(_) => "Strengths and the bias are Bradley–Terry log odds, and a tie is half a win. The strengths sum to 0, and \
                    each p is against that. Intervals allow for one person's giving many choices.".into(),
                Err(cause) => format!("Bradley–Terry strengths were not computed: {cause}."),
            });
            if it.failed > 0 {
                section.add(
                    Block::Warning,
                    format!("Not asked because a model failed: {}.", counted(it.failed, "choice")),
                );
            }
        }
        section
    }

    pub(super) fn preferences_json(&self) -> Value {
        object(Tournament::all(&self.sample).into_iter().map(|it| {
            let fitted = |mut record: Value, pick: &dyn Fn(&affectarium_stats::BradleyTerry) -> Estimate| {
                merge(&mut record, "", it.fit.as_ref().map_or_else(not_computed, |fit| estimate(pick(fit))));
                record
            };
            let conditions = it
                .conditions
                .iter()
                .enumerate()
                .map(|(at, id)| (id, fitted(record_json(it.record(at, None)), &|fit| fit.strengths[at])));
            let out = json!({
                "choices": it.choices.len(),
                "failed": it.failed,
                "conditions": object(conditions),
                "first": fitted(record_json(it.first()), &|fit| fit.side),
                "pairs": object(it.meetings().into_iter().map(|(pair, record)| (pair, record_json(record)))),
            });
            (it.source, out)
        }))
    }
}
