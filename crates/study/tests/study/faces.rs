use affectarium_emotion::Face;
use affectarium_study::check::{Code, check};
use affectarium_study::format::StepKind;
use affectarium_study::log::Log;
use affectarium_study::topics::topics;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{finished, line_with, read, ready, shipped};

fn naming(expressions: Value) -> Value {
    let mut study = shipped("faces");
    study["steps"][2]["expressions"] = expressions;
    study["steps"][2]["people_each"] = 1.into();
    study
}

/// The problems of the cast and its photographs, where two people have photographs of these names.
fn with_photographs(study: &Value, names: &str, track: &str) -> Vec<(Code, String)> {
    let photos: Value = names.split(' ').map(|name| (name, format!("{name}.png"))).collect();
    let cast = json!({ "version": 1, "people": [{ "name": "A", "photos": photos }, { "name": "B", "photos": photos }] });
    let checked = check(study.to_string().as_bytes(), &mut |path| match path {
        "casts/drawn.json" => Ok(cast.to_string().into_bytes()),
        "tracks/t.csv" => Ok(track.into()),
        _ if path.ends_with(".png") => Ok(b"\x89PNG....".to_vec()),
        _ => read(path),
    });
    let problems = checked.problems.into_iter().filter(|it| it.path.contains('/'));
    problems.map(|it| (it.code, format!("{} {}", it.message, it.fix))).collect()
}

#[test]
fn a_step_is_read_as_the_released_variant_wherever_that_can_hold_it() {
    let read = |json: &Value| serde_json::from_value::<StepKind>(json.clone()).unwrap();
    assert!(
        matches!(read(&json!({ "kind": "faces" })), StepKind::Faces { expressions, .. } if expressions.len() == 6)
    );
    for second in ["fear", "shame"] {
        let step = json!({ "kind": "faces", "cast": "c.json", "expressions": ["joy", second], "people_each": 2, "size_px": 96 });
        assert_eq!(matches!(read(&step), StepKind::Faces { .. }), second == "fear");
        assert_eq!(json!(read(&step)), step);
    }
}

#[test]
fn all_twelve_faces_are_named_logged_and_verified() {
    let mut log: Log = serde_json::from_str(&finished(&naming(json!(Face::ALL)), 1).to_json()).unwrap();
    let mut shown: Vec<Face> = log.steps[2].namings.iter().map(|it| it.shown).collect();
    shown.sort();
    assert_eq!((&shown[..], log.steps[2].faces.len()), (Face::ALL, 0));
    assert!(verify(&log).is_ok());
    log.steps[2].namings.swap(0, 1);
    assert!(verify(&log).is_err());
}

#[test]
fn a_language_needs_the_name_of_a_further_face_only_if_it_is_offered() {
    let topics = topics(&ready(&naming(json!(["joy", "Anger"]))).bundle.study);
    let words: Vec<&str> = topics.into_iter().flat_map(|topic| topic.words).collect();
    assert!(words.contains(&"face.anger") && !words.contains(&"face.shame"));
}

#[test]
fn photographs_of_any_face_are_asked_for_and_a_misspelt_one_is_named() {
    let mut study = naming(json!(["joy", "anger"]));
    assert_eq!(with_photographs(&study, "joy Anger remorse", ""), []);
    let problems = with_photographs(&study, "joy angr", "");
    assert_eq!((problems[0].0, problems[2].0), (Code::NoPhotograph(Face::Anger), Code::UnknownPhotograph));
    assert!(problems[2].1.contains("\"anger\""), "{problems:?}");
    study["emotions"] = json!({ "smug": "pride" });
    assert_eq!(with_photographs(&study, "joy anger smug", ""), []);
}

#[test]
fn a_face_that_a_track_shows_needs_a_photograph() {
    let mut study = line_with(json!({ "emotions": { "smug": "pride" } }));
    study["conditions"][0].as_object_mut().unwrap().remove("faces");
    study["conditions"][0]["model"] = json!({ "kind": "track", "file": "tracks/t.csv" });
    study["steps"][3]["steps"][0]["settings"]["people"] = 2.into();
    study["steps"][3]["steps"][0]["stimuli"] = json!([1]);
    let track = "stimulus,seconds,character,emotion,intensity\nline-1,1,p1,smug,1\n";
    let codes = |more: &str| -> Vec<Code> {
        let problems = with_photographs(&study, &format!("neutral joy hope fear distress {more}"), track);
        problems.into_iter().map(|it| it.0).collect()
    };
    assert_eq!(
        [codes("anger"), codes("pride"), codes("smug")],
        [vec![Code::UnphotographedFace], vec![], vec![]]
    );
}
