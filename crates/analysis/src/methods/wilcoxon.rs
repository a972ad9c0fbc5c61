//! The Wilcoxon signed-rank test.

use affectarium_stats::{self as stats, Computed, Effect, RankTest};
use serde_json::{Value, json};

use super::{Method, Naming, Outcome, pair};
use crate::apa;
use crate::table::Selection;

pub struct Wilcoxon;

impl Method for Wilcoxon {
    fn naming(&self) -> Naming {
        Naming { name: "Wilcoxon signed-rank test", effect_symbol: "r", effect_key: "rank_biserial" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let [first, second] = pair(data)?;
        Ok(Box::new(Found { test: stats::wilcoxon(first, second)? }))
    }
}

struct Found {
    test: RankTest,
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
        format!("T = {}, z = {}", apa::short(self.test.statistic), apa::two(self.test.z))
    }

    fn json(&self) -> Value {
        json!({ "t": self.test.statistic, "z": self.test.z, "p": self.test.p, "ranked": self.test.ranked })
    }
}
