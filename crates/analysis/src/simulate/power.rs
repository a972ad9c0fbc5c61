//! Power by simulation: the planned tests themselves, run on many samples of the answer model.

use std::collections::BTreeSet;

use affectarium_scenes::Random;
use affectarium_stats::Sampling;
use affectarium_study::format::{Correction, DesignKind, PlannedTest, TestKind};

use super::model::Scale;
use crate::catalogue::{CONDITION, Catalogue};
use crate::methods::method;
use crate::results::planned::{compared, correct};
use crate::table::{Factor, Selection, Table};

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
    factors: Vec<Factor>,
    /// How many groups the participants are split into.
    groups: u32,
    sampling: Sampling,
    alpha: f64,
    correction: Correction,
    repeats: u32,
}

impl Power {
    pub fn new(catalogue: &Catalogue, scales: &[Scale], repeats: u32, participants: u32) -> Self {
        let plan = &catalogue.plan;
        let factors = catalogue.factors();
        let design = factors[CONDITION].design;
        // A study without a plan gets the curve of the plainest test of its first rating.
        let plainest = scales.iter().find(|scale| scale.effects.len() > 1).map(|scale| {
            let conditions = scale.effects[..2].iter().map(|(condition, _)| condition.clone()).collect();
            PlannedTest::new(scale.id.clone(), TestKind::PairedT.for_design(design), conditions)
        });
        let tests = if plan.primary.is_empty() { Vec::from_iter(plainest) } else { plan.primary.clone() };
        let curve = |planned: &PlannedTest| {
            let scale = scales.iter().position(|scale| scale.id == planned.item)?;
            let asked = Factor { design, levels: catalogue.asked(&planned.item)?.conditions.clone() };
            let conditions = compared(planned, &asked).ok()?;
            let effect = (conditions.len() == 2)
                .then(|| scales[scale].effect(&conditions[0]) - scales[scale].effect(&conditions[1]));
            Some(Curve { planned: planned.clone(), conditions, scale, effect, hits: Vec::new() })
        };
        let (groups, sampling) = match design {
            DesignKind::Within => (1, Sampling::Paired),
            DesignKind::Between => (factors[CONDITION].levels.len() as u32, Sampling::TwoGroups),
        };
        let mut power = Self {
            curves: tests.iter().filter_map(curve).collect(),
            sizes: Vec::new(),
            samples: 0,
            family: tests.len(),
            factors,
            groups,
            sampling,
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

    /// How many participants a test needs for [`TARGET`] as planned, read off its curve. Nothing if the
    /// curve never gets there.
    pub fn needed_by_simulation(&self, curve: &Curve) -> Option<u32> {
        let power = self.simulated(curve, true);
        let enough = power.iter().position(|&power| power >= TARGET)?;
        let Some(too_few) = enough.checked_sub(1) else { return Some(self.sizes[0]) };
        let share = (TARGET - power[too_few]) / (power[enough] - power[too_few]);
        let size =
            f64::from(self.sizes[too_few]) + share * f64::from(self.sizes[enough] - self.sizes[too_few]);
        Some((size.ceil() as u32).next_multiple_of(self.groups))
    }

    /// The tested ratings of a sample of the largest size. Between subjects, participants take the conditions in turn.
    fn draw(&self, scales: &[Scale], random: &mut Random) -> Table {
        let mut table = Table::new(self.factors.clone());
        let conditions = &self.factors[CONDITION];
        let largest = self.sizes.last().map_or(0, |&size| size as usize);
        let is_tested = |(index, _): &(usize, &Scale)| self.curves.iter().any(|curve| curve.scale == *index);
        for (_, scale) in scales.iter().enumerate().filter(is_tested) {
            let effects =
                scale.effects.iter().filter_map(|(id, effect)| Some((conditions.level(id)?, *effect)));
            let effects: Vec<(usize, f64)> = effects.collect();
            for first in (0..largest).step_by(self.groups as usize) {
                let shared_level = random.normal();
                for &(condition, effect) in &effects {
                    let (participant, own_level) = match conditions.design {
                        DesignKind::Within => (first, shared_level),
                        DesignKind::Between => (first + condition, random.normal()),
                    };
                    for _ in 0..self.repeats {
                        table.push(
                            participant,
                            &[condition],
                            &scale.id,
                            scale.rate(effect, own_level, random),
                        );
                    }
                }
            }
        }
        table
    }

    /// Draws one sample of the largest size, and tests its first so many participants at each size.
    pub fn sample(&mut self, scales: &[Scale], random: &mut Random) {
        let table = self.draw(scales, random);
        let select = |curve: &Curve| table.select(&curve.planned.item, CONDITION, &curve.conditions);
        let selections: Vec<Selection> = self.curves.iter().map(select).collect();
        for (index, &size) in self.sizes.iter().enumerate() {
            let test = |(curve, data): (&Curve, &Selection)| {
                Some(method(curve.planned.kind()).run(&data.first(size as usize)).ok()?.p())
            };
            let mut p: Vec<Option<f64>> = self.curves.iter().zip(&selections).map(test).collect();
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
