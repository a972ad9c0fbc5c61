use affectarium_lab_model::clips::give;
use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};

use crate::support::{checked, shipped};

fn example() -> (Draft, Place) {
    let mut draft = Draft::new(shipped("studies/clips.json").unwrap());
    checked(&mut draft);
    let step = draft.steps().into_iter().find(|step| draft.is_kind(step, "media")).unwrap();
    (draft, step)
}

fn files(names: &[&str]) -> Vec<(String, Vec<u8>)> {
    let content = |name: &str| if name.ends_with(".vtt") { "WEBVTT".into() } else { format!("RIFF{name}") };
    names.iter().map(|name| (name.to_string(), content(name).into())).collect()
}

fn settings(draft: &Draft, step: &Place) -> Value {
    ["file", "captions", "stimuli"].iter().map(|key| draft.get(&step.at(key)).clone()).collect()
}

#[test]
fn names_in_any_order_case_or_folder_give_each_clip_its_condition_and_stimulus() {
    for names in [
        ["Prompt_Big Hello.WAV", "late_big hello.wav", "prompt_bye.wav", "late_bye.wav"],
        ["big-hello.prompt.wav", "big-hello.late.wav", "bye.prompt.wav", "bye.late.wav"],
        ["all/prompt/big hello.wav", "all/late/big hello.wav", "all/prompt/bye.wav", "all/late/bye.wav"],
    ] {
        let (mut draft, step) = example();
        give(&mut draft, &step, files(&names)).unwrap();
        assert_eq!(
            settings(&draft, &step),
            json!(["clips/{condition}-{stimulus}.wav", null, ["big-hello", "bye"]])
        );
        assert_eq!(draft.own()["clips/late-big-hello.wav"].bytes(), files(&names)[1].1);
        assert_eq!(checked(&mut draft).study.clips().len(), 4);
    }
}

#[test]
fn more_clips_and_captions_join_those_before_and_follow_a_renamed_condition() {
    let (mut draft, step) = example();
    give(&mut draft, &step, files(&["prompt-a.mp3", "late-a.mp3"])).unwrap();
    give(&mut draft, &step, files(&["prompt-b.mp3", "a.en.vtt", "a.pt-PT.vtt", "b.en.vtt", "b.pt-PT.vtt"]))
        .unwrap();
    give(&mut draft, &step, files(&["late-b.mp3"])).unwrap();
    assert_eq!(
        settings(&draft, &step),
        json!(["clips/{condition}-{stimulus}.mp3", "clips/{stimulus}.{language}.vtt", ["a", "b"]])
    );
    draft.rename(&Place::study("conditions[1]"), "slow");
    assert_eq!(checked(&mut draft).study.clips()[2..], ["clips/slow-a.mp3", "clips/slow-b.mp3"]);
    assert_eq!(draft.own()["clips/slow-b.mp3"].bytes(), b"RIFFlate-b.mp3");
    // The saved copy is laid out as a site, and loose files find their places too.
    let loose =
        draft.to_files().into_iter().map(|(path, bytes)| (path.rsplit('/').next().unwrap().into(), bytes));
    assert!(Draft::open(loose.collect()).unwrap().is_same(&draft));
}

#[test]
fn names_that_are_not_alike_are_refused_by_name() {
    for (names, said) in [
        (["prompt-a.mp4", "laet-a.mp4"], "laet-a.mp4 are not named alike"),
        (["prompt-a.mp4", "late-a.webm"], "late-a.webm are not named alike"),
        (["prompt-a.mp4", "A prompt.mp4"], "both be clips/prompt-a.mp4"),
    ] {
        let (mut draft, step) = example();
        assert!(give(&mut draft, &step, files(&names)).unwrap_err().contains(said), "{said}");
    }
}
