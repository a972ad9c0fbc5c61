use std::fmt::Debug;
use std::marker::PhantomData;

use crate::Auto;

fn ChiSquared(value: stats::ChiSquared) { let _: f64 = value.chi2; let _: f64 = value.df; let _: f64 = value.p; }
fn ChiSquared_traits(value: stats::ChiSquared) -> impl Auto + Clone + Copy + PartialEq + Debug { value }
fn ChiSquared_effect(receiver: &stats::ChiSquared) -> stats::Effect { receiver.effect() }

fn Computed<T>(value: PhantomData<stats::Computed<T>>) -> PhantomData<Result<T, stats::Undefined>> { value }

fn Effect(value: stats::Effect) { let _: f64 = value.size; let _: Option<stats::Interval> = value.interval; let _ = stats::Effect { size: value.size, interval: value.interval }; }
fn Effect_traits(value: stats::Effect) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Equivalence(value: stats::Equivalence) { let _: f64 = value.bound; let _: f64 = value.t; let _: f64 = value.p; let _: stats::Interval = value.interval; }
fn Equivalence_traits(value: stats::Equivalence) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn FTest(value: stats::FTest) { let _: f64 = value.f; let _: f64 = value.df1; let _: f64 = value.df2; let _: f64 = value.p; }
fn FTest_traits(value: stats::FTest) -> impl Auto + Clone + Copy + PartialEq + Debug { value }
fn FTest_effect(receiver: &stats::FTest) -> stats::Effect { receiver.effect() }

fn Interval(value: stats::Interval) { let _: f64 = value.low; let _: f64 = value.high; let _ = stats::Interval { low: value.low, high: value.high }; }
fn Interval_traits(value: stats::Interval) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Kendall(value: stats::Kendall) { let _: stats::Effect = value.tau; let _: f64 = value.p; }
fn Kendall_traits(value: stats::Kendall) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Mauchly(value: stats::Mauchly) { let _: f64 = value.w; let _: f64 = value.chi2; let _: f64 = value.df; let _: f64 = value.p; }
fn Mauchly_traits(value: stats::Mauchly) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn RankTest(value: stats::RankTest) { let _: f64 = value.statistic; let _: f64 = value.z; let _: f64 = value.p; let _: usize = value.ranked; let _: stats::Effect = value.effect; }
fn RankTest_traits(value: stats::RankTest) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn RepeatedAnova(value: stats::RepeatedAnova) { let _: stats::FTest = value.test; let _: stats::Computed<stats::Mauchly> = value.mauchly; let _: f64 = value.epsilon; let _: stats::FTest = value.corrected; }
fn RepeatedAnova_traits(value: stats::RepeatedAnova) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Sampling(value: stats::Sampling) { match value { stats::Sampling::Paired => {} stats::Sampling::TwoGroups => {} } const _: () = assert!(stats::Sampling::Paired as isize == 0); const _: () = assert!(stats::Sampling::TwoGroups as isize == 1); }
fn Sampling_traits(value: stats::Sampling) -> impl Auto + Clone + Copy + Eq + PartialEq + Debug { value }
fn Sampling_power(receiver: stats::Sampling, effect: f64, n: u32, alpha: f64) -> f64 { receiver.power(effect, n, alpha) }
fn Sampling_sample_size(receiver: stats::Sampling, effect: f64, power: f64, alpha: f64) -> Option<u32> { receiver.sample_size(effect, power, alpha) }

fn Shapiro(value: stats::Shapiro) { let _: f64 = value.w; let _: f64 = value.p; }
fn Shapiro_traits(value: stats::Shapiro) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn Spread(value: stats::Spread) { let _: f64 = value.sd; let _: f64 = value.se; let _: stats::Interval = value.interval; }
fn Spread_traits(value: stats::Spread) -> impl Auto + Clone + Copy + PartialEq + Debug { value }

fn TTest(value: stats::TTest) { let _: f64 = value.t; let _: f64 = value.df; let _: f64 = value.p; let _: f64 = value.difference; let _: f64 = value.se; let _: f64 = value.sd; }
fn TTest_traits(value: stats::TTest) -> impl Auto + Clone + Copy + PartialEq + Debug { value }
fn TTest_interval(receiver: &stats::TTest) -> stats::Interval { receiver.interval() }
fn TTest_effect(receiver: &stats::TTest) -> stats::Effect { receiver.effect() }
fn TTest_equivalence(receiver: &stats::TTest, smallest_effect: f64, alpha: f64) -> stats::Equivalence { receiver.equivalence(smallest_effect, alpha) }

fn Undefined(value: stats::Undefined) { match value { stats::Undefined::TooFew { needed, found } => { let _: usize = needed; let _: usize = found; } stats::Undefined::SmallGroup { needed, found } => { let _: usize = needed; let _: usize = found; } stats::Undefined::TooMany => {} stats::Undefined::OneCondition => {} stats::Undefined::NoVariance => {} stats::Undefined::ConstantGroup => {} stats::Undefined::ConstantDifferences => {} stats::Undefined::NoDifferences => {} stats::Undefined::Singular => {} stats::Undefined::Unpaired => {} stats::Undefined::OutOfRange => {} _ => {} } }
fn Undefined_traits(value: stats::Undefined) -> impl Auto + Clone + Copy + Eq + PartialEq + std::error::Error + Debug + std::fmt::Display { value }

fn binomial_at_least(successes: usize, trials: usize, chance: f64) -> f64 { stats::binomial_at_least(successes, trials, chance) }

fn bonferroni(p: &[f64]) -> Vec<f64> { stats::bonferroni(p) }

fn exact_mann_whitney(u: f64, n1: usize, n2: usize) -> stats::Computed<f64> { stats::exact_mann_whitney(u, n1, n2) }

fn friedman(columns: &[&[f64]]) -> stats::Computed<stats::ChiSquared> { stats::friedman(columns) }

fn holm(p: &[f64]) -> Vec<f64> { stats::holm(p) }

fn kendall_tau_b(x: &[f64], y: &[f64]) -> stats::Computed<stats::Kendall> { stats::kendall_tau_b(x, y) }

fn kruskal_wallis(groups: &[&[f64]]) -> stats::Computed<stats::ChiSquared> { stats::kruskal_wallis(groups) }

fn mann_whitney(first: &[f64], second: &[f64]) -> stats::Computed<stats::RankTest> { stats::mann_whitney(first, second) }

fn mean(values: &[f64]) -> stats::Computed<f64> { stats::mean(values) }

fn median(values: &[f64]) -> stats::Computed<f64> { stats::median(values) }

fn paired_t(first: &[f64], second: &[f64]) -> stats::Computed<stats::TTest> { stats::paired_t(first, second) }

fn repeated_anova(columns: &[&[f64]]) -> stats::Computed<stats::RepeatedAnova> { stats::repeated_anova(columns) }

fn shapiro_wilk(values: &[f64]) -> stats::Computed<stats::Shapiro> { stats::shapiro_wilk(values) }

fn spread(values: &[f64]) -> stats::Computed<stats::Spread> { stats::spread(values) }

fn welch_anova(groups: &[&[f64]]) -> stats::Computed<stats::FTest> { stats::welch_anova(groups) }

fn welch_t(first: &[f64], second: &[f64]) -> stats::Computed<stats::TTest> { stats::welch_t(first, second) }

fn wilcoxon(first: &[f64], second: &[f64]) -> stats::Computed<stats::RankTest> { stats::wilcoxon(first, second) }
