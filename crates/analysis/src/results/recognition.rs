//! How well a cast's faces were named.

use std::collections::BTreeMap;

use affectarium_emotion::Face;
use affectarium_stats::{self as stats, Interval};

use crate::participant::average;
use crate::sample::Sample;

const FACES: usize = Face::ALL.len();

/// A score for each of [`Face::ALL`].
pub type Scores = [Score; FACES];

/// A face's place in [`Face::ALL`].
pub fn slot(face: Face) -> usize {
    face as usize
}

/// How many of some faces were named correctly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub right: usize,
    pub of: usize,
}

/// The answers of one step of the kind "faces".
#[derive(Clone, Debug, Default)]
pub struct Confusion {
    /// By the expression shown, then the one named, in the order of [`Face::ALL`].
    pub counts: [[usize; FACES]; FACES],
    /// For each person of the cast, by expression.
    pub people: BTreeMap<String, Scores>,
    /// For each participant, by expression.
    participants: BTreeMap<String, Scores>,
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
    pub fn expressions(&self) -> Vec<Face> {
        Face::ALL.iter().copied().filter(|&it| self.shown(it) > 0).collect()
    }

    pub fn shown(&self, expression: Face) -> usize {
        self.counts[slot(expression)].iter().sum()
    }

    pub fn share(&self, shown: Face, named: Face) -> f64 {
        self.counts[slot(shown)][slot(named)] as f64 / self.shown(shown).max(1) as f64
    }

    /// The mean of the participants' shares of correct answers. One person's answers are not independent,
    /// so the interval is over participants, not faces.
    pub fn correct(&self, expression: Face) -> (f64, Option<Interval>) {
        let scores = self.participants.values().map(|scores| scores[slot(expression)]).filter(|it| it.of > 0);
        let shares: Vec<f64> = scores.map(|it| it.right as f64 / it.of as f64).collect();
        let within_range = |it: Interval| Interval { low: it.low.max(0.0), high: it.high.min(1.0) };
        let interval =
            stats::spread(&shares).ok().filter(|it| it.sd > 0.0).map(|it| within_range(it.interval));
        (average(shares.into_iter()).unwrap_or_default(), interval)
    }

    /// The share of the faces called `expression` that really showed it.
    pub fn precision(&self, expression: Face) -> Option<f64> {
        let (at, called) =
            (slot(expression), self.counts.iter().map(|row| row[slot(expression)]).sum::<usize>());
        (called > 0).then(|| self.counts[at][at] as f64 / called as f64)
    }
}
