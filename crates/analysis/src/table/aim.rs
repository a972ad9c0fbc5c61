//! From the names in a plan to what is tested: some conditions or levels, an effect, or a contrast.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_stats::{self as stats, Computed, Factorial};
use affectarium_study::format::DesignKind;

use super::{Factor, Selection, combinations};

/// What a test asks of a selection.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// Whether its cells differ.
    Cells,
    /// The main effect or the interaction of the factors at these places.
    Effect(Vec<usize>),
    /// Whether the sum of its cells' means, each times its weight, is 0.
    Contrast(Vec<f64>),
}

impl Selection {
    pub fn is_factorial(&self) -> bool {
        self.factors.len() > 1
    }

    /// The places of the cells that have a name: a condition's, or a level's.
    pub fn named(&self, name: &str) -> Vec<usize> {
        let has = |levels: &[usize]| {
            self.factors.iter().zip(levels).any(|(factor, &level)| factor.levels[level] == name)
        };
        let cells = combinations(&self.factors).into_iter().zip(&self.cells).enumerate();
        cells.filter(|(_, (levels, cell))| cell.name == name || has(levels)).map(|(place, _)| place).collect()
    }

    /// Some conditions, or some levels of one factor, as a selection of one factor. Any that it lacks are passed over.
    /// `None` if they are partly within subjects and partly between.
    pub fn compared(&self, names: &[impl AsRef<str>]) -> Option<Self> {
        let owns = |factor: &Factor| names.iter().all(|name| factor.level(name.as_ref()).is_some());
        if !self.is_factorial() {
            return Some(self.only(0, names).complete());
        } else if let Some(factor) = self.factors.iter().position(owns) {
            return Some(self.only(factor, names).complete().collapsed(&[factor]));
        }
        let places: Vec<usize> = names
            .iter()
            .filter_map(|name| self.cells.iter().position(|it| it.name == name.as_ref()))
            .collect();
        let levels = combinations(&self.factors);
        let group = |&place: &usize| -> Vec<usize> {
            self.factors
                .iter()
                .zip(&levels[place])
                .filter(|(factor, _)| !factor.is_within())
                .map(|(_, &level)| level)
                .collect()
        };
        let design = match places.iter().map(group).collect::<BTreeSet<_>>().len() {
            1 => DesignKind::Within,
            groups if groups == places.len() => DesignKind::Between,
            _ => return None,
        };
        let cells: Vec<_> = places.iter().map(|&place| self.cells[place].clone()).collect();
        let factor = Factor::only(design, cells.iter().map(|cell| cell.name.clone()).collect());
        Some(Self { factors: vec![factor], cells, aim: Aim::Cells }.complete())
    }

    /// Aimed at the effect of the factors at these places.
    pub fn for_effect(&self, term: &[usize]) -> Self {
        Self { aim: Aim::Effect(term.into()), ..self.clone().complete() }
    }

    /// Aimed at a contrast. A level's weight is spread evenly over its cells.
    pub fn for_contrast(&self, weights: &BTreeMap<String, f64>) -> Self {
        let mut spread = vec![0.0; self.cells.len()];
        for (name, weight) in weights {
            let places = self.named(name);
            places.iter().for_each(|&place| spread[place] += weight / places.len() as f64);
        }
        Self { aim: Aim::Contrast(spread), ..self.clone().complete() }
    }

    /// Such as "model:size".
    pub fn effect_name(&self, term: &[usize]) -> String {
        term.iter().map(|&factor| self.factors[factor].name.as_str()).collect::<Vec<_>>().join(":")
    }

    pub fn factorial(&self) -> Computed<Factorial> {
        let factor = |it: &Factor| if it.is_within() { stats::Factor::Within } else { stats::Factor::Between }(it.levels.len());
        Factorial::new(&self.factors.iter().map(factor).collect::<Vec<_>>(), &self.samples())
    }
}
