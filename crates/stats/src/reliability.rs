//! How well a scale's items, or several raters, go together.

use nalgebra::{DMatrix, DVector};

use crate::describe::{average, variance};
use crate::{Computed, Undefined, at_least, paired_length, rounding};

/// An item's own variance is kept from falling below this share, as R's `factanal` keeps it.
const LEAST_UNIQUENESS: f64 = 0.005;
const MAX_ROUNDS: usize = 20_000;

/// Cronbach's α of one column for each item, and one row for each participant.
pub fn cronbach_alpha(items: &[&[f64]]) -> Computed<f64> {
    let (n, noise, k) = (paired_length(items)?, rounding(items)?, items.len() as f64);
    let total = variance(&(0..n).map(|row| items.iter().map(|item| item[row]).sum()).collect::<Vec<_>>());
    if total.sqrt() <= noise {
        return Err(Undefined::NoVariance);
    }
    Ok(k / (k - 1.0) * (1.0 - items.iter().map(|item| variance(item)).sum::<f64>() / total))
}

/// How well one rater agrees with another, given a column for each and a row for each thing rated: the intraclass
/// correlation ICC(3,1), which forgives a rater's being stricter throughout.
pub fn agreement(raters: &[&[f64]]) -> Computed<f64> {
    let (alpha, k) = (cronbach_alpha(raters)?, raters.len() as f64);
    Ok(alpha / (k - (k - 1.0) * alpha))
}

/// McDonald's ω total of the raw scores, from a one-factor model that is fitted by maximum likelihood.
pub fn omega_total(items: &[&[f64]]) -> Computed<f64> {
    if items.len() < 3 {
        return Err(Undefined::FewItems);
    }
    let (n, noise) = (at_least(items.len() + 1, paired_length(items)?)?, rounding(items)?);
    let each = |of: fn(&[f64]) -> f64| DVector::from_iterator(items.len(), items.iter().map(|item| of(item)));
    let (means, sds) = (each(average), each(variance).map(f64::sqrt));
    if sds.min() <= noise {
        return Err(Undefined::NoVariance);
    }
    let scores = DMatrix::from_fn(n, items.len(), |row, item| (items[item][row] - means[item]) / sds[item]);
    let correlations = scores.tr_mul(&scores) / (n - 1) as f64;
    // Expectation–maximisation (Rubin and Thayer 1982).
    let mut loadings = DVector::from_element(items.len(), 0.7);
    let mut unique = DVector::from_element(items.len(), 0.5);
    for _ in 0..MAX_ROUNDS {
        let scaled = loadings.component_div(&unique);
        let weights = &scaled / (1.0 + scaled.dot(&loadings));
        let shared = &correlations * &weights;
        let next = &shared / (1.0 - weights.dot(&loadings) + weights.dot(&shared));
        unique = next.component_mul(&shared).map(|explained: f64| (1.0 - explained).max(LEAST_UNIQUENESS));
        if (std::mem::replace(&mut loadings, next) - &loadings).amax() < 1e-12 {
            break;
        }
    }
    let common = loadings.dot(&sds).powi(2);
    Ok(common / (common + unique.dot(&sds.component_mul(&sds))))
}
