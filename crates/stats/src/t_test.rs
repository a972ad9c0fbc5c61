//! The paired t test and Welch's, with their effect sizes and equivalence tests.

use crate::bayes::Evidence;
use crate::describe::{around, average, variance};
use crate::distribution::{noncentral_t_below, solve_falling, t_above, t_beyond, t_critical};
use crate::{
    Computed, Effect, Interval, TAIL, Undefined, differences, each_at_least, paired_length, rounding,
};

/// A t test of the first sample minus the second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TTest {
    /// The statistic.
    pub t: f64,
    /// Its degrees of freedom.
    pub df: f64,
    /// Two-sided.
    pub p: f64,
    /// The difference of the means.
    pub difference: f64,
    /// Its standard error.
    pub se: f64,
    /// The effect size's unit: the SD of paired differences, or the root of the two groups' mean variance.
    pub sd: f64,
    evidence: Evidence,
}

/// Two one-sided tests (TOST) that a difference lies within ±`bound`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equivalence {
    /// The bound, in the units of the data.
    pub bound: f64,
    /// The statistic of the weaker of the two tests.
    pub t: f64,
    /// Its one-sided p.
    pub p: f64,
    /// The difference's interval at 1 − 2α. It lies within the bounds exactly when p is below α.
    pub interval: Interval,
}

/// The paired t test.
pub fn paired_t(first: &[f64], second: &[f64]) -> Computed<TTest> {
    let n = paired_length(&[first, second])? as f64;
    let (noise, differences) = (rounding(&[first, second])?, differences(first, second));
    let (difference, sd) = (average(&differences), variance(&differences).sqrt());
    match sd > noise {
        true => Ok(TTest::new(
            difference,
            sd / n.sqrt(),
            sd,
            n - 1.0,
            Evidence { t: difference / sd * n.sqrt(), df: n - 1.0, size: n },
        )),
        false if difference.abs() > noise => Err(Undefined::ConstantDifferences),
        false => Err(Undefined::NoDifferences),
    }
}

/// Welch's t test, for independent groups whose variances may differ.
pub fn welch_t(first: &[f64], second: &[f64]) -> Computed<TTest> {
    each_at_least(2, &[first, second])?;
    let (noise, [v1, v2]) = (rounding(&[first, second])?, [first, second].map(variance));
    let sd = ((v1 + v2) / 2.0).sqrt();
    if sd <= noise {
        return Err(Undefined::ConstantGroup);
    }
    let (n1, n2) = (first.len() as f64, second.len() as f64);
    let squared_se = v1 / n1 + v2 / n2;
    let share = v1 / n1 / squared_se;
    let df = (share.powi(2) / (n1 - 1.0) + (1.0 - share).powi(2) / (n2 - 1.0)).recip();
    let (difference, size, pooled_df) =
        (average(first) - average(second), n1 * n2 / (n1 + n2), n1 + n2 - 2.0);
    let pooled = ((n1 - 1.0) * v1 + (n2 - 1.0) * v2) / pooled_df;
    let evidence = Evidence { t: difference / (pooled / size).sqrt(), df: pooled_df, size };
    Ok(TTest::new(difference, squared_se.sqrt(), sd, df, evidence))
}

impl TTest {
    fn new(difference: f64, se: f64, sd: f64, df: f64, evidence: Evidence) -> Self {
        let t = difference / se;
        Self { t, df, p: t_beyond(t, df), difference, se, sd, evidence }
    }

    /// The natural logarithm of the default Bayes factor for a difference against none, with a Cauchy prior of scale
    /// 0.707 on the effect size. For two groups it assumes one variance, as R's BayesFactor does.
    pub fn log_bayes_factor(&self) -> f64 {
        self.evidence.log_factor()
    }

    /// The difference's 95% interval.
    pub fn interval(&self) -> Interval {
        around(self.difference, t_critical(TAIL, self.df) * self.se)
    }

    /// Cohen's dz for pairs, or d for groups, with an interval from the noncentral t.
    pub fn effect(&self) -> Effect {
        let below = |delta| noncentral_t_below(self.t, self.df, delta);
        let limit = |quantile| solve_falling(below, quantile, self.t) * self.se / self.sd;
        let interval = Interval { low: limit(1.0 - TAIL), high: limit(TAIL) };
        Effect { size: self.difference / self.sd, interval: Some(interval) }
    }

    /// Tests that the effect is within ±`smallest_effect`, which the sample's SD turns into the data's units.
    pub fn equivalence(&self, smallest_effect: f64, alpha: f64) -> Equivalence {
        let bound = smallest_effect.abs() * self.sd;
        let room = (bound - self.difference.abs()) / self.se;
        Equivalence {
            bound,
            t: if self.difference > 0.0 { -room } else { room },
            p: t_above(room, self.df),
            interval: around(self.difference, t_critical(alpha, self.df) * self.se),
        }
    }
}
