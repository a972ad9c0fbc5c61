use affectarium_lab_model::models::{Kind, choose};
use affectarium_lab_model::playing::Playing;
use affectarium_lab_model::pools;
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::check::{Code, check};
use serde_json::json;

use crate::support::{checked, shipped};

#[test]
fn seeds_are_read_as_people_type_them() {
    let (mut draft, step) = (Draft::new(br#"{"steps": [{}]}"#.into()), Place::study("steps[0]"));
    pools::set_seeds(&mut draft, &step, " 7,2; 10-12\tx 5-3,");
    assert_eq!(*draft.get(&step), json!({ "stimuli": [7, 2, 10, 11, 12, "x", "5-3"] }));
    pools::set_seeds(&mut draft, &step, "0-4000000000");
    assert_eq!(draft.entries(&step.at("stimuli")).len(), 101);
    pools::set_seeds(&mut draft, &step, " ");
    assert_eq!(*draft.get(&step), json!({}));
}

#[test]
fn a_pool_takes_in_the_recording_that_was_watched() {
    let (mut draft, step) = (Draft::new(br#"{"steps": [{"watch": "a"}]}"#.into()), Place::study("steps[0]"));
    pools::set_recordings(&mut draft, &step, vec!["b".into()]);
    assert_eq!(*draft.get(&step), json!({ "stimuli": ["a", "b"] }));
    assert!(pools::has_stimuli(&draft));
    pools::set_recordings(&mut draft, &step, Vec::new());
    assert!(!pools::has_stimuli(&draft));
}

#[test]
fn balance_counts_the_deals_beside_the_orders() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    assert_eq!(pools::balance(&checked(&mut draft).study), "For balance, recruit a multiple of 6.");
    pools::set_seeds(&mut draft, &Place::study("steps[3].steps[0]"), "1-4");
    assert_eq!(
        pools::balance(&checked(&mut draft).study),
        "For balance, recruit a multiple of 24: 6 orders, each with 4 ways to deal the stimuli."
    );
}

#[test]
fn the_blank_table_is_a_whole_track() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    pools::set_seeds(&mut draft, &Place::study("steps[3].steps[0]"), "1-3");
    let blank = pools::blank_track(&checked(&mut draft)).unwrap();
    draft.put("tracks/t.csv", String::from_utf8(blank).unwrap().replace(",,,,", ",pride,1,,").into());
    choose(&mut draft, &Place::study("conditions[0]"), Kind::Track);
    let problems = check(draft.study(), &mut |path| Ok(draft.file(path).unwrap().bytes().into())).problems;
    assert!(problems.iter().all(|problem| problem.code != Code::Track), "{problems:?}");
    let bundle = checked(&mut draft);
    let playing = Playing::unscripted(&bundle.takes(0).unwrap()[2], &bundle.study.conditions[0]).unwrap();
    assert!(playing.cues().any(|cue| cue.face.name() == "pride"));
}
