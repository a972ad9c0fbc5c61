use affectarium_study::check::{Checked, Code, JsonType, Severity, check};
use serde_json::{Value, json};

use crate::support::{checked, line_with, read, ready, root, shipped};

fn listed(checked: &Checked, severity: Severity) -> Vec<String> {
    let problems = checked.problems.iter().filter(|problem| problem.severity == severity);
    problems.map(|it| format!("{} | {} | {}", it.path, it.message, it.fix)).collect()
}

fn errors(study: &Value) -> Vec<String> {
    listed(&checked(study), Severity::Error)
}

fn refusal(bytes: &[u8]) -> String {
    let checked = check(bytes, &mut read);
    assert!(checked.ready.is_none());
    listed(&checked, Severity::Error).join("\n")
}

#[test]
fn shipped_studies_warn_only_of_their_template_contact_and_translation() {
    for entry in std::fs::read_dir(root().join("static/studies")).unwrap() {
        let checked = check(&std::fs::read(entry.unwrap().path()).unwrap(), &mut read);
        let paths: Vec<&str> = checked.problems.iter().map(|problem| problem.path.as_str()).collect();
        assert_eq!(paths, ["contact", "steps[0].text", "languages[1]"], "{:#?}", checked.problems);
        assert!(checked.ready.is_some());
    }
    let mut study = line_with(json!({ "contact": "lab@example.org", "languages": [{ "code": "en" }] }));
    study["steps"][0]["text"] = "Our approved text.".into();
    assert_eq!(checked(&study).problems, []);
}

#[test]
fn a_credit_for_a_reworded_statement_and_a_contact_without_an_address_are_warned_of() {
    for (name, old) in [("line", "showed believable emotions"), ("dungeon", "character")] {
        let mut study: Value =
            serde_json::from_str(&shipped(name).to_string().replace(old, "robot")).unwrap();
        (study["contact"], study["languages"]) = ("me at uni".into(), json!([{ "code": "en" }]));
        let paths = Vec::from_iter(checked(&study).problems.into_iter().map(|problem| problem.path));
        assert_eq!(paths, ["contact", "steps[0].text", "credit"]);
    }
}

#[test]
fn a_rule_or_setting_that_can_never_apply_is_warned_of() {
    let idle = |study: &Value| -> Vec<String> {
        let problems = checked(study).problems.into_iter();
        problems.filter(|problem| problem.code == Code::NeverApplies).map(|problem| problem.path).collect()
    };
    let mut study = line_with(json!({ "design": { "match_seeds": true } }));
    assert_eq!(idle(&study), [""; 0]);
    study["steps"][1]["questions"].as_array_mut().unwrap().pop();
    study["analysis"]["exclude"] = json!({ "valence": true, "faster_than_seconds": 0 });
    study["steps"][3]["steps"][0]["only"] = json!(["E"]);
    let rules =
        ["attention", "valence", "faster_than_seconds"].map(|rule| format!("analysis.exclude.{rule}"));
    assert_eq!(idle(&study), [&rules[..], &["design.match_seeds".into()]].concat());
    study["analysis"]["exclude"] = json!({ "attention": false });
    study["steps"][3]["steps"][0]["only"] = json!([]);
    assert_eq!(idle(&study), [""; 0]);
    study["design"]["kind"] = "between".into();
    assert_eq!(idle(&study), ["design.match_seeds"]);
}

#[test]
fn the_committed_schemas_are_the_generated_ones() {
    for (name, schema) in affectarium_study::schemas() {
        let committed: Value = serde_json::from_slice(&read(&format!("schemas/{name}")).unwrap()).unwrap();
        assert!(
            committed == schema,
            "{name} is out of date: ./dev cargo run -p affectarium-study --example schemas"
        );
    }
}

