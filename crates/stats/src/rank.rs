//! Tests on ranks.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::distribution::{
    chi_squared_above, correlation, noncentral_chi_squared_below, noncentrality_interval, normal_beyond,
};
use crate::{Computed, Effect, Interval, Undefined, differences, each_at_least, paired_length, rounding};

/// The exact Mann–Whitney test counts up to this many pairs; beyond, the normal approximation is as good.
const MAX_EXACT_PAIRS: usize = 20_000;

/// Ranks from 1, with ties sharing their mean.
pub(crate) struct Ranks {
    pub of: Vec<f64>,
    /// The size of each set of equal values.
    pub ties: Vec<f64>,
}

impl Ranks {
    pub fn new(values: &[f64], noise: f64) -> Self {
        let mut order: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut ranks, mut before) = (Self { of: vec![0.0; values.len()], ties: Vec::new() }, 0.0);
        for tied in order.chunk_by(|a, b| b.0 - a.0 <= noise) {
            let size = tied.len() as f64;
            tied.iter().for_each(|&(_, index)| ranks.of[index] = before + (size + 1.0) / 2.0);
            ranks.ties.push(size);
            before += size;
        }
        ranks
    }

    /// The sum of squares about the mean rank. Using it in place of (n³ − n)/12 is the correction for ties.
    fn squares(&self) -> f64 {
        let middle = (self.of.len() as f64 + 1.0) / 2.0;
        self.of.iter().map(|rank| (rank - middle).powi(2)).sum()
    }

    fn pooled(groups: &[&[f64]]) -> Computed<Self> {
        each_at_least(1, groups)?;
        let ranks = Self::new(&groups.concat(), rounding(groups)?);
        crate::at_least(3, ranks.of.len())?;
        if ranks.ties.len() > 1 { Ok(ranks) } else { Err(Undefined::NoVariance) }
    }
}

/// The Wilcoxon signed-rank test, or the Mann–Whitney test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankTest {
    /// The smaller sum of signed ranks, or the smaller U.
    pub statistic: f64,
    /// Never positive, as in SPSS. The direction is the effect's sign.
    pub z: f64,
    /// Two-sided, from the normal distribution.
    pub p: f64,
    /// How many values were ranked.
    pub ranked: usize,
    /// The rank-biserial correlation: positive if the first sample is higher.
    pub effect: Effect,
}

impl RankTest {
    /// `first` is the first sample's part of `total`.
    fn new(first: f64, total: f64, variance: f64, ranked: usize) -> Self {
        let (statistic, size) = (first.min(total - first), 2.0 * first / total - 1.0);
        let z = (statistic - total / 2.0) / variance.sqrt();
        let effect = correlation(size, 4.0 * variance / (total * total));
        Self { statistic, z, p: normal_beyond(z), ranked, effect }
    }
}

/// The Wilcoxon signed-rank test.
pub fn wilcoxon(first: &[f64], second: &[f64]) -> Computed<RankTest> {
    paired_length(&[first, second])?;
    let (noise, mut differences) = (rounding(&[first, second])?, differences(first, second));
    differences.retain(|difference| difference.abs() > noise);
    if differences.is_empty() {
        return Err(Undefined::NoDifferences);
    }
    let sizes: Vec<f64> = differences.iter().map(|difference| difference.abs()).collect();
    let (ranks, n) = (Ranks::new(&sizes, noise).of, sizes.len() as f64);
    let positive =
        ranks.iter().zip(&differences).filter(|(_, sign)| **sign > 0.0).map(|it| it.0).sum::<f64>();
    let variance = ranks.iter().map(|rank| rank * rank).sum::<f64>() / 4.0;
    let total = n * (n + 1.0) / 2.0;
    Ok(RankTest::new(positive + 0.0, total, variance, sizes.len()))
}

/// The Mann–Whitney test.
pub fn mann_whitney(first: &[f64], second: &[f64]) -> Computed<RankTest> {
    let ranks = Ranks::pooled(&[first, second])?;
    let (n1, n) = (first.len() as f64, ranks.of.len() as f64);
    let u = ranks.of[..first.len()].iter().sum::<f64>() - n1 * (n1 + 1.0) / 2.0;
    let pairs = n1 * (n - n1);
    let variance = pairs * ranks.squares() / (n * (n - 1.0));
    Ok(RankTest::new(u, pairs, variance, ranks.of.len()))
}

