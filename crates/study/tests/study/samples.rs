//! Files of every released format version. They are never regenerated: see tests/samples/README.md.

use std::collections::BTreeSet;
use std::fs;

use affectarium_scenes::{dungeon, line, story};
use affectarium_study::check::check;
use affectarium_study::log::Log;
use affectarium_study::verify;
use serde_json::{Value, json};

use crate::support::root;

fn files(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(root().join("tests/samples").join(folder)).unwrap();
    let files: Vec<_> = entries.map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect();
    assert!(files.len() >= 2);
    files
}

#[test]
fn stored_logs_open_whole_and_replay() {
    for bytes in files("v1/logs") {
        let log = Log::parse(&bytes).unwrap();
        assert!(
            json!(log) == serde_json::from_slice::<Value>(&bytes).unwrap(),
            "{} lost something",
            log.file_name()
        );
        assert_eq!(verify(&log).err(), None, "{}", log.file_name());
    }
}

#[test]
fn stored_studies_run_with_their_stored_files() {
    let mut read =
        |path: &str| fs::read(root().join("tests/samples/v1/site").join(path)).map_err(|it| it.to_string());
    for bytes in files("v1/site/studies") {
        let checked = check(&bytes, &mut read);
        let Some(ready) = checked.ready else { panic!("{:#?}", checked.problems) };
        assert_eq!(ready.bundle.offered_languages().len(), ready.bundle.study.languages.len());
    }
}

/// So a change to the rules fails here until it has a version of its own, and a sample played under that.
#[test]
fn every_version_of_the_rules_has_a_stored_log_that_replays_under_it() {
    let versions = fs::read_dir(root().join("tests/samples")).unwrap().map(|entry| entry.unwrap().path());
    let folders = versions.map(|version| version.join("logs")).filter(|folder| folder.is_dir());
    let mut replayed = BTreeSet::new();
    for bytes in folders.flat_map(|folder| files(folder.to_str().unwrap())) {
        let log = Log::parse(&bytes).unwrap();
        verify(&log).unwrap();
        let scenes = log
            .steps
            .iter()
            .filter(|step| step.is_finished() && !["media", "review", "comparison"].contains(&&*step.kind));
        replayed
            .extend(scenes.filter_map(|step| Some((step.kind.clone(), step.scene.as_ref()?.rules_version))));
    }
    let lines = line::Rules::ALL.iter().map(|rules| ("line".to_owned(), rules.version()));
    let dungeons = dungeon::Rules::ALL.iter().map(|rules| ("dungeon".to_owned(), rules.version()));
    let stories = story::Rules::ALL.iter().map(|rules| ("story".to_owned(), rules.version()));
    assert_eq!(replayed, lines.chain(dungeons).chain(stories).collect());
}