#[test]
fn faults_of_shape_and_of_meaning_are_listed_together() {
    let mut study = shipped("line");
    study["design"]["repeats"] = "2".into();
    study["steps"][1]["qestions"] = study["steps"][1].as_object_mut().unwrap().remove("questions").unwrap();
    study["steps"][2]["text"] = "![A map](images/map.png)".into();
    study["steps"][3]["steps"][0]["settings"]["people"] = 40.into();
    study["steps"][3]["steps"][1]["only"] = json!(["X"]);
    study["steps"][3]["steps"][1]["questions"][0]["kind"] = "likret".into();
    study["steps"][4]["kind"] = "goodbye".into();
    study["colour"] = "red".into();
    let errors = errors(&study);
    let expected = [
        "design.repeats | expected a whole number, found the text \"2\" | Write digits",
        "steps[1].qestions | unknown key \"qestions\" | Did you mean \"questions\"?",
        "steps[3].steps[0].settings.people | 40 is out of range | Make it from 2 to 8.",
        "steps[3].steps[1].questions[0].kind | unknown kind \"likret\" | Did you mean \"likert\"?",
        "steps[4].kind | unknown kind \"goodbye\" | Use one of: \"consent\", \"text\"",
        "colour | unknown key \"colour\" | Use one of:",
        "steps[2].text | missing image \"images/map.png\"",
        "steps[3].steps[1].only[0] | unknown condition \"X\" | Use one of: \"E\", \"C\", \"R\".",
    ];
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
    for (error, expected) in errors.iter().zip(expected) {
        assert!(error.starts_with(expected), "{error}");
    }
}

/// Every place in a document, as a JSON pointer.
fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    match value {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, it)| pointers(it, format!("{here}/{key}"), all))
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(key, it)| pointers(it, format!("{here}/{key}"), all))
        }
        _ => {}
    }
    all.push(here);
}

#[test]
fn a_wrong_type_anywhere_is_named_and_hides_no_other_problem() {
    let (study, mut places) = (shipped("line"), Vec::new());
    pointers(&study, String::new(), &mut places);
    for place in places.iter().filter(|place| !matches!(place.as_str(), "" | "/contact")) {
        let mut broken = study.clone();
        let value = broken.pointer_mut(place).unwrap();
        *value = if value.is_boolean() { json!([]) } else { json!(true) };
        let checked = checked(&broken);
        let first = checked.problems[0].path.replace(['[', '.'], "/").replace(']', "");
        assert_eq!(format!("/{first}"), *place, "{:#?}", checked.problems);
        assert!(checked.ready.is_none());
        assert!(
            checked.problems.iter().any(|problem| problem.path == "contact"),
            "{place}: {:#?}",
            checked.problems
        );
    }
}

#[test]
fn a_file_is_the_same_study_however_it_was_saved() {
    let text = String::from_utf8(read("studies/line.json").unwrap()).unwrap();
    let hash = |bytes: &[u8]| check(bytes, &mut read).ready.unwrap().bundle.hash();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cased = text
        .replace("\"kind\": \"likert\"", "\"Kind\": \"Likert\"")
        .replace("\"beat_ms\": 2500", "\"beatMs\": 2500.0");
    for variant in [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16, cased.into_bytes()]
    {
        assert_eq!(hash(&variant), hash(text.as_bytes()));
    }
    assert_ne!(hash(text.replace("seven minutes", "six minutes").as_bytes()), hash(text.as_bytes()));
}

