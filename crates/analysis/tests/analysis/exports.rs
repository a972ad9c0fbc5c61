use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use affectarium_analysis::{Error, ExportFile, Exports, Options, Report};
use affectarium_study::format::Response;
use affectarium_study::log::Log;
use serde_json::{Value, json};

use crate::support::*;

const TEXTS: [&str; 8] = [
    "=HYPERLINK(\"x\")",
    "+1",
    "-2+3",
    "@SUM(A1)",
    "\t=1",
    "a;=1+1",
    "Größe, \"日本\"\nzwei",
    "</q><script>alert(1)</script>\u{1b}[2J",
];

fn logs() -> Vec<Log> {
    saying(&TEXTS)
}

fn saying(texts: &[&str]) -> Vec<Log> {
    let study = study("line", |study| {
        study["steps"][1]["questions"] = json!([{ "id": "words", "kind": "long_text", "text": "<b>Say</b>" }, { "id": "order", "kind": "number", "text": "Balance" }]);
        study["steps"][3]["steps"][1]["questions"][0]["text"] = "<script>Believable</script>".into();
    });
    let log = |(text, number): (&str, u32)| {
        let mut log = person(&study, number, |question, _, _| match &*question.id {
            "words" => Some(Response::Text(text.into())),
            "order" => point(-1.5),
            _ => None,
        });
        log.recruiter.insert("PROLIFIC_PID".into(), format!("recruit{number}"));
        log
    };
    texts.iter().copied().zip(0..).map(log).collect()
}

/// Every file, those inside the zip too.
fn texts(files: Vec<ExportFile>) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for file in files {
        let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(&file.bytes)) else {
            all.push((file.name, String::from_utf8(file.bytes).unwrap()));
            continue;
        };
        for index in 0..zip.len() {
            let (mut entry, mut text) = (zip.by_index(index).unwrap(), String::new());
            entry.read_to_string(&mut text).unwrap();
            all.push((entry.name().into(), text));
        }
    }
    all
}

fn table(report: &Report, name: &str) -> String {
    texts(Exports::new(report, false).tables()).into_iter().find(|file| file.0 == name).unwrap().1
}

fn column(csv: &str, name: &str) -> BTreeSet<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let at = reader.headers().unwrap().iter().position(|it| it == name).unwrap();
    reader.records().map(|row| row.unwrap()[at].to_owned()).collect()
}

#[test]
fn text_cannot_run_as_a_formula_and_negative_numbers_stay_numbers() {
    let report = report(&intake_of(&logs()), |_| {});
    let printable = TEXTS[7].replace('\u{1b}', " ");
    let safe = ["'=HYPERLINK(\"x\")", "'+1", "'-2+3", "'@SUM(A1)", "'\t'=1", "a;'=1+1", TEXTS[6], &printable]
        .map(String::from);
    assert_eq!(column(&table(&report, "wide.csv"), "words"), safe.clone().into());
    assert_eq!(column(&table(&report, "wide.csv"), "order_2"), ["-1.5".to_owned()].into());
    assert_eq!(
        column(&table(&report, "answers.csv"), "value"),
        safe.into_iter().chain(["-1.5".into()]).collect()
    );
}

#[test]
fn no_formula_begins_where_a_spreadsheet_splits_at_semicolons_or_tabs() {
    let answers =
        ["a\n=1+1", "a\r\n@SUM(A1)", "a;\"=1+1", "a; +1", "\"=1+1", "a\n\"\"-1", "a\t＝1", "a;\0=1"];
    let report = report(&intake_of(&saying(&answers)), |_| {});
    for name in ["wide.csv", "answers.csv"] {
        for cell in table(&report, name).split([';', '\t', '\r', '\n']) {
            assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝']), "{cell}");
        }
    }
    let ordinary = ["well-made, 1+1=2; \"fine\" - I think\nme@example.org"];
    let report = crate::support::report(&intake_of(&saying(&ordinary)), |_| {});
    assert_eq!(column(&table(&report, "wide.csv"), "words"), ordinary.map(String::from).into());
}

#[test]
fn no_output_holds_a_character_that_steers_and_the_json_loses_none() {
    let steering = ['\u{1b}', '\0', '\u{7f}', '\u{9b}', '\u{202e}', '\u{2067}'];
    let answer = format!("a{}b שלום", String::from_iter(steering));
    let mut logs = saying(&[&answer, &answer]);
    logs[0].recruiter.insert(answer.clone(), answer.clone());
    logs[0].language = Some(answer.clone());
    let report = report(&intake_of(&logs), |_| {});
    let files = texts(Exports::new(&report, true).all());
    for (name, text) in files.iter().chain([&("terminal".into(), report.document().to_text())]) {
        assert!(!text.contains(steering), "{name}");
    }
    let json = &files.iter().find(|(name, _)| name == "results.json").unwrap().1;
    assert_eq!(serde_json::from_str::<Value>(json).unwrap()["free_text"]["words"][0]["text"], answer);
    assert!(table(&report, "answers.csv").contains("b שלום"));
}

