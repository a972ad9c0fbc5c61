use affectarium_lab_model::instruments::add;
use affectarium_pack::draft::{Draft, Place};
use serde_json::{Value, json};

use crate::support::{checked, shipped};

/// The instrument that a table gives the line study's rating page.
fn made(table: &[u8]) -> Result<Value, String> {
    let (mut draft, step) =
        (Draft::new(shipped("studies/line.json").unwrap()), Place::study("steps[3].steps[1]"));
    add(&mut draft, &step, table)?;
    Ok(checked(&mut draft).files["instruments/items-1.json"].clone())
}

#[test]
fn a_table_gives_subscales_reversed_items_and_a_range_however_it_was_saved() {
    let table = "ID,Statement,Sub-scale,Reverse,Min,Max\nw1,\"Warm, à la française\",Warmth|All,,-3,3\nw2,Cold,warmth|All,YES,-3,3\nbelievable,Dim (R),All,,-3,3\n";
    let instrument = made(table.as_bytes()).unwrap();
    let scales = json!([
        { "id": "warmth", "items": ["w1", "w2"], "reversed": ["w2"] },
        { "id": "all", "items": ["w1", "w2", "believable_2"], "reversed": ["w2", "believable_2"] },
    ]);
    assert_eq!(instrument["scales"], scales);
    let first = &instrument["questions"][0];
    assert_eq!(
        [&first["text"], &first["from"], &first["points"]],
        [&json!("Warm, à la française"), &json!(-3), &json!(7)]
    );
    let parted = |by| table.replace(',', by).replace(&format!("Warm{by}"), "Warm,");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", parted("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = parted(";").replace('\n', "\r\n").chars().map(|letter| letter as u8).collect();
    for bytes in [format!("\u{feff}\n{table}\n\n").into(), utf16, latin] {
        assert_eq!(made(&bytes).unwrap(), instrument);
    }
    let titled = format!("Warmth, short form\nFrom: our lab\n\n{table}");
    for text in [titled, format!("sep=;\r\n{}", parted(";")), table.replace("-3,3", "-3.0,3.0")] {
        assert_eq!(made(text.as_bytes()).unwrap(), instrument, "{text}");
    }
}

#[test]
fn a_blank_end_is_that_of_the_other_items() {
    let ranges = |table: &str| {
        let questions = made(table.as_bytes()).unwrap()["questions"].as_array().unwrap().clone();
        Value::from_iter(questions.iter().map(|it| json!([it["from"].as_i64().unwrap_or(1), it["points"]])))
    };
    assert_eq!(ranges("text,min,max\nWarm,-3,3\nCold (R),,"), json!([[-3, 7], [-3, 7]]));
    assert_eq!(ranges("text,min,max\nWarm,,\nCold,-2E+00,2.00"), json!([[-2, 5], [-2, 5]]));
    assert_eq!(ranges("text,min,max\nWarm,,5\nCold,,"), json!([[1, 5], [1, 5]]));
}

#[test]
fn a_mistyped_scale_is_named() {
    let mut draft = Draft::new(shipped("studies/line.json").unwrap());
    let table = b"text,scale\nWarm,Warmth\nKind,Warmth\nCold,Wamrth";
    let said = add(&mut draft, &Place::study("steps[3].steps[1]"), table).unwrap();
    assert!(said.contains("in 1 scale. “Wamrth” has only one item"), "{said}");
}

#[test]
fn bare_statements_make_one_scale() {
    let instrument = made(b"Well, it was kind.\nIt was cruel. (R)").unwrap();
    assert_eq!(instrument["questions"][0]["text"], "Well, it was kind.");
    assert_eq!(
        instrument["scales"],
        json!([{ "id": "score", "items": ["item1", "item2"], "reversed": ["item2"] }])
    );
}

#[test]
fn a_faulty_table_is_refused_with_its_cause() {
    for (table, cause) in [
        (" \n", "it is empty"),
        ("id,text\n", "it has no items"),
        ("Nr;Frage\n1;Warm", "no column “text”"),
        ("id,text\na,Warm\nb,Cold, very", "item 2: it has more cells"),
        ("id,text\na,\"Warm\nb,Cold\nc,Dim\nd,Dull", "item 1: a quotation mark"),
        ("text,reversed\nWarm,maybe", "Write yes or no"),
        ("text,min,max\nWarm,7,1", "not below"),
        ("text,min,max\nWarm,1,5\nKind,1,7\nCold,1,", "item 3: its highest rating is blank"),
        ("text,min,max\nWarm,1,6.5", "“6.5” can't be the end"),
        ("text,min,max\nWarm,NaN,1e9", "“NaN” can't be the end"),
        (&"Warm\n".repeat(201), "more than 200 items"),
    ] {
        assert!(made(table.as_bytes()).unwrap_err().contains(cause), "{table}");
    }
}
