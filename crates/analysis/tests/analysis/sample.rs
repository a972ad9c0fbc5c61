use affectarium_analysis::{Error, Options, Report, Rule, Switch};
use affectarium_study::log::{Log, Pilot};
use serde_json::json;

use crate::support::*;

/// Of seven people, the first two pass. Each of the others breaks one rule, in the order of [`Rule::ALL`].
fn rule_breakers() -> Vec<Log> {
    let study = study("line", |study| {
        let scale = json!(["Low", "High"]);
        study["steps"][1]["questions"] = json!([
            { "id": "check", "kind": "likert", "text": "Choose 2.", "points": 5, "labels": scale, "expect": 2 },
            { "id": "fear", "kind": "likert", "text": "It seems…", "points": 5, "labels": scale, "measures": "valence", "show": { "expression": "fear" } },
        ]);
        study["analysis"]["exclude"] =
            json!({ "valence": true, "faster_than_seconds": 60, "hidden_longer_than_seconds": 30 });
    });
    let answers = [(2, 1), (2, 3), (2, 1), (5, 1), (2, 4), (2, 1), (2, 1)].into_iter().zip(0..);
    let mut logs: Vec<Log> = (answers.map(|((check, fear), number)| {
        person(&study, number, |question, _, _| match &*question.id {
            "check" => point(check),
            "fear" => point(fear),
            _ => None,
        })
    }))
    .collect();
    let hidden = |step: usize| {
        serde_json::from_value(
            json!([{ "step": step, "reason": "hidden", "at_ms": 0, "duration_ms": 31_000 }]),
        )
    };
    logs[1].pauses = hidden(logs[1].steps.len() - 2).unwrap();
    logs[2] = stopped(&logs[2], 6);
    logs[5].steps.iter_mut().for_each(|step| step.ended_ms = step.ended_ms.map(|ms| ms / 100));
    logs[6].pauses = hidden(3).unwrap();
    logs
}

#[test]
fn each_rule_excludes_with_its_reason() {
    let logs = rule_breakers();
    let results = results(&intake_of(&logs));
    let flow = &results["flow"];
    assert_close(
        flow,
        &json!({ "started": 7, "finished": 6, "analysed": 2, "drop_outs": { "line (trial 2)": 1 } }),
        0.0,
    );
    let reasons = [
        "stopped at line (trial 2)",
        "attention check check",
        "rated fear as positive",
        "less than 60 s",
        "31.0 s",
    ];
    for ((log, reason), rule) in logs[2..].iter().zip(reasons).zip(Rule::ALL) {
        assert!(flow["excluded"][&log.id][0].as_str().unwrap().contains(reason), "{flow:#}");
        assert_eq!(flow["rules"][rule.name()]["excluded"], 1);
    }
    assert_close(&flow["orders"][0], &json!({ "started": 2, "finished": 2, "analysed": 1 }), 0.0);
    assert_close(&flow["orders"][2], &json!({ "started": 1, "finished": 0 }), 0.0);
    assert_close(&results, &json!({ "exploratory": false, "items": { "believable": { "n": 2 } } }), 0.0);
}

#[test]
fn any_changed_exclusion_makes_the_primary_tests_exploratory() {
    let logs = rule_breakers();
    let intake = intake_of(&logs);
    let outcome = |report: Report| {
        let exploratory = report.to_json()["exploratory"] == true;
        assert_eq!(report.document().to_text().contains("Primary tests [exploratory]"), exploratory);
        (report.standings().iter().filter(|it| it.counts).count(), exploratory)
    };
    // This study screens nobody out.
    for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::ScreenedOut) {
        assert_eq!(outcome(report(&intake, |it| _ = it.rules.insert(rule, Switch::Off))), (3, true));
        assert_eq!(outcome(report(&intake, |it| _ = it.rules.insert(rule, Switch::On))), (2, false));
    }
    assert_eq!(
        outcome(report(&intake, |it| _ = it.rules.insert(Rule::Hidden, Switch::Seconds(31.0)))),
        (3, true)
    );
    assert_eq!(
        outcome(report(&intake, |it| _ = it.participants.insert(logs[3].id.clone(), true))),
        (3, true)
    );
    assert_eq!(
        outcome(report(&intake, |it| _ = it.participants.insert(logs[0].id.clone(), false))),
        (1, true)
    );
    let unfinished = report(&intake, |it| _ = it.rules.insert(Rule::Incomplete, Switch::Off)).to_json();
    assert_close(&unfinished["items"]["believable"], &json!({ "n": 2, "missing": 1 }), 0.0);
}

#[test]
fn a_sample_with_nobody_left_still_has_a_report() {
    let report = report(&intake_of(&rule_breakers()[2..]), |_| {});
    assert_eq!(report.to_json()["primary"][0]["not_computed"], "it needs at least 2 participants, and has 0");
    assert!(!report.document().to_html().contains("NaN"));
}

