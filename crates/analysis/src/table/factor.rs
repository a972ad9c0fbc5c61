//! Factors, and the cells that their levels make.

use affectarium_study::format::DesignKind;

/// Something that was varied, or that sorts participants into groups.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub name: String,
    /// Whether a participant meets every level or one.
    pub design: DesignKind,
    pub levels: Vec<String>,
}

impl Factor {
    /// The one factor of a comparison that has no others.
    pub fn only(design: DesignKind, levels: Vec<String>) -> Self {
        Self { name: "condition".into(), design, levels }
    }

    pub fn is_within(&self) -> bool {
        self.design == DesignKind::Within
    }

    /// A level's index.
    pub fn level(&self, name: &str) -> Option<usize> {
        self.levels.iter().position(|level| level == name)
    }
}

/// Every combination of the factors' levels, with the last factor changing fastest.
pub fn combinations(factors: &[Factor]) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new()];
    for factor in factors {
        let extended =
            |start: Vec<usize>| (0..factor.levels.len()).map(move |level| [&start[..], &[level]].concat());
        all = all.into_iter().flat_map(extended).collect();
    }
    all
}

/// A combination's place among the [`combinations`].
pub fn cell_index(factors: &[Factor], levels: &[usize]) -> usize {
    factors.iter().zip(levels).fold(0, |index, (factor, level)| index * factor.levels.len() + level)
}

/// Such as "E", or "E_large", as a study names its conditions.
pub fn cell_name(factors: &[Factor], levels: &[usize]) -> String {
    let names = factors.iter().zip(levels).map(|(factor, &level)| factor.levels[level].as_str());
    names.collect::<Vec<_>>().join("_")
}
