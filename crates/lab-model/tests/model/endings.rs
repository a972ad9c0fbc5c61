use affectarium_lab_model::endings::{End, endings};
use affectarium_pack::draft::{Draft, Place};
use affectarium_scenes::Seed;
use affectarium_study::controller::{Handover, Launch};
use serde_json::{Value, json};

use crate::support::{ready, shipped};

fn ends(delivery: Value, recruiter: Value) -> Vec<String> {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    draft.set(&Place::study("delivery"), delivery);
    draft.remove(&Place::study("requires"));
    draft.set(&Place::study("recruiter"), recruiter);
    let found = endings(&ready(&mut draft), &Launch::simulated(Seed(1))).unwrap();
    let name = |end: &End| match end {
        End::Finished(Handover::Failing(_)) => "Finished(Failing)".into(),
        End::Downloaded(Handover::Failing(_)) => "Downloaded(Failing)".into(),
        other => format!("{other:?}"),
    };
    found.iter().map(|ending| name(&ending.end)).collect()
}

#[test]
fn a_study_that_sends_nothing_has_three_endings() {
    let found = ends(json!({ "kind": "download" }), Value::Null);
    assert_eq!(found, ["Finished(DownloadOnly)", "Declined", "Withdrawn(NeverSent)"]);
}

#[test]
fn a_service_adds_its_wait_its_failure_and_what_it_does_on_withdrawal() {
    let codes = json!({ "codes": { "completed": { "code": "A" }, "undelivered": { "code": "B" } } });
    let finished =
        ["Finished(Delivered)", "Finished(Sending)", "Finished(Failing)", "Downloaded(Failing)", "Declined"];
    let erased = ["Withdrawn(Erased)", "Withdrawn(Unreachable)", "Withdrawn(Erasing)"];
    assert_eq!(ends(json!({ "kind": "collector" }), codes.clone()), [&finished[..], &erased].concat());

    let beyond = [
        "Withdrawn(NeverSent)",
        "Withdrawn(Beyond { certainly: false })",
        "Withdrawn(Beyond { certainly: true })",
    ];
    let datapipe = json!({ "kind": "datapipe", "experiment_id": "x" });
    assert_eq!(ends(datapipe, codes), [&finished[..], &beyond].concat());
}

#[test]
fn an_automatic_delivery_has_the_endings_of_both_kinds_of_host() {
    let mut both = [json!({ "kind": "download" }), json!({ "kind": "collector" })]
        .map(|delivery| ends(delivery, Value::Null))
        .concat();
    let mut automatic = ends(json!({ "kind": "auto" }), Value::Null);
    both.sort();
    both.dedup();
    automatic.sort();
    assert_eq!(automatic, both);
}

#[test]
fn a_study_that_needs_a_keyboard_can_turn_people_away() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    draft.set(&Place::study("requires.input"), json!(["keyboard"]));
    let found = endings(&ready(&mut draft), &Launch::simulated(Seed(1))).unwrap();
    assert!(found.iter().any(|ending| ending.end == End::TurnedAway));
}
