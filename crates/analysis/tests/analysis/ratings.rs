use serde_json::{Value, json};

use crate::support::*;

const PLAIN: &str =
    "participant,condition,item,value\nZoë,E,x,4.5\nZoë,C,x,-2\nb,E,x,5\nb,C,x,3\nc,E,x,7\nc,C,x,1\n";

fn refusal(text: &str) -> String {
    read(&[("ratings.csv", text)]).skipped()[0].reason.clone()
}

#[test]
fn the_reference_ratings_give_the_reference_results() {
    for name in ["two-conditions", "three-conditions"] {
        let [csv, expected] =
            ["csv", "expected.json"].map(|end| file(&format!("tests/fixtures/stats/{name}.{end}")));
        assert_close(
            &results(&read(&[(name, csv)])),
            &serde_json::from_slice::<Value>(&expected).unwrap(),
            1e-6,
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let german = PLAIN.replace(',', ";").replace('.', ",");
    let utf16 =
        |text: &str| [0xff, 0xfe].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let variants: Vec<Vec<u8>> = vec![
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")).into(),
        PLAIN.replace('\n', "\r").into(),
        PLAIN.replacen('ë', "e\u{308}", 1).replace("b,E,x,5", "b,Ｅ,x,５").into(),
        german.chars().map(|letter| letter as u8).collect(),
        format!("sep=;\n[Draft] \"Ratings, spring;;;\n;;;\n{}", german.replace('\n', "\n;;;\n\n")).into(),
        utf16(&PLAIN.replace(',', "\t")),
        PLAIN.replace("participant,condition", "Participant ID, CONDITION ").replace("4.5", "\"4,5\"").into(),
        PLAIN.replace("-2", "−2").replace("b,E", "b, e").into(),
        format!("{PLAIN}Participant,Condition,Item,Value\nc,C,x,NA\nc,C,x,\n").into(),
    ];
    let expected = results(&read(&[("a.csv", PLAIN)]))["items"].clone();
    assert_eq!(expected["x"]["conditions"]["E"]["mean"], 5.5);
    for variant in variants {
        let intake = read(&[("a.csv", &variant)]);
        assert_eq!(intake.skipped(), []);
        assert_eq!(results(&intake)["items"], expected, "{}", String::from_utf8_lossy(&variant));
        assert_eq!(report(&intake, |_| {}).standings()[0].id, "Zoë");
    }
}

#[test]
fn thousands_are_read_by_the_files_other_numbers() {
    let mean = |rows: &str| {
        let results = results(&read(&[("a.csv", format!("participant;condition;item;value\n{rows}"))]));
        results["items"]["x"]["conditions"]["E"]["mean"].clone()
    };
    assert_eq!(mean("a;E;x;1.250\nb;E;x;0,5"), 625.25);
    assert_eq!(mean("a;E;x;1,250\nb;E;x;0.5"), 625.25);
    assert_eq!(mean("a;E;x;1,250\nb;E;x;0,75"), 1.0);
}

#[test]
fn what_cannot_be_read_for_sure_is_refused_by_its_line() {
    assert!(
        refusal(&format!("Title\n{PLAIN}\n\nd,E,x,agree\n"))
            .starts_with("on line 11, \"agree\" is not a number")
    );
    assert!(refusal(&format!("{PLAIN}d,E,x,4,5\n")).starts_with("line 8 has more cells than the header"));
    assert!(refusal(&format!("{PLAIN}d,E,x,4¹\n")).contains("is not a number"));
    assert!(refusal(&format!("{PLAIN}d,E,x,inf\n")).contains("is not a number"));
    assert!(refusal(&format!("{PLAIN}d,E,x,4.5.2021\n")).contains("is not a number"));
    assert!(refusal(&format!("{PLAIN},E,x,4\n")).starts_with("line 8 has no participant"));
    assert!(refusal(&PLAIN.replace("4.5", "\"4,500\"")).contains("could have a decimal comma"));
    assert!(refusal(&PLAIN.replace("item", "Value")).contains("two columns named \"value\""));
    assert!(
        refusal("participant,condition,item,value,group\na,E,x,1,pad\na,C,x,1,keys")
            .starts_with("line 3 puts a in")
    );
    assert_eq!(refusal("participant,condition,item,value\n"), "it has a header but no ratings");
}

#[test]
fn repeats_are_averaged_first_and_those_missing_a_condition_are_counted() {
    let results = results(&read(&[("a.csv", format!("{PLAIN}c,E,x,1\nc,E,x,1\nd,E,x,7\nd,C,x,\n"))]));
    assert_close(
        &results["items"]["x"],
        &json!({ "n": 3, "missing": 1, "conditions": { "E": { "mean": 12.5 / 3.0 } } }),
        1e-12,
    );
}

#[test]
fn one_condition_each_is_a_between_subjects_design() {
    let cases: Value = serde_json::from_slice(&file("tests/fixtures/stats/reference.json")).unwrap();
    let (case, mut csv) = (&cases["between"][2], "participant,condition,item,value\n".to_owned());
    for (group, name) in case["groups"].as_array().unwrap().iter().zip(["a", "B", "c"]) {
        group
            .as_array()
            .unwrap()
            .iter()
            .zip(0..)
            .for_each(|(value, id)| csv += &format!("{name}{id},{name},x,{value}\n"));
    }
    let pair = json!({
        "t": case["welch_t"][0], "df": case["welch_t"][1], "d": case["welch_t"][5],
        "mann_whitney_u": case["mann_whitney"][0], "mann_whitney_p_exact": case["exact"][0],
    });
    let item = json!({
        "n": 53, "pairs": { "a vs B": pair },
        "welch_anova": { "p": case["welch_anova"][3] }, "kruskal_wallis": { "h": case["kruskal_wallis"][0] },
    });
    assert_close(
        &results(&read(&[("a.csv", csv)])),
        &json!({ "design": "between", "items": { "x": item } }),
        1e-8,
    );
}

#[test]
fn degenerate_ratings_give_reasons_and_never_nan() {
    for rows in [
        "a,E,x,1",
        "a,E,x,1\na,C,x,2\na,R,x,2",
        "a,E,x,4\na,C,x,4\nb,E,x,4\nb,C,x,4",
        "a,E,x,1e49\nb,C,x,0",
        "a,E,x,1\na,C,y,1\nb,C,x,1",
    ] {
        let report = report(&read(&[("a.csv", format!("participant,condition,item,value\n{rows}"))]), |_| {});
        let (json, html) = (report.to_json()["items"].to_string(), report.document().to_html());
        assert!(json.contains("not_computed") && !json.contains("null"), "{json}");
        assert!(html.contains("not computed: ") && !html.contains("NaN") && !html.contains("inf"), "{html}");
    }
}

#[test]
fn a_rare_condition_is_pointed_out_if_it_is_spelt_like_a_common_one() {
    let notices = |last: &str| {
        let rows =
            String::from_iter((0..10).map(|n| format!("p{n},{},x,{}\n", ["mine", "baseline"][n % 2], n % 3)));
        let table = format!("participant,condition,item,value\n{rows}p10,{last},x,1");
        report(&read(&[("a.csv", table)]), |_| {}).notices().concat()
    };
    assert!(notices("basline").contains("“basline” has only 1 rating. If it is a slip for “baseline”"));
    assert!(!notices("control").contains("slip"));
}

#[test]
fn a_plot_tells_long_names_apart() {
    let head = "participant,condition,item,value";
    let rows = (0..8).map(|n| {
        format!("\np{n},How believable was the face of the {} robot?,x,{n}", ["happy", "quiet"][n % 2])
    });
    let html = report(&read(&[("a.csv", format!("{head}{}", String::from_iter(rows)))]), |_| {})
        .document()
        .to_html();
    let cut = Vec::from_iter(html.split(['<', '>']).filter(|text| text.contains('…')));
    assert!(["happy", "quiet"].iter().all(|word| cut.iter().any(|text| text.contains(word))), "{cut:?}");
}

#[test]
fn a_mistyped_condition_is_pointed_out() {
    let mistyped = PLAIN.replace("b,E", "b,EE").replace("-2", "2");
    let notice = "Most participants lack a rating of x in one of C, E, EE, so each condition is described \
                  from all its ratings, and each test rests on those who have its conditions.";
    assert_eq!(report(&read(&[("a.csv", mistyped)]), |_| {}).notices(), [notice]);
}
