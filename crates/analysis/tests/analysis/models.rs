//! Logs of other models than the scenes' own: their faces, their faults and their stimuli.

use std::collections::BTreeSet;

use affectarium_analysis::{Exports, Options, Report, Simulation};
use affectarium_study::check::Ready;
use affectarium_study::log::Log;
use serde_json::{Value, json};

use crate::support::*;

fn against_acore(name: &str, edit: impl FnOnce(&mut Value)) -> Ready {
    comparing(name, &[("mine", script()), ("acore", json!({ "kind": "acore" }))], edit)
}

fn runs(study: &Ready, count: u32, emotion: fn(&str) -> &'static str) -> Vec<Log> {
    people(study, count).into_iter().map(|log| scripted(log, emotion)).collect()
}

#[test]
fn time_on_screen_and_the_exports_have_the_recorded_faces() {
    let report = report(&intake_of(&runs(&against_acore("line", |_| {}), 1, |_| "contempt")), |_| {});
    let seen = &report.to_json()["manipulation"]["mine"]["faces"];
    let time = seen["contempt"]["time_on_screen"].as_f64().unwrap();
    assert!(time > 0.7 && seen["joy"].is_null(), "{seen:#}");
    let rows = exported(&report, "scenes.csv");
    let number = |row: usize, column: &str| rows[row][column].parse::<f64>().unwrap();
    let mine: Vec<usize> = (0..rows.len()).filter(|&row| rows[row]["condition"] == "mine").collect();
    assert!(
        ((number(mine[0], "time_contempt") + number(mine[1], "time_contempt")) / 2.0 - time).abs() < 1e-9
    );
    for (row, cells) in rows.iter().enumerate() {
        let times: Vec<&String> = cells.keys().filter(|name| name.starts_with("time_")).collect();
        assert_eq!(times.len(), 12);
        assert!((times.iter().map(|name| number(row, name)).sum::<f64>() - 1.0).abs() < 1e-9);
    }
    assert!(
        report
            .document()
            .to_html()
            .contains(affectarium_analysis::face_colour(affectarium_emotion::Face::Contempt))
    );
}

#[test]
fn the_released_columns_come_first() {
    let log = Log::parse(&file("tests/samples/v1/logs/dungeon.json")).unwrap();
    let report = report(&intake_of(&[log]), |it| (it.include_simulated, it.include_pilot) = (true, true));
    let scenes =
        Exports::new(&report, false).tables().into_iter().find(|it| it.name == "scenes.csv").unwrap();
    let faces = ["joy", "hope", "fear", "distress", "relief"]
        .map(|it| format!("time_{it},weighted_{it},passive_{it},active_{it}"));
    let head = format!(
        "\u{feff}participant,simulated,pilot,condition,trial,step,scene_seconds,restarts,deaths,reached_exit,\
         dropped_frames,time_neutral,{},time_anger,weighted_anger,time_surprise",
        faces.join(",")
    );
    assert!(scenes.bytes.starts_with(head.as_bytes()));
}

#[test]
fn a_hero_whose_face_is_no_minds_has_no_passive_or_active_emotions() {
    let report = report(&intake_of(&runs(&against_acore("watch", |_| {}), 1, |_| "shame")), |_| {});
    let rows = exported(&report, "scenes.csv");
    assert!(
        rows.len() == 2
            && rows.iter().all(|row| row["passive_hope"].is_empty() && row["time_neutral"] != "1")
    );
}

#[test]
fn a_trial_whose_model_failed_is_marked_counted_and_excluded() {
    let study = against_acore("line", |_| {});
    let mut logs = runs(&study, 3, |_| "anger");
    // The second run's first trial of the script meets an unknown emotion.
    let broken = scripted(logs[1].clone(), |_| "glee");
    let step = broken
        .steps
        .iter()
        .position(|it| it.scene.is_some() && it.condition.as_deref() == Some("mine"))
        .unwrap();
    logs[1].steps[step] = broken.steps[step].clone();
    let (id, trial) = (&logs[1].id, logs[1].steps[step].trial.unwrap());

    let report = report(&intake_of(&logs), |_| {});
    let results = report.to_json();
    let failed = &results["flow"]["failed_trials"];
    assert_close(&failed[0], &json!({ "participant": id, "trial": trial, "condition": "mine" }), 0.0);
    assert!(failed[0]["fault"]["message"].as_str().unwrap().contains("glee") && failed[1].is_null());
    assert_eq!((&results["flow"]["analysed"], &results["items"]["believable"]["n"]), (&json!(3), &json!(3)));
    assert_eq!(results["expression"]["scenes"]["line"]["mine"]["scenes"], 5);
    assert!(report.notices().iter().any(|it| it.contains("the model failed: 1 trial (1 in mine)")));
    assert!(
        report.flow().to_text().contains("glee") && report.trial(id, trial).to_text().contains("is excluded")
    );
    for name in ["long.csv", "scenes.csv"] {
        let rows = exported(&report, name);
        assert_eq!(rows.len(), 3 * 4 - 1);
        assert!(!rows.iter().any(|row| row["participant"] == *id && row["trial"] == trial.to_string()));
    }
    for row in exported(&report, "participants.csv") {
        assert_eq!(
            row["failed_trials"],
            if row["participant"] == *id { trial.to_string() } else { String::new() }
        );
    }
}

