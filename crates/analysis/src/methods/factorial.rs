//! One effect of the factorial ANOVA. It is judged as the repeated-measures ANOVA is.

use affectarium_stats::{Computed, Undefined};

use super::anova::Found;
use super::{Method, Naming, Outcome};
use crate::table::{Aim, Selection};

pub struct Factorial;

impl Method for Factorial {
    fn naming(&self) -> Naming {
        Naming { name: "factorial ANOVA", effect_symbol: "ηp²", effect_key: "partial_eta_squared" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        let Aim::Effect(term) = &data.aim else { return Err(Undefined::OneCondition) };
        let anova = data.factorial()?.effect(term)?;
        let within = term.iter().map(|&factor| &data.factors[factor]).filter(|factor| factor.is_within());
        Ok(match within.map(|factor| factor.levels.len() - 1).product() {
            1 => Box::new(anova.test),
            contrasts => Box::new(Found { anova, conditions: contrasts + 1 }),
        })
    }
}
