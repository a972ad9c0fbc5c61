//! A weighted sum of the conditions' means.

use affectarium_stats::{Computed, Effect, Estimate, Undefined};
use serde_json::Value;

use super::{Method, Naming, Outcome};
use crate::table::{Aim, Selection};
use crate::{apa, json};

pub struct Contrast;

impl Method for Contrast {
    fn naming(&self) -> Naming {
        Naming { name: "planned contrast", effect_symbol: "ηp²", effect_key: "partial_eta_squared" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let Aim::Contrast(weights) = &data.aim else { return Err(Undefined::OneCondition) };
        Ok(Box::new(data.factorial()?.contrast(weights)?))
    }
}

impl Outcome for Estimate {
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
        apa::f(self.test)
    }

    fn json(&self) -> Value {
        let mut out = json::f_test(self.test);
        json::merge(&mut out, "", json::estimate(*self));
        out
    }

    fn further(&self) -> Option<String> {
        Some(format!("estimate = {}, 95% CI {}", apa::two(self.value), apa::interval(self.interval())))
    }
}
