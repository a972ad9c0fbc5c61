//! The outcome of either t test.

use affectarium_stats::{Effect, TTest};
use serde_json::{Value, json};

use super::Outcome;
use crate::apa;
use crate::json::ends;

impl Outcome for TTest {
    fn p(&self) -> f64 {
        self.p
    }

    fn effect(&self) -> Effect {
        TTest::effect(self)
    }

    fn first_is_higher(&self) -> Option<bool> {
        Some(self.t > 0.0)
    }

    fn statistic(&self) -> String {
        format!("t({}) = {}", apa::short(self.df), apa::two(self.t))
    }

    fn json(&self) -> Value {
        json!({
            "t": self.t,
            "df": self.df,
            "p": self.p,
            "difference": self.difference,
            "difference_se": self.se,
            "difference_ci": ends(self.interval()),
            "bayes_factor": self.log_bayes_factor().exp().min(f64::MAX),
        })
    }

    fn further(&self) -> Option<String> {
        Some(apa::bayes_factor(self.log_bayes_factor().exp()))
    }

    fn t_test(&self) -> Option<TTest> {
        Some(*self)
    }
}
