use affectarium_scenes::plot::Moment;
use affectarium_study::model::NoEngine;
use serde_json::{Value, json};

use crate::engine::{Feel, at_once};
use crate::support::{checked_with, ready, scene_study};

fn parsed(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_stimulus_lists_its_events_in_order_and_its_characters_first() {
    let study =
        scene_study(json!([{ "id": "a", "faces": "acore" }]), json!({ "kind": "line", "stimuli": [7, 8] }));
    let lines = parsed(&at_once(ready(&study).bundle.events(None, &mut NoEngine)).unwrap());
    for name in ["line-7", "line-8"] {
        let own: Vec<&Value> = lines.iter().filter(|line| line["stimulus"] == name).collect();
        assert_eq!(own[0]["characters"].as_array().unwrap().len(), 6);
        for (id, line) in (1..).zip(own) {
            assert!(line["id"] == id && line["effects"].is_array() && line.get("felt").is_none(), "{line}");
            assert!(line["settles"].as_i64().is_none_or(|earlier| earlier < id));
        }
    }
}

#[test]
fn what_is_felt_is_the_answer_to_that_very_event() {
    let conditions = json!([{ "id": "a", "model": { "kind": "script", "file": "models/a.js" } }]);
    let bundle = checked_with(&scene_study(conditions, json!({ "kind": "line", "stimuli": [7] })), b"")
        .ready
        .unwrap()
        .bundle;
    let condition = Some(&bundle.study.conditions[0]);
    let mut engine = Feel(
        |moment: &Moment, _: &str| json!({ "emotions": { "joy": moment.event.as_ref().map_or(0.0, |event| f64::from(event.id) / 1000.0) } }),
    );
    for line in parsed(&at_once(bundle.events(condition, &mut engine)).unwrap()) {
        assert_eq!(line["felt"].as_object().unwrap().len(), 6);
        let joy = &line["felt"][line["by"].as_str().unwrap()]["emotions"]["joy"];
        assert_eq!(joy.as_f64(), line["id"].as_f64().map(|id| id / 1000.0), "{line}");
    }
    assert!(
        at_once(bundle.events(condition, &mut NoEngine))
            .unwrap_err()
            .starts_with("models/a.js: there was no engine")
    );
}

#[test]
fn a_reactive_hero_feels_each_trap_at_that_trap() {
    let study = scene_study(
        json!([{ "id": "a", "mind": "minds/reactive.json" }]),
        json!({ "kind": "dungeon", "watch": "recordings/four-rooms.json" }),
    );
    let bundle = ready(&study).bundle;
    let lines = parsed(&at_once(bundle.events(Some(&bundle.study.conditions[0]), &mut NoEngine)).unwrap());
    let traps: Vec<&Value> = lines.iter().filter(|line| line["kind"] == "trap").collect();
    assert!(!traps.is_empty());
    for trap in traps {
        assert!(trap["felt"]["hero"]["emotions"]["fear"].as_f64() > Some(0.0), "{trap}");
    }
}
