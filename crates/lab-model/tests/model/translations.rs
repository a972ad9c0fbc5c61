use affectarium_lab_model::translations::{
    change_code, ensure, is_written_in, languages, new_code, outdated, translated, write_in,
};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::Bundle;
use affectarium_study::check::{Code, check};
use affectarium_study::topics::topics;
use serde_json::json;

use crate::support::{checked, shipped};

fn draft(name: &str) -> Draft {
    Draft::new(shipped(&format!("studies/{name}.json")).unwrap())
}

/// All that a participant reads in a language, in order and each once.
fn read_in(bundle: &Bundle, code: &str) -> Vec<String> {
    let wording = bundle.wording(code);
    bundle.texts().iter().map(|text| wording.translate(text).to_owned()).collect()
}

#[test]
fn every_shipped_study_reads_the_same_in_both_languages_once_it_is_written_in_the_other() {
    let front: serde_json::Value = serde_json::from_slice(&shipped("front.json").unwrap()).unwrap();
    for offer in ["studies", "examples"].iter().flat_map(|list| front[list].as_array().unwrap()) {
        let mut draft = draft(offer["study"].as_str().unwrap());
        let before = checked(&mut draft);
        write_in(&mut draft, &before, &languages().index(1));
        let after = checked(&mut draft);
        assert_eq!(read_in(&after, "pt-PT"), read_in(&before, "pt-PT"), "{offer}");
        assert!(is_written_in(&draft, &languages().index(0), &after.texts()));
        assert_eq!(read_in(&after, "en"), before.texts());
        let offered = after.offered_languages();
        assert_eq!(offered.iter().map(|wording| wording.code()).collect::<Vec<_>>(), ["pt-PT", "en"]);
    }
}

#[test]
fn a_draft_whose_first_language_was_only_moved_is_rewritten_too() {
    let mut draft = draft("line");
    let english = checked(&mut draft).texts();
    draft.shift(&languages().index(1), 0);
    let before = checked(&mut draft);
    assert!(!is_written_in(&draft, &languages().index(0), &before.texts()));
    write_in(&mut draft, &before, &languages().index(0));
    let after = checked(&mut draft);
    assert_eq!((after.texts(), read_in(&after, "en")), (read_in(&before, "pt-PT"), english));
}

#[test]
fn an_edited_text_keeps_its_translation_for_review_and_a_new_one_gets_none() {
    let mut draft = draft("line");
    let before = checked(&mut draft);
    let consent = Place::study("steps[0].text");
    let prose = draft.prose(&consent);
    let paragraph = prose.split("\n\n").max_by_key(|paragraph| paragraph.len()).unwrap();
    let edited = paragraph.replacen('.', "!", 1);
    draft.set_prose(&consent, &format!("{}\n\nWe pay by voucher.", prose.replace(paragraph, &edited)));
    draft.set(&Place::study("title"), "Waiting in lines".into());
    let after = checked(&mut draft);

    let found = outdated(&translated(&draft, &languages().index(1)), &after.texts());
    assert_eq!(found.len(), 2, "{found:#?}");
    assert_eq!(found[&edited].translation, before.wording("pt-PT").translate(paragraph));
    assert_eq!(found["Waiting in lines"].source, "Waiting in line");
    assert_eq!(after.offered_languages().len(), 1);
}

#[test]
fn a_language_keeps_its_words_under_a_new_code() {
    let mut draft = draft("line");
    let language = draft.insert(&languages(), 2, json!({ "code": "ge" }));
    let file = ensure(&mut draft, "locales/ge.json");
    draft.set(&file.at("name"), "Deutsch".into());
    draft.set(&file.at("words").entry("page.continue"), "Weiter".into());
    assert!(new_code(&draft, "PT_pt").unwrap_err().contains("already has"));
    assert!(new_code(&draft, "d e").unwrap_err().contains("not a language code"));

    let code = new_code(&draft, " DE_AT ").unwrap();
    change_code(&mut draft, &language, &code);
    let wording = checked(&mut draft).wording("de-AT");
    assert_eq!((wording.name(), wording.say("page.continue")), ("Deutsch", "Weiter"));
    assert!(draft.file("locales/ge.json").is_none());
}

#[test]
fn a_language_needs_only_the_words_that_its_study_can_show() {
    let words = |name| -> Vec<&str> {
        topics(&checked(&mut draft(name)).study).into_iter().flat_map(|topic| topic.words).collect()
    };
    let (line, dungeon) = (words("line"), words("dungeon"));
    assert!(line.contains(&"line.pass") && !line.contains(&"hint.jump") && !line.contains(&"front.lab"));
    assert!(dungeon.contains(&"hint.jump") && !dungeon.contains(&"line.pass"));

    let mut draft = draft("line");
    draft.insert(&languages(), 2, json!({ "code": "de" }));
    let own = ensure(&mut draft, "locales/de.json").at("words");
    let lacks_words = |draft: &mut Draft| {
        checked(draft);
        let checked = check(draft.study(), &mut |path| Ok(draft.file(path).unwrap().bytes().to_vec()));
        checked.problems.iter().any(|problem| problem.code == Code::InterfaceUntranslated)
    };
    assert!(lacks_words(&mut draft));
    draft.set(&own, line.iter().map(|id| (*id, "Wort")).collect());
    assert!(!lacks_words(&mut draft));
}
