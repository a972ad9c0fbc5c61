//! One-way analyses of variance.

use crate::describe::{average, variance};
use crate::distribution::{chi_squared_above, f_above, noncentral_f_below, noncentrality_interval};
use crate::{Computed, Effect, Interval, Undefined, at_least, each_at_least, paired_length, rounding};

/// An F test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FTest {
    /// The statistic.
    pub f: f64,
    /// The effect's degrees of freedom.
    pub df1: f64,
    /// The error's.
    pub df2: f64,
    /// The upper tail.
    pub p: f64,
}

impl FTest {
    pub(crate) fn new(f: f64, df1: f64, df2: f64) -> Self {
        Self { f, df1, df2, p: f_above(f, df1, df2) }
    }

    /// Partial eta squared, with an interval from the noncentral F. For Welch's F it is an approximation.
    pub fn effect(&self) -> Effect {
        let Self { f, df1, df2, .. } = *self;
        let lambda = noncentrality_interval(|lambda| noncentral_f_below(f, df1, df2, lambda), f * df1);
        let share = |lambda: f64| lambda / (lambda + df2);
        let interval = Interval { low: share(lambda.low), high: share(lambda.high) };
        // An F far below 1 is unlikely under every effect, and leaves the interval empty.
        Effect { size: share(f * df1), interval: (interval.high > 0.0).then_some(interval) }
    }
}

/// A repeated-measures ANOVA.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RepeatedAnova {
    /// With sphericity assumed.
    pub test: FTest,
    /// The test of that assumption.
    pub mauchly: Computed<Mauchly>,
    /// Greenhouse and Geisser's ε.
    pub epsilon: f64,
    /// With both degrees of freedom multiplied by ε.
    pub corrected: FTest,
}

/// Mauchly's test of sphericity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mauchly {
    /// The statistic: 1 under perfect sphericity, as always with two conditions.
    pub w: f64,
    /// Its approximate χ².
    pub chi2: f64,
    /// The degrees of freedom of that.
    pub df: f64,
    /// With Box's second-order term.
    pub p: f64,
}

/// The repeated-measures ANOVA of one column for each condition, and one row for each participant.
pub fn repeated_anova(columns: &[&[f64]]) -> Computed<RepeatedAnova> {
    let (n, noise) = (paired_length(columns)?, rounding(columns)?);
    // Orthonormal Helmert contrasts carry all that there is within participants.
    let contrast = |index: usize| -> Vec<f64> {
        let length = ((index * (index + 1)) as f64).sqrt();
        let score = |row: usize| columns[..index].iter().map(|it| it[row] - columns[index][row]).sum::<f64>();
        (0..n).map(|row| score(row) / length).collect()
    };
    let scores: Vec<Vec<f64>> = (1..columns.len()).map(contrast).collect();
    let means: Vec<f64> = scores.iter().map(|scores| average(scores)).collect();
    let (d, error_df) = (scores.len(), (n - 1) as f64);
    let covariance = |i: usize, j: usize| {
        scores[i].iter().zip(&scores[j]).map(|(a, b)| (a - means[i]) * (b - means[j])).sum::<f64>() / error_df
    };
    let error = (0..d).map(|i| covariance(i, i)).sum::<f64>() / d as f64;
    let effect = means.iter().map(|mean| mean * mean).sum::<f64>() / d as f64;
    if error.sqrt() <= noise {
        let constant = effect.sqrt() > noise;
        return Err(if constant { Undefined::ConstantDifferences } else { Undefined::NoDifferences });
    }
    let scaled: Vec<Vec<f64>> = (0..d).map(|i| (0..d).map(|j| covariance(i, j) / error).collect()).collect();
    let (f, df1) = (n as f64 * effect / error, d as f64);
    let epsilon = (df1 / scaled.iter().flatten().map(|cell| cell * cell).sum::<f64>()).min(1.0);
    Ok(RepeatedAnova {
        test: FTest::new(f, df1, df1 * error_df),
        mauchly: mauchly(scaled, n),
        epsilon,
        corrected: FTest::new(f, epsilon * df1, epsilon * df1 * error_df),
    })
}

/// `matrix` is the contrasts' covariance over their mean variance, so W is its determinant.
pub(crate) fn mauchly(mut matrix: Vec<Vec<f64>>, n: usize) -> Computed<Mauchly> {
    if matrix.len() == 1 {
        return Ok(Mauchly { w: 1.0, chi2: 0.0, df: 0.0, p: 1.0 });
    }
    let (d, error_df) = (matrix.len() as f64, (at_least(matrix.len() + 1, n)? - 1) as f64);
    let mut log_w = 0.0;
    while let Some(last) = matrix.pop() {
        let pivot = last[matrix.len()];
        if pivot < 1e-10 {
            return Err(Undefined::Singular);
        }
        log_w += pivot.ln();
        for (row, factor) in matrix.iter_mut().zip(&last) {
            row.iter_mut().zip(&last).for_each(|(cell, other)| *cell -= factor * other / pivot);
        }
    }
    let scale = error_df - (2.0 * d * d + d + 2.0) / (6.0 * d);
    let (chi2, df) = ((-scale * log_w).max(0.0), d * (d + 1.0) / 2.0 - 1.0);
    let second_order = (d + 2.0) * (d - 1.0) * (d - 2.0) * (2.0 * d.powi(3) + 6.0 * d * d + 3.0 * d + 2.0)
        / (288.0 * (d * scale).powi(2));
    let (first, wider) = (chi_squared_above(chi2, df), chi_squared_above(chi2, df + 4.0));
    let p = (first + second_order * (wider - first)).clamp(0.0, 1.0);
    Ok(Mauchly { w: log_w.exp().min(1.0), chi2, df, p })
}

/// Welch's ANOVA, for independent groups whose variances may differ.
pub fn welch_anova(groups: &[&[f64]]) -> Computed<FTest> {
    each_at_least(2, groups)?;
    let noise = rounding(groups)?;
    if groups.iter().any(|group| variance(group).sqrt() <= noise) {
        return Err(Undefined::ConstantGroup);
    }
    let weights: Vec<f64> = groups.iter().map(|group| group.len() as f64 / variance(group)).collect();
    let sum = |term: &dyn Fn(&[f64], f64) -> f64| -> f64 {
        groups.iter().zip(&weights).map(|(group, &weight)| term(group, weight)).sum()
    };
    let (k, total) = (groups.len() as f64, sum(&|_, weight| weight));
    let centre = sum(&|group, weight| weight / total * average(group));
    let between = sum(&|group, weight| weight * (average(group) - centre).powi(2)) / (k - 1.0);
    let unevenness = sum(&|group, weight| (1.0 - weight / total).powi(2) / (group.len() - 1) as f64);
    let df2 = (k * k - 1.0) / (3.0 * unevenness);
    Ok(FTest::new(between / (1.0 + 2.0 * (k - 2.0) / (3.0 * df2)), k - 1.0, df2))
}
