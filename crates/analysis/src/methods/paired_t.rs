//! The paired t test.

use affectarium_stats::{self as stats, Computed};

use super::{Method, Naming, Outcome, pair};
use crate::table::Selection;

pub struct PairedT;

impl Method for PairedT {
    fn naming(&self) -> Naming {
        Naming { name: "paired t test", effect_symbol: "dz", effect_key: "dz" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let [first, second] = pair(data)?;
        Ok(Box::new(stats::paired_t(first, second)?))
    }
}
