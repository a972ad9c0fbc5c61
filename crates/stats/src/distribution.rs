//! Tail areas, computed as tails so that tiny p values keep their digits; and the noncentral distributions.

use std::f64::consts::SQRT_2;

use statrs::function::{beta, erf, gamma};

use crate::{Effect, Interval, TAIL};

pub fn normal_below(z: f64) -> f64 {
    0.5 * libm::erfc(-z / SQRT_2)
}

pub fn normal_beyond(z: f64) -> f64 {
    2.0 * normal_below(-z.abs())
}

pub fn normal_quantile(p: f64) -> f64 {
    -SQRT_2 * erf::erfc_inv(2.0 * p)
}

fn incomplete_beta(a: f64, b: f64, x: f64) -> f64 {
    beta::beta_reg(a, b, x.clamp(0.0, 1.0)).clamp(0.0, 1.0)
}

pub fn f_above(f: f64, df1: f64, df2: f64) -> f64 {
    incomplete_beta(df2 / 2.0, df1 / 2.0, df2 / (df2 + df1 * f))
}

/// Both tails.
pub fn t_beyond(t: f64, df: f64) -> f64 {
    f_above(t * t, 1.0, df)
}

pub fn t_above(t: f64, df: f64) -> f64 {
    if t > 0.0 { t_beyond(t, df) / 2.0 } else { 1.0 - t_beyond(t, df) / 2.0 }
}

/// The t that has `tail` above it.
pub fn t_critical(tail: f64, df: f64) -> f64 {
    solve_falling(|t| t_above(t, df), tail, 2.0)
}

pub fn chi_squared_above(x: f64, df: f64) -> f64 {
    if x > 0.0 { gamma::gamma_ur(df / 2.0, x / 2.0).clamp(0.0, 1.0) } else { 1.0 }
}

/// The chance of at least `successes` in `trials`: the one-sided exact binomial test.
pub fn binomial_at_least(successes: usize, trials: usize, chance: f64) -> f64 {
    match successes {
        0 => 1.0,
        _ if successes > trials || chance.is_nan() => 0.0,
        _ => incomplete_beta(successes as f64, (trials - successes + 1) as f64, chance),
    }
}

/// The mean of Φ(tS − δ) over S = √(χ²/df). In ln S the integrand is smooth and dies off fast, so the trapezoid
/// rule converges geometrically, at any df.
pub fn noncentral_t_below(t: f64, df: f64, delta: f64) -> f64 {
    let spread = (2.0 * df).sqrt().recip();
    let (from, to) = (-9.0 * spread - 36.0 / df, (9.0 * spread).min(2.5));
    let step = (spread.min(0.3) / 2.0).min(0.4 / delta.abs().max(1.0)).max((to - from) / 20_000.0);
    weighted_mean((0..=((to - from) / step) as usize).map(|index| {
        let log = from + index as f64 * step;
        ((df * (log - (2.0 * log).exp_m1() / 2.0)).exp(), normal_below(t * log.exp() - delta))
    }))
}

/// The mean of `term(j)` for j ~ Poisson(λ/2). A wide Poisson is smooth enough to be sampled in strides.
fn poisson_mixture(lambda: f64, term: impl Fn(f64) -> f64) -> f64 {
    let centre = lambda / 2.0;
    if centre <= 0.0 {
        return term(0.0);
    }
    if centre > 1e9 {
        return term(centre);
    }
    let (reach, stride) = (9.0 * centre.sqrt() + 20.0, (centre.sqrt() / 4.0).floor().max(1.0));
    let from = (centre - reach).floor().max(0.0);
    weighted_mean((0..=((centre + reach - from) / stride) as usize).map(|index| {
        let j = from + index as f64 * stride;
        ((j * centre.ln() - centre - libm::lgamma(j + 1.0)).exp(), term(j))
    }))
}

fn weighted_mean(terms: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (total, sum) = terms.fold((0.0, 0.0), |(total, sum), (weight, x)| (total + weight, sum + weight * x));
    sum / total
}

pub fn noncentral_f_below(f: f64, df1: f64, df2: f64, lambda: f64) -> f64 {
    let rest = df2 / (df2 + df1 * f);
    poisson_mixture(lambda, |j| 1.0 - incomplete_beta(df2 / 2.0, df1 / 2.0 + j, rest))
}

pub fn noncentral_chi_squared_below(x: f64, df: f64, lambda: f64) -> f64 {
    poisson_mixture(lambda, |j| 1.0 - chi_squared_above(x, df + 2.0 * j))
}

/// The 95% interval of a noncentrality that can't be negative. `below` gives the observed statistic's quantile.
pub fn noncentrality_interval(below: impl Fn(f64) -> f64, near: f64) -> Interval {
    let limit = |quantile| match below(0.0) > quantile {
        true => solve_falling(|lambda| below(lambda.max(0.0)), quantile, near).max(0.0),
        false => 0.0,
    };
    Interval { low: limit(1.0 - TAIL), high: limit(TAIL) }
}

/// Where a falling function takes the value `target`, by bisection from a bracket grown around `near`.
pub fn solve_falling(function: impl Fn(f64) -> f64, target: f64, near: f64) -> f64 {
    let widths = || (0..80).map(|doublings| (1.0 + near.abs() / 16.0) * f64::powi(2.0, doublings));
    let mut low = widths().map(|width| near - width).find(|&x| function(x) >= target).unwrap_or(near);
    let mut high = widths().map(|width| near + width).find(|&x| function(x) <= target).unwrap_or(near);
    while high - low > 1e-12 * (1.0 + low.abs().max(high.abs())) {
        let middle = (low + high) / 2.0;
        *if function(middle) > target { &mut low } else { &mut high } = middle;
    }
    (low + high) / 2.0
}

/// A rank correlation with its 95% score interval: each ρ for which (r − ρ)² ≤ z² × `null_variance` × (1 − ρ²).
/// Like Wilson's interval it exists at ±1, and it leaves out 0 exactly when the test rejects. Fisher's z
/// transformation, the usual choice, covers too seldom with the ties and small samples of rating studies.
pub fn correlation(r: f64, null_variance: f64) -> Effect {
    let k = normal_quantile(TAIL).powi(2) * null_variance;
    let reach = (k * (k + 1.0 - r * r)).sqrt();
    let [low, high] = [r - reach, r + reach].map(|limit| (limit / (1.0 + k)).clamp(-1.0, 1.0));
    Effect { size: r, interval: Some(Interval { low, high }) }
}
