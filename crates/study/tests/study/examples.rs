use std::collections::BTreeSet;

use affectarium_emotion::Expression;
use affectarium_scenes::line::Action;
use affectarium_study::check::check;
use affectarium_study::controller::Event;
use affectarium_study::log::Status;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{Sitting, checked, finished, launch, read, root, shipped};

#[test]
fn every_shipped_study_is_on_the_front_page_and_runs_to_a_log_that_verifies() {
    let front: Value = serde_json::from_slice(&read("front.json").unwrap()).unwrap();
    let entries = ["studies", "examples"].into_iter().flat_map(|list| front[list].as_array().unwrap());
    let listed: BTreeSet<String> = entries.map(|entry| entry["study"].as_str().unwrap().into()).collect();
    assert_eq!(listed.len(), std::fs::read_dir(root().join("static/studies")).unwrap().count());
    for name in listed {
        let log = finished(&shipped(&name), 1);
        assert_eq!((&log.as_run.study.id, log.status, verify(&log).err()), (&name, Status::Complete, None));
    }
}

#[test]
fn a_watched_run_is_the_same_for_everyone_under_each_mind() {
    let logs = [1, 2].map(|seed| finished(&shipped("watch"), seed));
    let steps = logs.iter().flat_map(|log| &log.steps);
    let games: Vec<_> =
        steps.filter_map(|step| Some((&step.condition, step.scene.as_ref()?.dungeon.as_ref()?))).collect();
    assert_eq!(games.len(), 4);
    for (condition, game) in &games {
        assert!(game.events == games[0].1.events);
        assert_eq!(game.passive == games[0].1.passive, *condition == games[0].0);
    }
}

#[test]
fn a_recording_is_refused_on_another_map() {
    let checked = check(&read("studies/watch.json").unwrap(), &mut |path| match path {
        "maps/chests-first.txt" => Ok(b"@..!..r..>".to_vec()),
        other => read(other),
    });
    assert!(
        checked.ready.is_none() && checked.problems[0].message.contains("doesn't fit"),
        "{:?}",
        checked.problems
    );
}

#[test]
fn a_line_file_replaces_the_table_and_the_weights() {
    let mut study = shipped("line");
    study["steps"][3]["steps"][0]["file"] = "lines/mine.json".into();
    let file =
        json!({ "version": 1, "table": { "pass_reputation_cost": 0.1 }, "weights": [[1, 1, 0], [0, 0, 1]] });
    let checked = check(study.to_string().as_bytes(), &mut |path| read(path).or(Ok(file.to_string().into())));
    let bundle = checked.ready.unwrap().bundle;
    let (step, condition) = (bundle.study.all_steps()[4].1, &bundle.study.conditions[0]);
    let record = bundle.play_line(step, condition, affectarium_scenes::Seed(1), &[]).unwrap().0;
    assert_eq!(record.beats[2].line.iter().map(|person| person.reputation).sum::<f64>(), 1.9);
}

#[test]
fn a_line_waits_for_the_participants_choice_and_takes_it_once() {
    let mut sitting = Sitting::new(&shipped("take-a-place"), launch(2, ""));
    let step = sitting.go_to("line");
    sitting.send(Event::Start(step));
    assert_eq!(sitting.send(Event::SceneOver(step)), []);
    assert_eq!(sitting.send(Event::Choose { step, turn: 0, action: Action::Buy }), []);
    sitting.after(9000, Event::Offered(step));
    for _ in 0..2 {
        sitting.after(700, Event::Choose { step, turn: 0, action: Action::Wait });
    }
    let choices = &sitting.log().steps[step].scene.as_ref().unwrap().choices;
    assert_eq!((choices.len(), choices[0].response_ms), (1, 700));

    let mut study = shipped("take-a-place");
    study["conditions"][2]["faces"] = "shuffled".into();
    assert_eq!(checked(&study).problems[0].path, "conditions[2].faces");
}

#[test]
fn faces_are_balanced_cannot_be_skipped_and_resume_after_a_reload() {
    let mut sitting = Sitting::new(&shipped("faces"), launch(1, ""));
    let step = sitting.go_to("faces");
    assert_eq!(sitting.send(Event::Next(step)), []);
    for turn in 0..36 {
        sitting.after(400, Event::Name { step, turn, expression: Expression::Joy });
        assert_eq!(sitting.send(Event::Name { step, turn, expression: Expression::Fear }), []);
        sitting.reload();
    }
    let faces = &sitting.log().steps[step].faces;
    assert!(faces.iter().all(|face| (face.named, face.response_ms) == (Expression::Joy, 400)));
    assert_eq!(faces.iter().map(|face| (&face.person, face.shown)).collect::<BTreeSet<_>>().len(), 36);
    assert!(Expression::ALL.iter().all(|&it| faces.iter().filter(|face| face.shown == it).count() == 6));
    assert_eq!(sitting.log().status, Status::Complete);
}
