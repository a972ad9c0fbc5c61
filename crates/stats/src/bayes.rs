//! The default Bayes factor of a t test (Rouder, Speckman, Sun, Morey and Iverson 2009).

/// The Cauchy prior's scale, squared.
const SCALE_SQUARED: f64 = 0.5;
/// Of the integral, in the logarithm of g.
const STEP: f64 = 0.125;

/// Student's t, which assumes one variance, with all else that its Bayes factor needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Evidence {
    pub t: f64,
    pub df: f64,
    /// The number of pairs, or n₁n₂ / (n₁ + n₂).
    pub size: f64,
}

impl Evidence {
    /// The Cauchy prior is a normal one whose variance g is inverse gamma. In ln g the integrand is smooth and dies
    /// off at both ends, so the trapezoid rule converges geometrically.
    pub fn log_factor(self) -> f64 {
        let Self { t, df, size } = self;
        let likelihood =
            |widening: f64| -(widening.ln() + (df + 1.0) * (t * t / (widening * df)).ln_1p()) / 2.0;
        let term = |step: i32| {
            let g = (f64::from(step) * STEP).exp();
            likelihood(1.0 + size * g) + (SCALE_SQUARED / (std::f64::consts::TAU * g)).ln() / 2.0
                - SCALE_SQUARED / (2.0 * g)
        };
        let last = ((30.0 + 2.0 * t.abs().ln_1p()) / STEP) as i32;
        let terms: Vec<f64> = (-80..=last).map(term).collect();
        let peak = terms.iter().copied().fold(f64::MIN, f64::max);
        peak + (STEP * terms.iter().map(|term| (term - peak).exp()).sum::<f64>()).ln() - likelihood(1.0)
    }
}
