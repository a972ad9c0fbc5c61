//! One rated question across the conditions.

use std::sync::Arc;

use affectarium_study::format::Test;

use super::finding::{Finding, suited};
use crate::catalogue::Asked;
use crate::participant::Participant;
use crate::sample::Sample;
use crate::{alphabetical, pairs};

#[derive(Clone, Debug)]
pub struct Item {
    pub asked: Asked,
    pub within: bool,
    /// How many participants it rests on.
    pub n: usize,
    /// How many were left out for lack of a rating in some condition.
    pub missing: usize,
    /// In the study's order. Within subjects, each has the same people in the same order.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub condition: String,
    pub people: Vec<Arc<Participant>>,
    /// Each one's mean over the repeats.
    pub values: Vec<f64>,
}

/// Two conditions, compared by their means and by their ranks.
pub struct Pair {
    pub means: Finding,
    pub ranks: Finding,
}

impl Item {
    pub fn new(asked: &Asked, sample: &Sample) -> Self {
        let (id, within) = (&asked.question.id, sample.catalogue.within);
        let shown = |person: &&Arc<Participant>| {
            within || person.order.first().is_none_or(|condition| asked.conditions.contains(condition))
        };
        let complete = |person: &&Arc<Participant>| {
            let mut rated = asked.conditions.iter().map(|condition| person.rating(id, condition).is_some());
            if within { rated.all(|it| it) } else { rated.any(|it| it) }
        };
        let people: Vec<_> = sample.analysed.iter().filter(complete).collect();
        let cell = |condition: &String| {
            let rated =
                people.iter().filter_map(|&person| Some((person.clone(), person.rating(id, condition)?)));
            let (people, values) = rated.unzip();
            Cell { condition: condition.clone(), people, values }
        };
        let missing = sample.analysed.iter().filter(shown).count().saturating_sub(people.len());
        let cells = asked.conditions.iter().map(cell).collect();
        Self { asked: asked.clone(), within, n: people.len(), missing, cells }
    }

    pub fn id(&self) -> &str {
        &self.asked.question.id
    }

    pub fn cell(&self, condition: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.condition == condition)
    }

    pub fn compare<'a>(test: Test, cells: impl IntoIterator<Item = &'a Cell>) -> Finding {
        let samples: Vec<_> = cells.into_iter().map(|cell| (&*cell.condition, &*cell.values)).collect();
        Finding::new(test, &samples)
    }

    /// The tests of all conditions at once. With two, the pair says it all.
    pub fn omnibus(&self) -> Vec<Finding> {
        let tests = suited(self.within);
        let tests = [tests.all_means, tests.all_ranks].into_iter().filter(|_| self.cells.len() > 2);
        tests.map(|test| Self::compare(test, &self.cells)).collect()
    }

    fn cell_pairs(&self) -> Vec<[&Cell; 2]> {
        let mut cells: Vec<&Cell> = self.cells.iter().collect();
        cells.sort_by_key(|cell| alphabetical(&cell.condition));
        pairs(&cells).map(|(first, second)| [*first, *second]).collect()
    }

    /// Every pair, alphabetically.
    pub fn pairs(&self) -> Vec<Pair> {
        let tests = suited(self.within);
        let pair = |cells| Pair {
            means: Self::compare(tests.means, cells),
            ranks: Self::compare(tests.ranks, cells),
        };
        self.cell_pairs().into_iter().map(pair).collect()
    }

    /// A pair's p, corrected by Bonferroni for the number of pairs.
    pub fn bonferroni(&self, p: f64) -> f64 {
        (p * (self.cells.len() * self.cells.len().saturating_sub(1) / 2) as f64).min(1.0)
    }

    /// For each pair: whether its difference depends on which of the two came first. With two conditions,
    /// this is a crossover trial's test of the period effect.
    pub fn order_effects(&self) -> Vec<(String, Finding)> {
        let check = |[first, second]: [&Cell; 2]| {
            let mut groups = [Vec::new(), Vec::new()];
            for ((person, a), b) in first.people.iter().zip(&first.values).zip(&second.values) {
                let earlier =
                    person.order.iter().find(|it| **it == first.condition || **it == second.condition)?;
                groups[usize::from(*earlier == second.condition)].push(a - b);
            }
            let names = [first, second].map(|cell| format!("{} first", cell.condition));
            let finding = Finding::new(Test::WelchT, &[(&names[0], &groups[0]), (&names[1], &groups[1])]);
            Some((format!("{} vs {}", first.condition, second.condition), finding))
        };
        self.cell_pairs().into_iter().filter(|_| self.within && self.n > 0).filter_map(check).collect()
    }

    /// Every single answer in a cell, repeats not averaged.
    pub fn answers<'a>(&'a self, cell: &'a Cell) -> impl Iterator<Item = f64> {
        cell.people.iter().flat_map(|person| person.numbers(self.id(), Some(&cell.condition)))
    }

    /// The points of its scale. A ratings file names none, so a short run of whole numbers is taken for one.
    pub fn scale(&self) -> Option<(i32, i32)> {
        if let Some(points) = self.asked.points() {
            return Some((1, points as i32));
        }
        let answers = || self.cells.iter().flat_map(|cell| self.answers(cell));
        let (low, high) = (answers().reduce(f64::min)?, answers().reduce(f64::max)?);
        let whole = answers().all(|answer| answer.fract() == 0.0);
        (whole && low >= -5.0 && high <= 11.0 && high > 1.0).then(|| (low.min(1.0) as i32, high as i32))
    }
}
