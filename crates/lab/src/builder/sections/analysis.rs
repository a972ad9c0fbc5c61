//! The planned tests, and who is left out.

use affectarium_analysis::capitalised;
use affectarium_lab_model::factors;
use affectarium_lab_model::kinds::{self, Answer};
use affectarium_pack::draft::{Draft, Place};
use affectarium_study::Bundle;
use affectarium_study::kinds::step::Typed;
use serde_json::{Value, json};
use yew::{Html, html};

use super::scales;
use crate::builder::described::listed;
use crate::builder::fields::{Choices, choices, condition_choices, question_choices, shown};
use crate::builder::form::{Form, actions, heading, hint, row, stack, when};
use crate::builder::lists::Item;
use crate::builder::outline;

/// The ratings and numbers of the repeated part.
fn testable(form: &Form) -> Choices {
    let draft = &form.draft;
    let questions =
        draft.steps().into_iter().filter(outline::is_repeated).flat_map(|step| draft.questions(&step));
    let numeric: Vec<Place> =
        questions.filter(|question| Answer::to(draft, question) == Some(Answer::Number)).collect();
    let is_repeated =
        |scale: &Place| numeric.iter().any(|it| draft.get(&it.at("id")) == draft.get(&scale.at("items[0]")));
    let scales = draft.scales().into_iter().filter(is_repeated).map(|scale| draft.text(&scale.at("id")));
    let mut offered: Choices = scales.map(|id| (id.into(), format!("{id}: a scale"))).collect();
    offered.extend(question_choices(draft, numeric));
    let measured =
        form.editor.state().sound.as_ref().map(|ready| measured(&ready.bundle)).unwrap_or_default();
    offered.extend(measured);
    offered
}

/// The numbers that repeated steps other than questionnaires give.
fn measured(bundle: &Bundle) -> Choices {
    let study = &bundle.study;
    let mut offered = Choices::new();
    for ((_, step), id) in study.written_steps().into_iter().zip(study.written_ids()) {
        let kind = step.kind.typed();
        let is_wanted = study.is_repeated(step) && !matches!(kind, Typed::Questionnaire(_));
        let own = kind.variables(bundle, &id).into_iter().filter(|it| is_wanted && it.values().is_numeric());
        offered.extend(
            own.chain(step.derived(bundle, &id))
                .map(|it| (it.id.as_str().into(), format!("{}: {}", it.id, it.text))),
        );
    }
    offered
}

fn add(draft: &mut Draft, item: &Value) -> Place {
    let test = draft.insert(&Place::study("analysis.primary"), usize::MAX, json!({ "item": item }));
    let kind = match (draft.factors().is_empty(), draft.is_kind(&Place::study("design"), "between")) {
        (false, _) => "factorial",
        (true, true) => "welch_anova",
        (true, false) => "anova",
    };
    set_kind(draft, &test.at("test"), kind.into());
    test
}

/// Each kind of test says in its own way what it compares.
fn set_kind(draft: &mut Draft, place: &Place, kind: Value) {
    let at = |key| place.parent().at(key);
    let kept = if kind == "factorial" {
        "effect"
    } else if kind == "contrast" {
        "weights"
    } else {
        "conditions"
    };
    ["effect", "weights", "conditions"]
        .into_iter()
        .filter(|key| *key != kept)
        .for_each(|key| draft.remove(&at(key)));
    if kind == "factorial" && draft.get(&at("effect")).is_null() {
        draft.set(&at("effect"), factors::effects(draft).pop().into());
    }
    draft.set(place, kind);
}

fn effect_name(effect: &str) -> String {
    if effect.contains(':') {
        format!("the interaction of {}", effect.replace(':', " and "))
    } else {
        format!("the main effect of {effect}")
    }
}

fn compared(form: &Form, test: &Place) -> Html {
    let (draft, at) = (&form.draft, |key| test.at(key));
    if form.is(&at("test"), "factorial") {
        let effects = factors::effects(draft)
            .into_iter()
            .map(|it| (it.as_str().into(), capitalised(&effect_name(&it))));
        form.choice(&at("effect"), "Effect", "", effects.collect())
    } else if form.is(&at("test"), "contrast") {
        let weight = |(id, _): (Value, String)| {
            form.number(&at("weights").entry(&shown(&id)), &format!("Weight of {}", shown(&id)), "")
        };
        let weights = row(condition_choices(draft).into_iter().map(weight));
        stack([
            hint(
                "The weights sum to 0. With 2, -1 and -1, the first is tested against the mean of the other two.",
            ),
            weights,
        ])
    } else {
        let order = "With none ticked, all are. A difference is the first that you tick minus the second.";
        form.ticks(&at("conditions"), "Conditions compared", order, condition_choices(draft))
    }
}

/// The questions that no test is planned for, and the conditions that are left out of the pairs.
fn unplanned(form: &Form) -> Html {
    let draft = &form.draft;
    let tests = draft.entries(&Place::study("analysis.primary"));
    let parts = draft.scales().into_iter().flat_map(|scale| draft.entries(&scale.at("items")));
    let items: Vec<Place> = tests.iter().map(|test| test.at("item")).chain(parts).collect();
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
        when(!compared.is_empty() && draft.factors().is_empty(), || {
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
        form.number(
            &at("participants"),
            "Participants to finish",
            "“Plan a study” says how many the tests need, and writes the preregistration.",
        ),
        scales::view(form),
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
        form.fold("Further settings: α, correction, equivalence and replication", || {
            stack([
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
            ])
        }),
    ])
}

fn entry(form: &Form, test: Place) -> Html {
    let (draft, at) = (&form.draft, |key| test.at(key));
    let kind = kinds::named(kinds::tests(), draft.text(&at("test")));
    let name = kind.and_then(|kind| kind.title.split(" (").next());
    let compared: Vec<&str> = draft.entries(&at("conditions")).iter().map(|it| draft.text(it)).collect();
    let aim = match (draft.text(&at("effect")), compared.is_empty()) {
        ("", true) => "all conditions".into(),
        ("", false) => compared.join(" against "),
        (effect, _) => effect_name(effect),
    };
    let (title, detail) = (format!("{}: {aim}", name.unwrap_or("Test")), draft.text(&at("item")).into());
    let item = Item { place: test.clone(), title, detail, range: 0..draft.entries(&test.parent()).len() };
    form.item(item, || {
        stack([
            form.choice(
                &at("item"),
                "Question",
                "A rating, a number or a scale from the repeated part.",
                testable(form),
            ),
            form.choice_with(&at("test"), ["Test", ""], listed(kinds::tests()), set_kind),
            self::compared(form, &test),
            form.described(&test, &["item", "test", "conditions", "effect", "weights"]),
            actions([form.duplicator(&test, "test"), form.remover(&test, "test")]),
        ])
    })
}
