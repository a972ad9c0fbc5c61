//! Every statistic against SciPy and Pingouin or against R (see `tests/fixtures/stats/make_reference.*`), and against
//! the figures that Vieira (2021) printed from SPSS.

use affectarium_stats::*;
use serde_json::Value;

fn reference(part: &str) -> Value {
    let all: Value =
        serde_json::from_str(include_str!("../../../tests/fixtures/stats/reference.json")).unwrap();
    all[part].clone()
}

fn by_r(part: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../../../tests/fixtures/stats/r-reference.json")).unwrap()
        [part]
        .take()
}

fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn rows(value: &Value) -> Vec<Vec<f64>> {
    serde_json::from_value(value.clone()).unwrap()
}

/// The tolerance is relative, so that a p of 1e-200 is held to its digits too.
fn agree(case: &Value, key: &str, tolerance: f64, ours: &[&[f64]]) {
    let (ours, theirs) = (ours.concat(), numbers(&case[key]));
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * b.abs() || (*b == 0.0 && a.abs() < 1e-12);
    assert!(
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(close),
        "{key}:\n{ours:?}\n{theirs:?}"
    );
}

fn ends(interval: Interval) -> Vec<f64> {
    vec![interval.low, interval.high]
}

fn sized(effect: Effect) -> Vec<f64> {
    [vec![effect.size], effect.interval.map(ends).unwrap_or_default()].concat()
}

fn of_t(test: TTest) -> Vec<f64> {
    let tost = test.equivalence(0.4, 0.05);
    let head = vec![test.t, test.df, test.p];
    [head, ends(test.interval()), sized(test.effect()), vec![tost.p], ends(tost.interval)].concat()
}

fn of_f(test: FTest) -> Vec<f64> {
    [vec![test.f, test.df1, test.df2, test.p], sized(test.effect())].concat()
}

fn of_ranks(test: RankTest) -> Vec<f64> {
    [vec![test.statistic, test.z, test.p], sized(test.effect)].concat()
}

fn of_chi(test: ChiSquared) -> Vec<f64> {
    [vec![test.chi2, test.p], sized(test.effect())].concat()
}

#[test]
fn within_subjects_tests_match_scipy() -> Computed<()> {
    for case in reference("within").as_array().unwrap() {
        let columns = rows(&case["columns"]);
        let columns: Vec<&[f64]> = columns.iter().map(Vec::as_slice).collect();
        let (a, b) = (columns[0], columns[1]);
        let (Spread { sd, se, interval, .. }, normality) = (spread(a)?, shapiro_wilk(a)?);
        agree(case, "describe", 1e-9, &[&[mean(a)?, median(a)?, sd, se], &ends(interval)]);
        // SciPy takes its normal scores from a seven-digit approximation.
        agree(case, "shapiro", 1e-5, &[&[normality.w, normality.p]]);
        agree(case, "paired_t", 1e-8, &[&of_t(paired_t(a, b)?)]);
        agree(case, "wilcoxon", 1e-9, &[&of_ranks(wilcoxon(a, b)?)]);
        let (kendall, anova) = (kendall_tau_b(a, b)?, repeated_anova(&columns)?);
        agree(case, "kendall", 1e-9, &[&[kendall.p], &sized(kendall.tau)]);
        agree(case, "anova", 1e-7, &[&of_f(anova.test)]);
        agree(case, "greenhouse_geisser", 1e-8, &[&[anova.epsilon, anova.corrected.p]]);
        if columns.len() > 2 {
            let Mauchly { w, chi2, df, p, .. } = anova.mauchly?;
            agree(case, "mauchly", 1e-9, &[&[w, chi2, df]]);
            // In the second-order term, which three conditions lack, Pingouin has 3k where Box has 3(k − 1).
            agree(case, "mauchly_p", if columns.len() == 3 { 1e-9 } else { 2e-3 }, &[&[p]]);
            agree(case, "friedman", 1e-8, &[&of_chi(friedman(&columns)?)]);
        }
    }
    Ok(())
}

#[test]
fn between_subjects_tests_match_scipy() -> Computed<()> {
    for case in reference("between").as_array().unwrap() {
        let groups = rows(&case["groups"]);
        let groups: Vec<&[f64]> = groups.iter().map(Vec::as_slice).collect();
        let (a, b) = (groups[0], groups[1]);
        let ranks = mann_whitney(a, b)?;
        agree(case, "welch_t", 1e-8, &[&of_t(welch_t(a, b)?)]);
        agree(case, "mann_whitney", 1e-9, &[&of_ranks(ranks)]);
        agree(case, "exact", 1e-9, &[&[exact_mann_whitney(ranks.statistic, a.len(), b.len())?]]);
        agree(case, "welch_anova", 1e-7, &[&of_f(welch_anova(&groups)?)]);
        agree(case, "kruskal_wallis", 1e-8, &[&of_chi(kruskal_wallis(&groups)?)]);
    }
    Ok(())
}

