use affectarium_lab_model::models::{self, Kind, TEMPLATE, choose};
use affectarium_lab_model::own_model;
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::format::Condition;
use serde_json::json;

use crate::support::{checked, shipped};

fn draft(name: &str) -> Draft {
    Draft::new(shipped(&format!("studies/{name}.json")).unwrap())
}

fn starter() -> Draft {
    own_model::study(shipped(own_model::BASE).unwrap())
}

fn condition(index: usize) -> Place {
    Place::study("conditions").index(index)
}

#[test]
fn choosing_what_a_short_form_already_says_changes_no_byte() {
    let written = br#"{"conditions": [{"faces": "ACORE"}, {"faces": "shuffled"}, {"mind": "minds/bold.json"},
        {"faces": "random", "mind": "minds/bold.json"}]}"#;
    let mut draft = Draft::new(written.into());
    for (index, kind) in [Kind::Acore, Kind::ShuffledAcore, Kind::Mind, Kind::ByScene].into_iter().enumerate()
    {
        assert_eq!(Kind::of(&draft, &condition(index)), Some(kind));
        choose(&mut draft, &condition(index), kind);
    }
    assert_eq!(draft.study(), written);
    choose(&mut draft, &condition(3), Kind::Mind);
    assert_eq!(*draft.get(&condition(3)), json!({ "model": { "kind": "mind", "file": "minds/bold.json" } }));
}

#[test]
fn every_model_that_needs_no_track_is_sound_as_soon_as_it_is_chosen() {
    for (name, last) in [("line", Kind::Script), ("watch", Kind::Mind)] {
        for kind in [Kind::Acore, Kind::Neutral, Kind::Random, Kind::Shuffled, Kind::Script, last] {
            let mut draft = draft(name);
            let chosen = draft.conditions().pop().unwrap();
            choose(&mut draft, &chosen, kind);
            assert_eq!(Kind::of(&draft, &chosen), Some(kind));
            checked(&mut draft);
        }
    }
}

#[test]
fn an_edited_script_survives_another_choice_and_a_second_script_has_a_file_of_its_own() {
    let mut draft = starter();
    draft.put("models/mine.js", b"// edited\r\n".into());
    choose(&mut draft, &condition(0), Kind::Random);
    choose(&mut draft, &condition(0), Kind::Script);
    choose(&mut draft, &condition(1), Kind::Script);
    assert_eq!(models::source(&draft, &condition(0)).unwrap(), "// edited\n");
    assert_eq!(models::source(&draft, &condition(1)).unwrap(), TEMPLATE);
}

#[test]
fn the_starter_is_sound_and_has_the_template_and_its_shuffle() {
    let bundle = checked(&mut starter());
    let scripts: Vec<_> = bundle.study.conditions.iter().map(|it| bundle.study.script_of(it)).collect();
    assert_eq!(scripts, [Some("models/mine.js"), None, Some("models/mine.js")]);
    assert_eq!(bundle.files["models/mine.js"], TEMPLATE);
}

#[test]
fn a_shuffle_lets_go_of_a_condition_that_is_removed() {
    let mut draft = starter();
    assert!(models::release_shuffles(&mut draft, &condition(1)).is_empty());
    assert_eq!(models::release_shuffles(&mut draft, &condition(0)), ["shuffled"]);
    assert_eq!(*draft.get(&condition(2).at("model")), json!({ "kind": "shuffled" }));
}

#[test]
fn an_added_file_goes_to_the_condition_in_hand_or_to_one_that_waits() {
    let (mut draft, nowhere) = (starter(), Place::default());
    choose(&mut draft, &condition(1), Kind::Track);
    for path in ["tracks/a.csv", "tracks/b.csv", "models/c.js"] {
        draft.put(path, Vec::new());
    }
    assert!(!models::adopt(&mut draft, "tracks/a.csv", &nowhere));
    assert!(models::adopt(&mut draft, "tracks/b.csv", &nowhere));
    assert!(models::adopt(&mut draft, "models/c.js", &condition(1)));
    assert!(!models::adopt(&mut draft, "models/c.js", &condition(0)));
    let files = [0, 1].map(|index| draft.text(&condition(index).at("model.file")));
    assert_eq!(files, ["models/c.js", "tracks/a.csv"]);
}

#[test]
fn events_can_be_had_before_there_is_a_track() {
    let mut draft = starter();
    choose(&mut draft, &condition(0), Kind::Track);
    draft.set(&Place::study("steps[3].steps[0].stimuli"), json!([4, 5]));
    let bundle = checked(&mut models::without_own(&draft));
    let names: Vec<_> = bundle.takes(0).unwrap().into_iter().map(|take| take.staging.name).collect();
    assert_eq!(names, ["line-4", "line-5"]);
}

#[test]
fn scripts_are_tried_again_only_after_a_change_that_they_could_notice() {
    let inputs = |change: &dyn Fn(&mut Draft)| {
        let mut draft = starter();
        change(&mut draft);
        models::own_inputs(&checked(&mut draft)).unwrap()
    };
    let before = inputs(&|_| ());
    assert_eq!(inputs(&|it| it.set(&Place::study("steps[3].steps[0].title"), "Look".into())), before);
    assert_ne!(inputs(&|it| it.put("models/mine.js", b"1".into())), before);
    assert_ne!(inputs(&|it| it.set(&Place::study("steps[3].steps[0].settings.people"), 3.into())), before);
    assert_ne!(inputs(&|it| it.set(&Place::study("emotions.smug"), "pride".into())), before);
    assert_eq!(models::own_inputs(&checked(&mut draft("line"))), None);
}

#[test]
fn acore_is_on_offer_beside_a_script_once_and_each_model_is_described() {
    let rivals = |draft: &mut Draft| {
        let study = checked(draft).study;
        let line = study.all_steps().into_iter().find(|it| it.1.kind.is_scene()).unwrap().1;
        let described = |it: &Condition| (it.id.clone(), models::described(&study, it).unwrap());
        models::rivals(&study, line, &study.conditions[0]).iter().map(described).collect::<Vec<_>>()
    };
    let mut draft = starter();
    assert_eq!(rivals(&mut draft).len(), 2);
    choose(&mut draft, &condition(1), Kind::Neutral);
    let [neutral, shuffled, acore] = &rivals(&mut draft)[..] else { panic!("ACORE is added") };
    assert!(neutral.1.contains("always neutral") && shuffled.1.starts_with("The faces of mine"));
    assert!(acore.0 == "ACORE" && acore.1.starts_with("The ACORE model"));
}
