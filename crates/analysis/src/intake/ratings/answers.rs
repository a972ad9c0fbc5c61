//! What each cell of ratings stands for: a number, or a missing rating.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Grid;
use super::labels;
use super::numerals::{Form, NumberFault, Numerals, is_missing_mark};
use super::options::TableOptions;
use super::spelling::{name_key, tidy};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Missing,
    Number(f64, Form),
    /// Words that the experimenter, or the cell itself, gives a number.
    Labelled(f64),
    /// Words of a scale that we know.
    Guessed(f64),
    Unreadable(NumberFault),
}

impl Answer {
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number, _) | Self::Labelled(number) | Self::Guessed(number) => Some(number),
            Self::Missing | Self::Unreadable(_) => None,
        }
    }

    fn is_words(self) -> bool {
        matches!(self, Self::Labelled(_) | Self::Guessed(_) | Self::Unreadable(NumberFault::NoNumber))
    }
}

/// Every text in a table's columns of ratings, each read once.
pub struct Answers<'a>(BTreeMap<&'a str, Answer>);

impl<'a> Answers<'a> {
    pub fn of(grid: &'a Grid, columns: &[usize], options: &TableOptions) -> Self {
        let by_column: Vec<BTreeSet<&str>> = columns.iter().map(|&at| grid.cells(at).collect()).collect();
        let cells: BTreeSet<&str> = by_column.iter().flatten().copied().collect();
        let numerals = Numerals::of(cells.iter().copied(), grid.storage, options.decimal_mark);
        let mut answers = Self(cells.iter().map(|&cell| (cell, read(cell, numerals, options))).collect());
        if options.labels.is_empty() {
            answers.guess_labels(&by_column);
        }
        answers.doubt_none(options);
        answers
    }

    pub fn get(&self, cell: &str) -> Answer {
        self.0[cell]
    }

    /// Each answer in words, once, with its number if it has one. Those come first, in rising order.
    pub fn labels(&self) -> Vec<(String, Option<f64>)> {
        let words = self.0.iter().filter(|(_, answer)| answer.is_words());
        let distinct: BTreeMap<_, _> =
            words.map(|(cell, answer)| (name_key(cell), (tidy(cell), answer.number()))).collect();
        let mut labels: Vec<_> = distinct.into_values().collect();
        labels.sort_by(|a, b| a.1.unwrap_or(f64::MAX).total_cmp(&b.1.unwrap_or(f64::MAX)));
        labels
    }

    pub fn has_guessed_labels(&self) -> bool {
        self.0.values().any(|answer| matches!(answer, Answer::Guessed(_)))
    }

    /// Among numbers, a word says nothing of the scale that they are on, so only columns of words are guessed at.
    fn guess_labels(&mut self, by_column: &[BTreeSet<&'a str>]) {
        let unread = |cell: &&str| self.get(cell) == Answer::Unreadable(NumberFault::NoNumber);
        let numeric = |column: &&BTreeSet<&str>| column.iter().any(|cell| self.get(cell).number().is_some());
        let among_numbers: BTreeSet<&str> = by_column.iter().filter(numeric).flatten().copied().collect();
        let words: Vec<&str> =
            self.0.keys().copied().filter(|cell| unread(cell) && !among_numbers.contains(cell)).collect();
        let scores = labels::scored(&words.iter().map(|word| name_key(word)).collect());
        for word in words {
            if let Some(&score) = scores.get(&name_key(word)) {
                self.0.insert(word, Answer::Guessed(score));
            }
        }
    }

    /// Among words, "None" may be a scale's lowest point rather than Python's mark for a missing value.
    fn doubt_none(&mut self, options: &TableOptions) {
        let declared = options.missing.iter().any(|code| name_key(code) == "none");
        if declared || !self.0.values().any(|answer| answer.is_words()) {
            return;
        }
        for (cell, answer) in &mut self.0 {
            if *answer == Answer::Missing && cell.eq_ignore_ascii_case("none") {
                *answer = Answer::Unreadable(NumberFault::NoNumber);
            }
        }
    }
}

fn read(cell: &str, numerals: Numerals, options: &TableOptions) -> Answer {
    let cell = tidy(cell);
    let key = name_key(&cell);
    let number = numerals.read(&cell);
    let is_code = |code: &String| {
        let same_number = numerals.read(code).ok().zip(number.ok()).is_some_and(|(a, b)| a.0 == b.0);
        same_number || name_key(code) == key
    };
    if options.missing.iter().any(is_code) {
        return Answer::Missing;
    }
    let declared = options.labels.iter().find(|(label, score)| name_key(label) == key && score.is_finite());
    match (declared, number) {
        (Some((_, &score)), _) => Answer::Labelled(score),
        (None, Ok((number, form))) => Answer::Number(number, form),
        (None, Err(_)) if is_missing_mark(&cell) => Answer::Missing,
        (None, Err(fault)) => labels::numbered(&cell).map_or(Answer::Unreadable(fault), Answer::Labelled),
    }
}
