use std::collections::BTreeSet;

use affectarium_emotion::Face;
use affectarium_study::check::{Code, Severity, check};
use affectarium_study::controller::Event;
use affectarium_study::kinds::step::{Input, Typed, story};
use affectarium_study::log::{Cue, Log};
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::{Sitting, checked, finished, launch, read, ready, scene_study};

const VAN: &str = "stories/the-van.json";

fn study(file: &str) -> Value {
    let conditions = json!([
        { "id": "social", "model": { "kind": "social" } },
        { "id": "acore", "faces": "acore" },
        { "id": "shuffled", "model": { "kind": "shuffled", "of": "social" } },
    ]);
    let mut study = scene_study(conditions, json!({ "kind": "story", "file": file }));
    study["design"] = json!({ "match_seeds": true });
    study
}

/// The problems of the van's story after an edit.
fn problems(edit: impl FnOnce(&mut Value)) -> Vec<(Code, Severity, String)> {
    let mut story: Value = serde_json::from_slice(&read(VAN).unwrap()).unwrap();
    edit(&mut story);
    let mut read = |path: &str| if path == VAN { Ok(story.to_string().into()) } else { read(path) };
    let problems = check(study(VAN).to_string().as_bytes(), &mut read).problems.into_iter();
    problems
        .filter_map(|it| Some((it.code, it.severity, it.path.strip_prefix("stories/the-van.json: ")?.into())))
        .collect()
}

#[test]
fn check_finds_each_way_in_which_a_story_can_go_wrong() {
    use Severity::{Error, Warning};
    assert_eq!(problems(|_| {}), []);
    let cases: [(fn(&mut Value), _, _, _); 9] = [
        (|it| it["beats"][13]["end"] = json!(true), Code::UnreachableBeat, Warning, "beats[14]"),
        (|it| it["beats"][14]["next"] = json!("leave"), Code::EndlessStory, Error, "beats[13]"),
        (|it| it["beats"][9]["settles"] = Value::Null, Code::UnsettledProspect, Warning, "beats[8]"),
        // It is still settled on the other ways.
        (|it| it["beats"][11]["settles"] = Value::Null, Code::UnsettledProspect, Warning, "beats[1]"),
        (|it| it["beats"][6]["settles"] = json!("drive"), Code::Story, Error, "beats[6].settles"),
        (
            |it| it["beats"][2]["choices"][0]["next"] = json!("tel"),
            Code::Story,
            Error,
            "beats[2].choices[0].next",
        ),
        (|it| it["beats"][1]["by"] = json!("eric"), Code::Story, Error, "beats[1].by"),
        (|it| it["characters"][0]["person"] = json!("Priya"), Code::Story, Error, "characters[1].person"),
        (|it| it["backdrop"] = json!("backdrops/moon.svg"), Code::MissingFile, Error, "backdrop"),
    ];
    for (edit, code, severity, path) in cases {
        assert_eq!(problems(edit), [(code, severity, path.to_owned())]);
    }
    assert_eq!(
        problems(|it| it["beats"][10]["choices"][1]["next"] = json!("drive"))[0].0,
        Code::UnreachableBeat,
        "a loop that can be left is none"
    );
}

#[test]
fn a_model_that_cannot_play_a_story_is_refused() {
    for model in [json!({ "kind": "mind", "file": "minds/reactive.json" }), Value::Null] {
        let mut study = study(VAN);
        study["conditions"][1] = json!({ "id": "other", "model": model });
        assert!(
            checked(&study)
                .problems
                .iter()
                .any(|it| it.code == Code::Model && it.path == "conditions[1].model")
        );
    }
}

fn cues<'l>(log: &'l Log, condition: &str) -> &'l [Cue] {
    let step = log.steps.iter().find(|step| step.condition.as_deref() == Some(condition)).unwrap();
    &step.scene.as_ref().unwrap().performance.as_ref().unwrap().cues
}

#[test]
fn conditions_differ_in_their_faces_alone() {
    for file in [VAN, "stories/card-game.json"] {
        let log = finished(&study(file), 3);
        assert_eq!(verify(&log).err(), None);
        let plots: Vec<_> = log
            .visits()
            .unwrap()
            .iter()
            .filter_map(|visit| visit.take())
            .map(|take| take.plot().unwrap())
            .collect();
        assert!(plots.len() == 3 && plots.iter().all(|plot| *plot == plots[0]));
        let faces = |condition| cues(&log, condition).iter().map(|cue| cue.face).collect::<BTreeSet<Face>>();
        assert!(faces("acore").len() >= 3 && !faces("acore").contains(&Face::Anger));
        assert!(cues(&log, "social") != cues(&log, "shuffled") && faces("social") == faces("shuffled"));
    }
}

#[test]
fn the_cheated_player_is_angry_with_the_cheat_and_says_why() {
    let log = finished(&study("stories/card-game.json"), 1);
    let angry = |cue: &&Cue| cue.face == Face::Anger && cue.affect.toward.as_deref() == Some("diego");
    let cue = cues(&log, "social").iter().find(angry).unwrap();
    assert!(cue.affect.why.as_ref().unwrap().contains("Diego"), "{cue:?}");
}

#[test]
fn choices_are_timed_and_a_reload_neither_loses_nor_repeats_one() {
    let mut sitting = Sitting::new(&study(VAN), launch(1, ""));
    let step = sitting.go_to("story");
    let input = |input| Event::Input(step, Input::Story(input));
    sitting.send(Event::Start(step));
    assert_eq!(sitting.send(Event::SceneOver(step)), [], "it can't be left before its choice");
    assert_eq!(sitting.send(input(story::Input::Begun(4))), [], "nor seen past it");
    sitting.send(input(story::Input::Begun(3)));
    sitting.after(20_000, Event::Offered(step));
    assert_eq!(sitting.send(input(story::Input::Chose(0, 2))), []);
    sitting.after(1234, input(story::Input::Chose(0, 1)));
    assert_eq!(sitting.send(input(story::Input::Chose(0, 0))), [], "a second click is no second choice");
    sitting.send(input(story::Input::Begun(5)));
    sitting.reload();
    let record = sitting.log().steps[step].scene.clone().unwrap().story.unwrap();
    assert_eq!(record.beats, [1, 2, 3, 8, 9]);
    let choice = &record.choices[0];
    assert_eq!(
        (record.choices.len(), choice.beat, &*choice.text, choice.response_ms),
        (1, 3, "Say nothing", 1234)
    );
    assert_eq!(verify(sitting.log()).err(), None);
}

#[test]
fn a_log_whose_choice_was_changed_does_not_verify() {
    let mut log = finished(&study(VAN), 1);
    let choice = &mut log.steps[1].scene.as_mut().unwrap().story.as_mut().unwrap().choices[0];
    choice.option = 3 - choice.option;
    assert!(verify(&log).is_err());
}

#[test]
fn a_line_stays_for_as_long_as_it_takes_to_read() {
    let mut slow = study(VAN);
    slow["steps"][1]["steps"][0]["letters_a_second"] = json!(8);
    let lengths = |study: &Value| {
        let study = ready(study);
        let take = study.bundle.takes(0).unwrap().remove(0);
        let Typed::Story(story) = take.step.kind.typed() else { unreachable!() };
        let first = story.telling(&take.staging, &take.record).unwrap().told[0];
        first.end_ms - first.start_ms
    };
    // 117 letters, and 2.4 s to find them and to look at the faces.
    assert_eq!([lengths(&study(VAN)), lengths(&slow)], [2400 + 117_000_u32.div_ceil(16), 2400 + 117_000 / 8]);
}
