//! Every kind of step and of question that the schema lists: checked, simulated, reloaded, verified and exported.

use affectarium_analysis::Exports;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::Ready;
use affectarium_study::controller::{Controller, Effect, Event, Launch, Now, Screen, Stored};
use affectarium_study::format::Response;
use affectarium_study::kinds::step::Placement;
use affectarium_study::log::{Log, Status};
use affectarium_study::robot::{Robot, at_random};
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::*;

/// These are no trial by themselves, and are tried in studies that have what they need.
const DEPENDENT: [&str; 3] = ["review", "comparison", "screen_out"];

/// The example of each variant of `definition`.
fn examples(definition: &str) -> Vec<Value> {
    let schema: Value = serde_json::from_slice(&file("static/schemas/study.schema.json")).unwrap();
    let example = |variant: &Value| {
        let kind = &variant["properties"]["kind"]["const"];
        assert!(variant["title"].is_string(), "the builder has no label for {kind}");
        assert_eq!(variant["examples"][0]["kind"], *kind, "it needs an example");
        variant["examples"][0].clone()
    };
    schema["$defs"][definition]["oneOf"].as_array().unwrap().iter().map(example).collect()
}

/// A study of two conditions whose trial is `steps` and a rating.
fn with_trial(mut steps: Vec<Value>) -> Ready {
    steps.push(json!({"kind": "questionnaire", "id": "after", "questions": [
        {"id": "rated", "kind": "likert", "text": "?", "points": 5, "labels": ["no", "yes"]}
    ]}));
    study("line", |study| {
        *study = json!({
            "version": 1, "id": "kinds", "title": "Kinds",
            "conditions": [
                {"id": "A", "faces": "acore", "mind": "minds/reactive.json"},
                {"id": "B", "faces": "neutral", "mind": "minds/anticipatory.json"},
            ],
            "design": {"repeats": 1},
            "steps": [{"kind": "consent"}, {"kind": "repeat", "steps": steps}, {"kind": "done"}],
        });
    })
}

/// Each kind's name, and a study that has it with the id "tried". Those that every study has are in all of them.
fn studies() -> Vec<(String, Ready)> {
    let name = |example: &Value| example["kind"].as_str().unwrap().to_owned();
    let mut studies = Vec::new();
    for mut step in examples("Step") {
        let kind: affectarium_study::format::StepKind = serde_json::from_value(step.clone()).unwrap();
        let is_in_all =
            matches!(kind.typed().placement(), Placement::First | Placement::Last) || kind.name() == "repeat";
        if !is_in_all && !DEPENDENT.contains(&kind.name()) {
            step["id"] = json!("tried");
            studies.push((name(&step), with_trial(vec![step])));
        }
    }
    for mut question in examples("Question") {
        (question["id"], question["text"]) = (json!("asked"), json!("Well?"));
        let step = json!({"kind": "questionnaire", "id": "tried", "questions": [question]});
        studies.push((name(&question), with_trial(vec![step])));
    }
    assert!(studies.len() >= 13);
    studies
}

/// Goes through a pilot run that is closed and opened again before each step.
fn interrupted(study: &Ready, skips: bool) -> Log {
    let mut launch = Launch::simulated(Seed(7));
    launch.parameters.insert("pilot".into(), "1".into());
    let mut controller = Controller::new(study, launch.clone());
    let (mut robot, mut answers) = (Robot::new(Skill::Expert, 0), at_random(Seed(7)));
    loop {
        let effects = match controller.screen() {
            Screen::Page(index, page) if skips && page.id == "tried" => {
                controller.handle(Event::Skip(index), robot.now)
            }
            _ => match robot.step(&mut controller, &mut answers).unwrap() {
                Some(effects) => effects,
                None => return controller.run().unwrap().log().clone(),
            },
        };
        assert!(effects.contains(&Effect::Save));
        let run = controller.run().unwrap();
        let (steps, progress) = (run.log().steps.clone(), controller.progress());
        let stored = Stored { state: run.state(), log: run.log().to_json(), chunks: Vec::new() };
        robot.now = Now { ms: 0, ..robot.now };
        controller = Controller::resume(&stored, &launch, robot.now).unwrap().0;
        assert!(controller.run().unwrap().log().steps == steps);
        assert_eq!(controller.progress(), progress);
    }
}

fn table(logs: &[Log], name: &str) -> String {
    let report =
        report(&intake_of(logs), |options| (options.include_simulated, options.include_pilot) = (true, true));
    let table = Exports::new(&report, false).tables().into_iter().find(|table| table.name.ends_with(name));
    table.map(|table| String::from_utf8(table.bytes).unwrap()).unwrap_or_default()
}

fn lines_with(table: &str, cell: &str) -> usize {
    table
        .lines()
        .filter(|line| line.split(',').any(|found| found.trim_matches('"').starts_with(cell)))
        .count()
}

