//! The minds' settings, edges and errors.

use affectarium_emotion::hero::{
    Feeling, Hold, Mind, MindError, MindFile, Script, Sighting, Stimulus, trace,
};
use affectarium_emotion::{Expression, Unit};
use serde_json::{Value, json};

/// The full anticipatory file, changed as JSON.
fn edited(edit: impl FnOnce(&mut Value)) -> MindFile {
    let mut file = serde_json::to_value(MindFile::anticipatory()).unwrap();
    edit(&mut file);
    serde_json::from_value(file).unwrap()
}

fn mind(edit: impl FnOnce(&mut Value)) -> Mind {
    Mind::new(&edited(edit)).unwrap()
}

fn see(mind: &mut Mind, health: f64, visible: &[Sighting]) -> Feeling {
    let stimulus = Stimulus::See { health: Unit::clamped(health), visible: visible.into() };
    mind.perceive(&stimulus).unwrap().unwrap()
}

fn rat(id: u32, distance: f64, health: f64) -> Sighting {
    Sighting::enemy(id, "rat", distance, Unit::clamped(health))
}

fn hit(kind: &str, damage: f64) -> Stimulus {
    Stimulus::Hit { id: 1, kind: kind.into(), damage, health: Unit::ONE }
}

fn win(mind: &mut Mind, kind: &str, hits: &[f64]) -> Feeling {
    hits.iter().for_each(|&damage| assert_eq!(mind.perceive(&hit(kind, damage)), Ok(None)));
    mind.perceive(&Stimulus::Defeat { id: 1, kind: kind.into(), health: Unit::ONE }).unwrap().unwrap()
}

