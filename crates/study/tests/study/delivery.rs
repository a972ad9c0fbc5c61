use affectarium_study::controller::{Effect, Event, Handover, Recall, Screen};
use affectarium_study::delivery::{Failure, Reply, Route, collector, datapipe};
use affectarium_study::format::Assigner;
use affectarium_study::log::Status;
use affectarium_study::sha256_hex;
use serde_json::{Value, json};

use crate::support::{Sitting, launch, line_with};

const LINK: &str = "PROLIFIC_PID=p 1/ü&utm_source=mail";

fn recruited(delivery: Value, link: &str) -> Sitting {
    let codes = json!({
        "completed": { "code": "GOOD42", "redirect": "https://example.org/credit?token=T0KEN&id={PROLIFIC_PID}" },
        "undelivered": { "code": "ASK77" },
        "declined": { "code": "NO13" },
    });
    let study =
        json!({ "delivery": delivery, "recruiter": { "parameters": ["PROLIFIC_PID"], "codes": codes } });
    Sitting::new(&line_with(study), launch(1, link))
}

fn to_collector() -> Sitting {
    recruited(json!({ "kind": "collector" }), LINK)
}

fn to_datapipe(link: &str) -> Sitting {
    recruited(json!({ "kind": "datapipe", "experiment_id": "x1" }), link)
}

fn code(sitting: &Sitting) -> Option<&str> {
    sitting.controller.exit().and_then(|exit| exit.code.as_deref())
}

fn handover(sitting: &Sitting) -> Handover {
    sitting.controller.run().unwrap().handover().unwrap()
}

fn fail(sitting: &mut Sitting) -> u64 {
    let effects =
        sitting.send(Event::Sent(sitting.log().revision, Err(Failure::Passing("no network".into()))));
    let [Effect::Wake(ms)] = effects[..] else { panic!("{effects:?}") };
    ms
}

fn reply(status: u16, body: impl ToString) -> Reply {
    Reply { status, body: body.to_string() }
}

#[test]
fn the_code_comes_only_once_the_last_revision_is_acknowledged() {
    let mut sitting = to_collector();
    sitting.go_to("done");
    sitting.send(Event::Downloaded);
    assert!(sitting.send(Event::Sent(2, Ok(()))).contains(&Effect::Send));
    assert_eq!((handover(&sitting), code(&sitting)), (Handover::Sending, None));
    sitting.send(Event::Sent(sitting.log().revision, Ok(())));
    let redirect = sitting.controller.exit().unwrap().redirect.clone().unwrap();
    assert_eq!(redirect, "https://example.org/credit?token=T0KEN&id=p%201%2F%C3%BC");
    let log = sitting.log().clone();
    assert_eq!(sitting.reload(), []);
    assert_eq!((code(&sitting), sitting.log()), (Some("GOOD42"), &log));
}

#[test]
fn a_log_holds_named_parameters_but_no_code_token_or_secret() {
    let mut sitting = to_collector();
    sitting.go_to("done");
    assert_eq!(json!(sitting.log().recruiter), json!({ "PROLIFIC_PID": "p 1/ü" }));
    let secret = &sitting.controller.run().unwrap().key().secret;
    for private in ["GOOD42", "ASK77", "T0KEN", "utm_source", secret] {
        assert!(!sitting.log().to_json().contains(private), "{private}");
    }
}

#[test]
fn failures_back_off_then_lead_to_the_download_and_the_other_code() {
    let mut sitting = to_collector();
    sitting.go_to("done");
    let mut waits = Vec::new();
    for failures in 1..=9 {
        waits.push(fail(&mut sitting));
        assert_eq!(matches!(handover(&sitting), Handover::Failing(_)), failures >= 3);
        assert_eq!(sitting.after(waits[failures - 1] - 1, Event::Wake), []);
        assert_eq!(sitting.after(1, Event::Wake), [Effect::SaveState, Effect::Send]);
    }
    assert!(waits[..6].is_sorted() && waits[0] <= 1000 && (45_000..=60_000).contains(&waits[8]), "{waits:?}");
    assert!(code(&sitting).is_none() && sitting.controller.exit_awaits_download());
    sitting.send(Event::Downloaded);
    assert_eq!(code(&sitting), Some("ASK77"));
    assert!(sitting.reload().contains(&Effect::Send));
    sitting.send(Event::Sent(sitting.log().revision, Ok(())));
    assert_eq!(code(&sitting), Some("GOOD42"));
}

#[test]
fn a_silent_server_does_not_hang_the_last_page() {
    let mut sitting = to_collector();
    sitting.go_to("debrief");
    assert!(sitting.step().unwrap().contains(&Effect::Wake(20_000)));
    sitting.after(20_000, Event::Wake);
    assert_eq!(handover(&sitting), Handover::Failing("the server is not answering".into()));
}

#[test]
fn a_browser_that_went_back_overtakes_the_stored_revision() {
    let mut sitting = to_collector();
    sitting.go_to("done");
    assert_eq!(sitting.send(Event::Sent(2, Err(Failure::Behind(500))))[0], Effect::Save);
    assert_eq!((sitting.log().revision, code(&sitting)), (501, None));
}

