use affectarium_lab_model::branches;
use affectarium_lab_model::kinds::{self, Answer, Control, add_step, new_question, placement};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::format::TestKind;
use affectarium_study::kinds::step::Placement;
use serde_json::json;

use crate::support::{checked, shipped};

fn line() -> Draft {
    Draft::new(shipped("studies/line.json").unwrap())
}

#[test]
fn every_kind_of_step_can_be_added_to_a_study_that_then_runs() {
    assert!(kinds::steps().len() >= 9);
    for kind in kinds::steps() {
        let mut draft = line();
        for condition in draft.entries(&Place::study("conditions")) {
            draft.set(&condition.at("mind"), "minds/reactive.json".into());
        }
        let list =
            Place::study(if placement(kind) == Placement::InTrial { "steps[3].steps" } else { "steps" });
        let same = draft.entries(&list).into_iter().find(|step| draft.is_kind(step, kind.name));
        same.iter().for_each(|step| draft.remove(step));
        if kind.name == "review" {
            add_step(&mut draft, &list, kinds::named(kinds::steps(), "dungeon").unwrap());
        }
        let step = add_step(&mut draft, &list, kind);
        if kind.name == "screen_out" {
            branches::add(&mut draft, &step);
        }
        if kind.name == "questionnaire" {
            add_step(&mut draft, &list, kind);
        }
        assert!(draft.is_kind(&step, kind.name) && !kind.title.is_empty());
        checked(&mut draft);
    }
}

#[test]
fn every_kind_of_question_can_be_added_or_turned_into_any_other_and_has_proper_controls() {
    assert!(kinds::questions().len() >= 7);
    for kind in kinds::questions() {
        let mut draft = line();
        let question = new_question(&draft, kind);
        let place = draft.insert(&Place::study("steps[3].steps[1].questions"), usize::MAX, question);
        checked(&mut draft);
        assert!(Answer::to(&draft, &place).is_some());
        for key in kind.keys() {
            assert_ne!(Control::at(&draft, &place.at(key)), Control::Json, "{} {key}", kind.name);
        }
        for other in kinds::questions() {
            let mut changed = draft.clone();
            changed.change_kind(&place, other.example());
            checked(&mut changed);
        }
    }
}

#[test]
fn a_setting_gets_the_control_that_its_type_calls_for() {
    let study = json!({ "steps": [{ "kind": "faces" }, { "kind": "line" }, { "kind": "consent" }] });
    let draft = Draft::new(study.to_string().into());
    for (path, control) in [
        ("steps[0].cast", Control::Text),
        ("steps[0].expressions", Control::Ticks),
        ("steps[0].size_px", Control::Number),
        ("steps[1].settings", Control::Group),
        ("steps[1].settings.graded", Control::Tick),
        ("steps[1].settings.random_faces", Control::Menu),
        ("steps[1].settings.weights", Control::Json),
        ("steps[2].items", Control::Lines),
    ] {
        assert_eq!(Control::at(&draft, &Place::study(path)), control, "{path}");
    }
}

#[test]
fn the_tests_on_offer_are_those_that_can_be_run() {
    let offered: Vec<&str> = kinds::tests().iter().map(|test| test.name).collect();
    assert_eq!(offered, TestKind::ALL.iter().map(|test| test.name()).collect::<Vec<_>>());
}
