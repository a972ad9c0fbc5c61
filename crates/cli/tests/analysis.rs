//! `analyze` and `simulate`, as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Runs the program in `folder`. Gives what it printed, or its errors if it failed.
fn run(folder: &Path, line: &str) -> Result<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let words =
        line.split(' ').map(|word| word.strip_prefix("ROOT/").map_or(word.into(), |path| root.join(path)));
    let output =
        Command::new(env!("CARGO_BIN_EXE_affectarium")).args(words).current_dir(folder).output().unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(printed) } else { Err(errors) }
}

fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{line} --json")).unwrap()).unwrap()
}

#[test]
fn a_ratings_file_is_analysed_as_text_and_as_json() {
    let (here, line) = (Path::new("."), "analyze ROOT/tests/fixtures/stats/three-conditions.csv");
    assert!(run(here, line).unwrap().contains("F(2, 178) = 88.45, p < .001, ηp² = .50"));
    assert_eq!(json(here, line)["items"]["believable"]["conditions"]["C"]["median"], 3.0);
}

#[test]
fn simulated_logs_are_analysed_only_when_asked_for_and_export() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let forecast = run(here, "simulate ROOT/static/studies/line.json --participants 6 --out logs").unwrap();
    assert!(forecast.contains("SIMULATED DATA") && forecast.contains("noncentral t"));
    assert_eq!(fs::read_dir(here.join("logs")).unwrap().count(), 6);
    run(here, "verify logs").unwrap();
    assert!(
        run(here, "analyze logs")
            .unwrap_err()
            .contains("only 6 simulated and 0 pilot runs; add --include-simulated")
    );

    fs::create_dir(here.join("logs/.runs")).unwrap();
    for stray in [".token", ".runs/a.json", "cut.json"] {
        fs::write(here.join("logs").join(stray), "{\"format\":").unwrap();
    }
    let line = "analyze logs --include-simulated";
    let results = json(here, &format!("{line} --export out --html report.html --by age"));
    assert_eq!((&results["items"]["believable"]["n"], &results["grouped_by"]), (&6.into(), &"age".into()));
    assert_eq!(results["files"]["skipped"].as_array().unwrap().len(), 1);
    assert_eq!(fs::read(here.join("report.html")).unwrap(), fs::read(here.join("out/report.html")).unwrap());
    assert_eq!(
        json(here, &format!("{line} --rule too-fast=100000"))["flow"]["rules"]["too_fast"]["excluded"],
        6
    );
    let over_its_input = run(here, "analyze out/long.csv --include-simulated --export out");
    assert!(over_its_input.unwrap_err().contains("among the files being analysed"));
}

#[test]
fn bad_input_fails_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let ratings = "analyze ROOT/tests/fixtures/stats/two-conditions.csv";
    let simulate = "simulate ROOT/static/studies/line.json --out logs --participants";
    for (line, cause) in [
        ("analyze nowhere".into(), "can't read nowhere"),
        ("analyze .".into(), "no logs or ratings were found"),
        ("analyze ROOT/static/studies/line.json".into(), "it is not an Affectarium log"),
        (format!("{ratings} --by age"), "the choices are: group"),
        (format!("{ratings} --study line"), "there is no study or version \"line\""),
        (format!("{ratings} --rule hidden=on"), "needs a number of seconds"),
        (format!("{ratings} --rule slow=off"), "the rules are incomplete, attention"),
        (format!("{ratings} --exclude nobody"), "there is no participant \"nobody\""),
        (format!("{simulate} 0"), "from 1 to"),
        (format!("{simulate} 2 --effect liking:E=1"), "there is no rated question \"liking\""),
    ] {
        let errors = run(folder.path(), &line).unwrap_err();
        assert!(errors.contains(cause), "{line}: {errors}");
    }
}
