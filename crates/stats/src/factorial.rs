//! The mixed ANOVA with type III sums of squares, and contrasts of its cells.
//!
//! Each group of participants has a mean for each cell within subjects. An effect is a set of contrasts of those means,
//! which gives type III whatever the groups' sizes.

use nalgebra::{DMatrix, DVector};

use crate::anova::mauchly;
use crate::describe::average;
use crate::{Computed, Estimate, FTest, RepeatedAnova, Undefined, at_least, rounding};

/// One factor of a [`Factorial`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    /// Everyone has each of so many levels.
    Within(usize),
    /// Everyone has one of so many levels.
    Between(usize),
}

impl Factor {
    fn levels(self) -> usize {
        let (Self::Within(levels) | Self::Between(levels)) = self;
        levels
    }

    fn is_within(self) -> bool {
        matches!(self, Self::Within(_))
    }
}

/// The data of a factorial design, ready for any of its effects to be tested.
#[derive(Clone, Debug)]
pub struct Factorial {
    factors: Vec<Factor>,
    /// Each cell's group, and its place within subjects.
    places: Vec<(usize, usize)>,
    sizes: DVector<f64>,
    /// A row for each group.
    means: DMatrix<f64>,
    /// The covariance of the cells within subjects, pooled over the groups.
    covariance: DMatrix<f64>,
    error_df: usize,
    noise: f64,
}

/// Orthonormal Helmert contrasts of a factor's levels, a column for each.
fn contrasts(levels: usize) -> DMatrix<f64> {
    DMatrix::from_fn(levels, levels - 1, |level, index| {
        let before = (index + 1) as f64;
        let weight = if level <= index { 1.0 } else { -before * f64::from(level == index + 1) };
        weight / (before * (before + 1.0)).sqrt()
    })
}

impl Factorial {
    /// `cells` has a sample for each combination of levels, with the last factor changing fastest. Those that differ
    /// only within subjects list the same participants, in the same order.
    pub fn new(factors: &[Factor], cells: &[&[f64]]) -> Computed<Self> {
        let mut places = vec![(0, 0)];
        for &factor in factors {
            let levels = factor.levels();
            let further = |(group, cell): (usize, usize)| {
                (0..levels).map(move |level| {
                    if factor.is_within() {
                        (group, cell * levels + level)
                    } else {
                        (group * levels + level, cell)
                    }
                })
            };
            places = places.into_iter().flat_map(further).collect();
        }
        let (&(last_group, last_cell), noise) =
            (places.last().ok_or(Undefined::EmptyCell)?, rounding(cells)?);
        if places.len() != cells.len() || cells.iter().any(|cell| cell.is_empty()) {
            return Err(Undefined::EmptyCell);
        }
        let mut groups = vec![Vec::new(); last_group + 1];
        places.iter().zip(cells).for_each(|(&(group, _), &cell)| groups[group].push(cell));
        let means = DMatrix::from_fn(groups.len(), last_cell + 1, |group, cell| average(groups[group][cell]));
        let mut scatter = DMatrix::zeros(last_cell + 1, last_cell + 1);
        for (index, group) in groups.iter().enumerate() {
            if group.iter().any(|cell| cell.len() != group[0].len()) {
                return Err(Undefined::Unpaired);
            }
            let centred = DMatrix::from_fn(group[0].len(), group.len(), |row, cell| {
                group[cell][row] - means[(index, cell)]
            });
            scatter += centred.tr_mul(&centred);
        }
        let sizes = DVector::from_iterator(groups.len(), groups.iter().map(|group| group[0].len() as f64));
        let error_df = at_least(groups.len() + 1, sizes.sum() as usize)? - groups.len();
        Ok(Self {
            factors: factors.into(),
            places,
            sizes,
            means,
            covariance: scatter / error_df as f64,
            error_df,
            noise,
        })
    }

    /// The contrasts of one side of the design: those of the factors in `term`, averaged over the others.
    fn side(&self, term: &[usize], is_within: bool) -> DMatrix<f64> {
        let own = self.factors.iter().enumerate().filter(|(_, factor)| factor.is_within() == is_within);
        own.fold(DMatrix::identity(1, 1), |product, (index, factor)| {
            let levels = factor.levels();
            let mean = || DMatrix::from_element(levels, 1, (levels as f64).sqrt().recip());
            product.kronecker(&if term.contains(&index) { contrasts(levels) } else { mean() })
        })
    }

    /// Whether a variance is more than rounding, of the values or of the sums that it is a difference of.
    fn varies(&self, variance: f64) -> bool {
        variance > self.noise.powi(2).max(1e-12 * self.covariance.trace())
    }

    /// The main effect of one factor, or the interaction of several, given by their places. Sphericity is at stake only
    /// where Mauchly's test has degrees of freedom.
    pub fn effect(&self, term: &[usize]) -> Computed<RepeatedAnova> {
        let (between, within) = (self.side(term, false), self.side(term, true));
        if term.is_empty() || between.is_empty() || within.is_empty() {
            return Err(Undefined::OneCondition);
        }
        let (estimates, error) =
            (between.tr_mul(&self.means) * &within, within.tr_mul(&self.covariance) * &within);
        let spread = between.tr_mul(&DMatrix::from_diagonal(&self.sizes.map(f64::recip))) * &between;
        let squares = estimates.dot(&spread.cholesky().ok_or(Undefined::Singular)?.solve(&estimates));
        let (q, mean_error) = (within.ncols() as f64, error.trace() / within.ncols() as f64);
        if !self.varies(mean_error) {
            return Err(Undefined::NoVariance);
        }
        let (df1, df2) = (between.ncols() as f64 * q, self.error_df as f64 * q);
        let (f, scaled) = (squares / df1 / mean_error, error / mean_error);
        let epsilon = (q / scaled.norm_squared()).min(1.0);
        Ok(RepeatedAnova {
            test: FTest::new(f, df1, df2),
            mauchly: mauchly(
                scaled.row_iter().map(|row| row.iter().copied().collect()).collect(),
                self.error_df + 1,
            ),
            epsilon,
            corrected: FTest::new(f, epsilon * df1, epsilon * df2),
        })
    }

    /// A weighted sum of the cells' means, with a weight for each cell.
    pub fn contrast(&self, weights: &[f64]) -> Computed<Estimate> {
        let mut arranged = DMatrix::zeros(self.means.nrows(), self.means.ncols());
        self.places.iter().zip(weights).for_each(|(&place, &weight)| arranged[place] = weight);
        let variances = (&arranged * &self.covariance).component_mul(&arranged).column_sum();
        if !self.varies(variances.sum() / arranged.norm_squared()) {
            return Err(Undefined::NoVariance);
        }
        let se = variances.component_div(&self.sizes).sum().sqrt();
        Ok(Estimate::new(arranged.dot(&self.means), se, self.error_df as f64))
    }
}
