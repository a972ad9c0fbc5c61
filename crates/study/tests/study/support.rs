use std::path::PathBuf;

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::{Checked, Code, Ready, Severity, check};
use affectarium_study::controller::{Controller, Effect, Event, Launch, Now, Screen, Stored};
use affectarium_study::log::Log;
use affectarium_study::robot::{Robot, at_random};
use serde_json::Value;

pub fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn read(path: &str) -> Result<Vec<u8>, String> {
    std::fs::read(root().join("static").join(path)).map_err(|_| "there is no such file".into())
}

pub fn shipped(name: &str) -> Value {
    serde_json::from_slice(&read(&format!("studies/{name}.json")).unwrap()).unwrap()
}

pub fn checked(study: &Value) -> Checked {
    check(study.to_string().as_bytes(), &mut read)
}

/// The code and the path of each error of a shipped study after an edit.
pub fn errors(name: &str, edit: impl FnOnce(&mut Value)) -> Vec<(Code, String)> {
    let mut study = shipped(name);
    edit(&mut study);
    let problems = checked(&study).problems.into_iter();
    problems.filter(|it| it.severity == Severity::Error).map(|it| (it.code, it.path)).collect()
}

pub fn ready(study: &Value) -> Ready {
    let Checked { ready, problems } = checked(study);
    ready.unwrap_or_else(|| panic!("{problems:#?}"))
}

/// The line study with some top-level keys replaced.
pub fn line_with(changes: Value) -> Value {
    let mut study = shipped("line");
    study.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    study
}

pub fn launch(seed: u64, query: &str) -> Launch {
    let mut launch = Launch::simulated(Seed(seed));
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    launch.parameters = pairs.map(|(key, value)| (key.into(), value.into())).collect();
    launch
}

/// A controller with a robot at the keyboard, and a browser's storage.
pub struct Sitting {
    pub controller: Controller,
    pub robot: Robot,
    pub launch: Launch,
    pub stored: Stored,
}

impl Sitting {
    pub fn new(study: &Value, launch: Launch) -> Self {
        let (controller, robot) =
            (Controller::new(&ready(study), launch.clone()), Robot::new(Skill::Expert, 1 << 40));
        Self { controller, robot, launch, stored: Stored::default() }
    }

    fn store(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        for effect in &effects {
            match (effect, self.controller.run()) {
                (Effect::Save, Some(run)) => {
                    self.stored = Stored { state: run.state(), log: run.log().to_json(), chunks: Vec::new() };
                }
                (Effect::SaveState, Some(run)) => self.stored.state = run.state(),
                (Effect::SaveChunk(chunk), Some(_)) => self.stored.chunks.push(chunk.to_json()),
                (Effect::Forget(_), _) => self.stored = Stored::default(),
                _ => {}
            }
        }
        effects
    }

    pub fn after(&mut self, ms: u64, event: Event) -> Vec<Effect> {
        self.robot.now = Now { ms: self.robot.now.ms + ms, unix_ms: self.robot.now.unix_ms + ms };
        let effects = self.controller.handle(event, self.robot.now);
        self.store(effects)
    }

    pub fn send(&mut self, event: Event) -> Vec<Effect> {
        self.after(0, event)
    }

    pub fn step(&mut self) -> Option<Vec<Effect>> {
        let effects = self.robot.step(&mut self.controller, &mut at_random(Seed(1))).unwrap()?;
        Some(self.store(effects))
    }

    /// Goes on until a page of this kind is on show, and returns its index. No service answers, but for orders.
    pub fn go_to(&mut self, kind: &str) -> usize {
        loop {
            match self.controller.screen() {
                Screen::Page(index, page) if page.step.kind.name() == kind => return index,
                Screen::Waiting => self.send(Event::Assigned(Ok(0))),
                _ => self.step().unwrap(),
            };
        }
    }

    pub fn reload(&mut self) -> Vec<Effect> {
        self.robot.now = Now { ms: 3, unix_ms: self.robot.now.unix_ms + 5000 };
        let (controller, effects) = Controller::resume(&self.stored, &self.launch, self.robot.now).unwrap();
        self.controller = controller;
        self.store(effects)
    }

    pub fn log(&self) -> &Log {
        self.controller.run().unwrap().log()
    }
}

pub fn finished(study: &Value, seed: u64) -> Log {
    let mut sitting = Sitting::new(study, launch(seed, ""));
    sitting.go_to("done");
    sitting.log().clone()
}

/// A study of these conditions, each of which sees `scene` and nothing else.
pub fn scene_study(conditions: Value, scene: Value) -> Value {
    serde_json::json!({
        "version": 1, "id": "mine", "title": "Mine", "contact": "lab@example.org", "conditions": conditions,
        "steps": [{ "kind": "consent" }, { "kind": "repeat", "steps": [scene] }, { "kind": "done" }],
    })
}

/// Checks a study on a site where every file under `models/` and `tracks/` holds `own`.
pub fn checked_with(study: &Value, own: &[u8]) -> Checked {
    let is_own = |path: &str| path.starts_with("models/") || path.starts_with("tracks/");
    check(study.to_string().as_bytes(), &mut |path| if is_own(path) { Ok(own.into()) } else { read(path) })
}

/// A robot's log, with the order of this index.
pub fn run_in_order(study: &Ready, seed: u64, order: u32) -> Log {
    let mut launch = launch(seed, "");
    launch.served = true;
    let (mut controller, mut robot) = (Controller::new(study, launch), Robot::new(Skill::Casual, 0));
    while controller.run().is_none_or(|run| run.log().assignment.is_none()) {
        robot.step(&mut controller, &mut at_random(Seed(1))).unwrap();
        controller.handle(Event::Assigned(Ok(order)), robot.now);
    }
    robot.finish(&mut controller, &mut at_random(Seed(1))).unwrap()
}
