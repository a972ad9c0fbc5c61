use affectarium_lab_model::{branches, factors};
use affectarium_pack::draft::{Draft, Place};
use serde_json::json;

use crate::support::{checked, shipped};

fn draft(name: &str) -> Draft {
    Draft::new(shipped(&format!("studies/{name}.json")).unwrap())
}

#[test]
fn conditions_become_a_factor_and_come_back() {
    let (mut draft, before) = (draft("stories"), checked(&mut draft("stories")));
    let levels = factors::add(&mut draft).at("levels");
    assert!(factors::settable(&draft).contains(&"story.portrait_px".into()));
    factors::vary(&mut draft, &levels, "story.portrait_px");
    draft.set(&levels.index(1).at("set").entry("story.portrait_px"), 300.into());
    let bundle = checked(&mut draft);
    assert_eq!(
        bundle.study.conditions.iter().map(|it| it.id.clone()).collect::<Vec<_>>(),
        draft.condition_ids()
    );
    assert_eq!(
        (draft.condition_ids().len(), factors::effects(&draft)),
        (4, ["model", "factor", "model:factor"].map(String::from).into())
    );
    factors::remove(&mut draft, &levels.parent());
    assert_eq!(checked(&mut draft).study.conditions, before.study.conditions);
}

#[test]
fn every_setting_that_is_offered_can_be_varied() {
    for name in ["line", "dungeon", "clips"] {
        let (keys, list) = (factors::settable(&draft(name)), Place::study("conditions"));
        assert!(keys.len() > 3 && keys.iter().all(|key| !key.contains("rating")), "{keys:?}");
        for key in keys {
            let mut draft = draft(name);
            factors::vary(&mut draft, &list, &key);
            assert_eq!(factors::varied(&draft, &list), [&*key]);
            // A file or a text is yet to be chosen.
            if *draft.get(&list.index(0).at("set").entry(&key)) != "" {
                checked(&mut draft);
            }
            factors::unvary(&mut draft, &list, &key);
            assert!(draft.get(&list.index(0).at("set")).is_null());
        }
    }
}

#[test]
fn whatever_is_renamed_is_still_referred_to() {
    let (mut draft, at) = (draft("factorial"), Place::study);
    draft.set(&at("assignment.stratify_by"), "seen_before".into());
    draft.set(&at("steps[7].when"), json!([{ "conditions": ["large", "social_small"] }]));
    draft.insert(
        &at("analysis.primary"),
        1,
        json!({ "item": "story_marks", "test": "contrast", "weights": { "social_large": 1, "acore": -1 } }),
    );
    let named =
        [draft.conditions(), draft.factors(), draft.steps(), draft.all_questions(), draft.scales()].concat();
    for (number, entry) in named.iter().enumerate() {
        draft.rename(entry, &format!("n{number}"));
    }
    let study = checked(&mut draft).study;
    assert_eq!(
        json!(study.analysis.primary[1]),
        json!({ "item": "n13_marks", "test": "contrast", "weights": { "n0_n3": 1.0, "n1": -1.0 } })
    );
    assert_eq!(study.analysis.primary[0].effect, "n4:n5");
    assert_eq!(branches::in_words(&study.steps[7].when), "the condition is n3 or n0_n2");
}
