//! The power of two-sided t tests, from the noncentral t.

use crate::distribution::{noncentral_t_below, t_critical};

/// [`Sampling::sample_size`] looks no further.
const MAX_SAMPLE: u32 = 1_000_000;

/// How a t test's data is gathered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// `n` pairs. The effect is dz.
    Paired,
    /// Two groups of `n` each, with equal variances. The effect is d.
    TwoGroups,
}

impl Sampling {
    /// The chance of a significant result. It is 0 below two participants, where there is no test.
    pub fn power(self, effect: f64, n: u32, alpha: f64) -> f64 {
        if n < 2 {
            return 0.0;
        }
        let (n, groups) = (f64::from(n), if self == Self::Paired { 1.0 } else { 2.0 });
        let (df, delta) = (groups * (n - 1.0), effect * (n / groups).sqrt());
        let critical = t_critical(alpha / 2.0, df);
        (1.0 - noncentral_t_below(critical, df, delta) + noncentral_t_below(-critical, df, delta)).min(1.0)
    }

    /// The least `n` with this power, if a million will do.
    pub fn sample_size(self, effect: f64, power: f64, alpha: f64) -> Option<u32> {
        let enough = |n| self.power(effect, n, alpha) >= power;
        let (mut few, mut many) = (1, Some(MAX_SAMPLE).filter(|&n| enough(n))?);
        while many - few > 1 {
            let middle = few.midpoint(many);
            *if enough(middle) { &mut many } else { &mut few } = middle;
        }
        Some(many)
    }
}
