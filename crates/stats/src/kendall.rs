//! Kendall's rank correlation.

use crate::distribution::{correlation, normal_beyond};
use crate::rank::Ranks;
use crate::{Computed, Effect, Undefined, at_least, rounding};

/// Kendall's τb.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Kendall {
    /// The correlation, with a score interval.
    pub tau: Effect,
    /// Two-sided, from the normal distribution, corrected for ties.
    pub p: f64,
}

/// Kendall's τb of paired values, in time proportional to n log n.
pub fn kendall_tau_b(x: &[f64], y: &[f64]) -> Computed<Kendall> {
    if x.len() != y.len() {
        return Err(Undefined::Unpaired);
    }
    let n = at_least(3, x.len())? as f64;
    let (x, y) = (Ranks::new(x, rounding(&[x])?), Ranks::new(y, rounding(&[y])?));
    if x.ties.len() == 1 || y.ties.len() == 1 {
        return Err(Undefined::NoVariance);
    }
    let terms = |t: f64| [1.0, t - 2.0, 2.0 * t + 5.0].map(|factor| t * (t - 1.0) * factor);
    let tied = |ranks: &Ranks| [0, 1, 2].map(|term| ranks.ties.iter().map(|&t| terms(t)[term]).sum::<f64>());
    let (all, in_x, in_y, excess) = (terms(n), tied(&x), tied(&y), concordant_excess(&x.of, &y.of));
    let variance = (all[2] - in_x[2] - in_y[2]) / 18.0
        + in_x[0] * in_y[0] / (2.0 * all[0])
        + in_x[1] * in_y[1] / (9.0 * all[1]);
    let most = ((all[0] - in_x[0]) * (all[0] - in_y[0])).sqrt() / 2.0;
    let tau = correlation((excess / most).clamp(-1.0, 1.0), variance / (most * most));
    Ok(Kendall { tau, p: normal_beyond(excess / variance.sqrt()) })
}

/// Concordant minus discordant pairs. A Fenwick tree counts the y ranks of everything with a lower x.
fn concordant_excess(x: &[f64], y: &[f64]) -> f64 {
    // Ranks of different values differ by at least 1, so their whole parts keep them apart.
    let mut points: Vec<(usize, usize)> = x.iter().zip(y).map(|(x, y)| (*x as usize, *y as usize)).collect();
    points.sort_unstable();
    let (mut tree, mut excess) = (vec![0_i64; points.len() + 1], 0);
    for column in points.chunk_by(|a, b| a.0 == b.0) {
        let up_to = |mut at: usize| {
            let mut count = 0;
            while at > 0 {
                count += tree[at];
                at &= at - 1;
            }
            count
        };
        excess += column.iter().map(|&(_, y)| up_to(y - 1) - (up_to(x.len()) - up_to(y))).sum::<i64>();
        for &(_, mut at) in column {
            while at < tree.len() {
                tree[at] += 1;
                at += at & at.wrapping_neg();
            }
        }
    }
    excess as f64
}
