//! The sections on scales and on rankings.

use affectarium_stats::Computed;
use affectarium_study::format::Response;
use serde_json::{Value, json};

use super::Report;
use crate::apa;
use crate::catalogue::Asked;
use crate::document::{Block, Section};
use crate::json::object;
use crate::participant::average;
use crate::scales::{Reliability, Scored};

impl Report {
    pub(super) fn scales_section(&self) -> Section {
        let mut section = Section::new("Scales");
        let written = |it: Computed<f64>| {
            it.map_or_else(|cause| format!("not computed: {cause}"), |it| apa::bounded(it, 2))
        };
        for scale in &self.sample.catalogue.scales {
            let item = |item: &String| {
                if scale.score.reversed.contains(item) { format!("{item} (reversed)") } else { item.clone() }
            };
            let items: Vec<String> = scale.score.items.iter().map(item).collect();
            let row =
                |it: Reliability| vec![it.condition, it.n.to_string(), written(it.alpha), written(it.omega)];
            let rows = scale.reliabilities(&self.sample).into_iter().map(row);
            section.table(&format!("Reliability of {}", scale.score.id), &["Condition", "n", "α", "ω"], rows);
            section.add(Block::Note, format!("Its score is the mean of {}.", apa::listed(&items)));
        }
        section
    }

    pub(super) fn scales_json(&self) -> Value {
        let reliability = |it: Reliability| {
            let mut out = json!({ "n": it.n });
            for (key, value) in [("alpha", it.alpha), ("omega", it.omega)] {
                match value {
                    Ok(value) => out[key] = value.into(),
                    Err(cause) => out[format!("{key}_not_computed")] = cause.to_string().into(),
                }
            }
            (it.condition, out)
        };
        object(self.sample.catalogue.scales.iter().map(|scale: &Scored| {
            let reliability = object(scale.reliabilities(&self.sample).into_iter().map(reliability));
            (&scale.score.id, json!({ "items": scale.score.items, "reversed": scale.score.reversed, "reliability": reliability }))
        }))
    }

    /// For each condition, or for "all" outside the repeat: each option's mean place, from 1.
    fn mean_ranks<'a>(&self, asked: &'a Asked) -> Vec<(&'a str, Vec<Option<f64>>)> {
        let conditions = asked
            .conditions
            .iter()
            .map(|id| Some(id.as_str()))
            .chain(asked.conditions.is_empty().then_some(None));
        let mean = |condition: Option<&str>, option: &String| {
            let place = |value: &Response| match value {
                Response::Choices(ranked) => {
                    ranked.iter().position(|it| it == option).map(|place| place as f64 + 1.0)
                }
                Response::Number(_) | Response::Text(_) => None,
            };
            let people = self.sample.analysed.iter();
            average(people.filter_map(|it| {
                average(it.given(&asked.question.id, condition).filter_map(|given| place(&given.value)))
            }))
        };
        let options = asked.question.options();
        conditions
            .map(|it| (it.unwrap_or("all"), options.iter().map(|option| mean(it, option)).collect()))
            .collect()
    }

    fn rankings(&self) -> impl Iterator<Item = &Asked> {
        self.sample.catalogue.asked.iter().filter(|asked| asked.is_ranking())
    }

    pub(super) fn rankings_section(&self) -> Section {
        let mut section = Section::exploratory("Rankings");
        for asked in self.rankings() {
            let ranks = self.mean_ranks(asked);
            let head: Vec<&str> =
                ["Mean place, from 1"].into_iter().chain(ranks.iter().map(|it| it.0)).collect();
            let row = |(at, option): (usize, &String)| {
                [option.clone()]
                    .into_iter()
                    .chain(ranks.iter().map(|it| it.1[at].map(apa::two).unwrap_or_default()))
                    .collect()
            };
            section.table(&asked.wording(), &head, asked.question.options().iter().enumerate().map(row));
        }
        section
    }

    pub(super) fn rankings_json(&self) -> Value {
        object(self.rankings().map(|asked| {
            let named = |ranks: Vec<Option<f64>>| {
                object(asked.question.options().iter().zip(ranks.into_iter().map(Value::from)))
            };
            (
                &asked.question.id,
                object(
                    self.mean_ranks(asked).into_iter().map(|(condition, ranks)| (condition, named(ranks))),
                ),
            )
        }))
    }
}
