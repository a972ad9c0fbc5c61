//! Every kind of test that the schema lists, from the plan to the exports.

use affectarium_analysis::{Assumptions, Exports};
use affectarium_study::check::{Ready, check};
use affectarium_study::format::TestKind;
use serde_json::{Value, json};

use crate::support::*;

/// How a test shows in the results of 12 participants.
struct Expected {
    name: &'static str,
    statistic: &'static str,
    effect: &'static str,
    keys: [&'static str; 2],
}

fn expected(test: TestKind) -> Expected {
    let (name, statistic, effect, keys) = match test {
        TestKind::Anova => ("repeated-measures ANOVA", "F(", "ηp²", ["f", "partial_eta_squared"]),
        TestKind::Friedman => ("Friedman test", "χ²(2, N = 12) = ", "W", ["chi2", "kendall_w"]),
        TestKind::PairedT => ("paired t test", "t(11) = ", "dz", ["t", "dz"]),
        TestKind::Wilcoxon => ("Wilcoxon signed-rank test", "T = ", "r", ["ranked", "rank_biserial"]),
        TestKind::WelchAnova => ("Welch ANOVA", "F(2, ", "η²", ["f", "eta_squared"]),
        TestKind::KruskalWallis => ("Kruskal–Wallis test", "H(2) = ", "ε²", ["h", "epsilon_squared"]),
        TestKind::WelchT => ("Welch t test", "t(", "d", ["t", "d"]),
        TestKind::MannWhitney => ("Mann–Whitney test", "U = ", "r", ["u", "rank_biserial"]),
        TestKind::Factorial => ("factorial ANOVA", "F(", "ηp²", ["f", "partial_eta_squared"]),
        TestKind::Contrast => ("planned contrast", "F(1, 11) = ", "ηp²", ["f", "estimate"]),
    };
    Expected { name, statistic, effect, keys }
}

fn tests_in_the_schema() -> Vec<Value> {
    let schema: Value = serde_json::from_slice(&file("static/schemas/study.schema.json")).unwrap();
    schema["$defs"]["Test"]["oneOf"].as_array().unwrap().clone()
}

#[test]
fn every_kind_of_test_is_checked_simulated_analysed_and_exported_under_its_own_name() {
    let variants = tests_in_the_schema();
    assert_eq!(variants.len(), TestKind::ALL.len());
    for variant in variants {
        let id = &variant["const"];
        assert!(variant["title"].is_string(), "the builder has no label for {id}");
        let test: TestKind = serde_json::from_value(id.clone()).unwrap();
        let expected = expected(test);

        let study = json!(planning(test).bundle.study);
        let checked = check(study.to_string().as_bytes(), &mut |path| Ok(file(&format!("static/{path}"))));
        assert!(!format!("{:?}", checked.problems).contains("analysis.primary"), "{:#?}", checked.problems);

        let (logs, simulation) = simulate(&checked.ready.unwrap(), &assuming(12, "E", 1.5));
        let curve = &simulation.to_json()["power"][0];
        assert_eq!(curve["test"], *id);
        let power = curve["as_planned"].as_array().unwrap().last().unwrap().as_f64().unwrap();
        assert!(power > 0.7, "{id} finds a large effect in only {power} of its samples");
        assert!(simulation.document().to_html().contains(&format!("believable: {},", expected.name)));

        let report = report(&intake_of(&logs), |options| options.include_simulated = true);
        let files = Exports::new(&report, false).all();
        let exported = |name: &str| &files.iter().find(|file| file.name == name).unwrap().bytes;
        let results: Value = serde_json::from_slice(exported("results.json")).unwrap();
        let primary = &results["primary"][0];
        assert_eq!(primary["test"], *id);
        for key in expected.keys {
            assert!(primary[key].is_number(), "no {key} in {primary}");
        }
        let lead = format!("By a {}, ratings", expected.name);
        let sentence = primary["apa"].as_str().unwrap();
        for part in [&lead, &format!("), {}", expected.statistic), &format!(", {} = ", expected.effect)] {
            assert!(sentence.contains(part), "no “{part}” in: {sentence}");
        }
        assert!(String::from_utf8_lossy(exported("report.html")).contains(&lead));
    }
}

/// How often each planned test rejects, over all the sample sizes of its power curve.
fn rejections(study: &Ready, assumptions: &Assumptions) -> Vec<f64> {
    let mean = |curve: &Value| {
        let rates: Vec<f64> = serde_json::from_value(curve["as_planned"].clone()).unwrap();
        rates.iter().sum::<f64>() / rates.len() as f64
    };
    simulate(study, assumptions).1.to_json()["power"].as_array().unwrap().iter().map(mean).collect()
}

#[test]
fn every_kind_of_test_keeps_its_false_positive_rate() {
    for &test in TestKind::ALL {
        let rates = rejections(&planning(test), &assuming(24, "E", 0.0));
        assert!((0.03..0.065).contains(&rates[0]), "{test:?}: {rates:?}");
    }
}

#[test]
fn a_main_effect_of_a_scale_is_found_and_passes_for_no_other_effect() {
    let study = study("factorial", |it| {
        it["analysis"]["correction"] = json!("none");
        it["analysis"]["primary"] = ["model", "size", "model:size"]
            .map(|effect| json!({ "item": "fit", "test": "factorial", "effect": effect }))
            .into();
    });
    let rates = rejections(&study, &assuming(1, "social", 0.6));
    assert!(rates[0] > 0.6 && rates[1..].iter().all(|rate| (0.03..0.065).contains(rate)), "{rates:?}");
}
