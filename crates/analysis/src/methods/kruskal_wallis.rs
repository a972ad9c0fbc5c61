//! The Kruskal–Wallis test.

use affectarium_stats::{self as stats, ChiSquared, Computed, Effect};
use serde_json::{Value, json};

use super::{Method, Naming, Outcome};
use crate::apa;
use crate::table::Selection;

pub struct KruskalWallis;

impl Method for KruskalWallis {
    fn naming(&self) -> Naming {
        Naming { name: "Kruskal–Wallis test", effect_symbol: "ε²", effect_key: "epsilon_squared" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        Ok(Box::new(Found { test: stats::kruskal_wallis(&data.samples())? }))
    }
}

struct Found {
    test: ChiSquared,
}

impl Outcome for Found {
    fn p(&self) -> f64 {
        self.test.p
    }

    fn effect(&self) -> Effect {
        self.test.effect()
    }

    fn first_is_higher(&self) -> Option<bool> {
        None
    }

    fn statistic(&self) -> String {
        format!("H({}) = {}", self.test.df, apa::two(self.test.chi2))
    }

    fn json(&self) -> Value {
        json!({ "h": self.test.chi2, "df": self.test.df, "p": self.test.p })
    }
}
