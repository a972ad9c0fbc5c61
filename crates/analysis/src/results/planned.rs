//! The primary tests that the study file declared.

use affectarium_stats::{self as stats, Equivalence};
use affectarium_study::format::{Analysis, Correction, PlannedTest};

use super::finding::{Finding, Outcome, suited};
use super::item::{Cell, Item};

pub struct Primary {
    pub planned: PlannedTest,
    /// Or why the plan doesn't fit the study.
    pub finding: Result<Finding, String>,
    pub p_corrected: Option<f64>,
    /// For two conditions: the t test that gives the mean difference and dz or d, whichever test was planned.
    pub means: Option<Finding>,
    /// With its corrected p.
    pub equivalence: Option<(Equivalence, f64)>,
}

/// The conditions that a planned test compares, or why it can't be run. `asked` are those that have its item.
pub fn compared(
    planned: &PlannedTest,
    within: bool,
    asked: Option<&[String]>,
) -> Result<Vec<String>, String> {
    let asked = asked.ok_or_else(|| format!("{} is not a rating inside the repeat", planned.item))?;
    let mut wanted: Vec<String> = Vec::new();
    for condition in if planned.conditions.is_empty() { asked } else { &planned.conditions } {
        if !asked.contains(condition) {
            return Err(format!("{} is not asked in the condition {condition}", planned.item));
        }
        wanted.extend((!wanted.contains(condition)).then(|| condition.clone()));
    }
    match (planned.test.is_within() == within, planned.test.is_pairwise() && wanted.len() != 2) {
        (false, _) => {
            Err(format!("it is no test for a {}-subjects design", if within { "within" } else { "between" }))
        }
        (_, true) => Err(format!("it compares two conditions, not {}", wanted.len())),
        _ => Ok(wanted),
    }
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

pub fn primaries(plan: &Analysis, within: bool, items: &[Item]) -> Vec<Primary> {
    let run = |planned: &PlannedTest| {
        let item = items.iter().find(|item| item.id() == planned.item);
        let cells: Result<Vec<&Cell>, _> = compared(planned, within, item.map(|it| &*it.asked.conditions))
            .map(|conditions| conditions.iter().filter_map(|condition| item?.cell(condition)).collect());
        let two = cells.clone().ok().filter(|cells| cells.len() == 2);
        let means = two.map(|cells| Item::compare(suited(within).means, cells));
        let equivalence = match (means.as_ref().map(|means| means.outcome), plan.smallest_effect) {
            (Some(Ok(Outcome::T(test))), Some(bound)) => Some((test.equivalence(bound, plan.alpha), 1.0)),
            _ => None,
        };
        let finding = cells.map(|cells| Item::compare(planned.test, cells));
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
