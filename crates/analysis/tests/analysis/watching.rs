//! A running study: who is where, whom to pay, and looking early.

use affectarium_analysis::watch::{Fieldwork, Glance, Stage, Update, Watch};
use affectarium_analysis::{Approvals, Piece};
use affectarium_study::log::Log;
use serde_json::json;

use crate::support::{file, intake_of, people, person, point, report, stopped, study};

const NOW: u64 = 10_000;

/// Two who finish, one of them twice; one who fails the check; one in mid-scene; one who has left; and one with a
/// doctored id. Each is heard from at the time beside it.
fn crowd() -> Vec<(Log, u64)> {
    let ready = study("line", |it| {
        it["recruiter"] = json!({ "parameters": ["PID"] });
        it["analysis"]["participants"] = 10.into();
    });
    let all = people(&ready, 6);
    let logs = [
        (all[0].clone(), "ann", NOW),
        (all[1].clone(), "bob", 0),
        (all[2].clone(), "bob", NOW),
        (person(&ready, 6, |question, _, _| question.expect.as_ref().and(point(5))), "cy", NOW),
        (stopped(&all[3], 4), "di", NOW - 29 * 60),
        (stopped(&all[4], 4), "ed", NOW - 31 * 60),
        (all[5].clone(), "flo\nann2", NOW),
    ];
    let identified = |(mut log, id, heard): (Log, &str, u64)| {
        log.recruiter.insert("PID".into(), id.into());
        (log, heard)
    };
    logs.map(identified).into()
}

fn watch(runs: &[(Log, u64)]) -> Watch {
    let (mut watch, mut update) = (Watch::default(), Update { now: NOW, ..Update::default() });
    for (log, heard) in runs {
        let (glance, outline) = Glance::read(log.to_json().as_bytes(), *heard).unwrap();
        update.studies.insert(glance.study.clone(), (outline, Default::default()));
        update.runs.insert(log.id.clone(), Some(glance));
    }
    watch.apply(update);
    watch
}

fn decisions(approvals: &Approvals) -> (String, Vec<String>) {
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let table = text(approvals.table().bytes);
    let mut rows = Vec::from_iter(
        table.split("\r\n").skip(1).filter_map(|row| Some(row.rsplit_once(',')?.0.to_owned())),
    );
    rows.sort();
    let mut ids = Vec::from_iter(text(approvals.list().bytes).lines().map(String::from));
    ids.sort();
    (ids.join(" "), rows)
}

#[test]
fn someone_in_mid_scene_is_active_until_their_slot_runs_out() {
    let runs = crowd();
    let watch = watch(&runs);
    let counts =
        [Stage::Finished, Stage::Active, Stage::Gone, Stage::ScreenedOut].map(|it| watch.count("line", it));
    assert_eq!(counts, [5, 1, 1, 0]);
    let words = |text: String| Vec::from_iter(text.split_whitespace()).join(" ");
    let whereabouts = words(watch.whereabouts("line").to_text());
    assert!(
        whereabouts.contains("di line (trial 1) 29.0") && whereabouts.contains("line (trial 1) 1 1 0"),
        "{whereabouts}"
    );
    let health = words(watch.health("line").to_text());
    assert!(health.contains("C 5 1 1 E 5 1 1 R 5 1 1") && health.contains("Failed checks"), "{health}");
    // Its clock is the report's.
    let median = report(&intake_of(&[runs[0].0.clone()]), |_| {}).flow().to_text();
    let minutes = Glance::read(runs[0].0.to_json().as_bytes(), 0).unwrap().0.seconds / 60.0;
    assert!(median.contains(&format!("was {minutes:.1} minutes")), "{median}");
}

#[test]
fn the_collector_and_the_report_approve_the_same_people_for_the_same_reasons() {
    let runs = crowd();
    let mut intake = intake_of(&Vec::from_iter(runs.iter().map(|run| run.0.clone())));
    let fieldwork = Fieldwork { under_way: [runs[4].0.id.clone()].into(), ..Fieldwork::default() };
    intake.add(Piece { name: "collector".into(), content: Ok(fieldwork.to_json().into()) });
    let report = report(&intake, |_| {});
    let (ids, rows) = decisions(&watch(&runs).approvals("line"));
    assert_eq!(ids, "ann bob");
    for reason in [
        "which is approved",
        "cy,review,failed the attention check",
        "di,review,\"is still under way",
        "ed,review,stopped at",
        "no recruiter gives",
    ] {
        assert!(rows.iter().any(|row| row.contains(reason)), "{reason}: {rows:?}");
    }
    assert_eq!(decisions(&report.approvals()), (ids, rows));
    let flow = &report.to_json()["flow"];
    assert_eq!((&flow["under_way"], &flow["drop_outs"]), (&json!(1), &json!({ "line (trial 1)": 1 })));
}

#[test]
fn a_look_is_early_if_more_finished_later_or_were_expected() {
    let logs = people(&study("line", |it| it["analysis"]["participants"] = 6.into()), 6);
    let early = |finishers: usize, bytes: Vec<u8>| {
        let mut intake = intake_of(&logs[..finishers]);
        intake.add(Piece { name: ".fieldwork".into(), content: Ok(bytes) });
        let report = report(&intake, |_| {});
        let is_told = report.method().to_markdown().contains("looked at early");
        assert_eq!(is_told, report.notices().iter().any(|notice| notice.contains("looked at early")));
        assert_eq!(is_told, report.to_json()["flow"]["early_looks"] != json!([]));
        is_told
    };
    let look = |finished: usize, was_open: bool| {
        let looks = json!({ "line": [{ "at": 1, "finished": finished, "was_open": was_open }] });
        json!({ "format": "affectarium-fieldwork", "looks": looks }).to_string().into_bytes()
    };
    assert!(early(3, look(3, true)) && early(6, look(3, false)));
    assert!(!early(3, look(3, false)) && !early(6, look(6, true)));
    assert!(early(6, file("tests/samples/v1/fieldwork.json")));
}
