//! The primary tests that the study file declared.

use std::collections::BTreeSet;

use affectarium_stats::{self as stats, Equivalence};
use affectarium_study::format::{Analysis, Correction, PlannedTest, TestKind};

use super::finding::Finding;
use super::item::Item;
use crate::table::{Aim, Selection};

pub struct Primary {
    pub planned: PlannedTest,
    pub finding: Result<Finding, Misfit>,
    /// What it was run on.
    pub data: Option<Selection>,
    pub p_corrected: Option<f64>,
    /// For two conditions: the t test that gives the mean difference and dz or d, whichever test was planned.
    pub means: Option<Finding>,
    /// With its corrected p.
    pub equivalence: Option<(Equivalence, f64)>,
}

/// Why a planned test can't be run.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("{item} is not a rating inside the repeat")]
    NoRating { item: String },
    #[error("{item} is not asked in the condition {condition}")]
    NotAsked { item: String, condition: String },
    #[error("it is no test for a within-subjects design")]
    NeedsBetween,
    #[error("it is no test for a between-subjects design")]
    NeedsWithin,
    #[error("it compares two conditions, not {conditions}")]
    NoPair { conditions: usize },
    #[error("its conditions are partly within subjects and partly between")]
    Mixed,
    #[error("\"{0}\" is not one of the factors")]
    NoFactor(String),
}

/// What a planned test is run on, from its item's `ratings`.
pub fn aimed(planned: &PlannedTest, ratings: &Selection) -> Result<Selection, Misfit> {
    if let Some(name) =
        planned.conditions.iter().chain(planned.weights.keys()).find(|name| ratings.named(name).is_empty())
    {
        return Err(Misfit::NotAsked { item: planned.item.clone(), condition: name.clone() });
    }
    if planned.kind() == TestKind::Contrast {
        return Ok(ratings.for_contrast(&planned.weights));
    } else if planned.kind() == TestKind::Factorial {
        let place = |name: &str| {
            ratings.factors.iter().position(|it| it.name == name.trim()).ok_or(Misfit::NoFactor(name.into()))
        };
        let term: BTreeSet<usize> = planned.effect.split(':').map(place).collect::<Result<_, _>>()?;
        return Ok(ratings.for_effect(&Vec::from_iter(term)));
    }
    let all: Vec<String> = ratings.cells.iter().map(|cell| cell.name.clone()).collect();
    let (mut wanted, mut seen) =
        (if planned.conditions.is_empty() { all } else { planned.conditions.clone() }, BTreeSet::new());
    wanted.retain(|name| seen.insert(name.clone()));
    let data = ratings.compared(&wanted).ok_or(Misfit::Mixed)?;
    if planned.kind().design() != data.factors[0].design {
        return Err(if data.factors[0].is_within() { Misfit::NeedsBetween } else { Misfit::NeedsWithin });
    }
    if planned.kind().is_pairwise() && data.cells.len() != 2 {
        return Err(Misfit::NoPair { conditions: data.cells.len() });
    }
    Ok(data)
}

fn select(planned: &PlannedTest, items: &[Item]) -> Result<Selection, Misfit> {
    let item = items.iter().find(|item| item.id() == planned.item);
    aimed(planned, &item.ok_or_else(|| Misfit::NoRating { item: planned.item.clone() })?.ratings)
}

/// A test without a result still counts in the family, so that failing to run one never helps the others.
pub fn correct(correction: Correction, p: &[Option<f64>]) -> Vec<Option<f64>> {
    let filled: Vec<f64> = p.iter().map(|p| p.unwrap_or(1.0)).collect();
    let corrected = match correction {
        Correction::None => filled,
        Correction::Bonferroni => stats::bonferroni(&filled),
        Correction::Holm => stats::holm(&filled),
    };
    p.iter().zip(corrected).map(|(p, corrected)| p.and(Some(corrected))).collect()
}

pub fn primaries(plan: &Analysis, items: &[Item]) -> Vec<Primary> {
    let run = |planned: &PlannedTest| {
        let data = select(planned, items);
        let two = data.as_ref().ok().filter(|data| data.cells.len() == 2 && data.aim == Aim::Cells);
        let means = two.map(|two| Finding::suited(TestKind::PairedT, two));
        let equivalence = (means.as_ref().and_then(Finding::t_test).zip(plan.smallest_effect))
            .map(|(test, bound)| (test.equivalence(bound, plan.alpha), 1.0));
        let tested = data.as_ref().ok().cloned();
        let finding = data.map(|data| Finding::new(planned.kind(), &data));
        Primary { planned: planned.clone(), finding, data: tested, p_corrected: None, means, equivalence }
    };
    let mut all: Vec<Primary> = plan.primary.iter().map(run).collect();
    let p: Vec<_> = all.iter().map(|primary| primary.finding.as_ref().ok()?.p()).collect();
    all.iter_mut().zip(correct(plan.correction, &p)).for_each(|(primary, p)| primary.p_corrected = p);
    // The equivalence tests are a family of their own.
    let mut family: Vec<_> =
        all.iter_mut().filter(|it| it.means.is_some()).map(|it| &mut it.equivalence).collect();
    let p: Vec<_> = family.iter().map(|test| test.map(|(test, _)| test.p)).collect();
    for (test, p) in family.iter_mut().zip(correct(plan.correction, &p)) {
        **test = test.map(|(test, _)| test).zip(p);
    }
    all
}
