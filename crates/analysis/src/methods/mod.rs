//! The statistical tests: for each, how it is run on a selection of the long table, and how it is written.

mod anova;
mod contrast;
mod factorial;
mod friedman;
mod kruskal_wallis;
mod mann_whitney;
mod paired_t;
mod t_outcome;
mod welch_anova;
mod welch_t;
mod wilcoxon;

use std::panic::{RefUnwindSafe, UnwindSafe};

use affectarium_stats::{Computed, Effect, TTest, Undefined};
use affectarium_study::format::TestKind;
use serde_json::{Value, json};

use crate::table::Selection;

/// Planned tests, exploratory ones and the power curves all find their test here.
pub fn method(test: TestKind) -> &'static dyn Method {
    match test {
        TestKind::Anova => &anova::Anova,
        TestKind::Friedman => &friedman::Friedman,
        TestKind::PairedT => &paired_t::PairedT,
        TestKind::Wilcoxon => &wilcoxon::Wilcoxon,
        TestKind::WelchAnova => &welch_anova::WelchAnova,
        TestKind::KruskalWallis => &kruskal_wallis::KruskalWallis,
        TestKind::WelchT => &welch_t::WelchT,
        TestKind::MannWhitney => &mann_whitney::MannWhitney,
        TestKind::Factorial => &factorial::Factorial,
        TestKind::Contrast => &contrast::Contrast,
    }
}

/// One kind of test.
pub trait Method {
    fn naming(&self) -> Naming;

    /// Leave what is slow and only read in a report to the [`Outcome`]: a power curve runs this thousands of times.
    fn run(&self, data: &Selection) -> Computed<Box<dyn Outcome>>;
}

pub struct Naming {
    /// As it stands in the middle of a sentence.
    pub name: &'static str,
    pub effect_symbol: &'static str,
    /// The effect size's key in JSON.
    pub effect_key: &'static str,
}

/// What a test found. A `Report` holds these, and its users rely on its having the four auto traits.
pub trait Outcome: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The p that the test is judged by.
    fn p(&self) -> f64;

    fn effect(&self) -> Effect;

    /// `None` for a test that has no direction.
    fn first_is_higher(&self) -> Option<bool>;

    /// In APA style, up to the p: "t(26) = −0.55".
    fn statistic(&self) -> String;

    /// The statistic and its p. The keys are a released format: add to them, and never change one.
    fn json(&self) -> Value;

    /// A second p, to be given beside the first.
    fn exact_p(&self) -> Option<f64> {
        None
    }

    /// What else stands after the effect size.
    fn further(&self) -> Option<String> {
        None
    }

    /// Sentences on whether the test's assumptions hold.
    fn assumptions(&self) -> Option<String> {
        None
    }

    /// The numbers of [`Outcome::assumptions`].
    fn assumptions_json(&self) -> Value {
        json!({})
    }

    /// For a test that estimates a difference of means, on which an equivalence test can be built.
    fn t_test(&self) -> Option<TTest> {
        None
    }
}

/// The two samples of a pairwise test.
fn pair(data: &Selection) -> Computed<[&[f64]; 2]> {
    let [first, second, ..] = data.cells.as_slice() else { return Err(Undefined::OneCondition) };
    Ok([&first.values, &second.values])
}
