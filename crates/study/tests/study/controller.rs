use std::collections::{BTreeMap, BTreeSet};

use affectarium_scenes::dungeon::{Bot, Device, Session, Skill};
use affectarium_study::controller::{Effect, Event, Screen};
use affectarium_study::format::{Assigner, Response};
use affectarium_study::log::{Log, PauseReason, Status};
use affectarium_study::verify;
use serde_json::json;

use crate::support::{Sitting, finished, launch, line_with, root, shipped};

fn line() -> Sitting {
    Sitting::new(&shipped("line"), launch(1, ""))
}

fn answer(step: usize, question: &str, value: f64) -> Event {
    Event::Answer { step, question: question.into(), value: Some(Response::Number(value)) }
}

#[test]
fn the_line_study_shows_one_order_twice_and_rates_each_trial() {
    let log = finished(&shipped("line"), 1);
    let order = log.order();
    assert_eq!((order[..3].iter().collect::<BTreeSet<_>>().len(), &order[..3]), (3, &order[3..]));
    let rated = log.steps.iter().filter(|step| step.answers.iter().any(|it| it.question == "believable"));
    assert_eq!(rated.map(|step| step.condition.clone().unwrap()).collect::<Vec<_>>(), order);
    let seeds: BTreeSet<_> =
        log.steps.iter().filter(|step| step.kind == "line").map(|step| step.seed).collect();
    assert_eq!((seeds.len(), log.status), (6, Status::Complete));
    assert_eq!(log.started_at[..16], *"2004-11-03T19:54");
}

#[test]
fn orders_are_drawn_evenly() {
    let study = crate::support::ready(&shipped("line"));
    let mut counts = BTreeMap::new();
    for seed in 0..600 {
        let mut controller = affectarium_study::controller::Controller::new(&study, launch(seed, ""));
        controller.handle(Event::Consent(controller.statements()), Default::default());
        let assignment = controller.run().unwrap().log().assignment.clone().unwrap();
        assert_eq!(assignment.method, Assigner::Random);
        *counts.entry(assignment.order).or_insert(0) += 1;
    }
    assert!(counts.len() == 6 && counts.values().all(|count| (70..=130).contains(count)), "{counts:?}");
}

#[test]
fn matched_seeds_are_shared_within_a_repeat() {
    let log = finished(&line_with(json!({ "design": { "repeats": 2, "match_seeds": true } })), 1);
    let seeds: Vec<_> = log.steps.iter().filter(|step| step.kind == "line").map(|step| step.seed).collect();
    assert_eq!(seeds, [[seeds[0]; 3], [seeds[3]; 3]].concat());
    assert_ne!(seeds[0], seeds[3]);
}

#[test]
fn matched_seeds_reach_across_steps_of_different_conditions_and_older_logs_keep_theirs() {
    let mut study = line_with(json!({ "design": { "repeats": 1, "match_seeds": true } }));
    let line = |id, only| json!({ "kind": "line", "id": id, "only": only });
    let steps = study["steps"][3]["steps"].as_array_mut().unwrap();
    steps.extend([
        line("second", json!(["E"])),
        line("instead", json!(["C", "R"])),
        line("third", json!(["C"])),
    ]);
    let seeds = |log: &Log, ids: &[&str]| -> BTreeSet<_> {
        log.steps.iter().filter(|step| ids.contains(&step.id.as_str())).map(|step| step.seed).collect()
    };
    let log = finished(&study, 1);
    assert_eq!(seeds(&log, &["second", "instead"]).len(), 1);
    assert_eq!(seeds(&log, &["line", "second", "instead", "third"]).len(), 3);
    verify(&log).unwrap();

    let older =
        Log::parse(&std::fs::read(root().join("tests/samples/v1/unmatched-seeds.json")).unwrap()).unwrap();
    assert_eq!(seeds(&older, &["line", "line-2"]).len(), 2);
    verify(&older).unwrap();
}

#[test]
fn between_subjects_a_step_can_belong_to_one_condition() {
    let mut study = line_with(json!({ "design": { "kind": "between" } }));
    study["steps"][3]["steps"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "kind": "text", "id": "extra", "only": ["C"] }));
    let seen: BTreeSet<_> = (0..12)
        .map(|seed| finished(&study, seed))
        .map(|log| (log.order().join(""), log.steps.iter().any(|step| step.id == "extra")))
        .collect();
    assert_eq!(Vec::from_iter(seen), [("C".into(), true), ("E".into(), false), ("R".into(), false)]);
}

