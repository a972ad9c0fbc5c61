//! Welch's ANOVA.

use affectarium_stats::{self as stats, Computed, Effect, FTest};
use serde_json::Value;

use super::{Method, Naming, Outcome};
use crate::table::Selection;
use crate::{apa, json};

pub struct WelchAnova;

impl Method for WelchAnova {
    fn naming(&self) -> Naming {
        Naming { name: "Welch ANOVA", effect_symbol: "η²", effect_key: "eta_squared" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        Ok(Box::new(stats::welch_anova(&data.samples())?))
    }
}

/// Any F test that assumes no sphericity.
impl Outcome for FTest {
    fn p(&self) -> f64 {
        self.p
    }

    fn effect(&self) -> Effect {
        FTest::effect(self)
    }

    fn first_is_higher(&self) -> Option<bool> {
        None
    }

    fn statistic(&self) -> String {
        apa::f(*self)
    }

    fn json(&self) -> Value {
        json::f_test(*self)
    }
}
