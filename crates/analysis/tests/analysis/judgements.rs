//! Marked moments, and choices between two.

use affectarium_analysis::PlantedFault;
use affectarium_emotion::Face;
use affectarium_study::check::Ready;
use affectarium_study::format::Response;
use serde_json::{Value, json};

use crate::support::*;

/// The faces and events that the report finds, when 20 bots mark at random and perhaps a fault too.
fn found(study: &Ready, fault: Option<(&str, Face)>, seed: u64) -> Vec<Value> {
    let mut assumptions = assuming(20, &study.bundle.study.conditions[0].id, 0.0);
    (assumptions.seed, assumptions.fault) =
        (seed, fault.map(|(event, face)| PlantedFault { event: event.into(), face }));
    let results = simulated_report(&simulated(study, &assumptions)).to_json();
    assert!(results["marks"]["by_event"].as_array().unwrap().len() > 3);
    results["marks"]["by_event"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["significant"] == true)
        .cloned()
        .collect()
}

fn reviewing() -> Ready {
    comparing("dungeon", &[("hero", json!({ "kind": "mind", "file": "minds/reactive.json" }))], |study| {
        study["steps"] = json!([{ "kind": "consent" }, { "kind": "repeat", "steps": [{ "kind": "dungeon" }, { "kind": "review" }] }, { "kind": "done" }]);
    })
}

#[test]
fn a_fault_planted_in_a_reviewed_game_is_found_first_and_leads_to_its_replay() {
    let first = &found(&reviewing(), Some(("trap", Face::Fear)), 0)[0];
    assert_eq!(
        [&first["event"], &first["face"], &first["example"]["step"]],
        [&json!("trap"), &json!("fear"), &json!(1)]
    );
    assert!(
        first["marked_by"].as_u64() >= Some(12) && first["why"].as_str().unwrap().contains("fear"),
        "{first}"
    );
}

#[test]
fn a_fault_planted_in_a_story_is_found_by_button_and_by_dial_with_the_models_reason() {
    for by in ["press", "dial"] {
        let study = study("factorial", |it| {
            (it["steps"][6]["steps"][0]["marks"]["by"], it["factors"][1]["kind"]) =
                (json!(by), json!("within"));
        });
        let found = found(&study, Some(("settlement", Face::Anger)), 0);
        let anger: Vec<&Value> = found.iter().filter(|it| it["face"] == "anger").collect();
        assert!(
            anger.len() == 2 && anger.iter().all(|it| it["why"].as_str().unwrap().contains("Diego")),
            "{found:#?}"
        );
        assert!(found.iter().all(|it| it["condition"].as_str().unwrap().starts_with("social")), "{found:#?}");
    }
}

#[test]
fn marks_at_random_find_nothing() {
    for (study, samples) in [(study("factorial", |_| {}), 20), (reviewing(), 3)] {
        let alarms = (0..samples).filter(|&seed| !found(&study, None, seed).is_empty()).count();
        assert!(alarms as u64 <= samples / 10, "{alarms} of {samples}");
    }
}

#[test]
fn the_favoured_condition_is_the_strongest_and_no_side_is() {
    let report = simulated_report(&simulated(&study("which", |_| {}), &assuming(360, "social", 1.0)));
    let results = report.to_json();
    let (pairs, p) = (&results["preferences"]["pairs"], |it: &Value| it["p"].as_f64().unwrap());
    assert_eq!((&pairs["choices"], exported(&report, "preferences.csv").len()), (&json!(1080), 1080));
    assert!(
        pairs["conditions"]["social"]["estimate_ci"][0].as_f64() > Some(0.0) && p(&pairs["first"]) > 0.05,
        "{pairs}"
    );
    assert!(p(&results["primary"][0]) < 0.01);
}

#[test]
fn a_closing_question_is_mapped_to_the_conditions() {
    let study = study("stories", |it| {
        let question = json!({ "id": "better", "kind": "single", "text": "?", "options": ["1", "2", "="], "measures": "preference" });
        it["steps"]
            .as_array_mut()
            .unwrap()
            .insert(4, json!({ "kind": "questionnaire", "questions": [question] }));
        it["languages"] = json!([{ "code": "en" }]);
    });
    let log = |number| {
        person(&study, number, |question, _, log| {
            let social =
                log.order().iter().position(|id| id == "social").filter(|_| question.id == "better")?;
            Some(Response::Text(if number == 0 { "=".into() } else { (social + 1).to_string() }))
        })
    };
    let better = &results(&intake_of(&(0..7).map(log).collect::<Vec<_>>()))["preferences"]["better"];
    assert_close(
        better,
        &json!({ "conditions": { "social": { "won": 6, "tied": 1, "lost": 0 } }, "first": { "won": 3, "lost": 3 } }),
        0.0,
    );
}
