//! The Mann–Whitney test.

use affectarium_stats::{self as stats, Computed, Effect, RankTest};
use serde_json::{Value, json};

use super::{Method, Naming, Outcome, pair};
use crate::apa;
use crate::table::Selection;

pub struct MannWhitney;

impl Method for MannWhitney {
    fn naming(&self) -> Naming {
        Naming { name: "Mann–Whitney test", effect_symbol: "r", effect_key: "rank_biserial" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let [first, second] = pair(data)?;
        let test = stats::mann_whitney(first, second)?;
        Ok(Box::new(Found { test, sizes: [first.len(), second.len()] }))
    }
}

struct Found {
    test: RankTest,
    sizes: [usize; 2],
}

impl Outcome for Found {
    fn p(&self) -> f64 {
        self.test.p
    }

    fn effect(&self) -> Effect {
        self.test.effect
    }

    fn first_is_higher(&self) -> Option<bool> {
        Some(self.test.effect.size > 0.0)
    }

    fn statistic(&self) -> String {
        format!("U = {}, z = {}", apa::short(self.test.statistic), apa::two(self.test.z))
    }

    fn json(&self) -> Value {
        json!({ "u": self.test.statistic, "z": self.test.z, "p": self.test.p })
    }

    /// Only small groups have one.
    fn exact_p(&self) -> Option<f64> {
        stats::exact_mann_whitney(self.test.statistic, self.sizes[0], self.sizes[1]).ok()
    }
}
