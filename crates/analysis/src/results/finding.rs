//! One test of one comparison.

use affectarium_stats::{Computed, TTest};
use affectarium_study::format::TestKind;

use crate::methods::{Naming, Outcome, method};
use crate::table::{Aim, Cell, Selection};

pub struct Finding {
    pub test: TestKind,
    pub compared: Vec<Compared>,
    /// For a factorial ANOVA: such as "model:size".
    pub effect: Option<String>,
    pub outcome: Computed<Box<dyn Outcome>>,
}

/// A condition or a group.
pub struct Compared {
    pub name: String,
    pub n: usize,
}

impl Finding {
    pub fn new(test: TestKind, data: &Selection) -> Self {
        let compared = |cell: &Cell| Compared { name: cell.name.clone(), n: cell.values.len() };
        let effect = if let Aim::Effect(term) = &data.aim { Some(data.effect_name(term)) } else { None };
        Self {
            test,
            effect,
            compared: data.cells.iter().map(compared).collect(),
            outcome: method(test).run(data),
        }
    }

    /// Runs `test` on a selection of one factor, or its counterpart if that is what the factor's design needs.
    pub fn suited(test: TestKind, data: &Selection) -> Self {
        Self::new(test.for_design(data.factors[0].design), data)
    }

    pub fn naming(&self) -> Naming {
        method(self.test).naming()
    }

    /// Such as "C vs E".
    pub fn key(&self) -> String {
        let names = self.compared.iter().map(|compared| compared.name.as_str());
        self.effect.clone().unwrap_or_else(|| names.collect::<Vec<_>>().join(" vs "))
    }

    pub fn p(&self) -> Option<f64> {
        Some(self.outcome.as_ref().ok()?.p())
    }

    pub fn t_test(&self) -> Option<TTest> {
        self.outcome.as_ref().ok()?.t_test()
    }

    /// 1 if the first of two samples is significantly higher, −1 if lower, else 0.
    pub fn direction(&self, alpha: f64) -> i8 {
        let significant = self.outcome.as_ref().ok().filter(|outcome| outcome.p() < alpha);
        match significant.and_then(|outcome| outcome.first_is_higher()) {
            Some(true) => 1,
            Some(false) => -1,
            None => 0,
        }
    }
}
