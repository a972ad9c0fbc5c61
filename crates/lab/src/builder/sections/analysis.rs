//! The planned tests, and who is left out.

use affectarium_lab_model::kinds::{self, Answer};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::Bundle;
use affectarium_study::kinds::step::Typed;
use serde_json::{Value, json};
use yew::{Html, html};

use crate::builder::described::listed;
use crate::builder::fields::{Choices, choices, condition_choices};
use crate::builder::form::{Form, actions, heading, row, stack, when};
use crate::builder::lists::Item;
use crate::builder::outline;

/// The ratings and numbers of the repeated part.
fn testable(form: &Form) -> Choices {
    let draft = &form.draft;
    let questions =
        draft.steps().into_iter().filter(outline::is_repeated).flat_map(|step| draft.questions(&step));
    let named = |question: Place| {
        let [id, text] = ["id", "text"].map(|key| draft.text(&question.at(key)));
        (id.into(), format!("{id}: {text}"))
    };
    let mut offered: Choices =
        questions.filter(|question| Answer::to(draft, question) == Some(Answer::Number)).map(named).collect();
    let measured =
        form.editor.state().sound.as_ref().map(|ready| measured(&ready.bundle)).unwrap_or_default();
    offered.extend(measured);
    offered
}

/// The numbers that repeated steps other than questionnaires give.
fn measured(bundle: &Bundle) -> Choices {
    let study = &bundle.study;
    let mut offered = Choices::new();
    for ((path, step), id) in study.all_steps().into_iter().zip(study.step_ids()) {
        let kind = step.kind.typed();
        if outline::is_repeated(&Place::study(&path)) && !matches!(kind, Typed::Questionnaire(_)) {
            let numeric =
                kind.variables(bundle, &id).into_iter().filter(|variable| variable.values().is_numeric());
            offered.extend(numeric.map(|variable| {
                (variable.id.as_str().into(), format!("{}: {}", variable.id, variable.text))
            }));
        }
    }
    offered
}

fn add(draft: &mut Draft, item: &Value) -> Place {
    let test = if draft.is_kind(&Place::study("design"), "between") { "welch_anova" } else { "anova" };
    draft.insert(&Place::study("analysis.primary"), usize::MAX, json!({ "item": item, "test": test }))
}

/// The questions that no test is planned for, and the conditions that are left out of the pairs.
fn unplanned(form: &Form) -> Html {
    let draft = &form.draft;
    let tests = draft.entries(&Place::study("analysis.primary"));
    let items: Vec<Place> = tests.iter().map(|test| test.at("item")).collect();
    let compared: Vec<Place> = tests.iter().flat_map(|test| draft.entries(&test.at("conditions"))).collect();
    let line = |lead: &str, all: Choices, named: &[Place]| {
        let left = all.iter().filter(|(id, _)| named.iter().all(|it| draft.get(it) != id));
        let ids: Vec<&str> = left.filter_map(|(id, _)| id.as_str()).collect();
        when(
            !ids.is_empty(),
            || html! { <p class="notice slight">{ format!("{lead}: {}.", ids.join(", ")) }</p> },
        )
    };
    stack([
        line("Questions with no test here, whose results will be exploratory", testable(form), &items),
        when(!compared.is_empty(), || {
            line("Conditions that no test here picks out", condition_choices(draft), &compared)
        }),
    ])
}

pub fn view(form: &Form) -> Html {
    let at = |path| Place::study("analysis").at(path);
    let corrections = [("holm", "Holm's"), ("bonferroni", "Bonferroni's"), ("none", "None")];
    let papers = [
        ("", "None"),
        ("manavalan-2015", "Manavalan, Bulitko and Spetch (2015)"),
        ("vieira-2021", "Vieira (2021)"),
    ];
    let first_item = testable(form).into_iter().next().map_or("".into(), |(id, _)| id);
    stack([
        heading("Main tests"),
        form.list(
            &at("primary"),
            |it| entry(form, it),
            ["Add to the tests", ""],
            vec![form.adder("Add a test", move |draft| add(draft, &first_item))],
        ),
        unplanned(form),
        row([
            form.choice(&at("correction"), "Correction for several tests", "", choices(&corrections)),
            form.number(&at("alpha"), "Significance level", ""),
        ]),
        form.number(
            &at("smallest_effect"),
            "Smallest effect of interest",
            "As dz within subjects, or d between them. It bounds the equivalence test.",
        ),
        form.choice(&at("replicates"), "Show results beside those of", "", choices(&papers)),
        heading("Leave out participants who…"),
        form.tick(&at("exclude.incomplete"), "did not finish", ""),
        form.tick(&at("exclude.attention"), "failed an attention check", ""),
        form.tick(&at("exclude.valence"), "rated a positive face as negative, or the reverse", ""),
        row([
            form.number(&at("exclude.faster_than_seconds"), "took fewer seconds than", "Empty: no limit."),
            form.number(
                &at("exclude.hidden_longer_than_seconds"),
                "left the tab for more seconds than",
                "Empty: no limit.",
            ),
        ]),
    ])
}

fn entry(form: &Form, test: Place) -> Html {
    let (draft, at) = (&form.draft, |key| test.at(key));
    let kind = kinds::named(kinds::tests(), draft.text(&at("test")));
    let name = kind.and_then(|kind| kind.title.split(" (").next());
    let compared: Vec<&str> = draft.entries(&at("conditions")).iter().map(|it| draft.text(it)).collect();
    let compared = if compared.is_empty() { "all conditions".into() } else { compared.join(" against ") };
    let (title, detail) = (format!("{}: {compared}", name.unwrap_or("Test")), draft.text(&at("item")).into());
    let item = Item { place: test.clone(), title, detail, range: 0..draft.entries(&test.parent()).len() };
    let order = "With none ticked, all are. A difference is the first that you tick minus the second.";
    form.item(item, || {
        stack([
            form.choice(
                &at("item"),
                "Question",
                "A rating or a number from the repeated part.",
                testable(form),
            ),
            form.choice(&at("test"), "Test", "", listed(kinds::tests())),
            form.ticks(&at("conditions"), "Conditions compared", order, condition_choices(draft)),
            form.described(&test, &["item", "test", "conditions"]),
            actions([form.duplicator(&test, "test"), form.remover(&test, "test")]),
        ])
    })
}
