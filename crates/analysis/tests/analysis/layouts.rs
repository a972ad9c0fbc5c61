//! Tables in other forms than one rating a row under our four names.

use affectarium_analysis::{Exports, Intake, ParticipantPer, Role, TableOptions};
use serde_json::{Value, json};

use crate::support::*;

fn fixture(name: &str) -> String {
    String::from_utf8(file(&format!("tests/fixtures/tables/{name}"))).unwrap()
}

fn table(text: impl AsRef<[u8]>) -> Intake {
    read(&[("a", text)])
}

/// The results of the three people in the fixtures, from a table in our own form.
fn expected() -> Value {
    let long = "participant,condition,item,value\n1,A,q,6\n1,B,q,3\n2,A,q,5\n2,B,q,4\n3,A,q,7\n3,B,q,3\n";
    results(&table(long))["items"]["q"].clone()
}

fn item(intake: &Intake, id: &str) -> Value {
    assert_eq!(intake.skipped(), []);
    results(intake)["items"][id].clone()
}

fn notices(intake: &Intake) -> String {
    report(intake, |_| {}).notices().join("\n")
}

/// A table that is refused for an unsure guess, once that is confirmed.
fn confirmed(text: &str) -> Intake {
    let refused = table(text);
    assert!(refused.skipped()[0].reason.starts_with("its columns are unclear"), "{:?}", refused.skipped());
    read_with(&[("a", text)], refused.previews()[0].suggestion.as_ref().unwrap())
}

