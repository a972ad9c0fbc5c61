//! The planned tests, and who is left out.

use affectarium_pack::draft::{Draft, Place, same_name};
use serde_json::json;
use yew::{Html, html};

use super::conditions;
use crate::builder::fields::{Choices, choices};
use crate::builder::form::{Form, actions, heading, row, stack, when};
use crate::builder::lists::Item;
use crate::builder::outline;

const TESTS: [(&str, &str); 8] = [
    ("anova", "Repeated-measures ANOVA (within)"),
    ("friedman", "Friedman's test (within)"),
    ("paired_t", "Paired t test (within, two conditions)"),
    ("wilcoxon", "Wilcoxon test (within, two conditions)"),
    ("welch_anova", "Welch's ANOVA (between)"),
    ("kruskal_wallis", "Kruskal–Wallis test (between)"),
    ("welch_t", "Welch's t test (between, two conditions)"),
    ("mann_whitney", "Mann–Whitney test (between, two conditions)"),
];

/// The ratings and numbers of the repeated part.
fn testable(draft: &Draft) -> Choices {
    let questions =
        draft.steps().into_iter().filter(outline::is_repeated).flat_map(|step| draft.questions(&step));
    let named = |question: Place| {
        let [id, text] = ["id", "text"].map(|key| draft.text(&question.at(key)));
        (id.into(), format!("{id}: {text}"))
    };
    questions.filter(|it| draft.is_kind(it, "likert") || draft.is_kind(it, "number")).map(named).collect()
}

fn add(draft: &mut Draft) -> Place {
    let item = testable(draft).into_iter().next().map_or("".into(), |it| it.0);
    let test = if draft.is_kind(&Place::study("design"), "between") { "welch_anova" } else { "anova" };
    draft.insert(&Place::study("analysis.primary"), usize::MAX, json!({ "item": item, "test": test }))
}

/// The questions that no test is planned for, and the conditions that are left out of the pairs.
fn unplanned(draft: &Draft) -> Html {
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
        line("Questions with no test here, whose results will be exploratory", testable(draft), &items),
        when(!compared.is_empty(), || {
            line("Conditions that no test here picks out", conditions::listed(draft), &compared)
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
    stack([
        heading("Main tests"),
        form.list(
            &at("primary"),
            |it| entry(form, it),
            ["Add to the tests", ""],
            vec![form.adder("Add a test", add)],
        ),
        unplanned(&form.draft),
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
    let name = TESTS
        .iter()
        .find(|it| same_name(it.0, draft.text(&at("test"))))
        .and_then(|it| it.1.split(" (").next());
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
                testable(draft),
            ),
            form.choice(&at("test"), "Test", "", choices(&TESTS)),
            form.ticks(&at("conditions"), "Conditions compared", order, conditions::listed(draft)),
            actions([form.duplicator(&test, "test"), form.remover(&test, "test")]),
        ])
    })
}
