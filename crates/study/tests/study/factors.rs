use std::collections::BTreeMap;

use affectarium_study::check::Code;
use affectarium_study::kinds::step::Typed;
use affectarium_study::log::Log;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{errors, finished, ready, run_in_order, shipped};

#[test]
fn orders_cover_every_group_and_every_order_within_it() {
    let orders: Vec<String> =
        ready(&shipped("factorial")).bundle.study.orders().iter().map(|it| it.join(" ")).collect();
    assert_eq!(
        orders,
        [
            "social_small acore_small",
            "social_large acore_large",
            "acore_small social_small",
            "acore_large social_large"
        ]
    );
}

#[test]
fn each_cell_meets_each_stimulus_equally_often() {
    let mut study = shipped("factorial");
    study["steps"][6]["steps"][0] =
        json!({ "kind": "story", "stimuli": ["stories/card-game.json", "stories/the-van.json"] });
    study["languages"] = json!([{ "code": "en" }]);
    let (study, mut counts) = (ready(&study), BTreeMap::<_, u32>::new());
    for order in 0..study.bundle.study.orders().len() as u32 {
        for step in run_in_order(&study, 1, order).steps.into_iter().filter(|step| step.id == "story") {
            *counts.entry((step.condition, step.stimulus)).or_default() += 1;
        }
    }
    assert_eq!(counts.into_values().collect::<Vec<_>>(), [2; 8]);
}

#[test]
fn a_level_sets_its_scene_and_the_log_reproduces_that() {
    let size = |seed| {
        let log = Log::parse(finished(&shipped("factorial"), seed).to_json().as_bytes()).unwrap();
        assert_eq!(verify(&log).err(), None);
        let visit = log.visits().unwrap().into_iter().find(|visit| visit.page.id == "story").unwrap();
        let Typed::Story(story) = visit.kind() else { unreachable!() };
        (visit.page.trial.unwrap().condition.levels[1].clone(), story.portrait_px.unwrap())
    };
    assert_eq!(
        (0..8).map(size).collect::<BTreeMap<_, _>>(),
        [("large".into(), 230), ("small".into(), 110)].into()
    );
}

#[test]
fn a_shuffle_is_of_the_cell_that_differs_only_in_its_model() {
    let mut study = shipped("factorial");
    study["factors"][0]["levels"][1] =
        json!({ "id": "mixed", "model": { "kind": "shuffled", "of": "social" } });
    let study = ready(&study);
    assert_eq!(json!(study.bundle.study.condition("mixed_large").unwrap().model)["of"], "social_large");
}

#[test]
fn check_points_at_the_level_or_the_scale_that_is_at_fault() {
    let cases: [(fn(&mut Value), _, _); 9] = [
        (
            |it| it["factors"][1]["levels"][1]["id"] = json!("Social"),
            Code::DuplicateId,
            "factors[1].levels[1].id",
        ),
        (|it| it["factors"][1]["levels"][0]["faces"] = json!("neutral"), Code::Factors, "factors[1]"),
        (|it| it["conditions"] = json!([{ "id": "one" }]), Code::Factors, "conditions"),
        (
            |it| it["factors"][1]["levels"][0]["set"] = json!({ "stroy.cast": "x" }),
            Code::UnknownValue,
            "factors[1].levels[0].set.stroy.cast",
        ),
        (
            |it| it["factors"][1]["levels"][0]["set"] = json!({ "story.kind": "line" }),
            Code::Setting,
            "factors[1].levels[0].set.story.kind",
        ),
        (
            |it| {
                it["factors"][0]["levels"][1]["model"] =
                    json!({ "kind": "mind", "file": "minds/reactive.json" })
            },
            Code::Model,
            "factors[0].levels[1].model",
        ),
        (
            |it| it["analysis"]["scales"][0]["items"][1] = json!("mood"),
            Code::Scale,
            "analysis.scales[0].items[1]",
        ),
        (
            |it| it["analysis"]["scales"][0]["reversed"] = json!(["mood"]),
            Code::UnknownValue,
            "analysis.scales[0].reversed",
        ),
        (|it| it["steps"][4]["marks"] = json!({}), Code::Setting, "steps[4].marks"),
    ];
    for (edit, code, path) in cases {
        assert_eq!(errors("factorial", edit), [(code, path.to_owned())]);
    }
    let small =
        errors("factorial", |it| it["factors"][1]["levels"][1]["set"]["story.portrait_px"] = json!(5));
    assert!(
        matches!(&small[..], [(_, path)] if path == "factors[1].levels[1].set.story.portrait_px"),
        "{small:?}"
    );
    let levels =
        |stem: &str| (0..5).map(|number| json!({ "id": format!("{stem}{number}") })).collect::<Value>();
    let many = errors("factorial", |it| {
        (it["factors"][0]["levels"], it["factors"][1]["levels"]) = (levels("a"), levels("b"))
    });
    assert_eq!(many, [(Code::Factors, "factors".into())]);
}
