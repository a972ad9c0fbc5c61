//! How well a cast's faces were named.

use std::collections::BTreeMap;

use affectarium_emotion::Expression;
use affectarium_stats::{self as stats, Interval};

use crate::participant::{average, slot};
use crate::sample::Sample;

/// How many of some faces were named correctly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub right: usize,
    pub of: usize,
}

/// The answers of one step of the kind "faces".
#[derive(Clone, Debug, Default)]
pub struct Confusion {
    /// By the expression shown, then the one named, in the order of [`Expression::ALL`].
    pub counts: [[usize; 6]; 6],
    /// For each person of the cast, by expression.
    pub people: BTreeMap<String, [Score; 6]>,
    /// For each participant, by expression.
    participants: BTreeMap<String, [Score; 6]>,
}

/// By the step's name.
pub fn confusions(sample: &Sample) -> BTreeMap<&str, Confusion> {
    let mut all: BTreeMap<&str, Confusion> = BTreeMap::new();
    for person in &sample.analysed {
        for (step, naming) in &person.namings {
            let (it, shown) = (all.entry(step).or_default(), slot(naming.shown));
            it.counts[shown][slot(naming.named)] += 1;
            for scores in [it.people.entry(naming.person.clone()), it.participants.entry(person.id.clone())] {
                let score = &mut scores.or_default()[shown];
                (score.right, score.of) =
                    (score.right + usize::from(naming.named == naming.shown), score.of + 1);
            }
        }
    }
    all
}

impl Confusion {
    pub fn n(&self) -> usize {
        self.participants.len()
    }

    /// Those that were shown, which were also the answers on offer.
    pub fn expressions(&self) -> Vec<Expression> {
        Expression::ALL.into_iter().filter(|&it| self.shown(it) > 0).collect()
    }

    pub fn shown(&self, expression: Expression) -> usize {
        self.counts[slot(expression)].iter().sum()
    }

    pub fn share(&self, shown: Expression, named: Expression) -> f64 {
        self.counts[slot(shown)][slot(named)] as f64 / self.shown(shown).max(1) as f64
    }

    /// The mean of the participants' shares of correct answers. One person's answers are not independent,
    /// so the interval is over participants, not faces.
    pub fn correct(&self, expression: Expression) -> (f64, Option<Interval>) {
        let scores = self.participants.values().map(|scores| scores[slot(expression)]).filter(|it| it.of > 0);
        let shares: Vec<f64> = scores.map(|it| it.right as f64 / it.of as f64).collect();
        let within_range = |it: Interval| Interval { low: it.low.max(0.0), high: it.high.min(1.0) };
        let interval =
            stats::spread(&shares).ok().filter(|it| it.sd > 0.0).map(|it| within_range(it.interval));
        (average(shares.into_iter()).unwrap_or_default(), interval)
    }

    /// The share of the faces called `expression` that really showed it.
    pub fn precision(&self, expression: Expression) -> Option<f64> {
        let (at, called) =
            (slot(expression), self.counts.iter().map(|row| row[slot(expression)]).sum::<usize>());
        (called > 0).then(|| self.counts[at][at] as f64 / called as f64)
    }
}
