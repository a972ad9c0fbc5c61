//! `affectarium query`, run as a user runs it.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The posterior, or the message.
fn query(network: &Path, target: &str, given: &[impl AsRef<str>]) -> Result<Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_affectarium"));
    command.arg("query").arg(network).args(["--target", target]);
    let output = command.args(given.iter().flat_map(|it| ["--given", it.as_ref()])).output().unwrap();
    match output.status.code() {
        Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        Some(1) if output.stdout.is_empty() => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

#[test]
fn names_may_hold_an_equals_sign_and_differ_in_letter_case() {
    let text = std::fs::read_to_string(checkout().join("tests/fixtures/bif/pgmpy.bif")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text.replace("light", ">=7.5").replace("sword", "a=b")).unwrap();
    let posterior = query(file.path(), "FIGHT", &["a=b=No", "wounds=>=7.5"]).unwrap();
    assert!((posterior["won"].as_f64().unwrap() - 0.3).abs() < 1e-12, "{posterior}");
}

#[test]
fn a_bad_question_gets_its_cause() {
    let network = checkout().join("tests/fixtures/bif/pyagrum.bif");
    for (target, given, cause) in [
        ("axe", &[][..], "no node named \"axe\"; the network has \"sword\", \"wounds\", \"fight\""),
        ("fight", &["sword"], "--given takes NODE=STATE"),
        ("fight", &["sword=maybe"], "\"sword\" has no state \"maybe\""),
        ("fight", &["sword=yes", "sword=no"], "the evidence is impossible"),
    ] {
        let message = query(&network, target, given).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    assert!(
        query(&checkout().join("Cargo.toml"), "a", &["b=c"])
            .unwrap_err()
            .contains("Cargo.toml: line 1: expected")
    );
}

#[test]
fn the_published_networks_give_the_reference_posteriors() {
    let folder = checkout().join("../shared/fixtures/networks");
    let Ok(queries) = std::fs::read(folder.join("queries.json")) else {
        // Past the test harness's capture, so that it is seen.
        let skipped = b"skipped the published networks: ../shared/fixtures/networks is absent\n";
        return std::io::Write::write_all(&mut std::io::stderr(), skipped).unwrap();
    };
    for case in serde_json::from_slice::<Vec<Value>>(&queries).unwrap() {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let given =
            case["given"].as_object().unwrap().iter().map(|(node, state)| format!("{node}={}", text(state)));
        let posterior =
            query(&folder.join(text(&case["network"])), &text(&case["target"]), &Vec::from_iter(given))
                .unwrap();
        for (state, chance) in case["posterior"].as_object().unwrap() {
            assert!(
                (posterior[state].as_f64().unwrap() - chance.as_f64().unwrap()).abs() < 1e-6,
                "{case}: {posterior}"
            );
        }
    }
}