#[test]
fn nothing_is_stored_without_full_consent() {
    let mut sitting = line();
    let statements = sitting.controller.statements();
    assert_eq!(statements[0], "I am at least 18 years old.");
    for event in
        [Event::Consent(statements[1..].to_vec()), Event::Next(0), Event::Decline, Event::Consent(statements)]
    {
        assert_eq!(sitting.send(event), []);
    }
    assert_eq!(sitting.controller.screen(), Screen::Declined);
}

#[test]
fn advancing_twice_skips_nothing() {
    let mut sitting = line();
    let step = sitting.go_to("questionnaire");
    sitting.send(answer(step, "attention_check", 2.0));
    sitting.send(Event::Next(step));
    assert_eq!(sitting.send(Event::Next(step)), []);
    assert_eq!(sitting.log().steps.last().unwrap().id, "instructions");
}

#[test]
fn a_scene_cannot_be_skipped() {
    let mut sitting = line();
    let step = sitting.go_to("line");
    assert_eq!(sitting.send(Event::SceneOver(step)), []);
    sitting.send(Event::Start(step));
    assert_eq!(sitting.send(Event::Next(step)), []);
    assert_eq!(sitting.controller.run().unwrap().index(), step);
}

#[test]
fn unanswered_is_null_and_bad_answers_hold_the_page() {
    let mut sitting = line();
    let step = sitting.go_to("questionnaire");
    sitting.send(answer(step, "attention_check", 2.0));
    sitting.send(answer(step, "age", 17.0));
    assert_eq!(sitting.send(Event::Next(step)), []);
    sitting.send(answer(step, "age", 30.0));
    sitting.send(Event::Next(step));
    let answers = json!(sitting.log().steps[step].answers);
    assert_eq!(answers[0]["value"].to_string(), "30");
    assert_eq!(answers[1], json!({ "question": "gender", "value": null, "response_ms": null }));
    sitting.go_to("line");
    let rating = sitting.go_to("questionnaire");
    assert_eq!(sitting.send(Event::Next(rating)), []);
}

#[test]
fn hidden_time_is_logged_and_left_out_of_response_times() {
    let mut sitting = line();
    let step = sitting.go_to("questionnaire");
    sitting.after(400, Event::Paused(PauseReason::Menu, true));
    sitting.after(1000, Event::Paused(PauseReason::Hidden, true));
    sitting.robot.now.unix_ms -= 3_600_000;
    sitting.after(60_000, Event::Paused(PauseReason::Hidden, false));
    sitting.after(500, Event::Paused(PauseReason::Menu, false));
    sitting.after(300, answer(step, "age", 30.0));
    sitting.after(0, answer(step, "attention_check", 2.0));
    sitting.after(100, Event::Next(step));
    let (log, record) = (sitting.log(), &sitting.log().steps[step]);
    let pauses: Vec<_> = log.pauses.iter().map(|pause| (pause.reason, pause.duration_ms.unwrap())).collect();
    assert_eq!(pauses, [(PauseReason::Menu, 1000), (PauseReason::Hidden, 60_000), (PauseReason::Menu, 500)]);
    assert_eq!((record.paused_ms, record.answers[0].response_ms), (61_500, Some(700)));
    assert_eq!(record.ended_ms, Some(record.started_ms + 62_300));
}

#[test]
fn shuffles_differ_between_people_survive_a_reload_and_are_logged() {
    let mut study = shipped("line");
    let question = |id| json!({ "id": id, "kind": "multiple", "text": "?", "options": ["a", "b", "c", "d"], "shuffle": true, "expect": ["c", "a"] });
    study["steps"][1] = json!({ "kind": "questionnaire", "shuffle": true, "questions": [question("p"), question("q"), question("r")] });
    let mut seen = BTreeSet::new();
    for seed in 0..6 {
        let mut sitting = Sitting::new(&study, launch(seed, ""));
        sitting.go_to("questionnaire");
        let shown = sitting.controller.run().unwrap().questions();
        sitting.reload();
        sitting.step();
        let logged: Vec<_> = sitting.log().steps[1]
            .answers
            .iter()
            .map(|it| (&it.question, &it.options[..], it.passed))
            .collect();
        assert_eq!(logged, shown.iter().map(|it| (&it.id, it.options(), Some(true))).collect::<Vec<_>>());
        assert_eq!(shown[0].passed_by(Some(&Response::Choices(vec!["a".into()]))), Some(false));
        seen.insert(format!("{logged:?}"));
    }
    assert_eq!(seen.len(), 6);
}

