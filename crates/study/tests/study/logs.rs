use affectarium_study::log::{Log, LogError, read_run_id};
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{finished, shipped};

fn parse(log: &Value) -> Result<Log, LogError> {
    Log::parse(log.to_string().as_bytes())
}

fn tampered(log: &Log, pointer: &str, value: Value) -> String {
    let mut log = json!(log);
    *log.pointer_mut(pointer).unwrap() = value;
    verify(&parse(&log).unwrap()).unwrap_err().to_string()
}

#[test]
fn logs_of_both_studies_survive_a_file_and_verify() {
    for name in ["line", "dungeon"] {
        let log = finished(&shipped(name), 3);
        let read = Log::parse(format!("\u{feff}{}\r\n", log.to_json()).as_bytes()).unwrap();
        assert!(read == log);
        let verified = verify(&read).unwrap();
        assert!(verified.beats >= 36 || verified.ticks > 3600, "{verified:?}");
    }
}

#[test]
fn verify_names_what_was_changed() {
    let log = finished(&shipped("line"), 3);
    let beat = "/steps/5/scene/line/beats/3/line/0/shown";
    assert!(tampered(&log, beat, "relief".into()).starts_with("step 6 (trial 2): beat 4 differs"));
    assert!(tampered(&log, "/as_run/study/title", "Other".into()).contains("hash"));
    assert!(tampered(&log, "/assignment/order/0", "X".into()).contains("order"));
    assert!(tampered(&log, "/steps/4/condition", "X".into()).contains("condition"));
    assert!(tampered(&log, "/steps/3/seed", "1".into()).contains("seed"));
    assert!(tampered(&log, "/steps/3/scene", Value::Null).contains("its record is not"));
    assert!(tampered(&log, "/steps", json!(log.steps[..5])).contains("marked complete"));

    let log = finished(&shipped("dungeon"), 3);
    let record = log.steps[3].scene.as_ref().unwrap().dungeon.as_ref().unwrap();
    let (row, sample) = record.samples().enumerate().find(|(_, sample)| sample.active.is_some()).unwrap();
    let error = tampered(&log, &format!("/steps/3/scene/dungeon/active/mood/{row}"), 0.123.into());
    assert!(error.starts_with(&format!("step 4 (trial 1): tick {} differs", sample.tick)), "{error}");
}

#[test]
fn other_files_are_told_apart() {
    let log = finished(&shipped("line"), 3);
    let with = |key: &str, value: Value| {
        let mut log = json!(log);
        log[key] = value;
        parse(&log).unwrap_err()
    };
    assert_eq!(with("version", 2.into()), LogError::Newer(2));
    assert_eq!(with("format", "other".into()), LogError::Foreign);
    assert!(matches!(with("steps", 5.into()), LogError::Damaged(_)));
    assert!(matches!(Log::parse(&log.to_json().as_bytes()[..500]), Err(LogError::NotJson(_))));
    assert_eq!(parse(&json!([1, 2, 3])).unwrap_err(), LogError::Foreign);
    assert_eq!(parse(&shipped("line")).unwrap_err(), LogError::Foreign);
}

#[test]
fn an_id_is_read_as_people_copy_it() {
    assert_eq!(read_run_id("K3F9 2MlX-8QPZ7T4O").as_deref(), Some("k3f9-2m1x-8qpz-7t40"));
    for bad in ["", "k3f9", "../../../etc/pass", "k3f9-2m1x-8qpz-7t4c/"] {
        assert_eq!(read_run_id(bad), None);
    }
}
