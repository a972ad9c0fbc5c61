//! The preregistration, the method and the archive for reviewers.

use affectarium_analysis::{Archive, Preregistration, Rule, Switch};
use affectarium_pack::{Files, check_study};
use affectarium_study::check::Ready;
use affectarium_study::format::{Assigner, Delivery, Response};
use affectarium_study::kinds::question::Values;
use serde_json::{Value, json};

use crate::support::{
    assuming, file, intake_of, line, people, person, read, report, simulated, simulated_report, stopped,
    study,
};

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}")).1;
    }
}

fn preregistration(ready: &Ready) -> String {
    let mut preregistration = Preregistration::new(ready, &[]).unwrap();
    while preregistration.step().is_some() {}
    preregistration.document().to_markdown()
}

#[test]
fn a_preregistration_has_the_plan_its_power_and_the_hash_that_logs_will_have() {
    let ready = study("stories", |it| {
        it["analysis"]["participants"] = 34.into();
        it["analysis"]["smallest_effect"] = 0.5.into();
        it["analysis"]["exclude"]["faster_than_seconds"] = 90.into();
    });
    let text = preregistration(&ready);
    assert_says(
        &text,
        &[
            "## 1. Data collection\n\n**[AUTHOR:",
            "The design will be within subjects, with 2 conditions: social and acore.",
            "## 3. Dependent variables",
            "- believable: “",
            "## 4. Conditions",
            "at α = .05:\n\n- believable: paired t test, comparing social and acore.",
            "took less than 90 s",
            "until 34 participants have finished",
            "dz = 0.5 for social",
            &people(&ready, 1)[0].study_hash,
        ],
    );
    // The noncentral t gives .81.
    let power: f64 = text
        .split_once(": power ")
        .unwrap()
        .1
        .split_once(" with 34 participants")
        .unwrap()
        .0
        .parse()
        .unwrap();
    assert!((0.77..0.84).contains(&power), "{power}");
}

#[test]
fn a_method_follows_the_study_and_the_data() {
    let mut logs = people(&line(), 7);
    logs[6] = stopped(&logs[6], 4);
    let intake = intake_of(&logs);
    let text = report(&intake, |_| {}).method().to_markdown();
    assert_says(
        &text,
        &[
            "7 participants who consented. Of these, 6 finished and 6 were analysed.",
            "Each participant saw 3 conditions twice, in one of all the possible orders. Participants were assigned to the 6 sequences by a server",
            "a purchase line of 6 drawn people",
            "## Procedure",
            "we excluded 1 who did not finish and 0 who failed an attention check.",
            "with Bonferroni's correction",
            &logs[0].study_hash,
            "## Departures from Manavalan",
            "## References\n\n- Manavalan",
        ],
    );
    assert!(
        !text.contains("SIMULATED") && !text.contains("Vieira") && !text.contains("departed from the plan")
    );
    let changed = report(&intake, |it| _ = it.rules.insert(Rule::Attention, Switch::Off));
    assert_says(
        &changed.method().to_markdown(),
        &["we excluded 1 who did not finish.", "departed from the plan"],
    );
}

#[test]
fn simulated_data_is_marked_in_every_paragraph_that_rests_on_it() {
    let report = simulated_report(&simulated(&study("factorial", |_| {}), &assuming(8, "social", 0.5)));
    assert_says(
        &report.method().to_markdown(),
        &[
            "(SIMULATED DATA)\n\n> **SIMULATED DATA",
            "(SIMULATED DATA) The data hold 8",
            "- How old are you, in years? M = ",
            "- Reduced motion, as logged: full (8).",
            "2 (model: social, acore; within subjects) × 2 (size: small, large; between subjects)",
            "with arbitrary reversed",
            "(SIMULATED DATA) Cronbach's α of fit",
            "(SIMULATED DATA) From consent",
            "(SIMULATED DATA) Counting each",
            "the interaction of model and size",
        ],
    );
}

