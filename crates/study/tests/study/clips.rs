use std::io::Cursor;

use affectarium_study::check::{Code, Severity, check};
use affectarium_study::clips::{MAX_CLIP_BYTES, for_check, glimpsed};
use affectarium_study::controller::Event;
use affectarium_study::kinds::step::Input;
use affectarium_study::kinds::step::media::{self, Viewing};
use affectarium_study::verify;
use serde_json::json;

use crate::support::{Sitting, finished, launch, read, ready, scene_study, shipped};

/// The problems of a step that shows this file.
fn problems(name: &str, bytes: &[u8]) -> Vec<(Code, Severity)> {
    let study = scene_study(json!([{ "id": "A" }]), json!({ "kind": "media", "file": name }));
    let mut read = |path: &str| match path == name {
        true => for_check(path, &mut Cursor::new(bytes), bytes.len() as u64).map_err(|it| it.to_string()),
        false => read(path),
    };
    let problems = check(study.to_string().as_bytes(), &mut read).problems.into_iter();
    problems.filter(|it| it.path.ends_with(".file")).map(|it| (it.code, it.severity)).collect()
}

#[test]
fn a_format_that_some_browser_lacks_is_warned_of_and_what_is_no_clip_is_refused() {
    let (mp4, warning) = (read("clips/late-cup.mp4").unwrap(), [(Code::ClipFormat, Severity::Warning)]);
    assert_eq!(problems("clips/a.MP4", &mp4), []);
    assert_eq!(problems("clips/a.mov", &mp4), warning);
    assert_eq!(problems("clips/a.webm", b"\x1a\x45\xdf\xa3 and so on"), warning);
    // An encoder may describe its tracks only after megabytes of pictures.
    let hevc = [&mp4[..32], &vec![7; 6_000_000], b"stsd\0\0\0\0\0\0\0\x01\0\0\0\x10hvc1"].concat();
    assert_eq!(problems("clips/a.mp4", &hevc), warning);
    assert_eq!(problems("clips/a.mp4", b"<html>Not found</html>"), [(Code::WrongFile, Severity::Error)]);
    assert_eq!(problems("clips/a.mp4", b""), [(Code::MissingFile, Severity::Error)]);
    assert!(glimpsed(MAX_CLIP_BYTES).is_ok() && glimpsed(MAX_CLIP_BYTES + 1).unwrap_err().contains("200 MB"));
}

#[test]
fn every_condition_and_stimulus_needs_its_file_and_a_log_holds_none() {
    let mut study = shipped("clips");
    assert_eq!(ready(&study).bundle.study.clips().len(), 4);
    let log = finished(&study, 1);
    assert!(log.as_run.files.keys().chain(log.as_run.images.keys()).all(|path| !path.ends_with(".mp4")));
    for step in log.steps.iter().filter(|step| step.kind == "media") {
        let [condition, stimulus] = [&step.condition, &step.stimulus].map(|it| it.clone().unwrap());
        assert_eq!(
            Viewing::of(step).file,
            format!("clips/{condition}-{}.mp4", stimulus.strip_prefix("media-").unwrap())
        );
    }
    study["conditions"][1]["id"] = json!("slow");
    let problems = crate::support::checked(&study).problems;
    assert_eq!(
        problems
            .iter()
            .filter(|it| it.code == Code::MissingFile && it.message.contains("clips/slow-"))
            .count(),
        2
    );
}

/// A run whose first clip has been started, and whose sound check has been failed once and then passed.
fn watching() -> (Sitting, usize) {
    let mut sitting = Sitting::new(&shipped("clips"), launch(1, ""));
    let step = sitting.go_to("media");
    sitting.send(Event::Start(step));
    assert_eq!(sitting.send(report(step, 1, 6.0, 0)), [], "nothing counts before the sound check");
    for (before, error) in [(0, 1), (1, 0)] {
        let run = sitting.controller.run().unwrap();
        let beeps = Viewing::of(run.visit().record).beeps(run.visit().seed);
        sitting.send(Event::Input(step, Input::Media(media::Input::Heard(before, beeps + error))));
    }
    (sitting, step)
}

fn report(step: usize, reports: u32, watched_seconds: f64, faults: usize) -> Event {
    let faults = vec!["the connection was cut".into(); faults];
    let viewing = Viewing {
        seconds: 6.0,
        watched_seconds,
        stalls: vec![(1.5, 800)],
        faults,
        reports,
        ..Viewing::default()
    };
    Event::Input(step, Input::Media(media::Input::Report(viewing.into())))
}

#[test]
fn a_clip_is_left_only_at_its_end_and_a_reload_keeps_what_was_watched() {
    let (mut sitting, step) = watching();
    sitting.send(report(step, 1, 4.0, 0));
    assert_eq!(sitting.send(Event::SceneOver(step)), []);
    assert_eq!(sitting.send(Event::Input(step, Input::Media(media::Input::GiveUp))), []);
    sitting.reload();
    let viewing = Viewing::of(&sitting.log().steps[step]);
    assert_eq!(
        (viewing.watched_seconds, viewing.stalls, viewing.sound_check.len()),
        (4.0, vec![(1.5, 800)], 2)
    );
    sitting.send(Event::Start(step));
    sitting.send(report(step, 2, 6.0, 0));
    sitting.send(Event::SceneOver(step));
    assert_eq!(sitting.go_to("questionnaire"), step + 1);
    let second = sitting.go_to("media");
    sitting.go_to("done");
    assert_eq!(Viewing::of(&sitting.log().steps[second]).sound_check, [], "the sound is checked once");
    assert_eq!(verify(sitting.log()).err(), None);
}

#[test]
fn a_clip_that_fails_twice_may_be_given_up_and_is_then_not_rated() {
    let (mut sitting, step) = watching();
    let give_up = || Event::Input(step, Input::Media(media::Input::GiveUp));
    sitting.send(report(step, 1, 2.0, 1));
    assert_eq!(sitting.send(give_up()), []);
    sitting.send(report(step, 2, 2.0, 2));
    sitting.send(give_up());
    sitting.reload();
    sitting.go_to("done");
    let mut log = sitting.log().clone();
    let rated: Vec<_> = log.steps.iter().filter(|it| it.id == "rating").map(|it| it.answers.len()).collect();
    assert_eq!((rated, verify(&log).err()), (vec![0, 1, 1, 1], None));
    log.steps[step].skipped = false;
    assert!(verify(&log).is_err());
}
