//! The conditions, and who sees which.

use affectarium_analysis::counted;
use affectarium_pack::draft::{Draft, Place};
use serde_json::json;
use yew::{Html, html};

use crate::builder::fields::{Choices, choices};
use crate::builder::form::{Form, actions, heading, hint, row, stack, when};
use crate::builder::lists::Item;
use crate::builder::route::Section;

const FACES: [(&str, &str); 4] = [
    ("acore", "What each person feels, by the ACORE model"),
    ("neutral", "Always neutral"),
    ("random", "Random expressions"),
    ("shuffled", "The model's faces, on the wrong people"),
];

const MINDS: [(&str, &str); 7] = [
    ("minds/reactive.json", "Reactive: only reacts to what has happened"),
    ("minds/reactive-joy.json", "Reactive, with joy in place of hope"),
    ("minds/anticipatory.json", "Anticipatory: learns what to expect"),
    ("minds/wary.json", "Wary: anticipatory, and dreads stronger enemies"),
    ("minds/attentive.json", "Attentive: minds what is in front of him"),
    ("minds/anxious.json", "Anxious: expects the worst"),
    ("minds/bold.json", "Bold: expects the best"),
];

/// Each condition's id, with its description.
pub fn listed(draft: &Draft) -> Choices {
    let one = |condition: &Place| {
        let [id, label] = ["id", "label"].map(|key| draft.text(&condition.at(key)));
        (id.into(), if label.is_empty() { id.into() } else { format!("{id}: {label}") })
    };
    draft.entries(&Place::study("conditions")).iter().map(one).collect()
}

fn has(draft: &Draft, kind: &str) -> bool {
    draft.steps().iter().any(|step| draft.is_kind(step, kind))
}

fn add(draft: &mut Draft) -> Place {
    let mut condition = json!({ "id": draft.fresh_id("condition"), "label": "New condition" });
    for (kind, key, value) in [("line", "faces", "neutral"), ("dungeon", "mind", MINDS[0].0)] {
        if has(draft, kind) {
            condition[key] = value.into();
        }
    }
    draft.insert(&Place::study("conditions"), usize::MAX, condition)
}

/// No check can tell whether a consent text is still true.
pub fn reminder(form: &Form) -> Html {
    let Some(ready) = form.editor.state().sound.clone() else { return Html::default() };
    let study = &ready.bundle.study;
    let (conditions, trials) = (study.conditions.len(), study.orders().first().map_or(0, Vec::len));
    let facts = format!(
        "This study has {}, and {} for each participant. ",
        counted(conditions, "condition"),
        counted(trials, "trial")
    );
    html! {
        <p class="notice slight">
            { facts }{ "The " }<a href={Section::Steps.address(&form.editor)}>{ "consent, instructions and debrief" }</a>
            { " don't follow your changes: check what they say of the scenes, the questions and the time. " }
            <a href="#plan">{ "Plan a study" }</a>{ " estimates the time." }
        </p>
    }
}

pub fn view(form: &Form) -> Html {
    let (at, list) = (Place::study, Place::study("conditions"));
    let kinds =
        [("within", "Every condition (within subjects)"), ("between", "One condition (between subjects)")];
    let orders = [("permutations", "Every possible order"), ("latin_square", "A balanced Latin square")];
    let sum = form
        .editor
        .state()
        .sound
        .as_ref()
        .map(|it| it.bundle.study.orders())
        .map(|orders| hint(&format!("For balance, recruit a multiple of {}.", orders.len())));
    stack([
        form.list(
            &list,
            |it| entry(form, it),
            ["Add to the conditions", ""],
            vec![form.adder("Add a condition", add)],
        ),
        heading("Design"),
        row([
            form.choice_with(
                &at("design.kind"),
                ["Each participant sees", "The planned tests change to suit."],
                choices(&kinds),
                |draft, _, kind| {
                    draft.set_design(kind.as_str().unwrap_or_default());
                },
            ),
            when(!form.is(&at("design.kind"), "between"), || {
                form.choice(
                    &at("design.orders"),
                    "Orders",
                    "In which they see the conditions.",
                    choices(&orders),
                )
            }),
        ]),
        form.number(
            &at("design.repeats"),
            "Rounds",
            "How many times a participant goes through their conditions.",
        ),
        form.tick(
            &at("design.match_seeds"),
            "Show the same story in each condition of a round",
            "Otherwise every trial has a story of its own.",
        ),
        sum.unwrap_or_default(),
        reminder(form),
    ])
}

fn entry(form: &Form, condition: Place) -> Html {
    let (draft, at) = (&form.draft, |key| condition.at(key));
    let (title, detail) = (draft.text(&at("id")), draft.text(&at("label")).into());
    let title = if title.is_empty() { "Unnamed" } else { title }.into();
    let item =
        Item { place: condition.clone(), title, detail, range: 0..draft.entries(&condition.parent()).len() };
    let needed = |kind, key| has(draft, kind) || !draft.get(&at(key)).is_null();
    // Without its scene, the setting can be cleared.
    let with_none = |kind, table: &[(&'static str, &'static str)]| {
        [table, if has(draft, kind) { &[] } else { &[("", "None")] }].concat()
    };
    form.item(item, || {
        stack([
            row([
                form.name(&condition, "Short name", "For your data and reports."),
                form.text(&at("label"), "Description", "For reports."),
            ]),
            when(needed("line", "faces"), || {
                form.choice(&at("faces"), "Faces in the line", "", choices(&with_none("line", &FACES)))
            }),
            when(needed("dungeon", "mind"), || {
                let help = "Make another in the Playground, and add it under “Files”.";
                form.file(&at("mind"), ["The hero's mind", help], "minds/", &with_none("dungeon", &MINDS))
            }),
            form.described(&condition, &["id", "label", "faces", "mind"]),
            actions([form.duplicator(&condition, "condition"), form.remover(&condition, "condition")]),
        ])
    })
}
