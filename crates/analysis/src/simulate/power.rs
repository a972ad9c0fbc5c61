//! Power by simulation: the planned tests themselves, run on many samples of the answer model.

use std::collections::BTreeSet;

use affectarium_scenes::Random;
use affectarium_stats::Sampling;
use affectarium_study::format::{Correction, PlannedTest};

use super::model::Scale;
use crate::catalogue::Catalogue;
use crate::results::finding::{run, suited};
use crate::results::planned::{compared, correct};

/// Enough for a standard error of at most 1.1 points of power.
pub const SAMPLES: u32 = 2000;
/// The largest sample on a curve.
const MAX_SIZE: u32 = 2000;
pub const TARGET: f64 = 0.8;

pub struct Curve {
    pub planned: PlannedTest,
    pub conditions: Vec<String>,
    scale: usize,
    /// For two conditions: the first's stated effect minus the second's.
    pub effect: Option<f64>,
    /// At each size: how many samples were significant after the correction, and before it.
    hits: Vec<[u32; 2]>,
}

pub struct Power {
    pub curves: Vec<Curve>,
    /// Numbers of participants in all, rising.
    pub sizes: Vec<u32>,
    pub samples: u32,
    /// How many tests the correction is for, those that can't be run too.
    family: usize,
    /// How many groups the participants are split into.
    groups: u32,
    sampling: Sampling,
    alpha: f64,
    correction: Correction,
    repeats: u32,
}

impl Power {
    pub fn new(catalogue: &Catalogue, scales: &[Scale], repeats: u32, participants: u32) -> Self {
        let (within, plan) = (catalogue.within, &catalogue.plan);
        // A study without a plan gets the curve of the plainest test of its first rating.
        let plainest = scales.iter().find(|scale| scale.effects.len() > 1).and_then(|scale| {
            let conditions = [&scale.effects[0].0, &scale.effects[1].0];
            serde_json::from_value(serde_json::json!({ "item": scale.id, "test": suited(within).means, "conditions": conditions })).ok()
        });
        let tests = if plan.primary.is_empty() { Vec::from_iter(plainest) } else { plan.primary.clone() };
        let curve = |planned: &PlannedTest| {
            let scale = scales.iter().position(|scale| scale.id == planned.item)?;
            let conditions =
                compared(planned, within, catalogue.asked(&planned.item).map(|it| &*it.conditions)).ok()?;
            let effect = (conditions.len() == 2)
                .then(|| scales[scale].effect(&conditions[0]) - scales[scale].effect(&conditions[1]));
            Some(Curve { planned: planned.clone(), conditions, scale, effect, hits: Vec::new() })
        };
        let mut power = Self {
            curves: tests.iter().filter_map(curve).collect(),
            sizes: Vec::new(),
            samples: 0,
            family: tests.len(),
            groups: if within { 1 } else { catalogue.conditions.len() as u32 },
            sampling: if within { Sampling::Paired } else { Sampling::TwoGroups },
            alpha: plan.alpha,
            correction: plan.correction,
            repeats,
        };
        let needed = |curve: &Curve| {
            let effects = || curve.conditions.iter().map(|condition| scales[curve.scale].effect(condition));
            power.needed(effects().reduce(f64::max)? - effects().reduce(f64::min)?, true)
        };
        let scale =
            power.curves.iter().filter_map(needed).max().unwrap_or(participants).min(MAX_SIZE * 2 / 3);
        let sizes = [1, 2, 4, 6, 8, 12]
            .map(|eighths| scale * eighths / 8)
            .into_iter()
            .chain([participants.min(MAX_SIZE)]);
        let whole_groups = sizes.map(|size| (size / power.groups).max(3) * power.groups);
        power.sizes = whole_groups.collect::<BTreeSet<_>>().into_iter().collect();
        power.curves.iter_mut().for_each(|curve| curve.hits = vec![[0; 2]; power.sizes.len()]);
        power
    }

    pub fn is_corrected(&self) -> bool {
        self.family > 1 && self.correction != Correction::None
    }

    /// How many participants a t test needs for [`TARGET`]: alone, or at the correction's strictest level.
    pub fn needed(&self, effect: f64, corrected: bool) -> Option<u32> {
        let alpha =
            if corrected && self.is_corrected() { self.alpha / self.family as f64 } else { self.alpha };
        Some(self.sampling.sample_size(effect, TARGET, alpha)? * self.groups)
    }

    /// The uncorrected t test's power at each size, from the noncentral t.
    pub fn exact(&self, effect: f64) -> Vec<f64> {
        self.sizes.iter().map(|size| self.sampling.power(effect, size / self.groups, self.alpha)).collect()
    }

    pub fn simulated(&self, curve: &Curve, corrected: bool) -> Vec<f64> {
        curve
            .hits
            .iter()
            .map(|hits| f64::from(hits[usize::from(!corrected)]) / f64::from(self.samples.max(1)))
            .collect()
    }

    /// Draws one sample of the largest size, and tests its first so many participants at each size.
    pub fn sample(&mut self, scales: &[Scale], random: &mut Random) {
        let most = self.sizes.last().map_or(0, |size| size / self.groups);
        let draw = |(index, scale): (usize, &Scale)| {
            let mut columns = vec![Vec::new(); scale.effects.len()];
            for _ in (0..most).filter(|_| self.curves.iter().any(|curve| curve.scale == index)) {
                let own = random.normal();
                for (column, (_, effect)) in columns.iter_mut().zip(&scale.effects) {
                    let level = if self.sampling == Sampling::Paired { own } else { random.normal() };
                    let sum: f64 = (0..self.repeats).map(|_| scale.rate(*effect, level, random)).sum();
                    column.push(sum / f64::from(self.repeats));
                }
            }
            columns
        };
        let drawn: Vec<Vec<Vec<f64>>> = scales.iter().enumerate().map(draw).collect();
        for (index, size) in self.sizes.iter().enumerate() {
            let test = |curve: &Curve| {
                let column = |condition: &String| {
                    let at = scales[curve.scale].effects.iter().position(|it| it.0 == *condition)?;
                    Some(&drawn[curve.scale][at][..(size / self.groups) as usize])
                };
                let columns: Vec<&[f64]> = curve.conditions.iter().filter_map(column).collect();
                Some(run(curve.planned.test, &columns).ok()?.p())
            };
            let mut p: Vec<Option<f64>> = self.curves.iter().map(test).collect();
            p.resize(self.family, None);
            for (curve, (corrected, p)) in
                self.curves.iter_mut().zip(correct(self.correction, &p).into_iter().zip(p))
            {
                for (hits, p) in curve.hits[index].iter_mut().zip([corrected, p]) {
                    *hits += u32::from(p.is_some_and(|p| p < self.alpha));
                }
            }
        }
        self.samples += 1;
    }
}