#[test]
fn download_only_gives_the_code_after_the_download() {
    let mut sitting = recruited(json!({ "kind": "download" }), LINK);
    sitting.go_to("done");
    assert_eq!((handover(&sitting), code(&sitting)), (Handover::DownloadOnly, None));
    sitting.send(Event::Downloaded);
    assert_eq!(code(&sitting), Some("GOOD42"));
    let mut declining = to_collector();
    declining.send(Event::Decline);
    assert_eq!(code(&declining), Some("NO13"));
}

#[test]
fn a_pilot_has_no_code_takes_no_slot_and_goes_outside_only_on_request() {
    let mut pilot = recruited(json!({ "kind": "collector" }), "pilot=1");
    assert_eq!(pilot.step().unwrap(), [Effect::Save, Effect::Send]);
    for (link, sends) in [("pilot=1", 0), ("pilot=1&send=1", 1)] {
        let mut pilot = to_datapipe(link);
        pilot.go_to("done");
        pilot.send(Event::Sent(pilot.log().revision, Ok(())));
        pilot.send(Event::Downloaded);
        assert_eq!((pilot.controller.run().unwrap().attempts(), code(&pilot)), (sends, None));
        assert!(!pilot.stored.state.contains("GOOD42"));
    }
}

#[test]
fn an_order_is_asked_for_after_saving_and_falls_back_to_chance() {
    let mut sitting = to_collector();
    assert!(matches!(sitting.step().unwrap()[..], [Effect::Save, Effect::Assign(_)]));
    assert!(matches!(sitting.reload()[..], [Effect::Save, Effect::Assign(_)]));
    sitting.send(Event::Assigned(Ok(6)));
    let assignment = sitting.log().assignment.clone().unwrap();
    assert_eq!(
        (assignment.method, assignment.fallback.as_ref().unwrap().from),
        (Assigner::Random, Assigner::Collector)
    );
    sitting.send(Event::Assigned(Ok((assignment.index + 1) % 6)));
    assert_eq!(sitting.log().assignment, Some(assignment));
}

#[test]
fn withdrawing_cancels_the_outbox_and_keeps_asking_for_erasure() {
    let mut sitting = to_collector();
    sitting.go_to("line");
    assert!(matches!(sitting.send(Event::Withdraw)[..], [Effect::Forget(_), Effect::Recall(_)]));
    assert_eq!(sitting.send(Event::Sent(2, Err(Failure::Passing("late".into())))), []);
    assert!(matches!(
        sitting.send(Event::Recalled(Err(Failure::Passing("down".into()))))[..],
        [Effect::Wake(_)]
    ));
    assert_eq!(sitting.controller.screen(), Screen::Withdrawn(Recall::Unreachable));
    assert!(matches!(sitting.send(Event::Wake)[..], [Effect::Recall(_)]));
    sitting.send(Event::Recalled(Ok(())));
    assert_eq!(sitting.controller.screen(), Screen::Withdrawn(Recall::Erased));
}

#[test]
fn datapipe_gets_one_complete_log_which_cannot_be_recalled() {
    for (leave_at, recall) in [("line", Recall::NeverSent), ("debrief", Recall::Beyond { certainly: false })]
    {
        let mut sitting = to_datapipe(LINK);
        sitting.go_to(leave_at);
        assert_eq!(sitting.log().status == Status::Complete, leave_at == "debrief");
        sitting.send(Event::Withdraw);
        assert_eq!(sitting.controller.screen(), Screen::Withdrawn(recall));
    }
    let mut sitting = to_datapipe(LINK);
    sitting.go_to("debrief");
    sitting.send(Event::Sent(sitting.log().revision, Ok(())));
    assert_eq!((sitting.step().unwrap(), code(&sitting)), (vec![Effect::Save], Some("GOOD42")));
}

#[test]
fn datapipe_uploads_have_fresh_names_and_no_recruiter_ids() {
    let mut sitting = to_datapipe(LINK);
    sitting.go_to("done");
    let Route::Datapipe(mut experiment) = sitting.controller.run().unwrap().key().route.clone() else {
        panic!()
    };
    let body = |experiment: &datapipe::Experiment, attempt| -> Value {
        serde_json::from_str(&experiment.upload(sitting.log(), attempt).unwrap().body).unwrap()
    };
    assert_ne!(body(&experiment, 1)["filename"], body(&experiment, 2)["filename"]);
    let data: Value = serde_json::from_str(body(&experiment, 1)["data"].as_str().unwrap()).unwrap();
    assert_eq!((&data["recruiter"], &data["trial_type"]), (&json!({}), &json!("affectarium")));
    experiment.include_recruiter_ids = true;
    assert!(body(&experiment, 1)["data"].as_str().unwrap().contains("p 1/ü"));
}

