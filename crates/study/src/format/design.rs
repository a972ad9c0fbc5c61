use affectarium_scenes::line::Faces;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use serde_json::{Map, Value};

use super::Model;

/// Six conditions have 720 orders; more could never be balanced.
pub const MAX_PERMUTED_CONDITIONS: usize = 6;

/// One of the things compared. Participants never see its id or label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Condition {
    /// Its name in logs and reports: letters, digits, "-" and "_".
    pub id: String,
    /// A description for reports.
    #[serde(default)]
    pub label: String,
    /// Where the faces come from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Model>,
    /// A short form of `model`, for ACORE and the baselines. "shuffled" is ACORE's shuffle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faces: Option<Faces>,
    /// A short form of `model`, for a dungeon: the hero's mind file, such as "minds/anticipatory.json".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mind: Option<String>,
    /// Settings of repeated scenes that differ here, each after its step's id: {"tale.portrait_px": 120}.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub set: Map<String, Value>,
    /// If factors made it: its level of each.
    #[serde(skip)]
    pub levels: Vec<String>,
}

/// Who sees which conditions, and in what order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Design {
    /// Whether a participant sees every condition or one.
    pub kind: DesignKind,
    /// Within subjects: which orders are used.
    pub orders: Orders,
    /// How many times a participant goes through their order.
    #[schemars(range(min = 1, max = 20))]
    pub repeats: u32,
    /// Give the conditions of one repeat the same seed, and so the same story. Otherwise each trial is fresh.
    pub match_seeds: bool,
}

impl Default for Design {
    fn default() -> Self {
        Self { kind: DesignKind::Within, orders: Orders::Permutations, repeats: 1, match_seeds: false }
    }
}

/// Whether a participant sees every condition or one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DesignKind {
    /// Everyone sees every condition.
    Within,
    /// Everyone sees one condition.
    Between,
}

/// Which orders a within-subjects design uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Orders {
    /// Every possible order. For up to six conditions.
    Permutations,
    /// A balanced Latin square: each condition stands in each place, and follows each other one, equally often.
    LatinSquare,
}

impl Design {
    /// The orders of `count` conditions, as indices.
    pub(crate) fn orders(&self, count: usize) -> Vec<Vec<usize>> {
        let once = match (self.kind, self.orders) {
            (DesignKind::Between, _) => (0..count).map(|only| vec![only]).collect(),
            (_, Orders::Permutations) if count <= MAX_PERMUTED_CONDITIONS => {
                permutations((0..count).collect())
            }
            _ => williams_square(count),
        };
        once.into_iter().map(|order: Vec<usize>| order.repeat(self.repeats as usize)).collect()
    }
}

fn permutations(items: Vec<usize>) -> Vec<Vec<usize>> {
    if items.len() <= 1 {
        return vec![items];
    }
    let starting_with = |&first: &usize| {
        let rest = permutations(items.iter().copied().filter(|&item| item != first).collect());
        rest.into_iter().map(move |rest| [vec![first], rest].concat())
    };
    items.iter().flat_map(starting_with).collect()
}

/// With an odd count, carry-over balances only once every row is also run backwards.
fn williams_square(count: usize) -> Vec<Vec<usize>> {
    let first = |place: usize| if place % 2 == 1 { place.div_ceil(2) } else { count - place / 2 };
    let row = |shift| (0..count).map(|place| (first(place) + shift) % count).collect::<Vec<_>>();
    let mut rows: Vec<_> = (0..count).map(row).collect();
    if count % 2 == 1 && count > 1 {
        rows.extend((0..count).map(|shift| row(shift).into_iter().rev().collect::<Vec<_>>()));
    }
    rows
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn permutations_are_all_there_and_repeat_whole() {
        let orders = Design { repeats: 2, ..Design::default() }.orders(3);
        assert_eq!(orders.iter().collect::<BTreeSet<_>>().len(), 6);
        assert_eq!(orders[1], [0, 2, 1, 0, 2, 1]);
    }

    #[test]
    fn a_latin_square_balances_places_and_carry_over() {
        for count in 2..=9 {
            let rows = Design { orders: Orders::LatinSquare, ..Design::default() }.orders(count);
            let each = 1 + count % 2;
            let (mut places, mut follows) = (BTreeMap::new(), BTreeMap::new());
            for row in &rows {
                row.iter().enumerate().for_each(|cell| *places.entry(cell).or_insert(0) += 1);
                row.windows(2).for_each(|pair| *follows.entry(pair).or_insert(0) += 1);
            }
            assert_eq!(places.into_values().collect::<Vec<_>>(), vec![each; count * count]);
            assert_eq!(follows.into_values().collect::<Vec<_>>(), vec![each; count * (count - 1)]);
        }
    }

    #[test]
    fn between_subjects_gives_one_condition_each() {
        let design = Design { kind: DesignKind::Between, repeats: 2, ..Design::default() };
        assert_eq!(design.orders(3), [[0, 0], [1, 1], [2, 2]]);
    }
}
