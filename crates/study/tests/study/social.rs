//! The social model in the line.

use affectarium_emotion::Face;
use affectarium_study::model::Timeline;
use affectarium_study::verify;
use serde_json::json;

use crate::support::{finished, scene_study, shipped};

/// For each event of a kind in some lines: the face of the one whom it befalls, and whether it is toward its cause.
fn after(model: &str, kind: &str) -> Vec<(Face, bool)> {
    let conditions = json!([{ "id": "only", "model": { "kind": model } }]);
    let mut found = Vec::new();
    for seed in 0..25 {
        let log = finished(&scene_study(conditions.clone(), json!({ "kind": "line" })), seed);
        let take = log.visits().unwrap().iter().find_map(|visit| visit.take()).unwrap();
        let timeline = Timeline::new(&take.shown().unwrap(), &Default::default());
        for event in take.events().unwrap().iter().filter(|event| event.kind == kind) {
            let (me, other) =
                if kind == "kept_place" { (&event.by, &event.to) } else { (&event.to, &event.by) };
            let cue = &timeline.until(me.as_ref().unwrap(), event.seconds).last().unwrap().cue;
            found.push((cue.face, cue.affect.toward == *other));
        }
    }
    assert!(found.len() >= 10, "{kind}");
    found
}

#[test]
fn whoever_is_passed_is_angry_with_the_passer() {
    let faces = after("social", "got_past");
    assert!(faces.iter().all(|&it| it == (Face::Anger, true)), "{faces:?}");
}

#[test]
fn a_protester_who_keeps_their_place_looks_pleased_and_under_acore_never() {
    let is_pleased = |(face, _): &(Face, bool)| [Face::Joy, Face::Relief, Face::Pride].contains(face);
    let [social, acore] = ["social", "acore"].map(|model| after(model, "kept_place"));
    assert!(social.iter().all(is_pleased), "{social:?}");
    assert!(!acore.iter().any(is_pleased), "{acore:?}");
}

#[test]
fn a_log_of_the_shipped_study_verifies_unless_a_face_is_changed() {
    let mut log = finished(&shipped("social"), 2);
    assert_eq!(verify(&log).err(), None);
    let step =
        log.steps.iter_mut().find(|step| step.scene.is_some() && step.condition.as_deref() == Some("social"));
    step.unwrap().scene.as_mut().unwrap().performance.as_mut().unwrap().cues[5].affect.why = None;
    assert!(verify(&log).is_err());
}
