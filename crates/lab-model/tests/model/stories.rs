use std::task::{Context, Poll, Waker};

use affectarium_emotion::Face;
use affectarium_lab_model::storyboard::panels;
use affectarium_lab_model::{stories, translations};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::model::NoEngine;
use serde_json::json;

use crate::support::{checked, shipped};

const VAN: &str = "stories/the-van.json";

fn example() -> (Draft, Place) {
    let mut draft = Draft::new(shipped("studies/stories.json").unwrap());
    checked(&mut draft);
    let step = draft.steps().into_iter().find(|step| draft.is_kind(step, "story")).unwrap();
    (draft, step)
}

/// The face of `who` at each beat, under the first condition.
fn faces(draft: &mut Draft, path: &str, who: &str) -> Vec<Option<Face>> {
    let (bundle, engine) = (checked(draft), &mut NoEngine);
    let Poll::Ready(panels) =
        std::pin::pin!(panels(&bundle, path, engine)).poll(&mut Context::from_waker(Waker::noop()))
    else {
        panic!("only a script waits");
    };
    panels
        .unwrap()
        .iter()
        .map(|it| it.as_ref().map(|it| it.playings[0].faces().face(who, it.seconds)))
        .collect()
}

#[test]
fn a_new_story_runs_as_it_is_and_its_faces_follow_its_effects() {
    let (mut draft, step) = example();
    let story = stories::begin(&mut draft, &step);
    assert_eq!(stories::paths(&draft), ["stories/story-1.json"]);
    let receiver = draft.text(&story.at("characters[1].id")).to_owned();
    assert_eq!(faces(&mut draft, story.file_path(), &receiver), [Some(Face::Joy)]);
    draft.set(&story.at("beats[0].effects[0].change"), json!(-0.5));
    assert_eq!(faces(&mut draft, story.file_path(), &receiver), [Some(Face::Anger)]);
    let answer = stories::add_beat(&mut draft, &story, usize::MAX);
    assert_eq!(draft.text(&answer.at("by")), receiver);
    stories::begin(&mut draft, &step);
    assert_eq!(stories::paths(&draft), ["stories/story-1.json", "stories/story-2.json"]);
    checked(&mut draft);
}

#[test]
fn every_branch_has_faces_and_an_unreachable_line_has_none() {
    let (mut draft, _) = example();
    assert!(faces(&mut draft, VAN, "erik").iter().all(Option::is_some));
    draft.set(&Place::file(VAN).at("beats[13].end"), true.into());
    assert_eq!(faces(&mut draft, VAN, "erik").iter().position(Option::is_none), Some(14));
}

#[test]
fn renaming_a_character_or_a_line_changes_no_face() {
    let ((mut draft, _), story) = (example(), Place::file(VAN));
    let before = faces(&mut draft, VAN, "kwame");
    stories::rename(&mut draft, &story.at("characters[1]"), "seller");
    stories::rename(&mut draft, &story.at("beats[1]"), "bid");
    stories::rename(&mut draft, &story.at("beats[3]"), "confess");
    assert_eq!(faces(&mut draft, VAN, "kwame"), before);
    assert!(!String::from_utf8_lossy(draft.own()[VAN].bytes()).contains("\"priya\""));
    stories::lead_to(&mut draft, &story.at("beats[0].next"), 9);
    assert_eq!(stories::summary(&draft, &story.at("beats[0]")), "then line 10");
}

#[test]
fn writing_the_study_in_another_language_leaves_its_stories_translated() {
    let (mut draft, _) = example();
    let bundle = checked(&mut draft);
    translations::write_in(&mut draft, &bundle, &Place::study("languages[1]"));
    let after = checked(&mut draft);
    for code in ["en", "pt-PT"] {
        let said =
            |bundle: &affectarium_study::Bundle| bundle.wording(code).translate("Say nothing").to_owned();
        assert_eq!((said(&after), after.offered_languages().len()), (said(&bundle), 2));
    }
}
