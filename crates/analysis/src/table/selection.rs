//! One variable's rows, sorted into the cells that a test compares.

use affectarium_study::format::DesignKind;

use super::factor::{Factor, cell_index, cell_name, combinations};
use super::{Aim, Row};
use crate::participant::average;

#[derive(Clone, Debug)]
pub struct Selection {
    pub factors: Vec<Factor>,
    /// One for each combination of levels, with the last factor changing fastest. Once it is
    /// [`complete`](Self::complete), cells that differ only in within-subjects factors have the same participants.
    pub cells: Vec<Cell>,
    /// What a test is to ask of them.
    pub aim: Aim,
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// Its level of each factor.
    pub name: String,
    /// Whose each value is, in rising order.
    pub participants: Vec<usize>,
    pub values: Vec<f64>,
}

impl Selection {
    pub(super) fn gather(factors: Vec<Factor>, rows: impl Iterator<Item = Row>) -> Self {
        let empty = |levels: &Vec<usize>| Cell::new(cell_name(&factors, levels), []);
        let mut cells: Vec<Cell> = combinations(&factors).iter().map(empty).collect();
        for row in rows {
            cells[row.cell].participants.push(row.participant);
            cells[row.cell].values.push(row.value);
        }
        Self { factors, cells, aim: Aim::Cells }
    }

    /// These levels of one factor, in this order. Any that the factor lacks are passed over.
    pub fn only(&self, factor: usize, levels: &[impl AsRef<str>]) -> Self {
        let whole = &self.factors[factor];
        let kept: Vec<usize> = levels.iter().filter_map(|name| whole.level(name.as_ref())).collect();
        let mut factors = self.factors.clone();
        factors[factor].levels = kept.iter().map(|&level| whole.levels[level].clone()).collect();
        let cell = |mut levels: Vec<usize>| {
            levels[factor] = kept[levels[factor]];
            self.cells[cell_index(&self.factors, &levels)].clone()
        };
        Self { cells: combinations(&factors).into_iter().map(cell).collect(), factors, aim: Aim::Cells }
    }

    /// With only these factors: each participant's mean over the others' levels.
    pub fn collapsed(&self, kept: &[usize]) -> Self {
        let factors: Vec<Factor> = kept.iter().map(|&factor| self.factors[factor].clone()).collect();
        let mut rows = Vec::new();
        for (levels, old) in combinations(&self.factors).iter().zip(&self.cells) {
            let cell = cell_index(&factors, &kept.iter().map(|&factor| levels[factor]).collect::<Vec<_>>());
            rows.extend(old.rows().map(|(participant, value)| Row { participant, cell, value }));
        }
        rows.sort_by_key(|row| row.participant);
        Self::gather(factors, rows.into_iter()).averaged()
    }

    /// Without those who lack a value at some level of a within-subjects factor.
    pub fn complete(self) -> Self {
        let within = self.factors.iter().filter(|factor| factor.is_within());
        let needed: usize = within.map(|factor| factor.levels.len()).product();
        let filled = self.cells_filled();
        if filled.iter().all(|&cells| cells == 0 || cells >= needed) {
            return self;
        }
        self.with_cells(|cell| {
            Cell::new(
                cell.name.clone(),
                cell.rows().filter(|&(participant, _)| filled[participant] >= needed),
            )
        })
    }

    /// With one value for each participant in a cell: the mean of their repeats.
    pub fn averaged(&self) -> Self {
        self.with_cells(|cell| {
            let mut values = cell.values.iter().copied();
            let mean = |repeats: &[usize]| Some((repeats[0], average(values.by_ref().take(repeats.len()))?));
            Cell::new(cell.name.clone(), cell.repeats().filter_map(mean))
        })
    }

    /// Of the participants who are numbered below `count`.
    pub fn first(&self, count: usize) -> Self {
        self.with_cells(|cell| {
            let end = cell.participants.partition_point(|&participant| participant < count);
            Cell {
                name: cell.name.clone(),
                participants: cell.participants[..end].to_vec(),
                values: cell.values[..end].to_vec(),
            }
        })
    }

    /// With each value replaced by its score.
    pub fn scored(mut self, score: impl Fn(f64) -> f64) -> Self {
        for value in self.cells.iter_mut().flat_map(|cell| &mut cell.values) {
            *value = score(*value);
        }
        self
    }

    /// How many participants it rests on.
    pub fn participants(&self) -> usize {
        self.cells_filled().into_iter().filter(|&cells| cells > 0).count()
    }

    pub fn cell(&self, name: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.name == name)
    }

    /// Each cell's values, as `affectarium_stats` takes them.
    pub fn samples(&self) -> Vec<&[f64]> {
        self.cells.iter().map(|cell| cell.values.as_slice()).collect()
    }

    /// By participant: in how many cells they have a value.
    fn cells_filled(&self) -> Vec<usize> {
        let last = self.cells.iter().filter_map(|cell| cell.participants.last()).max();
        let mut filled = vec![0; last.map_or(0, |last| last + 1)];
        for repeats in self.cells.iter().flat_map(Cell::repeats) {
            filled[repeats[0]] += 1;
        }
        filled
    }

    fn with_cells(&self, changed: impl Fn(&Cell) -> Cell) -> Self {
        Self {
            factors: self.factors.clone(),
            cells: self.cells.iter().map(changed).collect(),
            aim: self.aim.clone(),
        }
    }
}

impl Cell {
    fn new(name: String, rows: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let (participants, values) = rows.into_iter().unzip();
        Self { name, participants, values }
    }

    /// Each value, after its participant.
    pub fn rows(&self) -> impl Iterator<Item = (usize, f64)> {
        self.participants.iter().copied().zip(self.values.iter().copied())
    }

    /// Once it is [`averaged`](Selection::averaged): a participant's value.
    pub fn value_of(&self, participant: usize) -> Option<f64> {
        Some(self.values[self.participants.binary_search(&participant).ok()?])
    }

    /// `participants`, in one run for each.
    fn repeats(&self) -> impl Iterator<Item = &[usize]> {
        self.participants.chunk_by(|a, b| a == b)
    }

    /// Each participant's difference from a cell that has the same participants.
    pub fn minus(&self, other: &Self) -> Self {
        let difference = |((participant, ours), theirs)| (participant, ours - theirs);
        Self::new(format!("{} vs {}", self.name, other.name), self.rows().zip(&other.values).map(difference))
    }

    /// Splits it by a between-subjects factor of these levels. Those to whom `group` gives none are left out.
    pub fn grouped(&self, levels: Vec<String>, group: impl Fn(usize) -> Option<usize>) -> Selection {
        let row = |(participant, value)| Some(Row { participant, cell: group(participant)?, value });
        Selection::gather(vec![Factor::only(DesignKind::Between, levels)], self.rows().filter_map(row))
    }
}
