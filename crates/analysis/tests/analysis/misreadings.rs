//! Tables that could give a wrong p without a word.

use affectarium_analysis::{DecimalMark, Intake, TableOptions};
use serde_json::{Value, json};

use crate::support::*;

const HEADER: &str = "participant,condition,item,value";

fn fixture(name: &str) -> String {
    String::from_utf8(file(&format!("tests/fixtures/tables/{name}"))).unwrap()
}

fn table(text: &str) -> Intake {
    read(&[("a.csv", text)])
}

fn notices(intake: &Intake) -> String {
    report(intake, |_| {}).notices().join("\n")
}

/// The number of participants, and the p of A against B to three places.
fn outcome(intake: &Intake) -> (Value, String) {
    let item = &results(intake)["items"]["q"];
    (item["n"].clone(), format!("{:.3}", item["pairs"]["A vs B"]["p"].as_f64().unwrap()))
}

#[test]
fn a_stray_quotation_mark_never_swallows_rows() {
    let open = fixture("unclosed-quote.csv");
    let closed_by_a_later_cell = open.replace("p5,B,q,3,", "p5,B,q,3,\"nice\"");
    let closed_by_a_later_stray = open.replace("p5,B,q,3,", "p5,B,q,3,27\"");
    for text in [&open, &closed_by_a_later_cell, &closed_by_a_later_stray] {
        assert!(table(text).skipped()[0].reason.starts_with("line 7 opens a quotation mark"), "{text}");
    }
    for comment in ["\"odd\nface\"", "\"odd, \"\"very\"\"\nsad, tired, old, grey, still\"", "odd \"face"] {
        assert_eq!(outcome(&table(&open.replace("\"odd face", comment))), (json!(6), "0.003".into()));
    }
}

#[test]
fn a_respelled_id_is_the_same_participant() {
    let clean = fixture("id-letter-case.csv").replace('P', "p");
    assert_eq!(outcome(&table(&fixture("id-letter-case.csv"))), (json!(4), "0.024".into()));
    let respellings = ["P2", "p02", "p 2", "p_2", "P-002", "ｐ２", "p\u{200b}2", "p\u{a0}2"];
    let pairs = respellings.map(|other| ("p2", other));
    for (id, other) in pairs.into_iter().chain([("2", "2.0"), ("002", "2"), ("Zoë", "zoe")]) {
        let text = clean.replace("p2,A", &format!("{id},A")).replace("p2,B", &format!("{other},B"));
        assert_eq!(outcome(&table(&text)), (json!(4), "0.024".into()), "{other}");
    }
    assert_eq!(
        notices(&table(&clean.replace("p2,B", "P2,B"))),
        "In a.csv, on line 5, \"P2\" was read as the same participant as \"p2\"."
    );
}

#[test]
fn ids_that_only_look_alike_stay_apart() {
    let clean = fixture("id-letter-case.csv").replace('P', "p");
    let numbered = table(&clean.replace("p1,", "1-11,").replace("p2,", "11-1,").replace("p3,", "111,"));
    assert_eq!((outcome(&numbered).0, notices(&numbered)), (json!(4), String::new()));
    let both_whole = table(&clean.replace("p2,", "P1,"));
    assert_eq!(outcome(&both_whole), (json!(4), "0.024".into()));
    assert!(notices(&both_whole).contains("line 4, \"P1\" was read as another participant than \"p1\""));
}

#[test]
fn a_missing_code_is_pointed_out_and_can_be_declared() {
    let text = fixture("missing-code.csv");
    assert!(
        notices(&table(&text)).starts_with("In a.csv, on line 14, -99 is far from the other ratings of q")
    );
    let mut options = TableOptions::default();
    options.missing.push("-99".into());
    for code in ["-99", "−99", "-99.00"] {
        let declared = read_with(&[("a.csv", text.replace("-99", code))], &options);
        assert_eq!((outcome(&declared), notices(&declared)), ((json!(6), "0.003".into()), String::new()));
    }
    for mark in ["", "NA", ".", ".a", "#NULL!", "#N/A", "#NV", "NaN", "<NA>", "\\N", "?", "*", "missing"] {
        assert_eq!(outcome(&table(&text.replace("-99", mark))), (json!(6), "0.003".into()), "{mark}");
    }
}

#[test]
fn only_a_clear_yes_marks_a_pilot_or_a_simulated_row() {
    for column in ["pilot", "simulated"] {
        let text = fixture("pilot-column.csv").replace("pilot", column);
        let first_says = |word| table(&text.replacen("FALSCH", word, 1));
        for no in ["FALSCH", "FAUX", "no", "0", "0.0", "NA", ""] {
            assert_eq!((outcome(&first_says(no)).0, notices(&first_says(no))), (json!(4), String::new()));
        }
        for yes in ["TRUE", "WAHR", "VRAI", "Yes", "1", "1.0"] {
            assert_eq!(outcome(&first_says(yes)).0, 3, "{yes}");
        }
        assert_eq!(outcome(&first_says("maybe")).0, 4);
        assert!(
            notices(&first_says("maybe"))
                .contains(&format!("line 2, \"maybe\" under \"{column}\" is neither"))
        );
    }
}

