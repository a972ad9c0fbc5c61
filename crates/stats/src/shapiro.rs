//! The Shapiro–Wilk test, by Royston's (1992, 1995) approximations.

use std::f64::consts::PI;

use crate::describe::{average, sorted, variance};
use crate::distribution::{normal_below, normal_quantile};
use crate::{Computed, Undefined, at_least, rounding};

/// The approximations were fitted up to this size.
const MAX_SAMPLE: usize = 5000;
/// Corrections to the two outermost weights, as polynomials in 1/√n.
const OUTER_WEIGHTS: [[f64; 6]; 2] = [
    [0.0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056],
    [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

/// A test of normality.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shapiro {
    /// The statistic: 1 for a perfectly normal sample.
    pub w: f64,
    /// Small if the sample is unlike a normal one.
    pub p: f64,
}

/// The Shapiro–Wilk test, for 3 to 5,000 values.
pub fn shapiro_wilk(values: &[f64]) -> Computed<Shapiro> {
    let n = at_least(3, values.len())?;
    if n > MAX_SAMPLE {
        return Err(Undefined::TooMany);
    }
    let (noise, sd) = (rounding(&[values])?, variance(values).sqrt());
    if sd <= noise {
        return Err(Undefined::NoVariance);
    }
    let (sorted, mean) = (sorted(values), average(values));
    let ranges = sorted.iter().rev().zip(&sorted).map(|(high, low)| ((high - mean) - (low - mean)) / sd);
    let slope: f64 = weights(n).iter().zip(ranges).map(|(weight, range)| weight * range).sum();
    let w = (slope * slope / (n - 1) as f64).min(1.0);
    Ok(Shapiro { w, p: p_value(w, n).clamp(0.0, 1.0) })
}

/// The weights of the upper half of the order statistics, outermost first.
fn weights(n: usize) -> Vec<f64> {
    if n == 3 {
        return vec![0.5_f64.sqrt()];
    }
    let score = |place: usize| -normal_quantile((place as f64 - 0.375) / (n as f64 + 0.25));
    let scores: Vec<f64> = (1..=n / 2).map(score).collect();
    let squares = |half: &[f64]| 2.0 * half.iter().map(|value| value * value).sum::<f64>();
    let (outer, inner) = scores.split_at(if n > 5 { 2 } else { 1 });
    let fitted = |(score, terms): (&f64, &[f64; 6])| {
        score / squares(&scores).sqrt() + polynomial(terms, (n as f64).sqrt().recip())
    };
    let mut weights: Vec<f64> = outer.iter().zip(&OUTER_WEIGHTS).map(fitted).collect();
    let scale = ((1.0 - squares(&weights)) / squares(inner)).sqrt();
    weights.extend(inner.iter().map(|score| score * scale));
    weights
}

fn p_value(w: f64, n: usize) -> f64 {
    let (size, log_gap) = (n as f64, (1.0 - w).ln());
    let (normalised, mean, log_sd) = match n {
        3 => return 6.0 / PI * (w.sqrt().asin() - PI / 3.0),
        4..=11 => (
            -(polynomial(&[-2.273, 0.459], size) - log_gap).max(0.0).ln(),
            polynomial(&[0.5440, -0.39978, 0.025054, -0.0006714], size),
            polynomial(&[1.3822, -0.77857, 0.062767, -0.0020322], size),
        ),
        _ => (
            log_gap,
            polynomial(&[-1.5861, -0.31082, -0.083751, 0.0038915], size.ln()),
            polynomial(&[-0.4803, -0.082676, 0.0030302], size.ln()),
        ),
    };
    normal_below((mean - normalised) / log_sd.exp())
}

fn polynomial(terms: &[f64], x: f64) -> f64 {
    terms.iter().rev().fold(0.0, |sum, term| sum * x + term)
}
