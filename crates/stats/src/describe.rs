//! Descriptive statistics.

use crate::distribution::t_critical;
use crate::{Computed, Interval, TAIL, at_least, rounding};

/// How a sample varies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The standard deviation, with n − 1 degrees of freedom.
    pub sd: f64,
    /// The mean's standard error.
    pub se: f64,
    /// The mean's 95% interval, from Student's t.
    pub interval: Interval,
}

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> Computed<f64> {
    rounding(&[values])?;
    at_least(1, values.len()).map(|_| average(values))
}

/// The middle value, or the mean of the two in the middle.
pub fn median(values: &[f64]) -> Computed<f64> {
    rounding(&[values])?;
    let (n, sorted) = (at_least(1, values.len())?, sorted(values));
    Ok((sorted[(n - 1) / 2] + sorted[n / 2]) / 2.0)
}

/// The standard deviation, and what follows from it.
pub fn spread(values: &[f64]) -> Computed<Spread> {
    let n = at_least(2, values.len())? as f64;
    let (noise, sd) = (rounding(&[values])?, variance(values).sqrt());
    let sd = if sd > noise { sd } else { 0.0 };
    let se = sd / n.sqrt();
    Ok(Spread { sd, se, interval: around(average(values), t_critical(TAIL, n - 1.0) * se) })
}

pub(crate) fn around(centre: f64, reach: f64) -> Interval {
    Interval { low: centre - reach, high: centre + reach }
}

pub(crate) fn average(values: &[f64]) -> f64 {
    let n = values.len() as f64;
    let rough = values.iter().sum::<f64>() / n;
    // The second pass takes back the rounding of a long sum.
    rough + values.iter().map(|value| value - rough).sum::<f64>() / n
}

pub(crate) fn variance(values: &[f64]) -> f64 {
    let mean = average(values);
    values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64
}

pub(crate) fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}