#[test]
fn a_tables_method_claims_nothing_that_a_table_cannot_tell() {
    let intake =
        read(&[("ratings.csv", "participant,condition,item,value\na,E,x,6\na,C,x,2\nb,E,x,5\nb,C,x,3\n")]);
    let text = report(&intake, |_| {}).method().to_markdown();
    assert_says(
        &text,
        &[
            "2 participants, of whom 2",
            "[AUTHOR: the stimuli]",
            "[AUTHOR: the procedure]",
            "No test was declared",
        ],
    );
    assert!(!text.contains("consent") && !text.contains("hash"));
}

fn archived(archive: Archive) -> Files {
    let page = b"<head></head><body></body>";
    let mut site: Files = archive
        .wanted(page)
        .into_iter()
        .map(|path| (path.clone(), file(&format!("static/{path}"))))
        .collect();
    site.insert("index.html".into(), page.into());
    archive.finish(site).unwrap()
}

#[test]
fn the_archive_has_no_id_code_or_address_and_the_same_results() {
    let ready = study("line", |it| {
        it["contact"] = "someone@secret.example".into();
        it["delivery"] = json!({ "kind": "datapipe", "experiment_id": "SECRETPIPE" });
        it["recruiter"] =
            json!({ "parameters": ["PID"], "codes": { "completed": { "code": "SECRETCODE" } } });
        it["steps"][1]["questions"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "id": "typed", "kind": "short_text", "text": "Your id?" }));
    });
    let identified = |number: u32| {
        let typed = Response::Text(format!("I am SECRETPID{number}"));
        let mut log = person(&ready, number, |question, _, _| {
            (question.values() == Values::Text).then(|| typed.clone())
        });
        log.recruiter.insert("PID".into(), format!("SECRETPID{number}"));
        log
    };
    let mut logs = Vec::from_iter((0..5).map(identified));
    logs[4] = stopped(&logs[4], 4);
    let report = report(&intake_of(&logs), |_| {});
    let mut files = archived(Archive::new(&report));
    let inner = affectarium_analysis::unpack("zip", std::io::Cursor::new(files["psych-ds.zip"].clone()));
    files.extend(inner.map(|piece| (piece.name, piece.content.unwrap())));
    for (path, bytes) in &files {
        let text = String::from_utf8_lossy(bytes);
        let secrets = ["SECRET", "secret.example"].into_iter().chain(logs.iter().map(|log| &*log.id));
        secrets.for_each(|secret| assert!(!text.contains(secret), "{path} has {secret}"));
    }
    assert!(String::from_utf8_lossy(&files["answers.csv"]).contains("I am [removed]"));
    let results: Value = serde_json::from_slice(&files["results.json"]).unwrap();
    assert_eq!(results["primary"][0]["apa"], report.to_json()["primary"][0]["apa"]);
}

#[test]
fn every_shipped_study_is_written_up_and_can_be_tried_from_its_archive() {
    let front: Value = serde_json::from_slice(&file("static/front.json")).unwrap();
    for offer in ["studies", "examples"].into_iter().flat_map(|list| front[list].as_array().unwrap()) {
        let ready = study(offer["study"].as_str().unwrap(), |_| {});
        let (study, first) = (&ready.bundle.study, &ready.bundle.study.conditions[0].id);
        let files = archived(Archive::new(&simulated_report(&simulated(&ready, &assuming(1, first, 0.5)))));
        let site: Files = files
            .iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix("site/")?.into(), bytes.clone())))
            .collect();
        let copy = check_study(&site, &study.id).unwrap().ready.unwrap().bundle;
        assert_eq!(
            (&copy.study.delivery, copy.study.assignment.method),
            (&Delivery::Download, Assigner::Links)
        );
        assert_eq!((&copy.study.steps, &copy.files), (&study.steps, &ready.bundle.files));
        let links = String::from_utf8_lossy(&site["conditions.html"]).matches("pilot=1").count();
        assert_eq!(links, study.conditions.len(), "{}", study.id);
        let method = String::from_utf8_lossy(&files["method.md"]);
        assert!(method.contains("The stimuli were:"), "{method}");
    }
}