#[test]
fn a_condition_that_always_failed_leaves_a_report() {
    let report = report(&intake_of(&runs(&against_acore("line", |_| {}), 3, |_| "glee")), |_| {});
    assert!(report.document().to_text().contains("6 trials (6 in mine)"));
    assert!(report.to_json()["expression"]["scenes"]["line"]["mine"].is_null());
    assert!(Exports::new(&report, false).all().len() > 5);
}

#[test]
fn the_report_says_that_it_runs_no_script() {
    let says =
        |report: Report| report.notices().iter().any(|it| it.contains("of mine. Code in a log is never run"));
    let intake = intake_of(&runs(&against_acore("line", |_| {}), 1, |_| "anger"));
    assert_eq!(results(&intake)["scripts_not_run"], json!(["mine"]));
    assert!(says(report(&intake, |_| {})));
    assert_eq!(report(&intake_of(&people(&line(), 1)), |_| {}).notices(), [""; 0]);
}

#[test]
fn stimuli_are_named_and_each_order_is_counted_once() {
    let study = against_acore("line", |study| study["steps"][3]["steps"][0]["stimuli"] = json!([7, 8, 9]));
    let logs = runs(&study, 6, |_| "anger");
    let report = report(&intake_of(&logs), |_| {});
    let results = report.to_json();
    let started: Vec<_> =
        results["flow"]["orders"].as_array().unwrap().iter().map(|it| &it["started"]).collect();
    assert_eq!(started, [3, 3]);
    let even = json!({ "mine": 4, "acore": 4 });
    assert_eq!(results["flow"]["stimuli"], json!({ "line-7": even, "line-8": even, "line-9": even }));

    let logged = logs.iter().flat_map(|log| {
        log.steps.iter().filter_map(|it| Some([log.id.clone(), it.trial?.to_string(), it.stimulus.clone()?]))
    });
    let logged: BTreeSet<_> = logged.collect();
    let codebook = exported(&report, "codebook.csv");
    for name in ["long.csv", "scenes.csv"] {
        let rows = exported(&report, name).into_iter();
        let named = rows.map(|row| ["participant", "trial", "stimulus"].map(|column| row[column].clone()));
        assert_eq!(named.collect::<BTreeSet<_>>(), logged);
        let entry = codebook.iter().find(|row| row["file"] == name && row["name"] == "stimulus").unwrap();
        assert_eq!(entry["values"], "line-7 | line-8 | line-9");
    }

    let long = Exports::new(&report, false).tables().swap_remove(0);
    let again = crate::support::results(&read(&[("long.csv", long.bytes)]));
    assert_close(
        &again["items"]["believable"]["conditions"],
        &results["items"]["believable"]["conditions"],
        1e-9,
    );
}

#[test]
fn versions_with_other_scripts_or_settings_are_not_pooled() {
    let pooled = |edit: fn(&mut Value)| {
        let versions = [(against_acore("line", |_| {}), 0), (against_acore("line", edit), 1)];
        let logs = versions.map(|(study, number)| person(&study, number, |_, _, _| None));
        let mut options = Options::default();
        options.pool_versions = true;
        Report::new(&intake_of(&logs), &options)
            .map(|report| report.cohorts().len())
            .map_err(|it| it.to_string())
    };
    assert_eq!(pooled(|study| study["title"] = "Renamed".into()), Ok(2));
    for refusal in [
        pooled(|study| study["conditions"][0]["model"]["file"] = "models/other.js".into()),
        pooled(|study| study["conditions"][0]["model"]["settings"] = json!({ "temper": 2 })),
    ] {
        assert!(refusal.unwrap_err().contains("\"mine\" has other faces"));
    }
}

#[test]
fn bots_report_the_faces_that_a_script_showed() {
    let often = json!({ "id": "often", "kind": "likert", "text": "How often?", "points": 7, "labels": ["Never", "Always"],
        "measures": "frequency", "show": { "expression": "fear" } });
    let study = against_acore("line", |study| study["steps"][3]["steps"][1]["questions"] = json!([often]));
    let simulation = Simulation::new(&study, &assuming(1, "mine", 0.5)).unwrap();
    let reported = |emotion| {
        let log = at_once(simulation.participant_with(0, &mut StandIn(emotion, "neutral"))).unwrap();
        affectarium_study::verify(&log).unwrap();
        let results = report(&intake_of(&[log]), |it| it.include_simulated = true).to_json();
        results["items"]["often"]["conditions"]["mine"]["mean"].as_f64().unwrap()
    };
    assert!(reported(|_| "fear") > 6.0 && reported(|_| "anger") < 3.0);
}
