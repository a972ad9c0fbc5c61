//! Factors, scales and branches, from logs and from tables.

use std::collections::BTreeSet;

use affectarium_analysis::{Options, Report, Role, Rule, TableOptions};
use affectarium_study::format::{Response, Score};
use affectarium_study::log::Log;
use serde_json::{Value, json};

use crate::support::*;

/// Person `number` gives each item 1 more under the social model, and another 1 if its faces are large.
fn rated(count: u32) -> Vec<Log> {
    let study = study("factorial", |_| {});
    let log = |number: u32| {
        person(&study, number, |question, condition, _| {
            let gain = i32::from(condition.starts_with("social")) + i32::from(condition == "social_large");
            let noise = (number / 4 + u32::from(condition.starts_with("social")) * number / 8) as i32 % 2;
            match &*question.id {
                "fitted" | "readable" | "lifelike" => point(gain - noise),
                "arbitrary" => point(noise - gain),
                _ => None,
            }
        })
    };
    (0..count).map(log).collect()
}

#[test]
fn a_scale_is_the_planned_outcome_and_its_items_get_no_tests() {
    let report = report(&intake_of(&rated(16)), |_| {});
    let results = report.to_json();
    assert_eq!(
        results["items"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["story_marks", "mood", "fit"]
    );
    let fit = &results["items"]["fit"];
    let means = ["social_small", "social_large", "acore_small", "acore_large"]
        .map(|cell| &fit["conditions"][cell]["mean"]);
    assert_eq!(json!(means), json!([0.5, 1.5, -0.5, -0.5]));
    // The differences are 1 and 2 in the mean, each with a variance of 4/7.
    assert_close(
        &results["primary"][0],
        &json!({ "effect": "model:size", "f": 7.0, "df1": 1, "df2": 14 }),
        1e-9,
    );
    assert_close(&fit["simple_effects"]["model at size large"], &json!({ "f": 56.0, "df2": 7 }), 1e-9);
    assert_close(
        &results["scales"]["fit"]["reliability"]["acore_large"],
        &json!({ "n": 8, "alpha": 1.0 }),
        1e-9,
    );
    assert!(
        !report.document().to_html().contains("hardly differ"),
        "sizes are not meant to differ in their faces"
    );
    assert!(report.document().to_html().contains("Means with 95% intervals, by model and size"));
    assert!(report.document().to_html().contains("model × size"));
    assert!(report.trial(&report.standings()[0].id, 1).to_text().contains("(from -3 to 3)"));
    // A reversed item is exported as it was answered.
    let rows = exported(&report, "long.csv");
    let rows = rows.iter().filter(|row| row["item"] == "arbitrary" && row["condition"] == "social_large");
    let seen = BTreeSet::from_iter(rows.map(|row| [&*row["model"], &*row["size"], &*row["value"]]));
    assert_eq!(seen, [["social", "large", "-1"], ["social", "large", "-2"]].into());
}

#[test]
fn an_empty_cell_says_so() {
    let logs: Vec<Log> = rated(8).into_iter().step_by(2).collect();
    let report = report(&intake_of(&logs), |_| {});
    assert_eq!(report.to_json()["items"]["fit"]["empty_cells"], json!(["social_large", "acore_large"]));
    assert!(report.document().to_html().contains("Nobody has a rating in social_large and acore_large"));
}

#[test]
fn the_screened_out_are_no_drop_outs_and_an_unasked_question_is_no_blank() {
    let study = study("factorial", |_| {});
    let saying = |number, screening: &str, noticed: &str| {
        person(&study, number, |question, _, _| match &*question.id {
            "seen_before" => Some(Response::Text(screening.into())),
            "noticed" => Some(Response::Text(noticed.into())),
            "difference" => Some(Response::Text(String::new())),
            _ => None,
        })
    };
    let logs = [saying(0, "Yes", ""), saying(1, "No", "Yes"), saying(2, "No", "No")];
    let report = report(&intake_of(&logs), |_| {});
    let why = |log: &Log| {
        let reasons =
            exported(&report, "unanswered.csv").into_iter().filter(|row| row["participant"] == log.id);
        reasons.map(|row| format!("{} {}", row["item"], row["why"])).collect::<Vec<_>>()
    };
    assert_eq!([why(&logs[1]), why(&logs[2])], [["difference left_blank"], ["difference not_shown"]]);
    let breaches: Vec<_> =
        report.standings().iter().flat_map(|it| &it.breaches).map(|breach| breach.0).collect();
    assert_eq!(breaches, [Rule::ScreenedOut]);
}

#[test]
fn a_table_gives_the_same_effects_as_its_logs() {
    let of_logs = report(&intake_of(&rated(15)), |_| {});
    let rows = exported(&of_logs, "long.csv").into_iter().filter(|row| row["item"] != "fit");
    let lines = rows.map(|row| {
        ["participant", "size", "model", "item", "value"].map(|key| &*row[key]).join(";") + "\r\n"
    });
    let mut table = TableOptions::default();
    table.columns = [("model".into(), Role::Factor(0)), ("size".into(), Role::Factor(1))].into();
    let intake = read_with(
        &[("mine.csv", format!("Participant;Size;Model;Item;Value\r\n{}", lines.collect::<String>()))],
        &table,
    );
    let mut options = Options::default();
    options.scales = vec![
        serde_json::from_value::<Score>(json!(study("factorial", |_| {}).bundle.study.analysis.scales[0]))
            .unwrap(),
    ];
    assert!(Report::new(&intake, &options).err().unwrap().to_string().contains("needs the range"));
    options.scale_range = Some((-3.0, 3.0));
    let f = |report: &Report| -> Value {
        report.to_json()["items"]["fit"]["factorial"]
            .as_object()
            .unwrap()
            .values()
            .enumerate()
            .map(|(at, it)| (at.to_string(), it["f"].clone()))
            .collect()
    };
    assert_close(&f(&Report::new(&intake, &options).unwrap()), &f(&of_logs), 1e-9);
}
