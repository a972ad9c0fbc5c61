use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use affectarium_analysis::{
    Assumptions, Exports, Intake, Options, Report, Simulation, StatedEffect, TableOptions, Work, unpack,
};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::{Ready, check};
use affectarium_study::controller::{Controller, Event, Launch};
use affectarium_study::format::{Question, Response, TestKind};
use affectarium_study::log::{Log, Status};
use affectarium_study::model::{Engine, Reply, Request};
use affectarium_study::robot::{Robot, eligible_answer};
use serde_json::{Value, json};

pub fn file(path: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

/// A shipped study, after `edit`.
pub fn study(name: &str, edit: impl FnOnce(&mut Value)) -> Ready {
    let mut study = serde_json::from_slice(&file(&format!("static/studies/{name}.json"))).unwrap();
    edit(&mut study);
    // No test here runs a script, so one is only its own name. See `StandIn`.
    let script =
        |path: &str| path.ends_with(".js").then(|| format!("export default () => {path:?};").into_bytes());
    let mut read = |path: &str| Ok(script(path).unwrap_or_else(|| file(&format!("static/{path}"))));
    let checked = check(study.to_string().as_bytes(), &mut read);
    checked.ready.unwrap_or_else(|| panic!("{:#?}", checked.problems))
}

pub fn line() -> Ready {
    study("line", |_| {})
}

/// The log of a stand-in for a person, with the order of that number. `answer` gets the question and the
/// condition; what it leaves open is answered at random.
pub fn person(study: &Ready, number: u32, answer: impl Fn(&Question, &str, &Log) -> Option<Response>) -> Log {
    let (seed, orders) = (Seed(number.into()), study.bundle.study.orders().len() as u32);
    let (mut launch, mut random) = (Launch::simulated(seed), seed.stream("test"));
    (launch.simulated, launch.served) = (false, true);
    (launch.equipment.window.width, launch.equipment.window.height) = (1280, 720);
    let (mut controller, mut robot) = (Controller::new(study, launch), Robot::new(Skill::Expert, 0));
    let mut answers = |question: &Question, page: &affectarium_study::Page, log: &Log| {
        let condition = page.trial.map_or("", |trial| &trial.condition.id);
        answer(question, condition, log)
            .or_else(|| Some(eligible_answer(question, &log.as_run.study, &mut random)))
    };
    while controller.run().is_none_or(|run| run.log().assignment.is_none() && !run.is_over()) {
        robot.step(&mut controller, &mut answers).unwrap();
        controller.handle(Event::Assigned(Ok(number % orders)), robot.now);
    }
    robot.finish(&mut controller, &mut answers).unwrap()
}

pub fn people(study: &Ready, count: u32) -> Vec<Log> {
    (0..count).map(|number| person(study, number, |_, _, _| None)).collect()
}

pub fn point(point: impl Into<f64>) -> Option<Response> {
    Some(Response::Number(point.into()))
}

/// The log as it was while its step of this number, from 1, was on show.
pub fn stopped(log: &Log, steps: usize) -> Log {
    let mut log = log.clone();
    log.steps.truncate(steps);
    let last = &mut log.steps[steps - 1];
    (last.ended_ms, last.scene, last.answers) = (None, None, Vec::new());
    (log.status, log.revision) = (Status::InProgress, steps as u32);
    log
}

pub fn assuming(participants: u32, condition: &str, size: f64) -> Assumptions {
    let mut assumptions = Assumptions::default();
    assumptions.participants = participants;
    assumptions.effects.push(StatedEffect { item: None, condition: condition.into(), size });
    assumptions
}

/// The logs of a simulation, and the simulation once it is done.
pub fn simulate(study: &Ready, assumptions: &Assumptions) -> (Vec<Log>, Simulation) {
    let mut simulation = Simulation::new(study, assumptions).unwrap();
    let mut logs = Vec::new();
    while let Some(work) = simulation.step().unwrap() {
        if let Work::Log(log) = work {
            logs.push(*log);
        }
    }
    (logs, simulation)
}

/// The logs alone, which takes less time.
pub fn simulated(study: &Ready, assumptions: &Assumptions) -> Vec<Log> {
    let simulation = Simulation::new(study, assumptions).unwrap();
    (0..assumptions.participants).map(|index| simulation.participant(index).unwrap()).collect()
}

pub fn simulated_report(logs: &[Log]) -> Report {
    report(&intake_of(logs), |options| options.include_simulated = true)
}

/// The line study with a plan of this one test, in a design that suits it.
pub fn planning(test: TestKind) -> Ready {
    study("line", |study| {
        let mut planned = json!({ "item": "believable", "test": test });
        study["design"]["kind"] = json!(test.design());
        match test {
            TestKind::Factorial => {
                let levels = study.as_object_mut().unwrap().remove("conditions");
                study["factors"] = json!([{ "id": "faces", "kind": "within", "levels": levels }]);
                planned["effect"] = json!("faces");
            }
            TestKind::Contrast => planned["weights"] = json!({ "E": 2, "C": -1, "R": -1 }),
            _ => planned["conditions"] = if test.is_pairwise() { json!(["E", "C"]) } else { json!([]) },
        }
        study["analysis"]["primary"] = json!([planned]);
    })
}

pub fn intake_of(logs: &[Log]) -> Intake {
    let mut intake = Intake::default();
    logs.iter().for_each(|log| intake.add_log(&log.file_name(), log));
    assert_eq!(intake.skipped(), []);
    intake
}

pub fn read(files: &[(&str, impl AsRef<[u8]>)]) -> Intake {
    read_with(files, &TableOptions::default())
}

pub fn read_with(files: &[(&str, impl AsRef<[u8]>)], options: &TableOptions) -> Intake {
    let mut intake = Intake::default();
    for (name, bytes) in files {
        unpack(name, Cursor::new(bytes.as_ref())).for_each(|piece| intake.add_with(piece, options));
    }
    intake
}

pub fn report(intake: &Intake, edit: impl FnOnce(&mut Options)) -> Report {
    let mut options = Options::default();
    edit(&mut options);
    Report::new(intake, &options).unwrap()
}

pub fn results(intake: &Intake) -> Value {
    report(intake, |_| {}).to_json()
}

/// The rows of an exported table, each by its columns' names.
pub fn exported(report: &Report, name: &str) -> Vec<BTreeMap<String, String>> {
    let file = Exports::new(report, false).tables().into_iter().find(|file| file.name == name).unwrap();
    csv::Reader::from_reader(file.bytes.as_slice()).deserialize().map(Result::unwrap).collect()
}

/// A shipped study whose conditions have these ids and models, and whose plan is empty.
pub fn comparing(name: &str, models: &[(&str, Value)], edit: impl FnOnce(&mut Value)) -> Ready {
    study(name, |study| {
        study["conditions"] = models.iter().map(|(id, model)| json!({ "id": id, "model": model })).collect();
        (study["languages"], study["analysis"]) = (json!([{ "code": "en" }]), json!({}));
        edit(study);
    })
}

pub fn script() -> Value {
    json!({ "kind": "script", "file": "models/mine.js" })
}

/// In place of a script: from each event until the next, everyone shows the emotion that this gives for its kind.
pub struct StandIn(pub fn(&str) -> &'static str, pub &'static str);

impl Engine for StandIn {
    async fn call(&mut self, request: &Request) -> Reply {
        let mut reply = Reply::default();
        if request.start.is_some() {
            self.1 = "neutral";
        }
        for moment in &request.moments {
            self.1 = moment.event.as_ref().map_or(self.1, |event| self.0(event.kind));
            reply.felt.push(vec![json!({ "emotions": { self.1: 0.8 } }); moment.ask.len()]);
        }
        reply
    }
}

/// What a future that never waits gives.
pub fn at_once<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => panic!("the future waits"),
    }
}

/// `log` with the faces that a [`StandIn`] gives in place of its scripts.
pub fn scripted(mut log: Log, emotion: fn(&str) -> &'static str) -> Log {
    at_once(log.run_scripts(&mut StandIn(emotion, "neutral"))).unwrap();
    log
}

pub fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Every number in `expected` is in `actual` too, to within a relative tolerance.
pub fn assert_close(actual: &Value, expected: &Value, tolerance: f64) {
    match (expected, expected.as_f64().zip(actual.as_f64())) {
        (Value::Object(entries), _) => entries.iter().for_each(|(key, value)| {
            assert!(actual.get(key).is_some(), "no {key} in {actual}");
            assert_close(&actual[key], value, tolerance);
        }),
        (_, Some((want, got))) => {
            assert!((want - got).abs() <= tolerance * want.abs(), "{got} is not {want}")
        }
        _ => assert_eq!(actual, expected),
    }
}