#[test]
fn pilot_and_simulated_runs_stay_out_unless_asked_for() {
    let mut logs = people(&line(), 4);
    (logs[0].simulated, logs[1].pilot) = (true, Some(Pilot { speed: 1.0, autoplay: false }));
    let intake = intake_of(&logs);
    let plain = json!({ "simulated": false, "notices": [], "flow": { "analysed": 2, "left_out": { "simulated": 1, "pilot": 1 } } });
    assert_close(&results(&intake), &plain, 0.0);
    let piloted = report(&intake, |it| it.include_pilot = true).to_json();
    assert_close(
        &piloted,
        &json!({ "pilot": true, "simulated": false, "exploratory": true, "flow": { "analysed": 3 } }),
        0.0,
    );
    let refusal = Report::new(&intake_of(&logs[..2]), &Options::default()).err();
    assert_eq!(refusal, Some(Error::NoRealRuns { simulated: 1, pilot: 1 }));
}

#[test]
fn versions_are_pooled_only_when_asked_and_never_across_scales() {
    let version = |edit: fn(&mut serde_json::Value)| {
        let logs = [people(&line(), 3), vec![person(&study("line", edit), 9, |_, _, _| None)]].concat();
        (intake_of(&logs), logs[3].study_hash[..8].to_owned())
    };
    let (intake, newer) = version(|study| study["title"] = "Corrected".into());
    let apart = results(&intake);
    assert_eq!((&apart["flow"]["analysed"], &apart["other_versions"][0]["real"]), (&json!(3), &json!(1)));
    assert!(apart["notices"][0].as_str().unwrap().contains("Not pooled with it: line version"));
    assert_eq!(report(&intake, |it| it.study = Some(newer)).standings().len(), 1);
    let pooled = report(&intake, |it| it.pool_versions = true);
    assert_eq!(pooled.standings().len(), 4);
    assert!(pooled.notices()[0].contains("2 versions of the study were pooled"));

    let (intake, _) = version(|study| study["steps"][3]["steps"][1]["questions"][0]["points"] = 5.into());
    let mut options = Options::default();
    options.pool_versions = true;
    assert!(Report::new(&intake, &options).err().unwrap().to_string().contains("on different scales"));
}

#[test]
fn someone_who_took_part_twice_is_pointed_out() {
    let mut logs = people(&study("line", |study| study["recruiter"] = json!({ "parameters": ["PID"] })), 3);
    logs.iter_mut()
        .zip(["a", "b", "a"])
        .for_each(|(log, id)| log.recruiter = [("PID".into(), id.into())].into());
    assert!(
        report(&intake_of(&logs), |_| {}).notices()[0]
            .starts_with("1 analysed run had the recruiter id of another")
    );
}

#[test]
fn versions_whose_conditions_show_different_things_are_never_pooled() {
    let changed = study("line", |it| it["conditions"][1]["faces"] = "random".into());
    let intake = intake_of(&[person(&line(), 1, |_, _, _| None), person(&changed, 2, |_, _, _| None)]);
    let mut options = Options::default();
    options.pool_versions = true;
    assert!(Report::new(&intake, &options).err().unwrap().to_string().contains("\"C\" has other faces"));
}

#[test]
fn an_interval_that_runs_past_the_scale_is_drawn_as_cut() {
    let marked = |points: &[u32]| {
        let logs: Vec<_> = (0..)
            .zip(points)
            .map(|(id, &it)| {
                person(&line(), id, |asked, _, _| point(it).filter(|_| asked.id == "believable"))
            })
            .collect();
        report(&intake_of(&logs), |_| {}).document().to_html().contains("An arrow marks")
    };
    assert_eq!((marked(&[3, 6]), marked(&[4, 4, 5, 4, 5, 4])), (true, false));
}

#[test]
fn runs_without_an_id_or_after_a_withdrawal_are_pointed_out() {
    let mut logs = people(&study("line", |study| study["recruiter"] = json!({ "parameters": ["PID"] })), 4);
    for (log, id) in logs.iter_mut().zip(["a", "{{%PID%}}", "{{%PID%}}"]) {
        log.recruiter = [("PID".into(), id.into())].into();
    }
    logs[0].after_withdrawal = true;
    let notices = report(&intake_of(&logs), |_| {}).notices().join("\n");
    assert!(
        notices.contains("3 runs had no recruiter id") && !notices.contains("id of another"),
        "{notices}"
    );
    assert!(notices.contains("1 analysed run began after a withdrawal"), "{notices}");
}

#[test]
fn a_rule_that_could_not_apply_is_not_reported_as_having_excluded_nobody() {
    let text = |study| report(&intake_of(&people(&study, 2)), |_| {}).document().to_text();
    let shipped = text(line());
    assert!(shipped.contains("Excluded: failed an attention check") && !shipped.contains("could not apply"));
    assert!(
        shipped.contains("A caption names each action")
            && shipped.contains("below 0.02 shows as a neutral face")
    );
    let unchecked =
        text(study("line", |study| _ = study["steps"][1]["questions"].as_array_mut().unwrap().pop()));
    assert!(!unchecked.contains("Excluded: failed an attention check"));
    assert!(unchecked.contains("The rule “Failed an attention check” could not apply"));
}
