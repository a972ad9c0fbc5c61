//! The attentive mind and its personalities.
#![cfg(not(target_arch = "wasm32"))]

use affectarium_emotion::Expression::{Distress, Fear, Hope, Relief};
use affectarium_emotion::hero::{Feeling, Mind, MindFile, Model, Script, Stimulus, trace};
use serde_json::{Value, from_value, json};

fn read<T: serde::de::DeserializeOwned>(path: &str) -> T {
    let text = std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn events(name: &str) -> Vec<Stimulus> {
    read::<Script>(&format!("tests/fixtures/traces/{name}.json")).events
}

fn file(mut settings: Value) -> MindFile {
    (settings["version"], settings["model"]) = (json!(1), json!("attentive"));
    from_value(settings).unwrap()
}

/// What a fresh mind feels at the last of these events.
fn last(file: &MindFile, events: &[Value]) -> Feeling {
    let mut mind = Mind::new(file).unwrap();
    events.iter().fold(None, |_, event| mind.perceive(&from_value(event.clone()).unwrap()).unwrap()).unwrap()
}

fn see(kind: &str, health: f64) -> Value {
    json!({ "event": "see", "health": health, "visible": [{ "id": 1, "kind": kind, "distance": 2 }] })
}

fn open(good: bool) -> Value {
    json!({ "event": "open_chest", "id": 2, "good": good, "health": 1 })
}

fn arm(armed: bool) -> Value {
    json!({ "event": "arm", "armed": armed, "health": 1 })
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-9, "{actual} is not {expected}");
}

#[test]
fn he_fears_the_beholder_while_losing_and_on_meeting_it_again() {
    let felt = trace(&Script::new(Model::Attentive, events("hero-story"))).unwrap();
    let faces = [0, 1, 4, 5, 7, 9, 10].map(|event| felt[event].unwrap().face);
    assert_eq!(faces, [Fear, Hope, Relief, Distress, Fear, Fear, Fear]);
    assert!(felt[10].unwrap().mood < felt[5].unwrap().mood);
}

#[test]
fn surprise_is_how_unlikely_the_outcome_was() {
    let usual = MindFile::attentive();
    assert_near(last(&usual, &[open(true)]).magnitude.get(), 0.85);
    assert_near(last(&usual, &[open(false)]).magnitude.get(), 0.15);
    assert_near(last(&usual, &[open(true), open(true)]).magnitude.get(), 0.35);
    let killed = json!({ "event": "killed", "id": 1, "kind": "beholder", "health": 0 });
    assert_near(last(&usual, &[killed]).magnitude.get(), 0.75);
}

#[test]
fn the_focus_takes_its_share_of_the_mood() {
    // Unarmed, a rat costs 0.375 of full health on average, and chests look 2 × 0.15 − 1.
    let events = [see("rat", 1.0), see("chest", 1.0)];
    assert_near(last(&MindFile::attentive(), &events).mood.get(), 0.8 * -0.7 + 0.2 * 0.25);
    assert_near(last(&file(json!({ "attention": { "focus_share": 1 } })), &events).mood.get(), -0.7);
}

#[test]
fn the_worst_enemy_takes_the_focus_from_nearer_things() {
    let visible = [("chest", 1), ("rat", 2), ("beholder", 4), ("beholder", 3)];
    let visible = visible.map(|(kind, id)| json!({ "id": id, "kind": kind, "distance": id }));
    assert_eq!(
        last(&MindFile::attentive(), &[json!({ "event": "see", "health": 1, "visible": visible })]).source,
        3
    );
}

#[test]
fn the_sword_and_wounds_choose_the_row() {
    let light_fight = |events: &[Value]| {
        let mut mind = Mind::new(&MindFile::attentive()).unwrap();
        for event in events {
            mind.perceive(&from_value(event.clone()).unwrap()).unwrap();
        }
        mind.beliefs().unwrap().enemies["rat"][0]
    };
    assert_near(light_fight(&[]), 0.65);
    assert_near(light_fight(&[see("rat", 0.5)]), 0.5);
    assert_near(light_fight(&[arm(true)]), 0.85);
    assert_near(light_fight(&[arm(true), see("rat", 0.5)]), 0.75);
    // A good item is taken for the sword only if the game has said nothing.
    assert_near(light_fight(&[open(true)]), 0.85);
    assert_near(light_fight(&[arm(false), open(true)]), 0.65);
}

