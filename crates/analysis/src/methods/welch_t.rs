//! Welch's t test.

use affectarium_stats::{self as stats, Computed};

use super::{Method, Naming, Outcome, pair};
use crate::table::Selection;

pub struct WelchT;

impl Method for WelchT {
    fn naming(&self) -> Naming {
        Naming { name: "Welch t test", effect_symbol: "d", effect_key: "d" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let [first, second] = pair(data)?;
        Ok(Box::new(stats::welch_t(first, second)?))
    }
}