/// The exact two-sided p of a Mann–Whitney U as SPSS gives it: ties are ignored, and U is rounded down.
pub fn exact_mann_whitney(u: f64, n1: usize, n2: usize) -> Computed<f64> {
    let (small, large) = (n1.min(n2), n1.max(n2));
    let pairs =
        small.checked_mul(large).filter(|pairs| *pairs <= MAX_EXACT_PAIRS).ok_or(Undefined::TooMany)?;
    if small == 0 {
        return Err(Undefined::SmallGroup { needed: 1, found: 0 });
    }
    if !(0.0..=pairs as f64).contains(&u) {
        return Err(Undefined::OutOfRange);
    }
    let u = u.min(pairs as f64 - u) as usize;
    // The ways to get each U are the coefficients of ∏ (1 − q^(large + i)) / (1 − q^i). In floating point
    // the subtractions would cancel every digit, so they are counted in whole numbers.
    let mut ways = vec![BigInt::ZERO; u + 1];
    let mut all = BigInt::from(1);
    ways[0] = all.clone();
    for i in 1..=small {
        for at in (large + i..=u).rev() {
            let (lower, upper) = ways.split_at_mut(at);
            upper[0] -= &lower[at - large - i];
        }
        for at in i..=u {
            let (lower, upper) = ways.split_at_mut(at);
            upper[0] += &lower[at - i];
        }
        all = all * (large + i) / i;
    }
    let (extreme, all) = ways.iter().sum::<BigInt>().to_f64().zip(all.to_f64()).ok_or(Undefined::TooMany)?;
    Ok((2.0 * extreme / all).min(1.0))
}

/// Friedman's test, or the Kruskal–Wallis test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChiSquared {
    /// The statistic, corrected for ties.
    pub chi2: f64,
    /// Its degrees of freedom.
    pub df: f64,
    /// The upper tail.
    pub p: f64,
    /// The largest that the statistic could be.
    most: f64,
}

impl ChiSquared {
    fn new(chi2: f64, df: f64, most: f64) -> Self {
        Self { chi2, df, p: chi_squared_above(chi2, df), most }
    }

    /// Kendall's W, or rank ε², with an approximate interval from the noncentral χ².
    pub fn effect(&self) -> Effect {
        let below = |lambda| noncentral_chi_squared_below(self.chi2, self.df, lambda);
        let (lambda, share) = (noncentrality_interval(below, self.chi2), |x: f64| (x / self.most).min(1.0));
        let interval = Interval { low: share(lambda.low), high: share(lambda.high) };
        Effect { size: share(self.chi2), interval: (interval.high > 0.0).then_some(interval) }
    }
}

/// Friedman's test of one column for each condition, and one row for each participant.
pub fn friedman(columns: &[&[f64]]) -> Computed<ChiSquared> {
    let (n, noise, df) = (paired_length(columns)?, rounding(columns)?, columns.len() as f64 - 1.0);
    let (mut sums, mut squares) = (vec![0.0; columns.len()], 0.0);
    for row in 0..n {
        let ranks = Ranks::new(&columns.iter().map(|column| column[row]).collect::<Vec<_>>(), noise);
        sums.iter_mut().zip(&ranks.of).for_each(|(sum, rank)| *sum += rank - (df + 2.0) / 2.0);
        squares += ranks.squares();
    }
    if squares == 0.0 {
        return Err(Undefined::NoDifferences);
    }
    Ok(ChiSquared::new(df * sums.iter().map(|sum| sum * sum).sum::<f64>() / squares, df, n as f64 * df))
}

/// The Kruskal–Wallis test.
pub fn kruskal_wallis(groups: &[&[f64]]) -> Computed<ChiSquared> {
    let ranks = Ranks::pooled(groups)?;
    let (n, mut rest) = (ranks.of.len() as f64, ranks.of.iter());
    let part = |group: &&[f64]| {
        let excess: f64 = rest.by_ref().take(group.len()).map(|rank| rank - (n + 1.0) / 2.0).sum();
        excess * excess / group.len() as f64
    };
    let between: f64 = groups.iter().map(part).sum();
    Ok(ChiSquared::new((n - 1.0) * between / ranks.squares(), groups.len() as f64 - 1.0, n - 1.0))
}