#[test]
fn a_fight_teaches_the_row_that_it_began_in_and_carries_over_to_the_others() {
    let mut mind = Mind::new(&MindFile::attentive()).unwrap();
    for event in [
        json!({ "event": "hit", "id": 1, "kind": "rat", "damage": 0.9, "health": 0.1 }),
        json!({ "event": "defeat", "id": 1, "kind": "rat", "health": 0.1 }),
    ] {
        mind.perceive(&from_value(event).unwrap()).unwrap();
    }
    let network = mind.network().unwrap();
    for row in &network.node("rat_fight").unwrap().rows {
        let deadly =
            if row.given == ["no", "no"] { (0.7 * 0.05 + 1.0) / 1.7 } else { (0.85 * 0.05 + 0.5) / 1.35 };
        assert_near(row.probabilities[3], deadly);
    }
    assert_eq!(network.node("sword").unwrap().rows[0].probabilities, [0.5, 0.5]);
}

#[test]
fn a_personality_sets_memories_learning_speed_and_bias() {
    let chests = |personality: Value, before: &[Value]| {
        let file = file(json!({ "personality": personality }));
        last(&file, &[before, &[see("chest", 1.0)]].concat()).mood.get()
    };
    assert_near(chests(json!({ "memories": [{ "good_item": "yes" }] }), &[]), 2.0 * 0.65 - 1.0);
    assert_near(chests(json!({ "learning_speed": 0 }), &[open(true)]), -0.7);
    assert_near(
        chests(json!({ "learning_speed": 2 }), &[open(true)]),
        2.0 * (0.49 * 0.15 + 2.0) / 2.49 - 1.0,
    );
    assert_near(chests(json!({ "bias": 0.5 }), &[]), -0.55);
    assert_near(chests(json!({ "bias": -1 }), &[]), -1.0);
}

#[test]
fn the_shipped_heroes_meet_a_rat_in_their_own_ways() {
    let shipped = |name: &str| read::<MindFile>(&format!("static/minds/{name}.json"));
    let mut plain = shipped("attentive");
    plain.schema = None;
    assert_eq!(plain, MindFile::attentive());
    let faces = ["anxious", "attentive", "bold"].map(|name| last(&shipped(name), &[see("rat", 1.0)]).face);
    assert_eq!(faces, [Fear, Relief, Hope]);
}

#[test]
fn saved_at_every_event_it_feels_the_same_and_its_explanation_adds_up() {
    for name in ["attentive", "anxious", "bold"] {
        let mut mind = Mind::new(&read(&format!("static/minds/{name}.json"))).unwrap();
        for event in ["hero-story", "hero-edges", "hero-long"].into_iter().flat_map(events) {
            let mut restored: Mind = serde_json::from_str(&serde_json::to_string(&mind).unwrap()).unwrap();
            let felt = mind.perceive(&event).unwrap();
            assert_eq!((restored.perceive(&event).unwrap(), &restored), (felt, &mind));
            let Some(felt) = felt else { continue };
            let terms = mind.explain().unwrap().terms;
            assert_near(terms.iter().map(|term| term.confidence).sum(), 1.0);
            assert_near(terms.iter().map(|term| term.confidence * term.outlook.get()).sum(), felt.mood.get());
        }
    }
}

#[test]
fn it_runs_on_a_network_without_sword_or_wounds() {
    let thesis = json!(MindFile::anticipatory());
    let attention = json!({ "armed": null, "wounded": null, "enemies": thesis["anticipation"]["enemies"] });
    let file = file(json!({ "attention": attention, "network": thesis["network"] }));
    assert_near(last(&file, &[see("rat", 1.0)]).mood.get(), 1.0 - 2.0 * 0.325);
}

#[test]
fn the_other_minds_ignore_the_sword() {
    for file in [MindFile::anticipatory(), MindFile::reactive()] {
        let mut mind = Mind::new(&file).unwrap();
        assert_eq!(mind.perceive(&from_value(arm(true)).unwrap()), Ok(None));
        assert_eq!(mind, Mind::new(&file).unwrap());
    }
}

#[test]
fn each_fault_of_a_file_has_its_path() {
    for (settings, path) in [
        (json!({ "attention": { "armed": { "node": "axe", "state": "yes" } } }), "attention.armed.node"),
        (
            json!({ "attention": { "wounded": { "node": "good_item", "state": "no" } } }),
            "attention.wounded.node",
        ),
        (json!({ "personality": { "learning_speed": -1 } }), "personality.learning_speed"),
        (
            json!({ "personality": { "memories": [{}, { "sword": "maybe" }] } }),
            "personality.memories[1].sword",
        ),
        (json!({ "anticipation": {} }), "anticipation"),
    ] {
        assert_eq!(Vec::from_iter(file(settings).problems().into_iter().map(|it| it.path)), [path]);
    }
}