#[test]
fn only_a_real_acknowledgement_counts() {
    let error = |code| json!({ "error": code, "message": "" });
    for kept in [
        reply(201, json!({ "message": "Success" })),
        reply(202, error(None)),
        reply(400, error(Some("METADATA_ERROR"))),
    ] {
        assert_eq!(datapipe::read_upload(&kept), Ok(()));
    }
    let passing =
        [(400, "OSF_FILE_EXISTS"), (400, "FILE_EXISTS"), (500, "DATA_PERSIST_ERROR"), (202, "QUEUE_FULL")];
    let passing = passing.map(|(status, code)| reply(status, error(Some(code))));
    for lost in passing.iter().chain(&[reply(200, "<html>"), reply(201, "<html>"), reply(200, "{}")]) {
        assert!(matches!(datapipe::read_upload(lost), Err(Failure::Passing(_))), "{lost:?}");
    }
    for refused in [reply(400, error(Some("SESSION_LIMIT_REACHED"))), reply(413, "")] {
        assert!(matches!(datapipe::read_upload(&refused), Err(Failure::Refused(_))));
    }

    let mut sitting = to_collector();
    sitting.step();
    let sent = collector::upload("", sitting.controller.run().unwrap().key(), "the log".into());
    let receipt = |revision, text: &str| {
        reply(200, json!({ "id": "", "revision": revision, "sha256": sha256_hex(text.as_bytes()) }))
    };
    assert_eq!(collector::read_upload(&sent, 5, &receipt(5, "the log")), Ok(()));
    assert_eq!(collector::read_upload(&sent, 5, &receipt(9, "another")), Err(Failure::Behind(9)));
    for lost in [receipt(4, "another"), reply(200, "<html>"), reply(200, "{}"), reply(204, "")] {
        assert!(matches!(collector::read_upload(&sent, 5, &lost), Err(Failure::Passing(_))));
    }
}

#[test]
fn jatos_is_ended_once_and_only_after_the_save() {
    let mut sitting = recruited(json!({ "kind": "jatos" }), LINK);
    sitting.go_to("done");
    assert!(!sitting.send(Event::Sent(2, Ok(()))).contains(&Effect::EndJatos));
    assert!(sitting.send(Event::Sent(sitting.log().revision, Ok(()))).contains(&Effect::EndJatos));
    assert_eq!(sitting.reload(), []);
}

#[test]
fn a_placeholder_is_no_id_and_without_an_id_there_is_no_redirect() {
    for id in
        ["{{%PROLIFIC_PID%}}", "%SURVEY_CODE%", "${e://Field/id}", "[ID]", "%7B%7B%25PID%25%7D%7D", " ", ""]
    {
        let mut sitting = recruited(json!({ "kind": "collector" }), &format!("PROLIFIC_PID={id}"));
        let study = sitting.controller.bundle().study.clone();
        assert_eq!(
            (sitting.launch.missing_id(&study), sitting.launch.identity(&study)),
            (Some("PROLIFIC_PID"), None)
        );
        sitting.go_to("done");
        sitting.send(Event::Sent(sitting.log().revision, Ok(())));
        assert!(sitting.log().recruiter.is_empty() && sitting.log().lacks_recruiter_id(), "{id}");
        assert_eq!((code(&sitting), &sitting.controller.exit().unwrap().redirect), (Some("GOOD42"), &None));
    }
    let sitting = to_collector();
    assert_eq!(sitting.launch.missing_id(&sitting.controller.bundle().study), None);
}

#[test]
fn answers_that_have_arrived_are_not_said_to_be_missing() {
    for (arrived, expected) in [(true, Some("GOOD42")), (false, None)] {
        let mut sitting = to_collector();
        sitting.go_to("debrief");
        sitting.send(Event::Sent(sitting.log().revision - u32::from(!arrived), Ok(())));
        sitting.reload();
        sitting.go_to("done");
        fail(&mut sitting);
        assert_eq!((handover(&sitting) == Handover::Delivered, code(&sitting)), (arrived, expected));
        assert!(sitting.send(Event::Retry).contains(&Effect::Send), "the last revision is still wanted");
    }
}

#[test]
fn another_try_does_not_wait_for_an_upload_that_hangs() {
    let mut sitting = to_collector();
    sitting.go_to("done");
    assert!(!sitting.send(Event::Retry).contains(&Effect::Send));
    sitting.after(20_000, Event::Wake);
    assert!(matches!(handover(&sitting), Handover::Failing(_)));
    assert!(sitting.send(Event::Retry).contains(&Effect::Send));
    sitting.send(Event::Sent(sitting.log().revision, Ok(())));
    sitting.send(Event::Sent(2, Err(Failure::Passing("the first one times out".into()))));
    assert_eq!((handover(&sitting), code(&sitting)), (Handover::Delivered, Some("GOOD42")));
}

#[test]
fn an_erased_run_is_not_tried_again_and_needs_no_download() {
    let mut sitting = to_collector();
    sitting.go_to("done");
    assert_eq!(sitting.send(Event::Sent(2, Err(Failure::Erased))), []);
    assert_eq!(sitting.send(Event::Retry), []);
    assert!(sitting.controller.run().unwrap().is_erased() && !sitting.controller.exit_awaits_download());
    assert_eq!(code(&sitting), Some("ASK77"));
}
