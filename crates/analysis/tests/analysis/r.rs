//! The exported `analysis.R`, in real R.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use affectarium_analysis::{Exports, Report};
use affectarium_study::format::TestKind;
use serde_json::json;

use crate::support::*;

type Rows = Vec<BTreeMap<String, String>>;

/// Runs it, holds its tests against the report's, and returns its models.
fn run(report: &Report) -> Rows {
    let folder = tempfile::tempdir().unwrap();
    let exports = Exports::new(report, false);
    for file in exports.tables().into_iter().chain([exports.script()]) {
        fs::write(folder.path().join(file.name), file.bytes).unwrap();
    }
    let output = Command::new("Rscript")
        .arg("analysis.R")
        .current_dir(&folder)
        .output()
        .expect("./dev test installs R");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let read = |name| -> Rows {
        csv::Reader::from_path(folder.path().join(name)).unwrap().deserialize().map(Result::unwrap).collect()
    };
    let (tests, results) = (read("r-tests.csv"), report.to_json());
    assert_eq!(tests.len(), results["primary"].as_array().unwrap().len());
    for (theirs, ours) in tests.iter().zip(results["primary"].as_array().unwrap()) {
        for key in
            ["p", "greenhouse_geisser_p"].into_iter().filter(|key| *key == "p" || ours[key].is_number())
        {
            let (theirs, ours) = (theirs[key].parse::<f64>().unwrap(), ours[key].as_f64().unwrap());
            assert!((theirs / ours - 1.0).abs() < 1e-6, "{key}: {theirs} is not {ours} in {tests:?}");
        }
    }
    read("r-models.csv")
}

#[test]
fn r_agrees_on_an_unbalanced_factorial_study_of_a_scale() {
    let study = study("factorial", |it| {
        it["analysis"]["primary"] = json!([
            { "item": "fit", "test": "factorial", "effect": "size:model" },
            { "item": "fit", "test": "factorial", "effect": "size" },
            { "item": "fit", "test": "contrast", "weights": { "social_large": 3, "social_small": -1, "acore": -2 } },
            { "item": "fit", "test": "paired_t", "conditions": ["social", "acore"] },
            { "item": "fit", "test": "wilcoxon", "conditions": ["social_large", "acore_large"] },
            { "item": "fit", "test": "welch_t", "conditions": ["large", "small"] },
            { "item": "fit", "test": "mann_whitney", "conditions": ["social_small", "social_large"] },
        ]);
    });
    let mut logs = simulated(&study, &assuming(32, "social_large", 1.5));
    [6, 4, 2, 0].into_iter().for_each(|small| drop(logs.remove(small)));
    let models = run(&simulated_report(&logs));
    assert_eq!(models[0]["model"], "rating ~ f1_model * f2_size + (1 | participant) + (1 | item)");
    let interaction = models.iter().find(|row| row["term"] == "f1_model1:f2_size1").unwrap();
    assert!(
        interaction["estimate"].starts_with('-') && interaction["p"].parse::<f64>().unwrap() < 0.05,
        "{interaction:?}"
    );
}

#[test]
fn r_agrees_on_the_tests_of_several_conditions_and_takes_stimuli_as_random() {
    for tests in [[TestKind::Anova, TestKind::Friedman], [TestKind::WelchAnova, TestKind::KruskalWallis]] {
        let study = study("line", |it| {
            (it["design"]["kind"], it["steps"][3]["steps"][0]["stimuli"]) =
                (json!(tests[0].design()), json!([1, 2, 3, 4, 5, 6]));
            it["analysis"]["primary"] =
                tests.map(|test| json!({ "item": "believable", "test": test })).into();
        });
        let models = run(&simulated_report(&simulated(&study, &assuming(24, "E", 1.5))));
        assert_eq!(models[0]["model"], "rating ~ f1_condition + (1 | participant) + (1 | stimulus)");
        assert!(
            models.iter().find(|row| row["term"] == "f1_condition1").unwrap()["estimate"]
                .parse::<f64>()
                .unwrap()
                > 0.0
        );
    }
}
