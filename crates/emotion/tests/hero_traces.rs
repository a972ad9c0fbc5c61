//! The minds against traces from an independent implementation, and against the shipped files.
#![cfg(not(target_arch = "wasm32"))]

use affectarium_emotion::hero::{Feeling, Mind, MindFile, Script, trace};
use serde::de::DeserializeOwned;

const SCRIPTS: [&str; 5] =
    ["hero-story", "hero-story-reactive", "hero-edges", "hero-edges-reactive", "hero-long"];

fn text(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read<T: DeserializeOwned>(path: &str) -> T {
    serde_json::from_str(&text(path)).unwrap()
}

fn script(name: &str) -> Script {
    read(&format!("tests/fixtures/traces/{name}.json"))
}

#[test]
fn every_fixture_is_reproduced() {
    for name in SCRIPTS {
        let expected: Vec<Option<Feeling>> = read(&format!("tests/fixtures/traces/{name}.expected.json"));
        let felt = trace(&script(name)).unwrap();
        assert_eq!(felt.len(), expected.len(), "{name}");
        for (index, (felt, expected)) in felt.into_iter().zip(expected).enumerate() {
            let label = |feeling: Feeling| (feeling.source, feeling.face);
            assert_eq!(felt.map(label), expected.map(label), "{name}, event {index}");
            if let (Some(a), Some(b)) = (felt, expected) {
                let gap = (a.mood.get() - b.mood.get()).abs() + (a.magnitude.get() - b.magnitude.get()).abs();
                assert!(gap < 1e-11, "{name}, event {index}: {a:?} is not {b:?}");
            }
        }
    }
}

#[test]
fn the_shipped_files_are_the_defaults() {
    for (name, default) in [("anticipatory", MindFile::anticipatory()), ("reactive", MindFile::reactive())] {
        let mut file: MindFile = read(&format!("static/minds/{name}.json"));
        file.schema = None;
        assert_eq!(file, default);
        assert_eq!(file.problems(), []);
    }
}

#[test]
fn a_mind_saved_and_restored_at_every_event_feels_the_same() {
    for name in SCRIPTS {
        let script = script(name);
        let mut mind = Mind::new(&MindFile::new(script.model)).unwrap();
        for (event, unbroken) in script.events.iter().zip(trace(&script).unwrap()) {
            let restored: Mind = serde_json::from_str(&serde_json::to_string(&mind).unwrap()).unwrap();
            assert_eq!(restored, mind);
            mind = restored;
            assert_eq!(mind.perceive(event).unwrap(), unbroken);
        }
    }
}

#[test]
fn the_explanation_adds_up_to_each_feeling() {
    let mut mind = Mind::new(&MindFile::anticipatory()).unwrap();
    for event in script("hero-long").events {
        let Some(feeling) = mind.perceive(&event).unwrap() else { continue };
        let why = mind.explain().unwrap();
        assert_eq!((why.focus.unwrap().id, why.mood), (feeling.source, feeling.mood));
        let (mut signed, mut total) = (0.0, 0.0);
        for term in why.terms {
            signed += term.confidence * if term.positive { 1.0 } else { -1.0 };
            total += term.confidence;
            if let Some(damage) = term.damage {
                assert_eq!(term.positive, why.health.get() > damage.to_come);
            }
        }
        assert!((signed / total - feeling.mood.get()).abs() < 1e-12);
    }
}

#[test]
fn the_manuals_examples_run() {
    let page = text("docs/minds.md");
    let blocks: Vec<_> = page.split("```json").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let [file, script] = blocks[..] else { panic!("expected a mind file and a script") };
    assert_eq!(serde_json::from_str::<MindFile>(file).unwrap().problems(), []);
    let felt = trace(&serde_json::from_str(script).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(felt.iter().flatten().map(|it| it.face.name())), ["fear", "relief"]);
}