/// Each sheet is a name and rows of cells between commas. `@` marks a date's serial number.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |row: usize, (text, column): (&str, char)| match (text.strip_prefix('@'), text.parse::<f64>())
    {
        _ if text.is_empty() => String::new(),
        (Some(serial), _) => format!(r#"<c r="{column}{row}" s="1"><v>{serial}</v></c>"#),
        (_, Ok(_)) => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(line, row): (&str, usize)| {
        let cells: String = line.split(',').zip('A'..).map(|text| cell(row, text)).collect();
        format!(r#"<row r="{row}">{cells}</row>"#)
    };
    let schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut related, mut files) = (String::new(), String::new(), Vec::new());
    for ((name, text), number) in sheets.iter().zip(1..) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="s{number}"/>"#);
        related += &format!(
            r#"<Relationship Id="s{number}" Type="{schema}/worksheet" Target="worksheets/{number}.xml"/>"#
        );
        let rows: String = text.lines().zip(1..).map(row).collect();
        files.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = format!(r#"<Relationship Id="w" Type="{schema}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{schema}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zipped(&files.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>())
}

#[test]
fn a_clear_layout_is_read_and_the_guess_is_stated() {
    let tables = [
        (fixture("wide.csv"), "rating"),
        (fixture("other-headers.csv"), "Rating"),
        ("Study 1;;;;\n\nID;Age;Sex;A;B\n1;31;f;6,0;3\n2;22;m;5;4\n3;45;f;7;3\nMean;33;;6;3,3\nSD;9;;1;0,6".into(), "rating"),
        ("id,q_A,q_B\n1,6,3\n2,5,4\n3,7,3".into(), "q"),
        ("id,A_q,B_q\n1,6,3\n2,5,4\n3,7,3".into(), "q"),
        ("subject,question,A,B\n1,q,6,3\n1,r,1,1\n2,q,5,4\n3,q,7,3".into(), "q"),
        ("pid,trial,cond,q,r\n1,1,A,6,1\n1,2,B,3,1\n2,2,A,5,1\n2,1,B,4,2\n3,1,A,7,1\n3,2,B,3,1".into(), "q"),
    ];
    for (text, id) in tables {
        assert_eq!(item(&table(&text), id), expected(), "{text}");
        assert!(notices(&table(&text)).contains("the columns were guessed: "), "{text}");
    }
    let between = results(&table("id,group,score\n1,A,6\n2,A,5\n3,B,3\n4,B,4"));
    assert_close(&between, &json!({ "design": "between", "items": { "score": { "n": 4 } } }), 0.0);
}

#[test]
fn an_unsure_guess_is_refused_until_it_is_confirmed() {
    let other = fixture("other-headers.csv");
    assert_eq!(
        item(&confirmed(&other.replace("Subject,Condition,Rating", "Vp,Gesicht,Urteil")), "Urteil"),
        expected()
    );
    assert_eq!(item(&confirmed(&other.replace("Condition,Rating", "variable,value")), "value"), expected());
    assert_eq!(item(&confirmed("A,B\n6,3\n5,4\n7,3"), "rating"), expected());
    assert_eq!(item(&confirmed("id,q_A,q_B,r_A,r_B\n1,6,3,1,1\n2,5,4,1,2\n3,7,3,2,2"), "q"), expected());
    let grouped = confirmed("id,group,value\n1,A,6\n1,A,4\n2,B,3");
    assert_eq!(item(&grouped, "value")["conditions"]["A"]["mean"], 5.0);
    let with_a_second_item = other.replace('\n', ",q\n").replace("Rating,q", "Rating,Frage") + "1,A,1,r\n";
    assert_eq!(item(&confirmed(&with_a_second_item), "q"), expected());
}

#[test]
fn people_who_answer_a_form_at_the_same_time_stay_apart() {
    let form = "Timestamp,A,B\n1/5/2026 9:01,6,3\n1/5/2026 9:01,5,4\n1/5/2026 9:02,7,3\n1/5/2026 9:03,2,2\n";
    assert_eq!(item(&confirmed(form), "rating"), item(&confirmed("A,B\n6,3\n5,4\n7,3\n2,2"), "rating"));
}

#[test]
fn a_preview_shows_the_guess_and_options_correct_it() {
    let text = "Subject,Income,A,B\n1,3100,6,3\n2,2200,5,4\n3,4500,7,3\n";
    let refused = table(text);
    let income = &refused.previews()[0].columns[1];
    assert_eq!(income.role, Role::Wide { condition: "Income".into(), item: None });
    assert_eq!(income.cells, ["3100", "2200", "4500"]);
    assert_eq!(refused.previews()[0].refusal.as_ref(), Some(&refused.skipped()[0].reason));

    let corrected = |columns: &[(&str, Role)]| {
        let mut options = TableOptions::default();
        options.columns.extend(columns.iter().map(|(name, role)| (name.to_string(), role.clone())));
        read_with(&[("a", text)], &options)
    };
    assert_eq!(item(&corrected(&[("income", Role::Ignored)]), "rating"), expected());
    for (columns, reason) in [
        (
            &[("Wage", Role::Ignored)][..],
            "it has no column \"Wage\", only \"Subject\", \"Income\", \"A\" and \"B\"",
        ),
        (
            &[("A", Role::Condition), ("B", Role::Condition)],
            "only one column can be the condition, not \"A\" and \"B\"",
        ),
        (
            &[("A", Role::Value), ("B", Role::Ignored)],
            "none of its columns seems to hold the conditions; say which does",
        ),
    ] {
        assert_eq!(corrected(columns).skipped()[0].reason, reason);
    }
    let typo = table(fixture("wide.csv").replace("5,4", "5,4o"));
    assert!(typo.skipped()[0].reason.starts_with("on line 3, \"4o\" under \"B\" is not a number"));
}

#[test]
fn files_without_ids_can_be_one_participant_each() {
    let mut options = TableOptions::default();
    options.participant_per = Some(ParticipantPer::File);
    let trials = |a, b| format!("condition,value\nA,{a}\nB,{b}\n");
    let mut files =
        vec![("1/data.csv", trials(6, 3)), ("2/data.csv", trials(5, 4)), ("3/data.csv", trials(7, 3))];
    assert_eq!(item(&read_with(&files, &options), "value"), expected());
    files.push(("4/data.csv", trials(7, 3)));
    assert_eq!(item(&read_with(&files, &options), "value")["n"], 4);
}

#[test]
fn answers_in_words_get_the_numbers_of_their_scale() {
    let labelled = table(fixture("labels.csv"));
    assert_close(
        &item(&labelled, "q")["conditions"],
        &json!({ "A": { "mean": 4 }, "B": { "mean": 2 } }),
        0.0,
    );
    assert_eq!(notices(&labelled), "In a, the answers' numbers were guessed: Disagree = 2, Agree = 4.");
    let seven = "id,A,B\n1,Agree,Somewhat disagree\n2,somewhat agree,Neither agree nor disagree\n3,Strongly Agree,Somewhat disagree";
    assert_eq!(item(&table(seven), "rating"), expected());
    assert_eq!(item(&table("id,A,B\n1,6,3\n2,5,4 (Unsure)\n3,7 - Fully,Hardly (3)"), "rating"), expected());

    let own = "participant,condition,item,value\n1,A,q,Lots\n1,B,q,None\n2,A,q,some\n2,B,q,Skip\n";
    let open = ["Lots", "None", "Skip", "some"].map(|label| (label.to_owned(), None));
    assert_eq!(table(own).previews()[0].labels, open);
    let mut options = TableOptions::default();
    options.labels.extend([("lots".into(), 2.0), ("Some".into(), 1.0)]);
    options.missing.push("skip".into());
    assert!(read_with(&[("a", own)], &options).skipped()[0].reason.starts_with("on line 3, \"None\""));
    options.labels.insert("None".into(), 0.0);
    let conditions = json!({ "A": { "n": 1, "mean": 2 }, "B": { "mean": 0 } });
    assert_close(&item(&read_with(&[("a", own)], &options), "q")["conditions"], &conditions, 0.0);
}

#[test]
fn qualtrics_headers_and_previews_are_no_participants() {
    let names = "StartDate,Progress,Duration (in seconds),ResponseId,DistributionChannel,q_A,q_B\n";
    let texts = "Start Date,Progress,Duration (in seconds),Response ID,Distribution Channel,How real? - A,How real? - B\n";
    let ids = ["\"{\"\"ImportId\"\":\"\"x\"\",\"\"timeZone\"\":\"\"Z\"\"}\""; 7].join(",") + "\n";
    let answers = [("preview", 1, 7), ("anonymous", 6, 3), ("anonymous", 5, 4), ("anonymous", 7, 3)];
    let row = |((channel, a, b), id)| format!("2026-01-02 10:00:00,100,61,R_{id}x,{channel},{a},{b}\n");
    let rows: String = answers.into_iter().zip(0..).map(row).collect();
    let csv = [names, &texts.replace("How real? - A", "\"How\nreal? - A\""), &ids, &rows].concat();
    assert_eq!(item(&table(csv), "q"), expected());
    assert_eq!(item(&table(workbook(&[("Sheet0", &[names, texts, &rows].concat())])), "q"), expected());
}

#[test]
fn a_workbook_is_read_as_its_sheet_would_be() {
    let framed = ",Ratings\n\n,Subject,A,B\n,1,6,3\n,2,5,4,,checked\n,3,7,3";
    let book = workbook(&[
        ("Notes", "Made in spring"),
        ("Data", framed),
        ("Old", "Subject,A,B\n1,1.125,1\n2,1.375,2"),
    ]);
    assert_eq!(item(&table(&book), "rating"), expected());
    assert_eq!(
        item(&table(zipped(&[("in/a.xlsx", &book), ("in/~$a.xlsx", &vec![1])])), "rating"),
        expected()
    );
    assert!(notices(&table(&book)).contains("the sheet \"Data\" was read, and not \"Notes\" and \"Old\""));

    let mut options = TableOptions::default();
    options.sheet = Some("old".into());
    assert_eq!(item(&read_with(&[("a", &book)], &options), "rating")["conditions"]["A"]["mean"], 1.25);
    options.sheet = Some("New".into());
    assert!(
        read_with(&[("a", &book)], &options).skipped()[0].reason.starts_with("it has no sheet \"New\", only")
    );

    let date = table(workbook(&[("Data", &fixture("wide.csv").replace("5,4", "5,@46146"))]));
    assert!(
        date.skipped()[0]
            .reason
            .starts_with("on line 3, \"2026-05-04 00:00:00\" under \"B\" is not a number")
    );
}

#[test]
fn among_our_own_exports_the_long_table_is_the_one_analysed() {
    let original = report(&intake_of(&people(&line(), 4)), |_| {});
    let files = Exports::new(&original, false).tables();
    let intake = read(&files.iter().map(|file| (file.name.as_str(), &file.bytes)).collect::<Vec<_>>());
    for pool in [false, true] {
        let again = report(&intake, |options| options.pool_versions = pool);
        assert_eq!(Vec::from_iter(again.cohorts().iter().map(|cohort| &cohort.study)), ["long.csv"]);
    }
}

#[test]
fn a_table_over_a_limit_is_refused_with_that_limit() {
    let header =
        |columns: usize| (0..columns).fold("id".to_owned(), |header, at| format!("{header},c{at}")) + "\n";
    let items: String = (0..=500).map(|item| format!("1,A,q{item},1\n")).collect();
    for (text, limit) in [
        (header(20_000), "16384 columns"),
        (header(10_000) + &"1,2\n".repeat(5_000), "50000000 cells"),
        (header(25) + "1" + &",3".repeat(25), "24 conditions"),
        (format!("participant,condition,item,value\n{items}"), "500 items"),
    ] {
        assert_eq!(table(text).skipped()[0].reason, format!("it has more than {limit}, which is the limit"));
    }
}