#[test]
fn a_reload_at_every_step_changes_nothing_but_the_pauses() {
    for name in ["line", "dungeon"] {
        let mut sitting = Sitting::new(&shipped(name), launch(4, ""));
        while sitting.step().is_some() {
            sitting.reload();
        }
        let (reloaded, plain) = (sitting.log(), finished(&shipped(name), 4));
        assert_eq!((&reloaded.steps, &reloaded.assignment), (&plain.steps, &plain.assignment));
        assert_eq!(reloaded.pauses.len(), plain.steps.len() - 2);
        assert!(reloaded.pauses.iter().all(|pause| pause.duration_ms == Some(5000)));
    }
}

#[test]
fn an_interrupted_line_restarts_and_is_marked_once() {
    let mut sitting = line();
    let step = sitting.go_to("line");
    sitting.send(Event::Start(step));
    sitting.reload();
    sitting.reload();
    assert!(!sitting.controller.run().unwrap().is_playing());
    sitting.step();
    assert_eq!(sitting.log().steps[step].scene.as_ref().unwrap().restarts, 1);
}

#[test]
fn a_half_written_answer_survives_a_reload_but_stays_out_of_the_log() {
    let mut sitting = line();
    let step = sitting.go_to("questionnaire");
    sitting.send(answer(step, "age", 44.0));
    sitting.reload();
    assert_eq!(sitting.controller.run().unwrap().draft("age"), Some(&Response::Number(44.0)));
    assert_eq!(sitting.log().steps[step].answers, []);
}

/// Plays the first fifteen seconds of a dungeon, in three chunks.
fn mid_game() -> (Sitting, usize) {
    let mut sitting = Sitting::new(&shipped("dungeon"), launch(2, ""));
    let step = sitting.go_to("dungeon");
    sitting.send(Event::Start(step));
    let (bundle, seed) = (sitting.controller.bundle().clone(), sitting.log().steps[step].seed.unwrap());
    let page = &bundle.study.pages(sitting.log().order())[step];

    let mut session =
        Session::new(&bundle.dungeon_setup(page.step, page.trial.unwrap().condition, seed).unwrap()).unwrap();
    let mut bot = Bot::new(Skill::Expert, seed);
    for _ in 0..3 {
        (0..300).for_each(|_| session.step(bot.input(session.world().game()), Device::Bot));
        let effects = sitting.send(Event::Chunk(step, Box::new(session.take_chunk().unwrap())));
        assert!(matches!(effects[..], [Effect::SaveChunk(_)]));
    }
    (sitting, step)
}

#[test]
fn a_dungeon_resumes_from_its_chunks() {
    let (mut sitting, step) = mid_game();
    let before = sitting.log().clone();
    sitting.stored.chunks.insert(1, sitting.stored.chunks[0].clone());
    sitting.reload();
    assert!(sitting.controller.run().unwrap().is_playing());
    assert_eq!(sitting.log().steps[step], before.steps[step]);
    assert!(sitting.log().revision > before.revision);
    assert_eq!(verify(sitting.log()).unwrap().ticks, 900);
}

#[test]
fn a_dungeon_of_other_rules_restarts_marked() {
    let (mut sitting, step) = mid_game();
    sitting.stored.log = sitting.stored.log.replace("\"rules_version\":1", "\"rules_version\":0");
    sitting.reload();
    let scene = sitting.log().steps[step].scene.clone().unwrap();
    assert_eq!(
        (scene.restarts, scene.dungeon, sitting.controller.run().unwrap().is_playing()),
        (1, None, false)
    );
}

#[test]
fn speed_and_autoplay_act_only_in_a_pilot() {
    assert_eq!(launch(1, "speed=20&autoplay=1").pilot(), None);
    assert_eq!(
        json!(launch(1, "pilot=1&speed=20&autoplay=1").pilot()),
        json!({ "speed": 20.0, "autoplay": true })
    );
    for (speed, expected) in [("NaN", 1.0), ("-3", 1.0), ("inf", 100.0), ("fast", 1.0)] {
        assert_eq!(launch(1, &format!("pilot=1&speed={speed}")).pilot().unwrap().speed, expected);
    }
}

#[test]
fn a_state_stored_ahead_of_its_log_does_not_hang_the_scene() {
    let mut sitting = line();
    let step = sitting.go_to("line");
    let earlier = sitting.stored.log.clone();
    sitting.send(Event::Start(step));
    sitting.stored.log = earlier;
    sitting.reload();
    sitting.step();
    assert!(sitting.log().steps[step].ended_ms.is_some());
}
