//! The long table that every statistic is fed from: participant, factors, variable, value.

mod aim;
mod factor;
mod selection;

use std::collections::{BTreeMap, BTreeSet};

pub use aim::Aim;
pub use factor::{Factor, cell_name, combinations};
pub use selection::{Cell, Selection};

/// Participants are numbered from 0, and each variable's rows in a cell are added in that order.
#[derive(Clone, Debug)]
pub struct Table {
    factors: Vec<Factor>,
    /// By variable, so that selecting one never reads another's rows.
    rows: BTreeMap<String, Vec<Row>>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    participant: usize,
    /// Its level of each factor, as one number: see [`factor::cell_index`].
    cell: usize,
    value: f64,
}

impl Table {
    pub fn new(factors: Vec<Factor>) -> Self {
        Self { factors, rows: BTreeMap::new() }
    }

    /// `cell` is a place among the factors' [`combinations`], and so among the conditions. A repeat is a further row.
    pub fn push(&mut self, participant: usize, cell: usize, variable: &str, value: f64) {
        let row = Row { participant, cell, value };
        match self.rows.get_mut(variable) {
            Some(rows) => rows.push(row),
            None => _ = self.rows.insert(variable.into(), vec![row]),
        }
    }

    /// Every single value of a variable, at the levels that the conditions in which it is `asked` have.
    pub fn answers(&self, variable: &str, asked: &[impl AsRef<str>]) -> Selection {
        let rows = self.rows.get(variable).into_iter().flatten().copied();
        let mut answers = Selection::gather(self.factors.clone(), rows);
        let cells = combinations(&self.factors);
        let place = |name: &str| answers.cells.iter().position(|cell| cell.name == name);
        let asked: Vec<&Vec<usize>> =
            asked.iter().filter_map(|name| Some(&cells[place(name.as_ref())?])).collect();
        for (index, factor) in self.factors.iter().enumerate() {
            let mut levels: Vec<&String> = asked.iter().map(|cell| &factor.levels[cell[index]]).collect();
            let mut seen = BTreeSet::new();
            levels.retain(|level| seen.insert(*level));
            answers = answers.only(index, &levels);
        }
        answers
    }
}

#[cfg(test)]
mod tests {
    use affectarium_study::format::DesignKind::{self, Between, Within};

    use super::*;

    fn factor(design: DesignKind, levels: &[&str]) -> Factor {
        Factor::only(design, levels.iter().map(|level| level.to_string()).collect())
    }

    impl Table {
        fn select(&self, variable: &str, factor: usize, levels: &[&str]) -> Selection {
            let all: Vec<String> =
                combinations(&self.factors).iter().map(|it| cell_name(&self.factors, it)).collect();
            self.answers(variable, &all).only(factor, levels).complete().averaged()
        }
    }

    fn contents(selection: &Selection) -> Vec<(&str, &[usize], &[f64])> {
        selection.cells.iter().map(|cell| (&*cell.name, &*cell.participants, &*cell.values)).collect()
    }

    #[test]
    fn repeats_are_averaged_and_only_the_selected_levels_must_be_complete() {
        let mut table = Table::new(vec![factor(Within, &["A", "B", "C"])]);
        for (participant, level, value) in [(0, 0, 1.0), (0, 1, 5.0), (0, 0, 2.0), (1, 0, 7.0), (1, 2, 3.0)] {
            table.push(participant, level, "x", value);
        }
        table.push(1, 1, "y", 9.0);
        let selection = table.select("x", 0, &["B", "A"]);
        assert_eq!(contents(&selection), [("B", &[0][..], &[5.0][..]), ("A", &[0], &[1.5])]);
        assert_eq!(table.answers("x", &["B", "A"]).cells[1].values, [1.0, 2.0, 7.0]);
        assert_eq!(table.select("x", 0, &["A"]).participants(), 2);
        assert_eq!(table.select("x", 0, &["A", "B", "C"]).participants(), 0);
        assert_eq!(table.select("z", 0, &["A"]).participants(), 0);
    }

    #[test]
    fn a_participant_needs_every_level_of_the_within_factors_and_one_of_each_other() {
        let mut table = Table::new(vec![
            factor(Within, &["A", "B"]),
            factor(Between, &["small", "large"]),
            factor(Within, &["day", "night"]),
            factor(Between, &["young", "old"]),
        ]);
        for participant in 0..3 {
            let within = [[0, 0], [0, 1], [1, 0], [1, 1]].into_iter().take(4 - participant / 2);
            for [model, time] in within {
                let value = (100 * participant + 10 * model + time) as f64;
                let cell = factor::cell_index(&table.factors, &[model, participant % 2, time, 1]);
                table.push(participant, cell, "x", value);
            }
        }
        let all = table.select("x", 0, &["A", "B"]);
        assert_eq!((all.cells.len(), all.participants()), (16, 2));
        assert_eq!(all.cell("B_large_day_old").unwrap().values, [110.0]);
        let by_day = table.select("x", 2, &["day"]);
        assert_eq!((by_day.cells.len(), by_day.participants()), (8, 3));
        assert_eq!(by_day.cell("B_small_day_old").unwrap().values, [10.0, 210.0]);
    }
}
