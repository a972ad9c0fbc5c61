//! The conditions of a table whose columns are factors.

use std::collections::BTreeSet;

use affectarium_study::format::DesignKind;

use super::fault::Fault;
use super::join::Names;
use super::rows::{Rating, Ratings};
use super::{MAX_CELLS, MAX_CONDITIONS};
use crate::table::{Factor, cell_name, combinations};

/// No tidy cell has it.
pub const LEVEL_GAP: &str = "\n";

/// Each factor with its levels, in the order that they were met.
pub struct Crossing {
    pub factors: Vec<Factor>,
    pub levels: Vec<Names>,
}

impl Crossing {
    /// `None` for a table that has no factors.
    pub fn of(files: &[&Ratings]) -> Result<Option<Self>, Fault> {
        let Some(names) = files.first().map(|file| &file.factors).filter(|names| !names.is_empty()) else {
            return Ok(None);
        };
        let factor =
            |name: &String| Factor { name: name.clone(), design: DesignKind::Between, levels: Vec::new() };
        let levels = names.iter().map(|_| Names::new("level", MAX_CONDITIONS)).collect();
        let mut crossing = Self { factors: names.iter().map(factor).collect(), levels };
        for file in files {
            file.ratings
                .iter()
                .try_for_each(|rating| crossing.cell(&file.names[rating.condition], &file.file).map(drop))?;
        }
        crossing
            .factors
            .iter_mut()
            .zip(&crossing.levels)
            .for_each(|(factor, levels)| factor.levels.clone_from(&levels.names));
        match crossing.factors.iter().map(|factor| factor.levels.len()).product::<usize>() {
            ..=MAX_CELLS => Ok(Some(crossing)),
            _ => Err(Fault::TooMany { what: "condition", limit: MAX_CELLS }),
        }
    }

    /// A condition's place among the combinations of levels.
    pub fn cell(&mut self, condition: &str, file: &str) -> Result<usize, Fault> {
        let mut levels = self.levels.iter_mut().zip(condition.split(LEVEL_GAP));
        levels.try_fold(0, |cell, (names, level)| Ok(names.index(level, file)? + cell * names.names.len()))
    }

    pub fn conditions(&self) -> Vec<String> {
        combinations(&self.factors).iter().map(|levels| cell_name(&self.factors, levels)).collect()
    }

    /// A factor is within subjects if anyone has two of its levels. This takes one person's ratings.
    pub fn observe<'a>(&mut self, ratings: impl Iterator<Item = &'a Rating>) {
        let (cells, mut each) = (ratings.map(|rating| rating.condition).collect::<BTreeSet<_>>(), 1);
        for factor in self.factors.iter_mut().rev() {
            if cells.iter().map(|cell| cell / each % factor.levels.len()).collect::<BTreeSet<_>>().len() > 1 {
                factor.design = DesignKind::Within;
            }
            each *= factor.levels.len();
        }
    }
}