#[test]
fn unreadable_files_are_refused_with_their_cause() {
    assert!(refusal(&vec![b' '; 5_000_001]).contains("5 MB"));
    assert!(refusal("[".repeat(100_000).as_bytes()).contains("nested deeper than 32"));
    assert!(refusal(b"{\n\"id\": \"a\",\n}").contains("line 3 column 1 | Remove the comma"));
    assert!(refusal(br#"{"id": "a", "id": "b"}"#).contains("\"id\" stands twice"));
    assert!(refusal(b"{\n\"title\": \"Gr\xfc\xdfe\"}").contains("line 2 is not UTF-8"));
    assert!(refusal("{“id”: 1}".as_bytes()).contains("straight double quotation marks"));
    assert!(refusal(b"<!doctype html>").contains("web page"));
    assert!(refusal(b"").contains("empty"));
    assert!(refusal(br#"{"version": 2}"#).contains("version 2"));
    assert!(refusal(b"{}").contains("steps | it is missing"));
}

#[test]
fn files_stay_inside_the_site() {
    for path in ["../secret.json", "/etc/cast.json", "https://example.org/cast.json", "casts\\drawn.json"] {
        let mut study = line_with(json!({ "languages": [] }));
        study["steps"][3]["steps"][0]["cast"] = path.into();
        let checked = check(study.to_string().as_bytes(), &mut |path| panic!("{path} was read"));
        assert!(listed(&checked, Severity::Error)[0].contains("not a path inside the site"));
    }
}

#[test]
fn photographs_are_all_checked_and_hashed() {
    let photos = |name: &str| -> Value {
        ["neutral", "joy", "hope", "fear", "distress"]
            .iter()
            .map(|it| (*it, format!("{name}/{it}.png")))
            .collect()
    };
    let cast = json!({ "version": 1, "people": [{ "name": "A", "photos": photos("a") }, { "name": "B", "photos": photos("b") }] });
    let mut study = line_with(json!({ "languages": [] }));
    study["steps"][3]["steps"][0]["settings"]["people"] = 2.into();
    let with = |broken: bool| {
        check(study.to_string().as_bytes(), &mut |path| match path {
            "casts/drawn.json" => Ok(cast.to_string().into_bytes()),
            "a/joy.png" if broken => Err("HTTP 404".into()),
            "b/fear.png" if broken => Ok(b"<html>Not found</html>".to_vec()),
            _ => Ok(b"\x89PNG....".to_vec()),
        })
    };
    assert_eq!(with(false).ready.unwrap().bundle.images.len(), 10);
    let errors = listed(&with(true), Severity::Error);
    assert!(
        errors[0]
            .starts_with("casts/drawn.json: people[0].photos.joy | missing image \"a/joy.png\": HTTP 404")
    );
    assert!(errors[1].contains("\"b/fear.png\" is not an image"));
}

#[test]
fn a_map_without_a_way_out_is_reported() {
    let checked = check(&read("studies/dungeon.json").unwrap(), &mut |path| match path {
        "maps/chests-first.txt" => Ok(b"#####\n#@#>#\n#####\n".to_vec()),
        other => read(other),
    });
    let errors = listed(&checked, Severity::Error);
    assert!(
        errors[0].starts_with("maps/chests-first.txt: line 2") && errors[0].contains("reach"),
        "{errors:?}"
    );
}

#[test]
fn questions_must_be_answerable() {
    let mut study = shipped("line");
    study["steps"][1]["questions"] = json!([
        { "id": "believable", "kind": "likert", "text": "A", "points": 4, "labels": ["a", "b", "c"], "expect": 5 },
        { "id": "b c", "kind": "single", "text": "B", "options": ["x", "x"], "measures": "valence" },
    ]);
    let paths: Vec<String> = errors(&study).iter().map(|it| it.split(" | ").next().unwrap().into()).collect();
    let inside = ["[0].labels", "[0].expect", "[1].id", "[1].options[1]", "[1].measures"];
    assert_eq!(paths[..5], inside.map(|path| format!("steps[1].questions{path}")));
    assert_eq!(paths[5..], ["steps[3].steps[1].questions[0].id"]);
}

#[test]
fn an_instrument_is_asked_about_its_subject() {
    let mut study = shipped("line");
    let page = &mut study["steps"][3]["steps"][1];
    (page["instrument"], page["subject"]) = ("instruments/believability.json".into(), "the hero".into());
    let bundle = ready(&study).bundle;
    let questions = bundle.questions(bundle.study.all_steps()[5].1);
    assert_eq!(questions.len(), 10);
    assert_eq!(questions[0].text, "The hero perceives the world around him/her.");
    assert_eq!(questions[1].text, "It is easy to understand what the hero is thinking about.");
    assert_eq!(bundle.credits().len(), 2);
}

#[test]
fn fieldwork_mistakes_are_caught_before_launch() {
    let study = line_with(json!({
        "delivery": { "kind": "collector", "url": "http://lab.example.org" },
        "assignment": { "method": "jatos" },
        "recruiter": { "codes": { "completed": { "redirect": "javascript:go({id})" } } },
    }));
    let warnings = listed(&checked(&study), Severity::Warning).join("\n");
    assert!(warnings.contains("delivery.url | this address is plain http"));
    assert!(warnings.contains("recruiter.codes.undelivered | there is no code"));
    let errors = errors(&study);
    assert!(errors[0].starts_with("assignment.method"));
    assert!(errors[1].contains("not a web address") && errors[2].contains("\"id\" is not recorded"));
}

#[test]
fn a_redirect_to_sona_carries_the_survey_code_once() {
    let returning = |query: &str| {
        let redirect =
            format!("https://school.sona-systems.com/webstudy_credit.aspx?experiment_id=7&{query}");
        line_with(
            json!({ "recruiter": { "parameters": ["sona"], "codes": { "completed": { "redirect": redirect } } } }),
        )
    };
    for (query, fault) in [
        ("survey_code=XXXX", "survey_code is \"XXXX\""),
        ("survey_code=%SURVEY_CODE%", "not the participant's own"),
        ("survey_code=XXXX{sona}", "not the participant's own"),
        ("survey_code={sona}XXXX", "not the participant's own"),
        ("survey_code=", "not the participant's own"),
        ("survey_code=XXXX&survey_code={sona}", "more than once"),
        ("id={sona}", "no survey_code"),
    ] {
        let [error] = &errors(&returning(query))[..] else { panic!("{query}") };
        assert!(error.contains(fault) && error.contains("survey_code={sona}"), "{error}");
        assert!(checked(&returning(query)).ready.is_some(), "a stored study with {query} must still run");
    }
    let has_leftover = |query| {
        assert!(errors(&returning(query)).is_empty());
        listed(&checked(&returning(query)), Severity::Warning).join("\n").contains("looks like a placeholder")
    };
    assert!(!has_leftover("credit_token=axxxxb&survey_code={sona}"));
    assert!(has_leftover("credit_token=XXXXXX&survey_code={sona}"));
}

#[test]
fn slips_that_participants_would_see_are_warned_of() {
    let mut study = shipped("line");
    study["steps"][2]["title"] = "Part {trial}".into();
    study["steps"][3]["steps"][0]["title"] = "Scene {trail} of {trials}".into();
    study["conditions"][2]["faces"] = "acore".into();
    let warnings = listed(&checked(&study), Severity::Warning).join("\n");
    for expected in [
        "steps[2].title | {trial} has no number",
        "Did you mean \"trial\"?",
        "conditions[2] | it shows the same as the condition \"E\"",
    ] {
        assert!(warnings.contains(expected), "{warnings}");
    }
    study["steps"][3]["steps"][0]["settings"]["beat_ms"] = 2.5.into();
    assert!(errors(&study)[0].contains("milliseconds"));
    assert!(refusal(br#"{"lab_mode": False}"#).contains("lower case"));
}

#[test]
fn problems_carry_codes_and_a_sliders_settings_are_checked() {
    let codes = |settings: Value| {
        let mut question = json!({"id": "q", "kind": "slider", "text": "?", "labels": ["no", "yes"]});
        question.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        let steps = json!([{"kind": "consent"}, {"kind": "questionnaire", "questions": [question]}, {"kind": "done"}]);
        let problems = checked(&line_with(json!({"steps": steps}))).problems;
        problems
            .iter()
            .filter(|problem| problem.severity == Severity::Error)
            .map(|problem| problem.code)
            .collect::<Vec<_>>()
    };
    assert_eq!(codes(json!({"min": -3, "max": 3, "step": 0.1, "expect": 0.3})), []);
    assert_eq!(codes(json!({"min": 100})), [Code::MinAboveMax]);
    assert_eq!(codes(json!({"step": 7})), [Code::Setting]);
    assert_eq!(codes(json!({"step": 0.001})), [Code::Setting]);
    assert_eq!(codes(json!({"step": 0})), [Code::OutOfRange]);
    assert_eq!(codes(json!({"labels": ["one"]})), [Code::Length]);
    assert_eq!(codes(json!({"max": "ten"})), [Code::WrongType(JsonType::Number)]);
    assert_eq!(codes(json!({"expect": 101})), [Code::ImpossibleAnswer]);
    assert_eq!(codes(json!({"points": 5})), [Code::UnknownKey]);
}
