//! Editing a study file loses nothing that the edit didn't touch.

use affectarium_pack::draft::{Draft, MAX_ENTRIES, Place, unzip};
use affectarium_pack::zip;
use serde_json::{Value, json};

const WRITTEN: &str = "\u{feff}{ \"$schema\": \"x\", \"Title\": \"Old\", \"my note\": [1, 2.50],\r\n\
    \"id\": \"mine\", \"Conditions\": [{\"id\": \"A\"}, {\"ID\": \"B\"}], \"Lab-Mode\": true,\r\n\
    \"steps\": [{\"kind\": \"consent\", \"text\": [\"One\", \"Two\"]}, {\"Kind\": \"Repeat\", \"steps\": [\
      {\"kind\": \"questionnaire\", \"id\": \"page\", \"only\": [\"B\", \"A\"], \"questions\": [\
        {\"id\": \"q\", \"kind\": \"single\", \"options\": [\"x\"], \"ordered\": true, \"mine\": 1}]}]}],\
    \"analysis\": {\"primary\": [{\"item\": \"q\", \"conditions\": [\"A\", \"B\"]}]}}";
const PNG: &[u8] = b"\x89PNG\r\n";

fn written() -> Draft {
    Draft::new(WRITTEN.into())
}

fn at(path: &str) -> Place {
    Place::study(path)
}

fn saved(draft: &Draft) -> Value {
    affectarium_study::check::json::parse(draft.study()).unwrap()
}

fn given(files: &[(&str, &[u8])]) -> Vec<(String, Vec<u8>)> {
    files.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect()
}

#[test]
fn edits_that_change_nothing_leave_every_byte() {
    let mut draft = written();
    draft.set(&at("title"), "Old".into());
    draft.remove(&at("design.repeats"));
    draft.set(&at("steps[9].title"), "Nowhere".into());
    draft.set_prose(&at("steps[0].text"), &draft.prose(&at("steps[0].text")));
    assert_eq!(draft.study(), WRITTEN.as_bytes());
}

#[test]
fn an_edit_keeps_spellings_order_unknown_keys_and_paragraph_lists() {
    let (mut draft, mut expected) = (written(), saved(&written()));
    draft.set(&at("title"), "New".into());
    draft.set(&at("lab_mode"), false.into());
    draft.set_prose(&at("steps[0].text"), "One\n\nThree");
    draft.set(&at("design.repeats"), 2.into());
    (expected["Title"], expected["Lab-Mode"]) = ("New".into(), false.into());
    expected["steps"][0]["text"][1] = "Three".into();
    expected["design"] = json!({ "repeats": 2 });
    assert_eq!(saved(&draft).to_string(), expected.to_string());
}

