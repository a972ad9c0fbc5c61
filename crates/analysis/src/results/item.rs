//! One rated question across the conditions.

use std::sync::Arc;

use affectarium_study::format::TestKind;

use super::finding::Finding;
use crate::catalogue::{Asked, Origin};
use crate::participant::Participant;
use crate::sample::Sample;
use crate::table::{Factor, Selection};
use crate::{alphabetical, pairs};

#[derive(Clone, Debug)]
pub struct Item {
    pub asked: Asked,
    /// How many participants it rests on.
    pub n: usize,
    /// How many were left out for lack of a rating in some condition.
    pub missing: usize,
    /// Whether most of those who rated it lack some condition, as in a design of incomplete blocks. Then nobody
    /// is left out of it. Otherwise those few are, so that all its tests rest on the same people.
    pub is_incomplete: bool,
    /// Each participant's mean in each condition, in the study's order.
    pub ratings: Selection,
    /// Their single answers, repeats not averaged.
    pub answers: Selection,
}

/// Two conditions, compared by their means and by their ranks.
pub struct Pair {
    pub means: Finding,
    pub ranks: Finding,
}

impl Item {
    pub fn new(asked: &Asked, sample: &Sample) -> Self {
        let all = sample.table.answers(&asked.question.id, &asked.conditions);
        let complete = all.clone().complete();
        let is_incomplete = 2 * complete.participants() < all.participants();
        let answers = if is_incomplete { all } else { complete };
        let was_asked = |person: &&Arc<Participant>| {
            person.order.is_empty()
                || person.order.iter().any(|condition| asked.conditions.contains(condition))
        };
        let n = answers.participants();
        let missing = sample.analysed.iter().filter(was_asked).count().saturating_sub(n);
        Self { asked: asked.clone(), n, missing, is_incomplete, ratings: answers.averaged(), answers }
    }

    pub fn id(&self) -> &str {
        &self.asked.question.id
    }

    /// The conditions in which it was asked. In a factorial design, its first factor.
    pub fn factor(&self) -> &Factor {
        &self.ratings.factors[0]
    }

    /// The ratings in some conditions, of those who have them all.
    pub fn compared(&self, conditions: &[impl AsRef<str>]) -> Selection {
        self.ratings.compared(conditions).unwrap_or_else(|| self.ratings.only(0, &[""; 0]))
    }

    /// Each main effect, and then each interaction, of the factors that the experimenter named.
    pub fn effects(&self, has_factors: bool) -> Vec<Finding> {
        let factors = if has_factors { self.ratings.factors.len() } else { 0 };
        let term = |bits: usize| (0..factors).filter(|factor| bits >> factor & 1 == 1).collect();
        let mut terms: Vec<Vec<usize>> = (1..1 << factors).map(term).collect();
        terms.sort_by_key(|term| (term.len(), term.clone()));
        terms.iter().map(|term| Finding::new(TestKind::Factorial, &self.ratings.for_effect(term))).collect()
    }

    /// Each factor's effect at each level of each other, with its own error term, after a name such as "model at large".
    pub fn simple_effects(&self) -> Vec<(String, Finding)> {
        let (factors, mut all) = (&self.ratings.factors, Vec::new());
        for (varied, factor) in factors.iter().enumerate() {
            for (held, other) in factors.iter().enumerate().filter(|(held, _)| *held != varied) {
                all.extend(other.levels.iter().map(|level| {
                    let data = self.ratings.only(held, &[level]).for_effect(&[varied]);
                    (
                        format!("{} at {} {level}", factor.name, other.name),
                        Finding::new(TestKind::Factorial, &data),
                    )
                }));
            }
        }
        all
    }

    /// The conditions in which nobody who counts has a rating.
    pub fn empty_cells(&self) -> Vec<String> {
        self.ratings
            .cells
            .iter()
            .filter(|cell| cell.values.is_empty())
            .map(|cell| cell.name.clone())
            .collect()
    }

    /// The tests of all conditions at once. With two, the pair says it all.
    pub fn omnibus(&self) -> Vec<Finding> {
        let tests = [TestKind::Anova, TestKind::Friedman]
            .into_iter()
            .filter(|_| self.ratings.cells.len() > 2 && !self.ratings.is_factorial());
        tests.map(|test| Finding::suited(test, &self.compared(&self.factor().levels))).collect()
    }

    /// The ratings in each two conditions, alphabetically.
    fn each_two(&self) -> Vec<Selection> {
        let mut conditions = self.factor().levels.clone();
        // There the simple effects stand for the pairs.
        conditions.retain(|_| !self.ratings.is_factorial());
        conditions.sort_by_key(|condition| alphabetical(condition));
        pairs(&conditions).map(|(first, second)| self.compared(&[first, second])).collect()
    }

    /// Every pair, alphabetically.
    pub fn pairs(&self) -> Vec<Pair> {
        let pair = |two: &Selection| Pair {
            means: Finding::suited(TestKind::PairedT, two),
            ranks: Finding::suited(TestKind::Wilcoxon, two),
        };
        self.each_two().iter().map(pair).collect()
    }

    /// A pair's p, corrected by Bonferroni for the number of pairs.
    pub fn bonferroni(&self, p: f64) -> f64 {
        let conditions = self.factor().levels.len();
        (p * (conditions * conditions.saturating_sub(1) / 2) as f64).min(1.0)
    }

    /// For each pair: whether its difference depends on which of the two came first. With two conditions,
    /// this is a crossover trial's test of the period effect.
    pub fn order_effects(&self, people: &[Arc<Participant>]) -> Vec<(String, Finding)> {
        if !self.factor().is_within() || self.n == 0 {
            return Vec::new();
        }
        let check = |two: &Selection| {
            let conditions = &two.factors[0];
            let earlier =
                |participant: usize| people[participant].order.iter().find_map(|met| conditions.level(met));
            let differences = two.cells[0].minus(&two.cells[1]);
            let orders = conditions.levels.iter().map(|condition| format!("{condition} first")).collect();
            let by_order = differences.grouped(orders, earlier);
            // A ratings file has no order.
            (by_order.participants() > 0 && by_order.participants() == two.participants())
                .then(|| (differences.name, Finding::new(TestKind::WelchT, &by_order)))
        };
        self.each_two().iter().filter_map(check).collect()
    }

    /// The points of its scale. A ratings file names none, so a short run of whole numbers is taken for one.
    pub fn scale(&self) -> Option<(i32, i32)> {
        if let Some(scale) = self.asked.scale() {
            return (scale.step == 1.0 && scale.least.fract() == 0.0)
                .then_some((scale.least as i32, scale.most as i32));
        }
        if matches!(self.asked.origin, Origin::Scale | Origin::Wins(_) | Origin::Marks) {
            return None;
        }
        let answers = || self.answers.cells.iter().flat_map(|cell| cell.values.iter().copied());
        let low = answers().reduce(f64::min)?;
        let high = answers().reduce(f64::max)?;
        let whole = answers().all(|answer| answer.fract() == 0.0);
        (whole && low >= -5.0 && high <= 11.0 && high > 1.0).then(|| (low.min(1.0) as i32, high as i32))
    }
}
