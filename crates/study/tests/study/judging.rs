use std::collections::BTreeSet;

use affectarium_study::controller::Event;
use affectarium_study::kinds::step::{Input, Preference, comparison, review};
use affectarium_study::log::Mark;
use affectarium_study::verify;
use serde_json::json;

use crate::support::{Sitting, finished, launch, scene_study, shipped};

#[test]
fn marks_count_only_while_their_scene_plays_and_survive_a_reload() {
    let mut sitting = Sitting::new(&shipped("factorial"), launch(1, ""));
    let step = sitting.go_to("story");
    let mark = |ms| Event::Input(step, Input::Mark(Mark::new(ms, None)));
    for event in [mark(1), Event::Start(step), mark(900), mark(900), mark(4000)] {
        sitting.send(event);
    }
    sitting.reload();
    sitting.reload();
    assert_eq!(json!(sitting.log().steps[step].marks), json!([{ "ms": 900 }, { "ms": 4000 }]));
}

#[test]
fn everyone_meets_each_pair_once_on_sides_of_their_own() {
    let mut sides = BTreeSet::new();
    for seed in 0..8 {
        let mut log = finished(&shipped("which"), seed);
        let made = comparison::made(&log.steps[2]);
        assert_eq!(
            made.iter().map(|it| BTreeSet::from_iter(&it.conditions)).collect::<BTreeSet<_>>().len(),
            3
        );
        sides.extend(made.into_iter().map(|it| it.conditions));
        log.steps[2].data[0]["conditions"].as_array_mut().unwrap().reverse();
        assert!(verify(&log).is_err());
    }
    assert_eq!(sides.len(), 6);
}

#[test]
fn a_tie_needs_leave_and_a_second_click_is_no_second_choice() {
    let mut study = shipped("which");
    study["steps"][2]["allow_tie"] = json!(false);
    let mut sitting = Sitting::new(&study, launch(1, ""));
    let step = sitting.go_to("comparison");
    let choose = |chosen| {
        Event::Input(step, Input::Comparison((0, Preference { chosen, ..Preference::default() }.into())))
    };
    for event in [Event::Start(step), choose(None), choose(Some(2)), choose(Some(1)), choose(Some(0))] {
        sitting.send(event);
    }
    sitting.reload();
    assert_eq!(
        comparison::made(&sitting.log().steps[step]).iter().map(|it| it.chosen).collect::<Vec<_>>(),
        [Some(1)]
    );
}

#[test]
fn a_review_shows_separate_moments_of_the_game_or_else_all_of_it() {
    let reviewed = |review| {
        let mut study = scene_study(
            json!([{ "id": "one", "mind": "minds/reactive.json" }]),
            json!({ "kind": "dungeon" }),
        );
        study["steps"][1]["steps"].as_array_mut().unwrap().push(review);
        let log = finished(&study, 1);
        assert_eq!(verify(&log).err(), None);
        let ticks = log.steps[1].scene.as_ref().unwrap().dungeon.as_ref().unwrap().ticks;
        (review::watched(&log.steps[2]), ticks * 1000 / 60)
    };
    let (moments, end) = reviewed(json!({ "kind": "review", "moments": 4, "seconds": 5 }));
    assert!(
        moments.len() == 4 && moments.windows(2).all(|two| two[0].1 <= two[1].0) && moments[3].1 <= end,
        "{moments:?}"
    );
    let (whole, end) = reviewed(json!({ "kind": "review" }));
    assert_eq!(whole.iter().map(|(from, to)| to - from).sum::<u32>(), end);
}
