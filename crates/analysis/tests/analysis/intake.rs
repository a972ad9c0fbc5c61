use std::io::Cursor;

use affectarium_analysis::{Error, Intake, Options, Report, unpack};
use serde_json::{Value, json};

use crate::support::*;

fn edited(log: &affectarium_study::log::Log, edit: impl FnOnce(&mut Value)) -> String {
    let mut json = json!(log);
    edit(&mut json);
    json.to_string()
}

#[test]
fn every_way_of_packing_logs_gives_the_same_results() {
    let logs = people(&line(), 4);
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| logs[index].to_json());
    let pointer = r#"{"format":"affectarium-pointer"}"#;
    let jatos = zipped(&[
        ("study_result_1/comp-result_1/data.txt", &*a),
        ("study_result_2/comp-result_2/data.txt", pointer),
        ("study_result_2/comp-result_2/files/log.json", &*b),
        ("__MACOSX/study_result_1/._data.txt", "\0\0"),
        ("data/.runs/x.json", "{}"),
        ("data/.token", "secret"),
    ]);
    let datapipe = edited(&logs[2], |log| log["trial_type"] = "affectarium".into());
    let packings: [Vec<(&str, Vec<u8>)>; 3] = [
        vec![("all.txt", format!("\u{feff}{a}\r\n\r\n{b}\r\n{c}\r\n{d}").into())],
        vec![(
            "outer.zip",
            zipped(&[("jatos.zip", jatos), ("c.json", datapipe.into()), ("d", d.clone().into())]),
        )],
        vec![
            ("ab", format!("{a}\n{b}\n").into()),
            ("c", format!("{:#}", json!(logs[2])).into()),
            ("d", d.into()),
        ],
    ];
    let expected = results(&intake_of(&logs));
    assert_eq!(expected["items"]["believable"]["n"], 4);
    for files in packings {
        assert_eq!(results(&read(&files)), expected);
    }
}

#[test]
fn a_piece_can_be_found_again_by_its_name() {
    let logs = people(&line(), 2);
    let zip = zipped(&[
        ("a", "x".to_owned()),
        ("in/all.txt", format!("{}\n{}", logs[0].to_json(), logs[1].to_json())),
    ]);
    let report = report(&read(&[("e.zip", &zip)]), |_| {});
    let source = &report.standings().iter().find(|it| it.id == logs[1].id).unwrap().source;
    assert_eq!(source, "e.zip/in/all.txt, line 2");
    let found: Vec<_> = unpack("e.zip", Cursor::new(&zip)).named(source).map(|piece| piece.content).collect();
    assert_eq!(found, [Ok(logs[1].to_json().into_bytes())]);
}

#[test]
fn the_latest_revision_wins_in_either_order_and_a_conflict_is_named() {
    let log = people(&line(), 1).remove(0);
    let (early, late) = (("early", stopped(&log, 5).to_json()), ("late", log.to_json()));
    for files in [[early.clone(), late.clone()], [late.clone(), early]] {
        let expected =
            json!({ "flow": { "started": 1, "finished": 1 }, "files": { "duplicates": 1, "skipped": [] } });
        assert_close(&results(&read(&files)), &expected, 0.0);
    }
    let other = ("other", edited(&log, |log| log["steps"][1]["answers"][0]["value"] = 119.into()));
    assert!(
        read(&[other, late]).skipped()[0].reason.contains("the id and revision of late, but other answers")
    );
}

#[test]
fn a_withdrawal_suppresses_every_copy() {
    let logs = people(&line(), 2);
    let note = ("note", json!({ "format": "affectarium-withdrawn", "id": logs[0].id }).to_string());
    let [gone, kept] = [0, 1].map(|index| ("log", logs[index].to_json()));
    for files in [[note.clone(), gone.clone(), kept.clone()], [gone, kept, note]] {
        let results = results(&read(&files));
        assert_close(&results["flow"], &json!({ "started": 1, "left_out": { "withdrawn": 1 } }), 0.0);
        assert!(!results.to_string().contains(&logs[0].id));
    }
}

#[test]
fn a_bad_file_is_listed_with_its_reason_and_stops_nothing() {
    let logs = people(&line(), 2);
    let (log, zip) = (&logs[1], zipped(&[("x", "x")]));
    let cases: [(Vec<u8>, &str); 11] = [
        (log.to_json()[..500].into(), "not valid JSON"),
        (r#"{"rt": 3}"#.into(), "not an Affectarium log"),
        (edited(log, |log| log["version"] = 2.into()).into(), "version 2"),
        (
            edited(log, |log| log["as_run"]["study"]["title"] = "Other".into()).into(),
            "does not match its hash",
        ),
        (
            edited(log, |log| log["steps"][4]["answers"][0]["value"] = 99.into()).into(),
            "answer to \"believable\"",
        ),
        (edited(log, |log| log["steps"][4]["condition"] = "X".into()).into(), "step 5 is not the one"),
        (Vec::new(), "it is empty"),
        (b"\x89PNG\r\n".into(), "neither a log nor a CSV"),
        (zip[..40].into(), "the zip is damaged"),
        (zipped(&[("xl/workbook.xml", "")]), "save the sheet as CSV"),
        ((0..3).fold(zip, |inner, _| zipped(&[("z", inner)])), "nest only 3 deep"),
    ];
    for (bytes, reason) in cases {
        let intake = read(&[("bad", bytes), ("good", logs[0].to_json().into())]);
        assert!(
            matches!(intake.skipped(), [it] if it.reason.contains(reason)),
            "{reason}: {:?}",
            intake.skipped()
        );
        assert_eq!(results(&intake)["flow"]["analysed"], 1);
    }
    assert_eq!(Report::new(&Intake::default(), &Options::default()).err(), Some(Error::NoData));
}

#[test]
fn a_zip_is_inflated_no_further_than_its_limits() {
    let declaring = |size: u32| {
        let mut zip = zipped(&[("a", "x".repeat(5000)), ("b", "x".repeat(5000))]);
        let entries: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
        entries.into_iter().for_each(|at| zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes()));
        read(&[("z", zip)]).skipped().last().unwrap().reason.clone()
    };
    assert!(declaring(4_000_000_000).contains("larger than the 300 MB"));
    assert!(declaring(10).contains("longer than it claims"));
    assert!(declaring(200_000_000).contains("over 200 times its size"));
}

#[test]
fn a_jatos_export_without_its_files_is_pointed_out() {
    let text = format!("{}\n{{\"format\":\"affectarium-pointer\"}}", people(&line(), 1)[0].to_json());
    assert!(
        report(&read(&[("results.txt", text)]), |_| {}).notices()[0].starts_with("JATOS holds 1 large log")
    );
}

#[test]
fn the_metadata_of_a_jatos_export_is_no_fault_and_names_who_withdrew() {
    let logs = people(&line(), 2);
    let aborted =
        json!({ "studyState": "ABORTED", "message": format!("affectarium-withdrawn {}", logs[0].id) });
    let results =
        json!([aborted, { "studyState": "FAIL", "message": "No consent" }, { "studyState": "FINISHED" }]);
    let metadata = json!({ "data": [{ "studyId": 1, "studyResults": results }] }).to_string();
    let intake = read(&[
        ("earlier.txt", logs[0].to_json()),
        ("metadata.json", metadata),
        ("data.txt", logs[1].to_json()),
    ]);
    assert!(intake.skipped().is_empty());
    assert_eq!(intake.cohorts(), intake_of(&logs[1..]).cohorts());
    assert_eq!(read(&[("metadata.json", r#"{"data": [{"age": 3}]}"#)]).skipped().len(), 1);
}