#[test]
fn texts_to_translate_are_told_apart_by_case_and_a_sites_file_is_copied_when_edited() {
    let (mut draft, texts) = (written(), Place::file("locales/x.json").at("texts"));
    draft.lend("locales/x.json", br#"{"texts": {"Yes.": "Ja."}}"#.into());
    assert_eq!(draft.own().len(), 1);
    draft.set(&texts.entry("yes."), "ja.".into());
    assert_eq!(*draft.get(&texts), json!({ "Yes.": "Ja.", "yes.": "ja." }));
    assert_eq!(draft.own().len(), 2);
}

#[test]
fn a_new_id_follows_through_unless_it_is_anothers() {
    let mut draft = written();
    draft.rename(&at("conditions[1]"), "C");
    draft.rename(&at("steps[1].steps[0].questions[0]"), "liking");
    assert_eq!(*draft.get(&at("steps[1].steps[0].only")), json!(["C", "A"]));
    assert_eq!(*draft.get(&at("analysis.primary[0]")), json!({ "item": "liking", "conditions": ["A", "C"] }));
    draft.rename(&at("conditions[1]"), "A");
    draft.rename(&at("conditions[1]"), "D");
    assert_eq!(*draft.get(&at("steps[1].steps[0].only")), json!(["C", "A"]));
}

#[test]
fn a_copy_gets_ids_of_its_own() {
    let mut draft = written();
    let copy = draft.duplicate(&at("steps[1].steps[0]"));
    let again = draft.duplicate(&copy);
    let first = draft.shift(&again, 0);
    assert_eq!([draft.text(&first.at("id")), draft.text(&first.at("questions[0].id"))], ["page_3", "q_3"]);
    assert_eq!(draft.text(&at("steps[1].steps[1].id")), "page");
}

#[test]
fn another_kind_keeps_what_both_kinds_have() {
    let (mut draft, question) = (written(), at("steps[1].steps[0].questions[0]"));
    draft.change_kind(&question, &json!({ "kind": "multiple", "options": ["Yes", "No"] }));
    assert_eq!(*draft.get(&question), json!({ "id": "q", "kind": "multiple", "options": ["x"], "mine": 1 }));
    draft.change_kind(&at("delivery"), &json!({ "kind": "datapipe" }));
    assert_eq!(draft.setting(&at("delivery.url")).fallback(), "https://pipe.jspsych.org");
}

#[test]
fn a_replaced_photograph_is_dropped_and_a_bad_one_changes_nothing() {
    let (mut draft, joy) = (written(), Place::file("casts/c.json").at("people[0].photos.joy"));
    draft.put("casts/c.json", br#"{"people": [{}]}"#.into());
    draft.set_photo(&joy, PNG.into()).unwrap();
    draft.set_photo(&joy, b"\xff\xd8\xff".into()).unwrap();
    assert!(draft.set_photo(&joy, b"hello".into()).unwrap_err().contains("not an image"));
    assert!(draft.set_photo(&joy, PNG.repeat(1_000_000)).unwrap_err().contains("5 MB"));
    assert_eq!(draft.own().keys().collect::<Vec<_>>(), ["", "casts/c.json", draft.text(&joy)]);
    assert!(draft.text(&joy).ends_with(".jpg"));
}

#[test]
fn loose_files_go_where_the_study_expects_them() {
    let study = br#"{"id": "a", "steps": [{"cast": "people/ours.json"}],}"#;
    let cast = br#"{"people": [{"photos": {"joy": "p/ann/joy.png", "fear": "p/bo/joy.png"}}]}"#;
    let files = [
        ("b.json", &study[..]),
        ("ours.json", cast),
        ("x/bo/joy.png", PNG),
        ("x/ann/joy.png", PNG),
        ("a b.png", PNG),
        ("notes.docx", b"PK"),
    ];
    assert!(written().add(given(&files[4..])).unwrap_err().contains("notes.docx"));
    let paths: Vec<String> = Draft::open(given(&files)).unwrap().to_files().into_keys().collect();
    assert_eq!(
        paths,
        ["images/a-b.png", "p/ann/joy.png", "p/bo/joy.png", "people/ours.json", "studies/b.json"]
    );
}

#[test]
fn a_zip_gives_the_study_without_the_site_and_has_limits() {
    let study = WRITTEN.as_bytes();
    let site = [
        ("s/index.html", PNG),
        ("s/assets/a.js", PNG),
        ("s/studies/mine.json", study),
        ("s/photos/a.png", PNG),
        ("s/../b.png", PNG),
        ("s/photos/Thumbs.db", PNG),
    ];
    let draft = Draft::open(unzip(&zip(given(&site)).unwrap()).unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(draft.to_files()),
        given(&[("photos/a.png", PNG), ("studies/mine.json", study)])
    );
    let many = zip((0..=MAX_ENTRIES).map(|n| (n.to_string(), ""))).unwrap();
    assert!(unzip(&many).unwrap_err().contains("2000 files"));
    assert!(unzip(&zip([("big".into(), vec![0; 5_000_001])]).unwrap()).unwrap_err().contains("5 MB"));
    assert!(
        Draft::open(given(&[("a.json", study), ("b.json", study)])).unwrap_err().contains("a.json, b.json")
    );
    assert!(Draft::open(given(&[("log.json", br#"{"as_run": {}, "steps": []}"#)])).is_err());
}

#[test]
fn planned_tests_follow_the_design_there_and_back() {
    let plan = |kind: &str, tests: [&str; 5]| json!({ "design": { "kind": kind }, "analysis": { "primary": tests.map(|test| json!({ "test": test })) } });
    let within = plan("within", ["anova", "friedman", "paired_t", "wilcoxon", "mistyped"]);
    let mut draft = Draft::new(within.to_string().into());
    draft.set_design("between");
    assert_eq!(
        saved(&draft),
        plan("between", ["welch_anova", "kruskal_wallis", "welch_t", "mann_whitney", "mistyped"])
    );
    draft.set_design("within");
    assert_eq!(saved(&draft), within);
}

#[test]
fn a_sites_zip_is_dated_when_it_is_made() {
    let bytes = affectarium_pack::zip_dated([("a".to_owned(), "")], 1_709_251_198_000).unwrap();
    let mut archive = ::zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    assert_eq!(archive.by_index(0).unwrap().last_modified().unwrap().to_string(), "2024-02-29 23:59:58");
}

const SCRIPTED: &[u8] = br#"{"id": "mine", "steps": [], "conditions": [
    {"id": "A", "model": {"kind": "script", "file": "models/a.js"}},
    {"id": "B", "model": {"kind": "track", "file": "tracks/b.csv"}},
    {"id": "S", "model": {"kind": "shuffled", "of": "A"}}]}"#;
/// It has the words by which a damaged study file is known.
const SCRIPT: &[u8] = b"export default () => { /* steps, conditions, <svg */ };";

#[test]
fn a_shuffle_follows_its_condition_to_a_new_name() {
    let mut draft = Draft::new(SCRIPTED.into());
    draft.rename(&at("conditions[0]"), "mine");
    assert_eq!(draft.text(&at("conditions[2].model.of")), "mine");
    draft.rename(&at("conditions[1]"), "other");
    assert_eq!(draft.text(&at("conditions[2].model.of")), "mine");
}

#[test]
fn scripts_and_tracks_come_back_from_a_zip_without_the_sites_own_code() {
    let kept = [("models/a.js", SCRIPT), ("studies/mine.json", SCRIPTED), ("tracks/b.csv", b"stimulus")];
    let site = [given(&kept), given(&[("assets/app-1.js", SCRIPT)])].concat();
    let draft = Draft::open(unzip(&zip(site).unwrap()).unwrap()).unwrap();
    assert_eq!(draft.to_files().into_iter().collect::<Vec<_>>(), given(&kept));
}

#[test]
fn a_loose_script_or_table_opens_with_a_study_only_if_that_names_it() {
    let loose =
        [("mine.json", SCRIPTED), ("a.js", SCRIPT), ("b.csv", b"x"), ("ratings.csv", b"x"), ("plot.js", b"")];
    let mut draft = Draft::open(given(&loose)).unwrap();
    assert_eq!(draft.own().keys().collect::<Vec<_>>(), ["", "models/a.js", "tracks/b.csv"]);
    let added = draft.add(given(&[("My model.JS", SCRIPT), ("faces.tsv", b"x"), ("a.js", b"")]));
    assert_eq!(added.unwrap(), ["models/My-model.JS", "tracks/faces.tsv", "models/a.js"]);
}

#[test]
fn no_kinds_own_settings_are_offered_for_every_step() {
    let draft = Draft::new(br#"{"steps": [{"kind": "text"}]}"#.into());
    let shared = draft.setting(&Place::study("steps[0]")).shared_keys();
    assert_eq!(shared, ["id", "title", "text", "only", "stimuli", "when", "retry", "grid", "marks"]);
}
