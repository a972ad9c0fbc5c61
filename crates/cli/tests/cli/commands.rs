use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{PROGRAM, finished, root, study};

/// Whether it succeeded, and what it wrote to standard output and to standard error.
pub fn run(folder: &Path, arguments: &[&str]) -> (bool, String, String) {
    let output = Command::new(PROGRAM).current_dir(folder).args(arguments).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!errors.contains("panicked"), "{errors}");
    (output.status.success(), out, errors)
}

fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Ours may have more keys than the reference.
fn assert_matches(ours: &Value, reference: &Value, place: &str) {
    match reference {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, it)| assert_matches(&ours[key], it, &format!("{place}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(ours.as_array().map(Vec::len), Some(items.len()), "{place}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, it)| assert_matches(&ours[index], it, &format!("{place}[{index}]")));
        }
        Value::Number(number) => {
            assert!((ours.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-9, "{place}")
        }
        other => assert_eq!(ours, other, "{place}"),
    }
}

#[test]
fn trace_reproduces_every_reference() {
    let folder = root().join("tests/fixtures/traces");
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> =
        names.filter_map(|name| Some(name.strip_suffix(".expected.json")?.into())).collect();
    assert_eq!(names.len(), 8);
    for name in names {
        let (_, out, errors) = run(&folder, &["trace", &format!("{name}.json")]);
        let ours = serde_json::from_str(&out).expect(&errors);
        assert_matches(&ours, &read_json(folder.join(format!("{name}.expected.json"))), &name);
    }
}

#[test]
fn bad_input_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("trace", r#"{"model": "line", "weights": [[0, 2, 0]]}"#, "weights[0][1]: 2 is not between 0 and 1"),
        ("trace", r#"{"model": "oracle", "events": []}"#, "oracle"),
        ("trace", "[]", "needs a \"model\""),
        ("verify", "{}", "not an Affectarium log"),
        ("check", "{\"version\": 1,}", "line 1"),
        ("check", &" ".repeat(6_000_000), "5 MB"),
    ];
    for (command, text, cause) in cases {
        fs::write(folder.path().join("file.json"), text).unwrap();
        let (ok, out, errors) = run(folder.path(), &[command, "file.json"]);
        assert!(!ok && (out.contains(cause) || errors.contains(cause)), "{command}: {out}{errors}");
        let (ok, _, errors) = run(folder.path(), &[command, "absent.json"]);
        assert!(!ok && errors.contains("absent.json"));
    }
}

#[test]
fn check_takes_a_lone_study_but_holds_a_site_to_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("studies")).unwrap();
    for copy in ["lone.json", "studies/line.json"] {
        fs::copy(root().join("static/studies/line.json"), folder.path().join(copy)).unwrap();
    }
    let (ok, out, _) = run(folder.path(), &["check", "lone.json"]);
    assert!(ok && out.contains("warning: contact") && out.contains("template"), "{out}");
    let (ok, out, _) = run(folder.path(), &["check", "studies/line.json"]);
    assert!(!ok && out.contains("missing file \"casts/drawn.json\""), "{out}");
    fs::write(folder.path().join("map.txt"), "#####\r\n#@#>#\r\n#####\r\n").unwrap();
    let (ok, out, _) = run(folder.path(), &["check", "map.txt"]);
    assert!(!ok && out.contains("line 2, column 4"), "{out}");
}

#[test]
fn verify_goes_on_past_a_bad_log_and_fails() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!run(folder.path(), &["verify", "."]).0);
    let mut log = json!(finished(&study("line"), 1));
    fs::write(folder.path().join("b.json"), log.to_string()).unwrap();
    assert!(run(folder.path(), &["verify", "."]).0);
    log["steps"][3]["scene"]["line"]["beats"][1]["line"][0]["health"] = 0.5.into();
    fs::write(folder.path().join("a.json"), log.to_string()).unwrap();
    let (ok, out, errors) = run(folder.path(), &["verify", "."]);
    assert!(
        !ok && out.contains("beat 2 differs") && out.contains("ok    ./b.json") && errors.contains("1 of 2"),
        "{out}"
    );
}

pub fn copy_folder(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let target = to.join(entry.path().strip_prefix(from).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(entry.path(), target).unwrap();
    }
}

/// A site with the real static files and stand-ins for the compiled ones.
pub fn make_site(folder: &Path) {
    copy_folder(&root().join("static"), folder);
    fs::create_dir(folder.join("assets")).unwrap();
    for name in ["index.html", "lab.html", "assets/lab-1.wasm", "assets/participant-1.wasm"] {
        fs::write(folder.join(name), "<head></head>").unwrap();
    }
}

