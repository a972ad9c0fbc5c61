//! The statistical tests of rating studies. Every result is finite, or is an [`Undefined`] that says why not.
//!
//! P values are two-sided unless a function says otherwise, and intervals are at 95%. Rank tests follow SPSS: they
//! drop zero differences, correct for ties and use no continuity correction.
//!
//! ```
//! let test = affectarium_stats::paired_t(&[5.0, 6.0, 7.0, 6.0], &[4.0, 4.0, 6.0, 6.0])?;
//! assert_eq!((test.difference, test.df), (1.0, 3.0));
//! # Ok::<(), affectarium_stats::Undefined>(())
//! ```

mod anova;
mod bayes;
mod bradley_terry;
mod describe;
mod distribution;
mod factorial;
mod kendall;
mod multiple;
mod power;
mod rank;
mod reliability;
mod shapiro;
mod t_test;

pub use anova::{FTest, Mauchly, RepeatedAnova, repeated_anova, welch_anova};
pub use bradley_terry::{BradleyTerry, Preference, bradley_terry};
pub use describe::{Spread, mean, median, spread};
pub use distribution::binomial_at_least;
pub use factorial::{Factor, Factorial};
pub use kendall::{Kendall, kendall_tau_b};
pub use multiple::{bonferroni, holm};
pub use power::Sampling;
pub use rank::{ChiSquared, RankTest, exact_mann_whitney, friedman, kruskal_wallis, mann_whitney, wilcoxon};
pub use reliability::{agreement, cronbach_alpha, omega_total};
pub use shapiro::{Shapiro, shapiro_wilk};
pub use t_test::{Equivalence, TTest, paired_t, welch_t};

/// A result, or why there is none.
pub type Computed<T> = Result<T, Undefined>;

/// Why a statistic does not exist for some data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undefined {
    /// Too small a sample.
    #[error("it needs at least {needed} participants, and has {found}")]
    TooFew {
        /// The least that will do.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// Too small a group.
    #[error("it needs at least {needed} in each group, and one group has {found}")]
    SmallGroup {
        /// The least that will do.
        needed: usize,
        /// How many the smallest has.
        found: usize,
    },
    /// Too large a sample for the method.
    #[error("the sample is too large for this method")]
    TooMany,
    /// Nothing to compare.
    #[error("it needs at least two conditions or groups")]
    OneCondition,
    /// All values are equal.
    #[error("the values do not vary")]
    NoVariance,
    /// All of one group's values are equal.
    #[error("the values of one group do not vary")]
    ConstantGroup,
    /// There is no error term.
    #[error("the differences between conditions are the same for everyone, so they have no variance")]
    ConstantDifferences,
    /// There is nothing to rank.
    #[error("nobody's values differ between the conditions")]
    NoDifferences,
    /// The covariance matrix of the differences is singular.
    #[error("some differences between conditions follow exactly from the others")]
    Singular,
    /// Paired samples of unequal length.
    #[error("the samples are not of the same length")]
    Unpaired,
    /// NaN, or so large that its square might overflow.
    #[error("a value is not a number, or is beyond ±1e50")]
    OutOfRange,
    /// Some combination of levels has no data.
    #[error("a cell of the design is empty")]
    EmptyCell,
    /// A factor model needs three items.
    #[error("it needs at least three items")]
    FewItems,
    /// A likelihood has no maximum.
    #[error("some condition or side always won or always lost, so its strength has no finite estimate")]
    Separated,
    /// The pairs don't tell the strengths apart from each other, or from the side.
    #[error("the conditions have not met often enough, on both sides, to be told apart")]
    Unconnected,
}

/// An estimate with its test against 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate.
    pub value: f64,
    /// Its standard error.
    pub se: f64,
    /// The square of its t.
    pub test: FTest,
}

impl Estimate {
    fn new(value: f64, se: f64, df: f64) -> Self {
        Self { value, se, test: FTest::new((value / se).powi(2), 1.0, df) }
    }

    /// Its 95% interval.
    pub fn interval(&self) -> Interval {
        describe::around(self.value, distribution::t_critical(TAIL, self.test.df2) * self.se)
    }
}

/// A confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// An effect size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The estimate.
    pub size: f64,
    /// Its 95% interval, unless the method has none for this sample.
    pub interval: Option<Interval>,
}

/// What an interval leaves out on each side.
const TAIL: f64 = 0.025;

/// The largest difference between values of these samples that is only rounding. Means of three ratings differ
/// by thirds, and 14/3 − 13/3 must tie with 4/3 − 1.
fn rounding(samples: &[&[f64]]) -> Computed<f64> {
    let larger = |most: f64, value: &f64| match value.abs() {
        size if size <= 1e50 => Ok(most.max(size)),
        _ => Err(Undefined::OutOfRange),
    };
    Ok((samples.iter().copied().flatten().try_fold(0.0, larger)? * 1e-12).max(1e-60))
}

/// The common length of paired samples, which must be at least two.
fn paired_length(columns: &[&[f64]]) -> Computed<usize> {
    match columns {
        [] | [_] => Err(Undefined::OneCondition),
        [first, ..] if columns.iter().any(|column| column.len() != first.len()) => Err(Undefined::Unpaired),
        [first, ..] => at_least(2, first.len()),
    }
}

fn at_least(needed: usize, found: usize) -> Computed<usize> {
    if found < needed { Err(Undefined::TooFew { needed, found }) } else { Ok(found) }
}

fn each_at_least(needed: usize, groups: &[&[f64]]) -> Computed<()> {
    match groups.iter().map(|group| group.len()).min() {
        _ if groups.len() < 2 => Err(Undefined::OneCondition),
        Some(found) if found < needed => Err(Undefined::SmallGroup { needed, found }),
        _ => Ok(()),
    }
}

fn differences(first: &[f64], second: &[f64]) -> Vec<f64> {
    first.iter().zip(second).map(|(a, b)| a - b).collect()
}
