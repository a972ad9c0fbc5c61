//! Friedman's test.

use affectarium_stats::{self as stats, ChiSquared, Computed, Effect};
use serde_json::{Value, json};

use super::{Method, Naming, Outcome};
use crate::apa;
use crate::table::Selection;

pub struct Friedman;

impl Method for Friedman {
    fn naming(&self) -> Naming {
        Naming { name: "Friedman test", effect_symbol: "W", effect_key: "kendall_w" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let test = stats::friedman(&data.samples())?;
        Ok(Box::new(Found { test, participants: data.cells[0].values.len() }))
    }
}

struct Found {
    test: ChiSquared,
    participants: usize,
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
        format!("χ²({}, N = {}) = {}", self.test.df, self.participants, apa::two(self.test.chi2))
    }

    fn json(&self) -> Value {
        json!({ "chi2": self.test.chi2, "df": self.test.df, "p": self.test.p })
    }
}
