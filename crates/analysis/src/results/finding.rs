//! One test of one comparison. Planned tests, exploratory ones and the power curve all go through [`run`].

use affectarium_stats::{self as stats, ChiSquared, Computed, Effect, FTest, RankTest, RepeatedAnova, TTest};
use affectarium_study::format::Test;

/// The level of Mauchly's test, whatever the study's.
const SPHERICITY_ALPHA: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    T(TTest),
    Ranks(RankTest),
    Anova(RepeatedAnova),
    Welch(FTest),
    Chi(ChiSquared),
}

/// A pairwise test takes the first two samples.
pub fn run(test: Test, samples: &[&[f64]]) -> Computed<Outcome> {
    let &[first, second, ..] = samples else { return Err(stats::Undefined::OneCondition) };
    match test {
        Test::Anova => stats::repeated_anova(samples).map(Outcome::Anova),
        Test::Friedman => stats::friedman(samples).map(Outcome::Chi),
        Test::PairedT => stats::paired_t(first, second).map(Outcome::T),
        Test::Wilcoxon => stats::wilcoxon(first, second).map(Outcome::Ranks),
        Test::WelchAnova => stats::welch_anova(samples).map(Outcome::Welch),
        Test::KruskalWallis => stats::kruskal_wallis(samples).map(Outcome::Chi),
        Test::WelchT => stats::welch_t(first, second).map(Outcome::T),
        Test::MannWhitney => stats::mann_whitney(first, second).map(Outcome::Ranks),
    }
}

/// Whether the Greenhouse–Geisser p is the one that counts: sphericity was rejected, or could not be tested.
pub fn needs_correction(anova: &RepeatedAnova) -> bool {
    !anova.mauchly.is_ok_and(|mauchly| mauchly.p >= SPHERICITY_ALPHA)
}

impl Outcome {
    pub fn p(&self) -> f64 {
        match self {
            Self::T(test) => test.p,
            Self::Ranks(test) => test.p,
            Self::Anova(anova) if needs_correction(anova) => anova.corrected.p,
            Self::Anova(RepeatedAnova { test, .. }) | Self::Welch(test) => test.p,
            Self::Chi(test) => test.p,
        }
    }

    /// For a test of two samples.
    pub fn first_is_higher(&self) -> Option<bool> {
        match self {
            Self::T(test) => Some(test.t > 0.0),
            Self::Ranks(test) => Some(test.effect.size > 0.0),
            _ => None,
        }
    }

    pub fn effect(&self) -> Effect {
        match self {
            Self::T(test) => test.effect(),
            Self::Ranks(test) => test.effect,
            Self::Anova(RepeatedAnova { test, .. }) | Self::Welch(test) => test.effect(),
            Self::Chi(test) => test.effect(),
        }
    }
}

/// The tests that suit a design.
#[derive(Clone, Copy)]
pub struct Suited {
    pub means: Test,
    pub ranks: Test,
    pub all_means: Test,
    pub all_ranks: Test,
}

pub fn suited(within: bool) -> Suited {
    let [means, ranks, all_means, all_ranks] = match within {
        true => [Test::PairedT, Test::Wilcoxon, Test::Anova, Test::Friedman],
        false => [Test::WelchT, Test::MannWhitney, Test::WelchAnova, Test::KruskalWallis],
    };
    Suited { means, ranks, all_means, all_ranks }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub test: Test,
    /// The conditions or groups compared, each with its size.
    pub compared: Vec<(String, usize)>,
    pub outcome: Computed<Outcome>,
}

impl Finding {
    pub fn new(test: Test, samples: &[(&str, &[f64])]) -> Self {
        let values: Vec<&[f64]> = samples.iter().map(|sample| sample.1).collect();
        let compared = samples.iter().map(|(name, values)| (name.to_string(), values.len())).collect();
        Self { test, compared, outcome: run(test, &values) }
    }

    /// Such as "C vs E".
    pub fn key(&self) -> String {
        self.compared.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" vs ")
    }

    pub fn p(&self) -> Option<f64> {
        self.outcome.ok().map(|outcome| outcome.p())
    }

    /// For a Mann–Whitney test of small groups.
    pub fn exact_p(&self) -> Option<f64> {
        match (self.test, self.outcome, self.compared.as_slice()) {
            (Test::MannWhitney, Ok(Outcome::Ranks(test)), [(_, n1), (_, n2)]) => {
                stats::exact_mann_whitney(test.statistic, *n1, *n2).ok()
            }
            _ => None,
        }
    }

    /// For a rank test of two samples: 1 if the first is significantly higher, −1 if lower, else 0.
    pub fn direction(&self, alpha: f64) -> i8 {
        match self.outcome {
            Ok(Outcome::Ranks(test)) if test.p < alpha => test.effect.size.signum() as i8,
            _ => 0,
        }
    }
}
