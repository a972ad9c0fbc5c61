//! The primary tests that the study file declared.

use affectarium_stats::{self as stats, Equivalence};
use affectarium_study::format::{Analysis, Correction, PlannedTest, TestKind};

use super::finding::Finding;
use super::item::Item;
use crate::table::{Factor, Selection};

pub struct Primary {
    pub planned: PlannedTest,
    pub finding: Result<Finding, Misfit>,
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
}

/// The conditions that a planned test compares, among those in which its item is `asked`.
pub fn compared(planned: &PlannedTest, asked: &Factor) -> Result<Vec<String>, Misfit> {
    let mut wanted: Vec<String> = Vec::new();
    for condition in if planned.conditions.is_empty() { &asked.levels } else { &planned.conditions } {
        if asked.level(condition).is_none() {
            return Err(Misfit::NotAsked { item: planned.item.clone(), condition: condition.clone() });
        }
        if !wanted.contains(condition) {
            wanted.push(condition.clone());
        }
    }
    if planned.kind().design() != asked.design {
        return Err(if asked.is_within() { Misfit::NeedsBetween } else { Misfit::NeedsWithin });
    }
    if planned.kind().is_pairwise() && wanted.len() != 2 {
        return Err(Misfit::NoPair { conditions: wanted.len() });
    }
    Ok(wanted)
}

fn select(planned: &PlannedTest, items: &[Item]) -> Result<Selection, Misfit> {
    let item = items.iter().find(|item| item.id() == planned.item);
    let item = item.ok_or_else(|| Misfit::NoRating { item: planned.item.clone() })?;
    Ok(item.compared(&compared(planned, item.factor())?))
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
        let two = data.as_ref().ok().filter(|data| data.cells.len() == 2);
        let means = two.map(|two| Finding::suited(TestKind::PairedT, two));
        let equivalence = (means.as_ref().and_then(Finding::t_test).zip(plan.smallest_effect))
            .map(|(test, bound)| (test.equivalence(bound, plan.alpha), 1.0));
        let finding = data.map(|data| Finding::new(planned.kind(), &data));
        Primary { planned: planned.clone(), finding, p_corrected: None, means, equivalence }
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