#[test]
fn every_kind_is_checked_simulated_reloaded_verified_and_exported() {
    for (kind, study) in studies() {
        let reloaded = interrupted(&study, false);
        assert_eq!((reloaded.status, verify(&reloaded).err()), (Status::Complete, None), "{kind}");

        let (logs, _) = simulate(&study, &assuming(2, "A", 0.5));
        let visits = logs[0].visits().unwrap();
        let tried = visits.iter().find(|visit| visit.page.id == "tried").unwrap();
        let measures = tried.kind().measures(tried.record);
        let variables = tried.kind().variables(tried.bundle, "tried");
        let has_data = !measures.answers.is_empty()
            || !measures.namings.is_empty()
            || measures.shown.is_some()
            || measures.viewing.is_some();
        assert_eq!(has_data, tried.page.step.kind.collects(), "{kind}");
        assert_eq!(measures.answers.len(), variables.len(), "{kind}");
        for log in &logs {
            assert_eq!(verify(&Log::parse(log.to_json().as_bytes()).unwrap()).err(), None, "{kind}");
        }

        // Two participants had two trials each.
        for variable in &variables {
            let name = if variable.values().is_numeric() { "long.csv" } else { "answers.csv" };
            assert_eq!(lines_with(&table(&logs, name), &variable.id), 4, "{kind}");
            assert_eq!(lines_with(&table(&logs, "codebook.csv"), &variable.id).min(1), 1, "{kind}");
        }
        assert_eq!(
            lines_with(&table(&logs, "clips.csv"), "tried"),
            4 * measures.viewing.iter().count(),
            "{kind}"
        );
        assert_eq!(lines_with(&table(&logs, "faces.csv"), "tried"), 4 * measures.namings.len(), "{kind}");
        assert_eq!(
            lines_with(&table(&logs, "scenes.csv"), "tried"),
            4 * measures.shown.iter().count(),
            "{kind}"
        );
    }
}

#[test]
fn every_kind_can_be_skipped_in_a_pilot_run_and_in_no_other() {
    for (kind, study) in studies() {
        let mut log = interrupted(&study, true);
        let skipped: Vec<&str> = log.steps.iter().filter(|step| step.skipped).map(|step| &*step.id).collect();
        assert_eq!(
            (skipped, log.status, verify(&log).err()),
            (vec!["tried"; 2], Status::Complete, None),
            "{kind}"
        );
        log.pilot = None;
        assert!(verify(&log).unwrap_err().to_string().contains("skipped"), "{kind}");
        let logs = [log];
        assert_eq!(
            table(&logs, "long.csv").lines().count(),
            1 + 2,
            "{kind}: only the rating after it is data"
        );
        assert_eq!(table(&logs, "scenes.csv").lines().count(), 1, "{kind}");
    }
    let mut controller = Controller::new(&with_trial(Vec::new()), Launch::simulated(Seed(1)));
    controller.handle(Event::Consent(Vec::new()), Now::default());
    assert_eq!(controller.handle(Event::Skip(1), Now::default()), []);
    assert_eq!(controller.run().unwrap().index(), 1);
}

#[test]
fn the_kinds_that_depend_on_others_are_reloaded_skipped_and_verified() {
    let review =
        with_trial(vec![json!({"kind": "dungeon"}), json!({"kind": "review", "id": "tried", "moments": 2})]);
    let comparison =
        study("which", |it| (it["steps"][2]["id"], it["analysis"]) = (json!("tried"), json!({})));
    for (kind, study) in DEPENDENT.into_iter().zip([review, comparison, study("factorial", |_| {})]) {
        for log in [false, true].map(|skips| interrupted(&study, skips)) {
            assert_eq!((log.status, verify(&log).err()), (Status::Complete, None), "{kind}");
            assert!(log.steps.iter().any(|step| step.kind == kind));
            assert_eq!(table(&[log], "participants.csv").lines().count(), 2, "{kind}");
        }
    }
}

#[test]
fn every_kind_of_question_objects_to_an_answer_of_another_kind() {
    let choices = |all: &[&str]| Response::Choices(all.iter().map(|it| it.to_string()).collect());
    let answers = [
        Response::Number(1.0),
        Response::Text("Yes".into()),
        choices(&["This"]),
        choices(&["Words", "Faces", "Deeds"]),
    ];
    for mut example in examples("Question") {
        (example["id"], example["text"]) = (json!("asked"), json!("Well?"));
        let question: affectarium_study::format::Question = serde_json::from_value(example.clone()).unwrap();
        let taken = answers.iter().filter(|answer| question.objection(Some(answer)).is_none());
        assert_eq!(taken.count(), 1, "{example}");
    }
}

#[test]
fn a_slider_is_analysed_on_its_own_scale() {
    let slider = json!({"id": "warmth", "kind": "slider", "text": "?", "labels": ["cold", "so-so", "warm"],
        "min": -1, "max": 1, "step": 0.1});
    let study = with_trial(vec![json!({"kind": "questionnaire", "questions": [slider]})]);
    let rating =
        |number: u32, condition: &str| f64::from(number + if condition == "A" { 3 } else { 0 }) / 10.0;
    let logs: Vec<Log> = (0..3)
        .map(|number| {
            person(&study, number, |question, condition, _| {
                point(rating(number, condition)).filter(|_| question.id == "warmth")
            })
        })
        .collect();
    let item = &results(&intake_of(&logs))["items"]["warmth"]["conditions"];
    assert!((item["A"]["mean"].as_f64().unwrap() - 0.4).abs() < 1e-12, "{item}");
    assert!(table(&logs, "codebook.csv").contains("-1 to 1 | -1 = cold | 0 = so-so | 1 = warm"));
    let question = &study.bundle.questions(study.bundle.study.all_steps()[2].1)[0];
    let stands = |number| question.objection(Some(&Response::Number(number))).is_none();
    assert_eq!([-1.0, 0.3, 1.0, 0.35, 1.1].map(stands), [true, true, true, false, false]);
}
