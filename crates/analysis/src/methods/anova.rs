//! The repeated-measures ANOVA.

use affectarium_stats::{self as stats, Computed, Effect, Mauchly, RepeatedAnova};
use serde_json::{Value, json};

use super::{Method, Naming, Outcome};
use crate::apa;
use crate::json::{f_test, merge, not_computed};
use crate::table::Selection;

/// The level of Mauchly's test, whatever the study's.
const SPHERICITY_ALPHA: f64 = 0.05;

pub struct Anova;

impl Method for Anova {
    fn naming(&self) -> Naming {
        Naming { name: "repeated-measures ANOVA", effect_symbol: "ηp²", effect_key: "partial_eta_squared" }
    }

    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>> {
        Ok(Box::new(Found { anova: stats::repeated_anova(&data.samples())?, conditions: data.cells.len() }))
    }
}

pub(super) struct Found {
    pub anova: RepeatedAnova,
    /// One more than the effect has contrasts within subjects.
    pub conditions: usize,
}

impl Found {
    /// Whether the Greenhouse–Geisser p is the one that counts: sphericity was rejected, or could not be tested.
    fn needs_correction(&self) -> bool {
        !self.anova.mauchly.is_ok_and(|mauchly| mauchly.p >= SPHERICITY_ALPHA)
    }
}

impl Outcome for Found {
    fn p(&self) -> f64 {
        if self.needs_correction() { self.anova.corrected.p } else { self.anova.test.p }
    }

    fn effect(&self) -> Effect {
        self.anova.test.effect()
    }

    fn first_is_higher(&self) -> Option<bool> {
        None
    }

    fn statistic(&self) -> String {
        if !self.needs_correction() {
            return apa::f(self.anova.test);
        }
        let epsilon = apa::bounded(self.anova.epsilon, 2);
        format!("{} (Greenhouse–Geisser ε = {epsilon})", apa::f(self.anova.corrected))
    }

    fn json(&self) -> Value {
        f_test(self.anova.test)
    }

    /// Mauchly's test and both versions of the F test. Two conditions are always spherical.
    fn assumptions(&self) -> Option<String> {
        if self.conditions < 3 {
            return None;
        }
        let mauchly = match self.anova.mauchly {
            Ok(Mauchly { w, chi2, df, p, .. }) => {
                format!("W = {}, χ²({df}) = {}, {}", apa::bounded(w, 3), apa::two(chi2), apa::p(p))
            }
            Err(cause) => format!("not computed: {cause}"),
        };
        let [assumed, corrected] = [self.anova.test, self.anova.corrected]
            .map(|test| format!("{}, {}", apa::f(test), apa::p(test.p)));
        let epsilon = apa::bounded(self.anova.epsilon, 3);
        Some(format!(
            "Mauchly's test of sphericity: {mauchly}. With sphericity assumed, {assumed}; \
             with Greenhouse–Geisser ε = {epsilon}, {corrected}."
        ))
    }

    fn assumptions_json(&self) -> Value {
        let mauchly = match self.anova.mauchly {
            Ok(Mauchly { w, chi2, df, p, .. }) => json!({ "w": w, "chi2": chi2, "df": df, "p": p }),
            Err(cause) => not_computed(cause),
        };
        let corrected = json!({
            "epsilon": self.anova.epsilon,
            "df1": self.anova.corrected.df1,
            "df2": self.anova.corrected.df2,
            "p": self.anova.corrected.p,
            "used": self.needs_correction(),
        });
        let mut out = json!({});
        merge(&mut out, "mauchly_", mauchly);
        merge(&mut out, "greenhouse_geisser_", corrected);
        out
    }
}
