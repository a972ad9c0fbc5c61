use std::collections::BTreeMap;

use affectarium_study::log::Log;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{checked, ready, run_in_order, scene_study};

fn pooled(design: Value, stimuli: Value) -> Value {
    let conditions = ["acore", "neutral", "random"].map(|faces| json!({ "id": faces, "faces": faces }));
    let mut study = scene_study(conditions.into(), json!({ "kind": "line", "stimuli": stimuli }));
    study["design"] = design;
    study
}

fn everyone(study: &Value) -> Vec<Log> {
    let study = ready(study);
    (0..study.bundle.study.orders().len() as u32)
        .map(|order| run_in_order(&study, order.into(), order))
        .collect()
}

#[test]
fn every_stimulus_meets_every_condition_in_every_place_equally_often() {
    for (design, size, distinct, runs) in [
        (json!({}), 3, 3, 18),
        (json!({}), 4, 3, 24),
        (json!({ "match_seeds": true, "repeats": 2 }), 2, 2, 12),
        (json!({ "kind": "between", "repeats": 2 }), 3, 2, 9),
    ] {
        let logs = everyone(&pooled(design, (1..=size).collect()));
        let (mut cells, mut stories) = (BTreeMap::new(), BTreeMap::new());
        for log in &logs {
            let scenes: Vec<_> = log.steps.iter().filter(|step| step.scene.is_some()).collect();
            let seen: std::collections::BTreeSet<_> = scenes.iter().map(|step| &step.stimulus).collect();
            assert_eq!((seen.len(), verify(log).err()), (distinct, None));
            for step in scenes {
                *cells
                    .entry((step.trial, &step.condition, step.stimulus.as_deref().unwrap()))
                    .or_insert(0) += 1;
                let people = &step.scene.as_ref().unwrap().line.as_ref().unwrap().people;
                assert_eq!(*stories.entry(&step.stimulus).or_insert(people), people);
            }
        }
        let places = logs[0].order().len();
        assert_eq!((logs.len(), cells.len()), (runs, places * 3 * size));
        assert!(cells.values().all(|&count| count == runs / 3 / size), "{cells:?}");
        assert_eq!(stories.keys().next().unwrap().as_deref(), Some("line-1"));
    }
}

#[test]
fn a_log_that_names_another_stimulus_does_not_verify() {
    let mut log = run_in_order(&ready(&pooled(json!({}), json!([7, 8]))), 1, 0);
    log.steps[1].stimulus = Some("line-8".into());
    assert!(verify(&log).unwrap_err().to_string().contains("its stimulus"));
}

#[test]
fn a_pool_of_recordings_is_watched() {
    let scene = json!({ "kind": "dungeon", "stimuli": ["recordings/four-rooms.json"] });
    let study = ready(&scene_study(json!([{ "id": "a", "mind": "minds/reactive.json" }]), scene));
    let [first, second] = [1, 2].map(|seed| run_in_order(&study, seed, 0));
    assert_eq!(
        (first.steps[1].stimulus.as_deref(), verify(&first).err()),
        (Some("dungeon-four-rooms"), None)
    );
    assert_eq!(first.steps[1].scene, second.steps[1].scene);
}

#[test]
fn a_pool_that_cannot_be_dealt_is_refused() {
    for (scene, message) in [
        (json!({ "kind": "line", "stimuli": [1, 1] }), "two stimuli are named \"line-1\""),
        (json!({ "kind": "line", "stimuli": ["recordings/four-rooms.json"] }), "is a seed"),
        (json!({ "kind": "dungeon", "stimuli": [1] }), "is a recording"),
        (json!({ "kind": "text", "stimuli": [1] }), "only a scene"),
    ] {
        let problems = checked(&scene_study(json!([{ "id": "a", "faces": "acore" }]), scene)).problems;
        assert!(problems[0].message.contains(message), "{problems:?}");
    }
    let mut study = pooled(json!({}), (1..=99).collect());
    study["conditions"].as_array_mut().unwrap().push(json!({ "id": "d", "faces": "shuffled" }));
    assert!(checked(&study).problems[0].message.contains("more than 1000 combinations"));
}
