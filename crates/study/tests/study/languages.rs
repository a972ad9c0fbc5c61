use affectarium_study::check::{Severity, check};
use affectarium_study::controller::{Controller, Event};
use affectarium_study::format::Locale;
use affectarium_study::{Wording, best_language, verify};
use serde_json::{Value, json};

use crate::support::*;

fn language_of(study: &Value, query: &str, browser: &[&str]) -> String {
    let mut launch = launch(1, query);
    launch.languages = browser.iter().map(|&tag| tag.into()).collect();
    Controller::new(&ready(study), launch).wording().code().into()
}

#[test]
fn every_shipped_study_is_whole_in_portuguese_and_says_that_nobody_validated_it() {
    for file in std::fs::read_dir(root().join("static/studies")).unwrap() {
        let checked = check(&std::fs::read(file.unwrap().path()).unwrap(), &mut read);
        let about: Vec<_> =
            checked.problems.iter().filter(|it| it.path.starts_with('l')).map(|it| &it.message).collect();
        assert_eq!(about, ["nobody has validated the Português translation"]);
        let bundle = checked.ready.unwrap().bundle;
        let [english, portuguese] = &bundle.offered_languages()[..] else { panic!("{}", bundle.study.id) };
        assert!(english.notes().is_empty() && portuguese.notes().len() == 1);
        let file = bundle.study.languages[1].translation.as_ref().unwrap();
        assert_eq!(
            bundle.file::<Locale>(file).unwrap().texts.len(),
            bundle.texts().len(),
            "{file} has stale texts"
        );
    }
}

#[test]
fn the_link_then_the_browser_then_the_study_choose_the_language() {
    let study = shipped("line");
    assert_eq!(language_of(&study, "lang=PT-pt", &["en"]), "pt-PT");
    assert_eq!(language_of(&study, "lang=xx", &["de", "pt-BR", "en"]), "pt-PT");
    assert_eq!(language_of(&study, "", &["de"]), "en");
    assert_eq!(best_language(&["pt-PT", "pt-BR"], &["pt-br"]), Some("pt-BR"));
}

#[test]
fn an_edited_text_withdraws_its_translation_except_from_a_pilot() {
    let mut study = shipped("line");
    study["steps"][0]["text"][0] = "Our own consent text.".into();
    let warning = checked(&study).problems.into_iter().find(|it| it.path == "languages[1]").unwrap();
    assert_eq!(
        warning.message,
        "Português is not offered to participants: it lacks a translation of \"Our own consent text.\""
    );
    assert_eq!(language_of(&study, "lang=pt-PT", &["pt-PT"]), "en");
    assert_eq!(language_of(&study, "lang=pt-PT&pilot=1", &[]), "pt-PT");
}

#[test]
fn a_log_differs_by_language_in_its_tag_alone_and_keeps_it_over_a_reload() {
    let finish = |code: &str| {
        let mut sitting = Sitting::new(&shipped("line"), launch(4, ""));
        sitting.send(Event::Language(code.into()));
        sitting.go_to("questionnaire");
        let asked = sitting.controller.run().unwrap().questions()[1].clone();
        sitting.send(Event::Language("en".into()));
        sitting.reload();
        assert_eq!((sitting.controller.wording().code(), &*asked.options()[0]), (code, "Woman"));
        sitting.go_to("done");
        verify(sitting.log()).unwrap();
        let steps = sitting.log().steps.iter();
        let held: Vec<_> = steps
            .map(|it| {
                json!([
                    it.agreed,
                    it.answers.iter().map(|a| &a.value).collect::<Vec<_>>(),
                    it.scene.as_ref().map(|s| &s.line)
                ])
            })
            .collect();
        (asked.text, sitting.log().language.clone(), (sitting.log().study_hash.clone(), held))
    };
    let (english, portuguese) = (finish("en"), finish("pt-PT"));
    assert_eq!((&*portuguese.0, portuguese.1.as_deref()), ("Qual é o seu género?", Some("pt-PT")));
    assert_eq!(english.2, portuguese.2);
}

#[test]
fn faults_of_languages_are_named() {
    let study = line_with(
        json!({ "languages": [{ "code": "en" }, { "code": "../x" }, { "code": "en" }, { "code": "de" }, { "code": "ar" }] }),
    );
    let arabic =
        json!({ "version": 1, "words": { "page.continu": "x", "consent.age": "{years}" } }).to_string();
    let mut read =
        |path: &str| if path == "locales/ar.json" { Ok(arabic.clone().into()) } else { read(path) };
    let problems = check(study.to_string().as_bytes(), &mut read).problems;
    let paths = |severity| {
        problems.iter().filter(|it| it.severity == severity).map(|it| &*it.path).collect::<Vec<_>>()
    };
    assert_eq!(paths(Severity::Error), ["languages[3].code", "languages[1].code", "languages[2].code"]);
    let words =
        ["words", "words.consent.age", "words.page.continu"].map(|it| format!("locales/ar.json: {it}"));
    assert!(
        paths(Severity::Warning).ends_with(&["languages[4]", &words[0], &words[1], &words[2]]),
        "{problems:#?}"
    );
}

#[test]
fn a_value_is_not_read_for_placeholders_and_stands_apart_in_right_to_left_text() {
    let values = [("a", "{b}"), ("b", "2")];
    assert_eq!(Wording::default().with_values("{a} {b} {c} {", &values), "{b} 2 {c} {");
    let mut arabic = Locale::default();
    arabic.right_to_left = true;
    assert_eq!(
        Wording::new("ar", arabic, Locale::default()).with_values("{b}.", &values),
        "\u{2068}2\u{2069}."
    );
}

/// An id that the locale lacks would be shown as it is.
#[test]
fn the_interface_uses_each_word_of_the_locale_and_no_other() {
    fn sources(folder: std::path::PathBuf) -> String {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths
            .map(|path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() })
            .collect()
    }
    let code = [
        "src",
        "crates/study/src/format",
        "crates/study/src/kinds",
        "crates/study/src/controller",
        "crates/site/src",
    ]
    .map(|folder| sources(root().join(folder)))
    .concat()
        + &std::fs::read_to_string(root().join("www/index.html")).unwrap().replace(['{', '}'], "\"");
    let words = &Wording::english().words;
    let group = |id: &str| id.split_once('.').map(|parts| parts.0.to_owned());
    let is_id = |text: &&str| {
        let plain = text.bytes().all(|it| it.is_ascii_lowercase() || b"._".contains(&it));
        plain
            && !text.ends_with('.')
            && ![".txt", ".json", ".js", ".wasm"].iter().any(|it| text.ends_with(it))
            && words.keys().any(|id| group(id) == group(text))
    };
    let used: Vec<&str> = code.split('"').filter(is_id).collect();
    assert_eq!(used.iter().filter(|id| !words.contains_key(**id)).collect::<Vec<_>>(), [&""; 0]);
    // Expressions and keys are looked up by their names.
    let composed = |id: &str| ["face.", "controls."].iter().any(|group| id.starts_with(group));
    assert_eq!(
        words.keys().filter(|id| !used.contains(&id.as_str()) && !composed(id)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn a_checked_interface_does_not_vouch_for_a_studys_translation() {
    let mut read = |path: &str| match path {
        "locales/pt-PT.json" => {
            Ok(String::from_utf8(read(path)?).unwrap().replace("not validated", "checked").into_bytes())
        }
        _ => read(path),
    };
    let checked = check(&read("studies/line.json").unwrap(), &mut read);
    assert!(checked.problems.iter().any(|it| it.message.starts_with("nobody has validated")));
}