fn open(mind: &mut Mind, good: bool, health: Unit) -> Feeling {
    mind.perceive(&Stimulus::OpenChest { id: 9, good, health }).unwrap().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[test]
fn an_active_emotion_holds_for_two_seconds_of_ticks() {
    let mut mind = mind(|_| {});
    let passive = Some(see(&mut mind, 1.0, &[Sighting::chest(9, 1.0)]));
    let (first, second) = (open(&mut mind, true, Unit::ONE), open(&mut mind, false, Unit::ONE));
    let mut hold = Hold::new(&MindFile::anticipatory(), 60);
    assert_eq!(hold.tick(passive), passive);
    hold.start(first);
    assert_eq!(hold.tick(passive), Some(first));
    hold.start(second);
    for _ in 0..120 {
        assert_eq!((hold.tick(passive), hold.active()), (Some(second), Some(second)));
    }
    assert_eq!((hold.tick(passive), hold.active()), (passive, None));

    let mut brief = Hold::new(&edited(|file| file["hold_seconds"] = json!(0.001)), 60);
    brief.start(first);
    assert_eq!([brief.tick(None), brief.tick(None)], [Some(first), None]);
}

#[test]
fn thresholds_allow_for_rounding() {
    // In floats these hits add up to just above 0.75, and this health is just above 0.25.
    assert!([0.15, 0.2, 0.2, 0.2].iter().rev().sum::<f64>() > 0.75);
    let feeling = win(&mut mind(|_| {}), "rat", &[0.2, 0.2, 0.2, 0.15]);
    assert_eq!((feeling.magnitude.get(), feeling.face), (0.5, Expression::Hope));
    assert_eq!(see(&mut mind(|_| {}), 0.25 + 1e-12, &[rat(1, 1.0, 1.0)]).face, Expression::Fear);
}

#[test]
fn the_focus_goes_to_the_nearest_unless_another_is_surer_by_the_margin() {
    let sight = [rat(5, 2.0, 1.0), Sighting::chest(7, 3.0), rat(4, 2.0, 1.0)];
    let surer = |file: &mut Value| file["network"][0]["rows"][0]["probabilities"] = json!([0.05, 0.95]);
    assert_eq!(see(&mut mind(|_| {}), 1.0, &sight).source, 4);
    assert_eq!(see(&mut mind(surer), 1.0, &sight).source, 7);
    let mut stubborn = mind(|file| {
        surer(file);
        file["anticipation"]["focus_margin"] = json!(0.11);
    });
    assert_eq!(see(&mut stubborn, 1.0, &sight).source, 4);
}

#[test]
fn settings_move_the_bias_the_labels_and_the_reactions() {
    let stronger = [Sighting { stronger: true, ..rat(1, 1.0, 1.0) }];
    let face = |mut mind: Mind| see(&mut mind, 0.4, &stronger).face;
    assert_eq!(face(mind(|_| {})), Expression::Fear);
    assert_eq!(face(mind(|file| file["anticipation"]["stronger_bias"] = json!(0))), Expression::Hope);
    assert_eq!(face(mind(|file| file["face"]["magnitude"] = json!(0.8))), Expression::Distress);

    let reactions = json!({ "hit": { "mood": -0.5, "magnitude": 0.2 } });
    let file = json!({ "version": 1, "model": "reactive", "reactions": reactions });
    let mut stoic = Mind::new(&serde_json::from_value(file).unwrap()).unwrap();
    assert_eq!(stoic.perceive(&hit("wolf", 0.1)).unwrap().unwrap().face, Expression::Distress);
    assert_eq!(open(&mut stoic, false, Unit::ONE).face, Expression::Fear);
    assert_eq!((stoic.beliefs(), stoic.explain()), (None, None));
}

#[test]
fn a_reactive_hero_feels_joy_only_if_his_file_says_so() {
    let file = |reactions| json!({ "version": 1, "model": "reactive", "reactions": reactions });
    let fresh = |reactions| Mind::new(&serde_json::from_value(file(reactions)).unwrap()).unwrap();
    assert_eq!(open(&mut fresh(json!({})), true, Unit::ONE).face, Expression::Hope);
    assert!(!json!(MindFile::reactive()).to_string().contains("joy"), "logs' hashes cover this form");

    let mut joyful: Mind = serde_json::from_value(json!(fresh(json!({ "joy": true })))).unwrap();
    let feeling = open(&mut joyful, true, Unit::ONE);
    assert_eq!(
        joyful.account().face_rule(feeling),
        "A mood of 0.1 or more with a magnitude of any size is joy."
    );
    assert_eq!(open(&mut joyful, false, Unit::ONE).face, Expression::Fear);
    for (mood, face) in [(0.5, Expression::Joy), (0.05, Expression::Neutral)] {
        let mut mild = fresh(json!({ "joy": true, "good_item": { "mood": mood, "magnitude": 0.2 } }));
        assert_eq!(open(&mut mild, true, Unit::ONE).face, face);
    }
}

#[test]
fn a_file_may_leave_out_every_setting() {
    let file = json!({ "$schema": "mind.schema.json", "version": 1, "model": "anticipatory" });
    let (mut short, mut full) = (Mind::new(&serde_json::from_value(file).unwrap()).unwrap(), mind(|_| {}));
    assert_eq!(win(&mut short, "beholder", &[0.8]), win(&mut full, "beholder", &[0.8]));
    assert_eq!(short.network(), full.network());
}

#[test]
fn a_finished_fight_updates_every_band_of_its_kind_and_nothing_else() {
    let mut mind = mind(|_| {});
    win(&mut mind, "rat", &[0.3]);
    let beliefs = mind.beliefs().unwrap();
    for (found, expected) in beliefs.enemies["rat"].iter().zip([0.595, 1.035, 0.035, 0.035]) {
        assert_near(*found, expected / 1.7);
    }
    assert_eq!((beliefs.chest, &beliefs.enemies["beholder"][..]), (0.15, &[0.05, 0.85, 0.05, 0.05][..]));
}

#[test]
fn the_explanation_shows_the_worst_projection_in_sight() {
    let mut mind = mind(|_| {});
    mind.perceive(&hit("rat", 0.2)).unwrap();
    see(&mut mind, 0.5, &[rat(2, 1.0, 1.0), rat(1, 2.0, 0.75)]);
    let why = mind.explain().unwrap();
    let [term] = &why.terms[..] else { panic!("only rats are known: {why:?}") };
    let damage = term.damage.unwrap();
    assert_eq!((why.focus.unwrap().id, damage.fight.unwrap().id, term.positive), (2, 1, false));
    assert_near(damage.to_come, 0.2 / 0.25 - 0.2);
}

#[test]
fn a_fatal_trap_leaves_fights_open_until_the_game_forgets_them() {
    let mut mind = mind(|_| {});
    mind.perceive(&hit("rat", 0.6)).unwrap();
    open(&mut mind, false, Unit::ZERO);
    assert_eq!(win(&mut mind.clone(), "rat", &[]).magnitude.get(), 0.5);
    mind.forget_fights();
    assert_eq!(win(&mut mind, "rat", &[]).magnitude.get(), 0.0);
}

#[test]
fn a_new_kind_may_use_one_node_with_a_parent_and_other_bands() {
    let file = edited(|file| {
        let bands = ["light", "heavy"].map(|state| json!({ "node": "bite", "state": state }));
        file["anticipation"]["enemies"] = json!({ "wolf": bands });
        file["anticipation"]["damage_bands"] = json!([0.3, 1]);
        file["network"][1] = json!({
            "name": "bite", "states": ["light", "heavy"], "parents": ["good_item"],
            "rows": [
                { "given": ["yes"], "probabilities": [0.9, 0.1] },
                { "given": ["no"], "probabilities": [0.3, 0.7] },
            ],
        });
    });
    assert!(file.knows_enemy("wolf") && !file.knows_enemy("rat"));
    let mut mind = Mind::new(&file).unwrap();
    let wolf = [Sighting::enemy(1, "wolf", 1.0, Unit::ONE)];
    let feeling = see(&mut mind, 1.0, &wolf);
    assert_eq!(feeling.face, Expression::Fear);
    assert_near(feeling.magnitude.get(), 0.35 + 0.2);

    // Believing in good chests changes which row is read.
    open(&mut mind, true, Unit::ONE);
    assert_eq!(see(&mut mind, 1.0, &wolf).mood.get(), 1.0);
    assert_near(win(&mut mind, "wolf", &[0.5]).magnitude.get(), 0.7);
    assert!(mind.beliefs().unwrap().enemies["wolf"][1] > 0.2);
}

#[test]
fn a_bad_stimulus_is_refused_and_changes_nothing() {
    let mut mind = mind(|_| {});
    let before = mind.clone();
    let seeing = |other| Stimulus::See { health: Unit::ZERO, visible: vec![rat(1, 1.0, 1.0), other] };
    for (stimulus, cause) in [
        (seeing(Sighting::enemy(2, "wolf", 2.0, Unit::ONE)), r#"kind "wolf"; it has "beholder", "rat""#),
        (seeing(rat(2, f64::NAN, 1.0)), "not NaN"),
        (seeing(rat(2, -1.0, 1.0)), "not -1"),
        (hit("chest", 0.1), r#"no enemy kind "chest""#),
        (hit("rat", -0.1), "not -0.1"),
        (hit("rat", f64::INFINITY), "not inf"),
    ] {
        let error = mind.perceive(&stimulus).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(mind, before);
    }
}

#[test]
fn every_problem_of_a_file_is_listed_with_its_path() {
    let file = edited(|file| {
        file["version"] = json!(2);
        file["hold_seconds"] = json!(-1);
        file["reactions"] = json!({});
        let settings = &mut file["anticipation"];
        settings["damage_bands"] = json!([0.5, 0.25, 0.75, 1]);
        settings["chest"]["node"] = json!("good item");
        let enemies = &mut settings["enemies"];
        enemies["chest"] = enemies["rat"].clone();
        enemies["bat"] = json!([]);
        enemies["beholder"][3] = enemies["beholder"][2].clone();
        enemies["rat"][1]["state"] = json!("true");
        file["network"][5]["states"] = json!(["yes", "no", "maybe"]);
    });
    let problems = file.problems();
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| &problem.path)),
        [
            "version",
            "hold_seconds",
            "reactions",
            "anticipation.damage_bands",
            "anticipation.chest.node",
            "anticipation.enemies.bat",
            "anticipation.enemies.beholder[3]",
            "anticipation.enemies.chest",
            "anticipation.enemies.chest[0].node",
            "anticipation.enemies.rat[1].state",
            "network[5].rows[0].probabilities",
        ]
    );
    assert!(problems[4].fix.contains(r#""good_item""#), "{}", problems[4]);
    assert_eq!(Mind::new(&file), Err(MindError::File(problems)));
}

#[test]
fn too_many_kinds_are_refused() {
    let file = edited(|file| {
        let enemies = &mut file["anticipation"]["enemies"];
        (0..255).for_each(|at| enemies[at.to_string()] = enemies["rat"].clone());
    });
    assert_eq!(file.problems()[0].message, "there are 257, and the limit is 256");
}

#[test]
fn a_misspelt_setting_is_refused() {
    let file = json!({ "version": 1, "model": "anticipatory", "anticipation": { "focus_margn": 0.2 } });
    assert!(serde_json::from_value::<MindFile>(file).unwrap_err().to_string().contains("focus_margn"));
}

#[test]
fn a_script_may_bring_its_mind_and_its_errors_name_the_event() {
    let run = |script: Value| trace(&serde_json::from_value::<Script>(script).unwrap());
    let timid = edited(|file| file["face"]["magnitude"] = json!(0.9));
    let events = [Stimulus::See { health: Unit::ONE, visible: vec![Sighting::chest(1, 1.0)] }];
    let felt = run(json!({ "model": "anticipatory", "mind": timid, "events": events })).unwrap();
    assert_eq!(felt[0].unwrap().face, Expression::Distress);
    for (script, cause) in [
        (json!({ "model": "reactive", "mind": timid, "events": [] }), "but its mind is"),
        (json!({ "model": "reactive", "version": 2, "events": [] }), "version 1, not 2"),
        (json!({ "model": "anticipatory", "events": [hit("rat", 0.1), hit("elf", 0.1)] }), "events[1]: "),
    ] {
        let error = run(script).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(feature = "schema")]
#[test]
fn the_schema_is_as_strict_as_the_reader() {
    let schema = schemars::schema_for!(MindFile).to_value();
    assert_eq!(schema["required"], json!(["version", "model"]));
    assert_eq!(schema["additionalProperties"], json!(false));
    assert_eq!(schema["$defs"]["Response"]["properties"]["mood"]["minimum"], json!(-1));
}
