//! Scripts and tracks, through `check`, `events`, `simulate` and `verify`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::commands::run;
use crate::support::{PROGRAM, finished, root};

/// A folder with `study.json`: the example study, with only its line, whose first condition runs `mine.js`.
struct Folder(TempDir);

impl Folder {
    fn with(script: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("mine.js", script);
        folder.set_model(json!({ "kind": "script", "file": "mine.js", "settings": { "face": "pride" } }));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn set_model(&self, model: Value) {
        let mut study = example();
        study["conditions"][0]["model"] = model;
        study["steps"][3]["steps"].as_array_mut().unwrap().remove(2);
        self.write("study.json", &study.to_string());
    }

    fn run(&self, arguments: &str) -> (bool, String) {
        let (ok, out, errors) = run(self.0.path(), &arguments.split(' ').collect::<Vec<_>>());
        (ok, out + &errors)
    }

    fn events(&self, options: &str) -> Vec<Value> {
        let (ok, said) = self.run(format!("events study.json {options}").trim());
        assert!(ok, "{said}");
        said.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn example() -> Value {
    serde_json::from_slice(&fs::read(root().join("static/studies/own-model.json")).unwrap()).unwrap()
}

/// A script whose third line is `statement`.
fn feeling(statement: &str) -> String {
    format!(
        "export default ({{ settings, random }}) => ({{\n  feel(id, seconds) {{\n    {statement};\n  }},\n}});"
    )
}

/// The manual's first block of code in this language.
fn from_manual(language: &str) -> String {
    let manual = fs::read_to_string(root().join("docs/models.md")).unwrap();
    let (before, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
    let indent = before.rsplit('\n').next().unwrap();
    let block = rest.split("```").next().unwrap().lines();
    block.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line))).collect()
}

#[test]
fn check_names_a_scripts_fault_with_its_line() {
    let cases = [
        (feeling("retur n"), "line 3: SyntaxError"),
        (feeling("id.no.such"), "line 3: TypeError"),
        (feeling("return { emotions: { angre: 1 } }"), "line 3: unknown emotion \"angre\""),
        (feeling("return { emotions: { joy: 0 / 0 } }"), "line 3: joy is NaN"),
        (feeling("return { joy: 1 }"), "line 3: feel returned the key \"joy\""),
        (feeling("return this.feel(id) + 1"), "line 3: RangeError"),
        (feeling("setTimeout(() => {})"), "line 3: Error: a script has no timers"),
        (feeling("fetch('data.json')"), "line 3: ReferenceError: fetch is not defined"),
        (feeling("throw new Error('\\x1b[2J')"), "line 3: Error:  [2J"),
        (feeling("for (const all = []; ; ) all.push(new ArrayBuffer(1e8))"), "more than 256 MB"),
        (feeling("").replace("feel", "async feel"), "line 2: feel returned a promise"),
        (feeling(""), "line 2: feel must return an object"),
        (format!("\nimport fs from 'fs';\n{}", feeling("")), "line 2: a script can't import"),
        ("await new Promise(() => {});".into(), "awaits something that never comes"),
        ("function model() {}".into(), "needs an \"export default function\""),
    ];
    for (script, fault) in cases {
        let (ok, said) = Folder::with(&script).run("check study.json");
        assert!(!ok && said.starts_with("error: mine.js") && said.contains(fault), "{fault}: {said}");
    }
}

#[test]
fn an_endless_loop_is_stopped_though_it_catches_errors() {
    let spin = "function spin(x) {\n  let sum = 0;\n  while (x) {\n    sum += Math.abs(x);\n  }\n}\n";
    let script = spin.to_owned() + &feeling("for (;;) try { spin(1); } catch {}");
    let (ok, said) = Folder::with(&script).run("check study.json");
    let names = |line| said.contains(&format!("line {line}: the script gave no answer in 5 seconds"));
    assert!(!ok && (1..=6).any(names), "{said}");
}

#[test]
fn the_template_and_the_manuals_script_give_faces_in_both_scenes() {
    let template = fs::read_to_string(root().join("static/models/template.js")).unwrap();
    for script in [format!("\u{feff}{}", template.replace('\n', "\r\n")), from_manual("js")] {
        let (folder, mut study) = (Folder::with(&script), example());
        study["conditions"][0]["model"]["file"] = "mine.js".into();
        folder.write("study.json", &study.to_string());
        let events = folder.events("--condition script");
        for who in ["p2", "hero"] {
            assert!(
                events
                    .iter()
                    .any(|event| event["felt"][who]["emotions"].as_object().is_some_and(|it| !it.is_empty())),
                "{who}"
            );
        }
    }
}

#[test]
fn events_are_the_same_under_every_model_and_chance_is_seeded() {
    let folder =
        Folder::with(&feeling("return { emotions: { [settings.face]: random(), fear: Math.random() } }"));
    let mut felt = folder.events("--condition script");
    assert_eq!(felt, folder.events("--condition script"));
    let firsts: Vec<_> = felt.iter().filter(|event| event["id"] == 1).collect();
    assert_eq!(firsts.iter().map(|it| &it["stimulus"]).collect::<Vec<_>>(), ["line-1", "line-2", "line-3"]);
    for emotion in ["pride", "fear"] {
        let [a, b] = [0, 1].map(|at| firsts[at]["felt"]["p1"]["emotions"][emotion].as_f64().unwrap());
        assert_ne!(a, b);
    }
    felt.iter_mut().for_each(|event| _ = event.as_object_mut().unwrap().remove("felt"));
    assert_eq!(felt, folder.events(""));

    let (ok, said) = folder.run("events study.json --condition scirpt");
    assert!(!ok && said.contains("the study has script, acore, shuffled"), "{said}");
    folder.write("mine.js", &feeling("id.no.such"));
    let (ok, said) = folder.run("events study.json --condition shuffled");
    assert!(!ok && said.contains("mine.js: line 3: TypeError"), "{said}");
}

#[test]
fn simulate_runs_the_script_or_says_why_it_cannot() {
    let folder = Folder::with(&feeling("return { emotions: { [settings.face]: 1 } }"));
    let (ok, said) = folder.run("simulate study.json --participants 2 --out bots");
    assert!(ok, "{said}");
    let file = fs::read_dir(folder.0.path().join("bots")).unwrap().next().unwrap().unwrap().path();
    let log: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let step = log["steps"].as_array().unwrap().iter().find(|step| step["condition"] == "script").unwrap();
    assert_eq!(step["scene"]["performance"]["cues"][0]["face"], "pride");

    folder.write("mine.js", &feeling("id.no.such"));
    let (ok, said) = folder.run("simulate study.json --participants 2 --out more");
    assert!(
        !ok && said.contains("mine.js: line 3: TypeError") && !folder.0.path().join("more").exists(),
        "{said}"
    );
}

#[test]
fn verify_and_analyze_take_a_scripts_faces_as_recorded() {
    let folder = Folder::with("throw new Error('it ' + 'ran')");
    let read =
        |path: &str| fs::read(folder.0.path().join(path)).or(fs::read(root().join("static").join(path)));
    let checked = affectarium_study::check::check(&read("study.json").unwrap(), &mut |path| {
        read(path).map_err(|error| error.to_string())
    });
    let mut log = finished(&checked.ready.unwrap(), 1);
    let scenes = log.steps.iter_mut().filter_map(|step| step.scene.as_mut()?.performance.as_mut());
    scenes.for_each(|performance| performance.fault = None);
    folder.write("log.json", &log.to_json());

    let (ok, said) = folder.run("verify log.json");
    assert!(ok && said.contains("a script's faces in 2 scenes were taken as recorded"), "{said}");
    let (ok, said) = folder.run("analyze log.json --include-simulated --json");
    assert!(ok && !said.contains("it ran"), "{said}");
}

#[test]
fn the_manuals_python_makes_a_track_that_is_shown() {
    let folder = Folder::with("");
    folder.set_model(json!({ "kind": "track", "file": "mine.csv" }));
    folder.write("mine.py", &from_manual("python"));
    let pipe = r#""$0" events study.json | python3 mine.py > mine.csv"#;
    assert!(
        Command::new("sh").args(["-c", pipe, PROGRAM]).current_dir(&folder.0).status().unwrap().success()
    );
    let (ok, said) = folder.run("check study.json");
    assert!(ok && !said.contains("mine.csv"), "{said}");

    let events = folder.events("--condition script");
    let losses: Vec<_> = events.iter().filter(|event| event["kind"] == "lost_place").collect();
    assert!(!losses.is_empty());
    for event in losses {
        assert!(
            event["felt"][event["to"].as_str().unwrap()]["emotions"]["anger"].as_f64() > Some(0.5),
            "{event}"
        );
    }

    let track = fs::read_to_string(folder.0.path().join("mine.csv")).unwrap();
    folder.write("mine.csv", &track.replacen("line-1", "line-9", 1));
    let (ok, said) = folder.run("check study.json");
    assert!(!ok && said.contains("mine.csv: line 2") && said.contains("line-9"), "{said}");
}