#[test]
fn incomplete_blocks_are_described_whole_and_each_pair_rests_on_those_who_have_both() {
    let text = fixture("incomplete-blocks.csv");
    let conditions =
        json!({ "A": { "n": 2, "mean": 5.5 }, "B": { "n": 2, "mean": 3.5 }, "C": { "mean": 1.5 } });
    let expected =
        json!({ "n": 3, "incomplete": true, "conditions": conditions, "pairs": { "A vs B": { "n": 1 } } });
    assert_close(&results(&table(&text))["items"]["q"], &expected, 0.0);

    let larger = table(&format!("{text}4,B,q,1\n4,A,q,7\n5,A,q,4\n5,B,q,3\n"));
    let only_both = table(&format!("{HEADER}\n1,A,q,5\n1,B,q,3\n4,B,q,1\n4,A,q,7\n5,A,q,4\n5,B,q,3\n"));
    let [pair, alone] =
        [&larger, &only_both].map(|intake| results(intake)["items"]["q"]["pairs"]["A vs B"].clone());
    for key in ["n", "t", "p", "difference", "wilcoxon_p"] {
        assert_eq!(pair[key], alone[key], "{key}");
    }
    assert!(results(&larger)["items"]["q"]["anova"]["not_computed"].is_string());
    assert!(
        report(&larger, |_| {}).document().to_text().contains("Paired t test, A vs B (n = 3): t(2) = 1.96")
    );
}

#[test]
fn a_file_for_each_person_makes_one_table() {
    let files =
        ["p1.csv", "p2.csv", "p3.csv"].map(|name| (name, fixture(&format!("file-per-person/{name}"))));
    let whole = results(&table(&files.iter().map(|(_, text)| text.as_str()).collect::<String>()));
    assert_eq!(whole["items"]["q"]["n"], 3);
    assert_eq!(results(&read(&files))["items"], whole["items"]);
    assert_eq!(read(&files).cohorts().len(), 1);

    let mut untidy = files.to_vec();
    untidy[1].1 = "Value;Item;Condition;Participant;note\n5;Q;a;p2;\n4;Q;b;p2;tired\n".into();
    untidy.push(("p3 (copy).csv", files[2].1.clone()));
    assert_eq!(results(&read(&untidy))["items"], whole["items"]);
}

#[test]
fn larger_tables_are_pooled_only_when_asked_and_namesakes_are_pointed_out() {
    let site = fixture("id-letter-case.csv").replace('P', "p");
    let intake = read(&[("a.csv", &site), ("b.csv", &site.replace(",3", ",1"))]);
    assert_eq!(outcome(&intake).0, 4);
    let pooled = report(&intake, |options| options.pool_versions = true);
    assert_eq!(pooled.to_json()["items"]["q"]["n"], 8);
    let namesake = "In b.csv, on line 2, \"p1\" was read as another participant than \"p1\" of a.csv.";
    assert!(pooled.notices().contains(&namesake.into()), "{:?}", pooled.notices());
}

#[test]
fn a_guess_about_the_form_of_numbers_is_stated_and_can_be_corrected() {
    let text = |rows: &str| format!("participant;condition;item;value\n{rows}");
    let mean = |intake: &Intake| results(intake)["items"]["q"]["conditions"]["A"]["mean"].clone();
    let ambiguous = text("a;A;q;1,250\nb;A;q;2,750");
    assert!(notices(&table(&ambiguous)).contains("on line 2, \"1,250\" was read as 1.25"));
    assert!(
        notices(&table(&text("a;A;q;0,5\nb;A;q;1.250"))).contains("on line 3, \"1.250\" was read as 1250")
    );
    let evident = table(&text("a;A;q;0,5\nb;A;q;1 250,5"));
    assert_eq!(notices(&evident), "");
    let stated = report(&evident, |_| {}).document().to_text();
    assert!(stated.contains("\"0,5\" was read as 0.5") && stated.contains("was read as 1250.5"), "{stated}");

    for (mark, expected) in [(DecimalMark::Point, 2000.0), (DecimalMark::Comma, 2.0)] {
        let mut options = TableOptions::default();
        options.decimal_mark = Some(mark);
        let declared = read_with(&[("a.csv", &ambiguous)], &options);
        assert_eq!((mean(&declared), notices(&declared)), (json!(expected), String::new()));
    }
}