#[test]
fn spreadsheets_get_utf8_with_a_byte_order_mark() {
    let report = report(&intake_of(&logs()), |_| {});
    assert!(Exports::new(&report, false).tables().iter().all(|file| file.bytes.starts_with(b"\xef\xbb\xbf")));
    assert!(table(&report, "answers.csv").contains("\"Größe, \"\"日本\"\"\nzwei\""));
}

#[test]
fn text_stays_text_in_the_report_and_the_terminal() {
    let document = report(&intake_of(&logs()[6..]), |_| {}).document();
    let html = document.to_html();
    assert!(
        html.contains("&lt;script&gt;alert(1)") && html.contains("aria-label=\"&lt;script&gt;Believable")
    );
    assert!(["<script", "<b>", "src=", "href=", "url("].iter().all(|outside| !html.contains(outside)));
    assert!(document.to_text().contains("alert(1)") && !document.to_text().contains('\u{1b}'));
}

#[test]
fn recruiter_ids_are_left_out_unless_asked_for() {
    let report = report(&intake_of(&logs()), |_| {});
    let holding = |asked| {
        Vec::from_iter(
            texts(Exports::new(&report, asked).all())
                .into_iter()
                .filter(|it| it.1.contains("recruit3"))
                .map(|it| it.0),
        )
    };
    assert_eq!(holding(false), [""; 0]);
    assert_eq!(holding(true), ["participants.csv"]);
    assert_eq!(Exports::new(&report, true).psych_ds(), Exports::new(&report, false).psych_ds());
}

#[test]
fn the_long_table_gives_the_same_results_and_leaves_out_the_excluded() {
    let mut logs = logs();
    logs[0] = stopped(&logs[0], 12);
    let report = report(&intake_of(&logs), |_| {});
    let again = results(&read(&[("long.csv", table(&report, "long.csv"))]));
    for part in ["n", "conditions", "pairs"] {
        assert_close(
            &again["items"]["believable"][part],
            &report.to_json()["items"]["believable"][part],
            0.0,
        );
    }
    assert_eq!(
        [table(&report, "wide.csv"), table(&report, "participants.csv")]
            .map(|it| column(&it, "participant").len()),
        [7, 8]
    );
}

#[test]
fn every_output_of_simulated_runs_says_so() {
    let mut logs = logs();
    logs.iter_mut().for_each(|log| log.simulated = true);
    let report = report(&intake_of(&logs), |it| it.include_simulated = true);
    let files = texts(Exports::new(&report, false).all());
    assert_eq!(files.iter().filter(|file| file.0.ends_with(".svg")).count(), 5);
    for (name, text) in files.into_iter().chain([("terminal".into(), report.document().to_text())]) {
        match name.ends_with(".csv") && !name.ends_with("codebook.csv") {
            true => assert_eq!(column(&text, "simulated"), ["TRUE".to_owned()].into(), "{name}"),
            false => assert!(text.contains("SIMULATED DATA"), "{name}"),
        }
    }
    let again = Report::new(&read(&[("long.csv", table(&report, "long.csv"))]), &Options::default());
    assert_eq!(again.err(), Some(Error::NoRealRuns { simulated: 8, pilot: 0 }));
}

#[test]
fn the_psych_ds_dataset_and_the_codebook_describe_exactly_their_columns() {
    let report = report(&intake_of(&logs()), |_| {});
    let files = texts(vec![Exports::new(&report, false).psych_ds()]);
    let description: Value = serde_json::from_str(&files[0].1).unwrap();
    assert_eq!(files[0].0, "dataset_description.json");
    assert_close(
        &description,
        &json!({ "@context": "https://schema.org/", "@type": "Dataset", "name": "Waiting in line" }),
        0.0,
    );
    let mut used = BTreeSet::new();
    for (name, text) in files.iter().filter(|file| file.0.starts_with("data/")) {
        let keywords = name.strip_prefix("data/").unwrap().strip_suffix("_data.csv").unwrap().split('_');
        for (key, value) in keywords.map(|pair| pair.split_once('-').unwrap()) {
            assert!(
                key.bytes().all(|it| it.is_ascii_lowercase())
                    && value.bytes().all(|it| it.is_ascii_alphanumeric())
            );
        }
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let head: BTreeSet<String> = reader.headers().unwrap().iter().map(Into::into).collect();
        assert!(
            text.starts_with("participant,") && reader.records().all(|row| row.unwrap().len() == head.len())
        );
        used.extend(head);
    }
    let listed =
        description["variableMeasured"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let mut listed: Vec<&str> = listed.collect();
    listed.sort_unstable();
    assert_eq!(listed, Vec::from_iter(&used));
    assert!(column(&table(&report, "codebook.csv"), "name").is_superset(&used));
}
