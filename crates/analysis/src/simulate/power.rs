//! Power by simulation: the planned tests themselves, run on many samples of the answer model.

use std::collections::BTreeSet;

use affectarium_scenes::Random;
use affectarium_stats::Sampling;
use affectarium_study::format::{Correction, DesignKind, PlannedTest, TestKind};

use super::model::Scale;
use crate::catalogue::{Catalogue, Origin};
use crate::methods::method;
use crate::pairs;
use crate::results::planned::{aimed, correct};
use crate::table::{Aim, Factor, Selection, Table, cell_name, combinations};

/// Enough for a standard error of at most 1.1 points of power.
pub const SAMPLES: u32 = 2000;
/// The largest sample on a curve.
const MAX_SIZE: u32 = 2000;
pub const TARGET: f64 = 0.8;

pub struct Curve {
    pub planned: PlannedTest,
    pub conditions: Vec<String>,
    /// What it compares, in words.
    pub title: String,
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
    /// Each condition's id and group.
    conditions: Vec<(String, usize)>,
    sampling: Sampling,
    alpha: f64,
    correction: Correction,
    repeats: u32,
}

impl Power {
    pub fn new(catalogue: &Catalogue, scales: &[Scale], repeats: u32, participants: u32) -> Self {
        let plan = &catalogue.plan;
        let factors = catalogue.factors();
        let design = factors[0].design;
        // A study without a plan gets the curve of the plainest test of its first rating.
        let plainest = scales.iter().find(|scale| scale.effects.len() > 1).map(|scale| {
            let mut conditions: Vec<String> =
                scale.effects.iter().map(|(condition, _)| condition.clone()).collect();
            catalogue.crossed.first().into_iter().for_each(|factor| conditions.clone_from(&factor.levels));
            conditions.truncate(2);
            PlannedTest::new(scale.id.clone(), TestKind::PairedT.for_design(design), conditions)
        });
        let tests = if plan.primary.is_empty() { Vec::from_iter(plainest) } else { plan.primary.clone() };
        let curve = |planned: &PlannedTest| {
            let scale = scales.iter().position(|scale| scale.id == planned.item)?;
            let empty = Table::new(factors.clone())
                .answers(&planned.item, &catalogue.asked(&planned.item)?.conditions);
            let data = aimed(planned, &empty).ok()?;
            let conditions: Vec<String> = data.cells.iter().map(|cell| cell.name.clone()).collect();
            // Otherwise the stated effect is not the one that a t test would see.
            let is_plain = factors.len() == 1
                && data.aim == Aim::Cells
                && !matches!(scales[scale].origin, Origin::Wins(_));
            let effect = (conditions.len() == 2 && is_plain)
                .then(|| scales[scale].effect(&conditions[0]) - scales[scale].effect(&conditions[1]));
            let title = if let Aim::Effect(term) = &data.aim {
                data.effect_name(term)
            } else {
                conditions.join(" vs ")
            };
            Some(Curve { planned: planned.clone(), conditions, title, scale, effect, hits: Vec::new() })
        };
        let sampling = if catalogue.within { Sampling::Paired } else { Sampling::TwoGroups };
        let group = |levels: &Vec<usize>| {
            let between =
                factors.iter().zip(levels).filter(|(factor, _)| factor.design == DesignKind::Between);
            (
                cell_name(&factors, levels),
                between.fold(0, |group, (factor, level)| group * factor.levels.len() + level),
            )
        };
        let conditions: Vec<(String, usize)> = combinations(&factors).iter().map(group).collect();
        let groups = conditions.last().map_or(1, |(_, group)| *group as u32 + 1);
        let mut power = Self {
            curves: tests.iter().filter_map(curve).collect(),
            sizes: Vec::new(),
            samples: 0,
            family: tests.len(),
            factors,
            groups,
            conditions,
            sampling,
            alpha: plan.alpha,
            correction: plan.correction,
            repeats,
        };
        let needed = |curve: &Curve| {
            let scale = &scales[curve.scale];
            let is_diluted = power.factors.len() > 1 || matches!(scale.origin, Origin::Wins(_));
            let own = scale.effects.iter().filter(|(id, _)| is_diluted || curve.conditions.contains(id));
            let effects = || own.clone().map(|(_, effect)| *effect);
            Some(
                power.needed(effects().reduce(f64::max)? - effects().reduce(f64::min)?, true)?
                    * (1 + u32::from(is_diluted)),
            )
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

    /// The tested ratings of a sample of the largest size. Participants take the groups in turn.
    fn draw(&self, scales: &[Scale], random: &mut Random) -> Table {
        let mut table = Table::new(self.factors.clone());
        let largest = self.sizes.last().map_or(0, |&size| size as usize);
        let is_tested = |(index, _): &(usize, &Scale)| self.curves.iter().any(|curve| curve.scale == *index);
        for (_, scale) in scales.iter().enumerate().filter(is_tested) {
            let place = |id: &String| self.conditions.iter().position(|(own, _)| own == id);
            let effects: Vec<(usize, f64)> =
                scale.effects.iter().filter_map(|(id, effect)| Some((place(id)?, *effect))).collect();
            for first in (0..largest).step_by(self.groups as usize) {
                let mut levels = vec![None; self.groups as usize];
                let shared_level = random.normal();
                if let Origin::Wins(choices) = scale.origin {
                    wins(scale, &effects, choices, random)
                        .for_each(|(cell, won)| table.push(first, cell, &scale.id, won));
                    continue;
                }
                for &(cell, effect) in &effects {
                    let group = self.conditions[cell].1;
                    let level = if self.groups == 1 {
                        shared_level
                    } else {
                        *levels[group].get_or_insert_with(|| random.normal())
                    };
                    for _ in 0..self.repeats {
                        table.push(first + group, cell, &scale.id, scale.draw(effect, level, random));
                    }
                }
            }
        }
        table
    }

    /// Draws one sample of the largest size, and tests its first so many participants at each size.
    pub fn sample(&mut self, scales: &[Scale], random: &mut Random) {
        let table = self.draw(scales, random);
        let select = |curve: &Curve| {
            let asked: Vec<&String> = scales[curve.scale].effects.iter().map(|(id, _)| id).collect();
            aimed(&curve.planned, &table.answers(&curve.planned.item, &asked).averaged()).ok()
        };
        let selections: Vec<Option<Selection>> = self.curves.iter().map(select).collect();
        for (index, &size) in self.sizes.iter().enumerate() {
            let test = |(curve, data): (&Curve, &Option<Selection>)| {
                Some(method(curve.planned.kind()).run(&data.as_ref()?.first(size as usize)).ok()?.p())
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

/// One participant's choices between two: each side's cell, and whether it won.
fn wins(
    scale: &Scale,
    effects: &[(usize, f64)],
    choices: usize,
    random: &mut Random,
) -> impl Iterator<Item = (usize, f64)> {
    let mut pairs: Vec<_> = pairs(effects).collect();
    random.shuffle(&mut pairs);
    pairs.into_iter().cycle().take(choices).flat_map(|(first, second)| {
        let won = f64::from(scale.draw(first.1, 0.0, random) > scale.draw(second.1, 0.0, random));
        [(first.0, won), (second.0, 1.0 - won)]
    })
}
