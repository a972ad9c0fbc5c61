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
fn a_refusal_prints_the_command_that_works() {
    let folder = tempfile::tempdir().unwrap();
    let tables = [
        "Vp,Face's kind,-x\n1,A,6\n1,B,3\n2,A,5\n2,B,4\n3,A,7\n3,B,3\n",
        "how real_A,how real_B,liking_A,liking_B\n6,3,1,1\n5,4,1,2\n7,3,2,1\n",
    ];
    for (text, item) in tables.into_iter().zip(["-x", "how real"]) {
        fs::write(folder.path().join("a.csv"), text).unwrap();
        let refusal = run(folder.path(), "analyze a.csv --json").unwrap_err();
        let words = shlex::split(refusal.lines().find(|line| line.starts_with("  ")).unwrap()).unwrap();
        let output = Command::new(&words[0]).args(&words[1..]).current_dir(folder.path()).output().unwrap();
        assert!(output.status.success(), "{refusal}\n{output:?}");
        let results: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(results["items"][item]["pairs"]["A vs B"]["df"], 2.0);
        assert_eq!(results["items"][item]["conditions"]["A"]["mean"], 6.0);
    }
}

#[test]
fn missing_codes_and_labels_are_declared_by_options() {
    let here = Path::new(".");
    let coded = json(here, "analyze ROOT/tests/fixtures/tables/missing-code.csv --missing -99,999");
    assert_eq!(coded["items"]["q"]["n"], 6);
    let labelled = "analyze ROOT/tests/fixtures/tables/labels.csv --label Agree=1";
    assert!(run(here, labelled).unwrap_err().contains("--label 'Disagree=NUMBER'"));
    assert_eq!(
        json(here, &format!("{labelled} --label Disagree=-1"))["items"]["q"]["conditions"]["B"]["mean"],
        -1.0
    );
    assert_eq!(json(here, "analyze ROOT/tests/fixtures/tables/file-per-person")["items"]["q"]["n"], 3);
}

#[test]
fn a_log_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    run(here, "simulate ROOT/static/studies/line.json --participants 1 --out logs").unwrap();
    let path = fs::read_dir(here.join("logs")).unwrap().next().unwrap().unwrap().path();
    let mut log: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let hostile = "\u{1b}[2J\u{9b}\0\u{202e}";
    log["language"] = hostile.into();
    fs::write(&path, log.to_string()).unwrap();
    log["status"] = hostile.into();
    fs::write(here.join("logs/damaged.json"), log.to_string()).unwrap();
    let analyze = ["analyze", "logs", "--include-simulated", "--by", "language"];
    for words in [
        &analyze[..],
        &[&analyze[..], &["--json"]].concat(),
        &["verify", "logs"],
        &["record", "logs/damaged.json"],
    ] {
        let output =
            Command::new(env!("CARGO_BIN_EXE_affectarium")).args(words).current_dir(here).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            printed.contains("[2J") && !printed.contains(['\u{1b}', '\u{9b}', '\0', '\u{202e}']),
            "{printed}"
        );
    }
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

#[test]
fn factors_and_scales_are_named_by_options_and_a_mistake_in_them_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    run(here, "simulate ROOT/static/studies/factorial.json --participants 12 --effect social=1 --out logs")
        .unwrap();
    let of_logs = json(here, "analyze logs --include-simulated --export out");
    assert!(fs::read_to_string(here.join("out/analysis.R")).unwrap().contains("SIMULATED"));
    let table = "analyze out/long.csv --include-simulated --factors model,size";
    let of_table =
        json(here, &format!("{table} --scale mine=fitted,readable,-arbitrary,lifelike --scale-range -3,3"));
    let f = |results: &Value, item: &str| {
        results["items"][item]["factorial"]["model:size"]["f"].as_f64().unwrap()
    };
    assert!((f(&of_table, "mine") / f(&of_logs, "fit") - 1.0).abs() < 1e-9);
    for (more, said) in [
        ("--scale mine=fitted,redable", "there is no rating \"redable\""),
        ("--scale mine=fitted,-arbitrary --scale-range 1,7", "outside the scale's range of 1 to 7"),
        ("--factors colour", "colour"),
    ] {
        assert!(run(here, &format!("{table} {more}")).unwrap_err().contains(said), "{more}");
    }
}