#[test]
fn power_the_binomial_test_and_corrections_match_scipy() {
    for row in rows(&reference("power")) {
        let sampling = if row[3] == 1.0 { Sampling::Paired } else { Sampling::TwoGroups };
        assert!((sampling.power(row[0], row[1] as u32, row[2]) - row[4]).abs() < 1e-8, "{row:?}");
    }
    for row in rows(&reference("binomial")) {
        assert!((binomial_at_least(row[0] as usize, row[1] as usize, row[2]) / row[3] - 1.0).abs() < 1e-9);
    }
    let case = reference("corrections");
    agree(&case, "holm", 1e-12, &[&holm(&numbers(&case["p"]))]);
    agree(&case, "bonferroni", 1e-12, &[&bonferroni(&numbers(&case["p"]))]);
}

#[test]
fn an_unbalanced_mixed_design_and_a_contrast_match_afex() -> Computed<()> {
    let case = by_r("factorial");
    let cells = rows(&case["cells"]);
    let factors = [Factor::Between(3), Factor::Between(2), Factor::Within(3), Factor::Within(2)];
    let design = Factorial::new(&factors, &cells.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
    assert_eq!(case["effects"].as_array().unwrap().len(), 15);
    for effect in case["effects"].as_array().unwrap() {
        let anova =
            design.effect(&numbers(&effect["term"]).iter().map(|&it| it as usize).collect::<Vec<_>>())?;
        agree(effect, "test", 1e-8, &[&of_f(anova.test)[..5], &[anova.corrected.p]]);
    }
    let contrast = design.contrast(&numbers(&case["weights"]))?;
    agree(
        &case,
        "contrast",
        1e-8,
        &[&[contrast.value, contrast.se, contrast.test.p], &ends(contrast.interval())],
    );
    Ok(())
}

#[test]
fn bayes_factors_match_the_package_of_that_name() -> Computed<()> {
    for case in by_r("bayes").as_array().unwrap() {
        let (first, second) = (numbers(&case["first"]), numbers(&case["second"]));
        let tests = [paired_t(&first, &second)?, welch_t(&first, &second[1..])?];
        // The package's own integral is good to about four digits.
        agree(case, "log_factors", 1e-3, &[&tests.map(|test| test.log_bayes_factor())]);
    }
    Ok(())
}

#[test]
fn reliabilities_match_psych_and_factanal() -> Computed<()> {
    for case in by_r("scales").as_array().unwrap() {
        let items = rows(&case["items"]);
        let items: Vec<&[f64]> = items.iter().map(Vec::as_slice).collect();
        agree(case, "figures", 1e-9, &[&[cronbach_alpha(&items)?, agreement(&items)?]]);
        agree(case, "omega", 1e-6, &[&[omega_total(&items)?]]);
    }
    Ok(())
}

#[test]
fn bradley_terry_matches_a_logistic_regression_with_clustered_errors() -> Computed<()> {
    let case = by_r("preferences");
    let choice = |it: &Vec<f64>| Preference {
        chooser: it[0] as usize,
        pair: [it[1] as usize, it[2] as usize],
        first_won: it[3],
    };
    let fit = bradley_terry(4, &rows(&case["choices"]).iter().map(choice).collect::<Vec<_>>())?;
    let (estimates, errors): (Vec<f64>, Vec<f64>) =
        [fit.side].iter().chain(&fit.strengths).map(|it| (it.value, it.se)).unzip();
    agree(&case, "estimates", 1e-8, &[&estimates]);
    agree(&case, "errors", 1e-6, &[&errors]);
    Ok(())
}

#[test]
fn the_thesis_exact_mann_whitney_figures_come_out() {
    let printed = [35.0, 71.0, 83.0, 48.0, 38.5, 65.5, 60.0, 43.5]
        .map(|u| format!("{:.3}", exact_mann_whitney(u, 11, 16).unwrap()));
    assert_eq!(printed, ["0.008", "0.422", "0.827", "0.050", "0.013", "0.272", "0.178", "0.026"]);
}

#[test]
fn the_thesis_t_test_comes_out() {
    // Whole differences with the thesis's sum, −4, and sum of squares, 52.
    let differences = [vec![-2.0; 6], vec![2.0; 5], vec![-1.0; 5], vec![1.0; 3], vec![0.0; 8]].concat();
    let test = paired_t(&differences, &[0.0; 27]).unwrap();
    let Interval { low, high } = test.interval();
    assert_eq!(
        format!(
            "{:.5} {:.5} {:.5} {low:.5} {high:.5} {:.3} {:.3}",
            test.difference, test.sd, test.se, test.t, test.p
        ),
        "-0.14815 1.40613 0.27061 -0.70440 0.40810 -0.547 0.589"
    );
}

#[test]
fn the_thesis_effect_would_need_about_710_people() {
    assert_eq!(format!("{:.3}", Sampling::Paired.power(0.5, 27, 0.05)), "0.706");
    assert_eq!(Sampling::Paired.sample_size(0.14815 / 1.40613, 0.8, 0.05), Some(709));
    assert_eq!(Sampling::TwoGroups.sample_size(0.5, 0.8, 0.05), Some(64));
    assert_eq!(Sampling::Paired.sample_size(0.0, 0.8, 0.05), None);
}
