//! Files of every released format version. They are never regenerated: see tests/samples/README.md.

use std::fs;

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
