//! Strengths from choices between pairs (Bradley and Terry 1952), with a bias for the side.

use std::collections::BTreeMap;

use nalgebra::{DMatrix, DVector};

use crate::{Computed, Estimate, Undefined, at_least};

/// Log odds beyond this are on their way to infinity.
const ENDLESS: f64 = 15.0;

/// One choice between two things, which are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preference {
    /// Who chose.
    pub chooser: usize,
    /// That on the left, or shown first, and the other.
    pub pair: [usize; 2],
    /// 1 if the first was chosen, 0 if the second was, and a half for a tie.
    pub first_won: f64,
}

/// In log odds. The standard errors are clustered by chooser, since one person's choices are not independent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BradleyTerry {
    /// They sum to 0. One thing beats another with the log odds of their difference.
    pub strengths: Vec<Estimate>,
    /// What being first adds.
    pub side: Estimate,
}

/// The maximum-likelihood fit, for so many `things`.
pub fn bradley_terry(things: usize, choices: &[Preference]) -> Computed<BradleyTerry> {
    if things < 2 || choices.iter().flat_map(|choice| choice.pair).any(|thing| thing >= things) {
        return Err(Undefined::OneCondition);
    }
    // The first thing's strength is 0, and the side takes its column.
    let design = DMatrix::from_fn(choices.len(), things, |row, column| {
        let [first, second] = choices[row].pair;
        if column == 0 { 1.0 } else { f64::from(column == first) - f64::from(column == second) }
    });
    let mut choosers: BTreeMap<usize, DVector<f64>> =
        choices.iter().map(|it| (it.chooser, DVector::zeros(things))).collect();
    let count = at_least(3, choosers.len())? as f64;
    if design.tr_mul(&design).cholesky().is_none_or(|it| it.l_dirty().diagonal().min() < 1e-5) {
        return Err(Undefined::Unconnected);
    }
    let won = DVector::from_iterator(choices.len(), choices.iter().map(|choice| choice.first_won));
    let mut fitted = DVector::<f64>::zeros(things);
    let (bread, residuals) = 'newton: {
        for _ in 0..100 {
            let chances = (&design * &fitted).map(|odds| 1.0 / (1.0 + (-odds).exp()));
            let weighted =
                design.map_with_location(|row, _, cell| cell * chances[row] * (1.0 - chances[row]));
            let inverse = design.tr_mul(&weighted).cholesky().ok_or(Undefined::Separated)?.inverse();
            let step = &inverse * design.tr_mul(&(&won - &chances));
            if step.amax() < 1e-11 {
                break 'newton (inverse, won - chances);
            }
            fitted += step;
            if fitted.amax() > ENDLESS {
                break;
            }
        }
        return Err(Undefined::Separated);
    };
    for ((choice, row), residual) in choices.iter().zip(design.row_iter()).zip(&residuals) {
        choosers.entry(choice.chooser).and_modify(|score| *score += row.transpose() * *residual);
    }
    let influences = &bread * DMatrix::from_columns(&choosers.into_values().collect::<Vec<_>>());
    let estimate = |weights: DVector<f64>| {
        let se = (count / (count - 1.0) * influences.tr_mul(&weights).norm_squared()).sqrt();
        if se > 1e-9 {
            Ok(Estimate::new(weights.dot(&fitted), se, count - 1.0))
        } else {
            Err(Undefined::NoVariance)
        }
    };
    let centred = |thing: usize| {
        DVector::from_fn(things, |at, _| f64::from(at > 0) * (f64::from(at == thing) - 1.0 / things as f64))
    };
    Ok(BradleyTerry {
        strengths: (0..things).map(|thing| estimate(centred(thing))).collect::<Computed<_>>()?,
        side: estimate(DVector::from_fn(things, |at, _| f64::from(at == 0)))?,
    })
}