#[test]
fn new_can_keep_one_study_and_never_overwrites() {
    let folder = tempfile::tempdir().unwrap();
    make_site(&folder.path().join("site"));
    let new = |more: &[&str]| run(folder.path(), &[&["new", "mine", "--from", "site"], more].concat());
    assert!(new(&["--only", "queue"]).2.contains("dungeon"));
    assert!(new(&["--only", "line"]).0);
    let has = |name: &str| folder.path().join("mine").join(name).exists();
    assert!(["studies/line.json", "assets/participant-1.wasm", ".nojekyll"].into_iter().all(has));
    assert!(!["studies/dungeon.json", "lab.html", "assets/lab-1.wasm", "front.json"].into_iter().any(has));
    assert!(run(folder.path(), &["check", "mine/studies/line.json"]).0);
    assert!(new(&[]).2.contains("not empty"));
    assert!(run(folder.path(), &["new", "site.zip", "--from", "site"]).0);
    let zip = zip::ZipArchive::new(fs::File::open(folder.path().join("site.zip")).unwrap()).unwrap();
    assert!(
        ["index.html", "lab.html", "studies/dungeon.json"]
            .iter()
            .all(|name| zip.index_for_name(name).is_some())
    );
}

#[test]
fn jatos_packs_a_reloadable_study_that_delivers_to_jatos() {
    let folder = tempfile::tempdir().unwrap();
    make_site(&folder.path().join("site"));
    assert!(run(folder.path(), &["jatos", "line", "site"]).0);
    let mut zip = zip::ZipArchive::new(fs::File::open(folder.path().join("line.jzip")).unwrap()).unwrap();
    assert_eq!(zip.file_names().filter(|name| !name.contains('/')).collect::<Vec<_>>(), ["line.jas"]);
    let mut text = |name: &str| {
        let mut text = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    let description: Value = serde_json::from_str(&text("line.jas")).unwrap();
    let (inside, component) =
        (description["data"]["dirName"].as_str().unwrap(), &description["data"]["componentList"][0]);
    assert_eq!((&description["version"], &component["reloadable"]), (&json!("3"), &json!(true)));
    assert!(text(&format!("{inside}/{}", component["htmlFilePath"].as_str().unwrap())).contains("jatos.js"));
    let packed: Value = serde_json::from_str(&text(&format!("{inside}/studies/line.json"))).unwrap();
    assert_eq!(packed["delivery"], json!({ "kind": "jatos" }));
}

#[test]
fn links_are_numbered_and_need_the_study_to_use_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut study = read_json(root().join("static/studies/line.json"));
    let mut links = |method: &str| {
        study["assignment"]["method"] = method.into();
        fs::write(folder.path().join("mine.json"), study.to_string()).unwrap();
        run(
            folder.path(),
            &["links", "mine.json", "--site", "https://example.org/x/", "--count", "6", "--orders"],
        )
    };
    assert!(!links("auto").0);
    let out = links("links").1;
    assert!(out.starts_with("https://example.org/x/index.html?study=mine&n=1\t"));
    assert_eq!(
        out.lines().map(|line| line.split('\t').nth(1)).collect::<std::collections::BTreeSet<_>>().len(),
        6
    );
}

#[test]
fn a_recording_from_a_log_can_be_watched() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log.json"), finished(&study("dungeon"), 1).to_json()).unwrap();
    assert!(
        run(folder.path(), &["record", "log.json", "--trial", "3"]).2.contains("no such finished dungeon")
    );
    fs::write(folder.path().join("mine.json"), run(folder.path(), &["record", "log.json", "--trial", "2"]).1)
        .unwrap();
    let study = fs::read_to_string(root().join("static/studies/watch.json")).unwrap();
    fs::write(folder.path().join("watch.json"), study.replace("recordings/chests-first.json", "mine.json"))
        .unwrap();
    let (ok, out, _) = run(folder.path(), &["check", "watch.json"]);
    assert!(ok, "{out}");
}

#[test]
fn a_zip_verifies_and_a_copy_of_an_erased_run_stays_out_of_the_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let logs = [1, 2, 3].map(|seed| finished(&study("line"), seed));
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("copies.zip")).unwrap());
    for log in &logs {
        zip.start_file(log.file_name(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, log.to_json().as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let (ok, out, _) = run(folder.path(), &["verify", "copies.zip"]);
    assert!(ok && out.lines().count() == 3, "{out}");
    fs::create_dir_all(folder.path().join("data/.erased")).unwrap();
    fs::write(folder.path().join("data/.erased").join(&logs[0].id), "").unwrap();
    let (_, out, errors) =
        run(folder.path(), &["analyze", "copies.zip", "data", "--include-simulated", "--json"]);
    assert_eq!(serde_json::from_str::<Value>(&out).expect(&errors)["flow"]["analysed"], 2);
}
