//! The conditions, and who sees which.

use affectarium_analysis::counted;
use affectarium_lab_model::models::{self, Kind};
use affectarium_lab_model::{factors::has_models, pools};
use affectarium_pack::draft::{Draft, Place};
use yew::{Html, html};

use super::factors;
use super::model::{self, has_step};
use crate::builder::fields::choices;
use crate::builder::form::{Form, actions, heading, hint, row, stack, when};
use crate::builder::lists::{self, Item};
use crate::builder::route::Section;

fn has_scene(draft: &Draft) -> bool {
    ["line", "dungeon", "story", "comparison"].iter().any(|kind| has_step(draft, kind))
}

fn add(draft: &mut Draft) -> Place {
    models::add_condition(draft, has_scene(draft).then_some(Kind::Neutral))
}

fn further_emotions(form: &Form) -> Html {
    let help = "For names of your own in a script or a table. In JSON, such as {\"smug\": \"pride\"}.";
    form.fold("Further emotions", || form.json(&Place::study("emotions"), "The face that shows each", help))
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
    let sum = form.editor.state().sound.as_ref().map(|it| hint(&pools::balance(&it.bundle.study)));
    let is_factorial = !form.draft.factors().is_empty();
    let is_within = match is_factorial {
        true => form.draft.factors().iter().any(|factor| form.draft.is_kind(factor, "within")),
        false => !form.is(&at("design.kind"), "between"),
    };
    let has_own =
        [Kind::Script, Kind::Track].iter().any(|&it| !models::conditions_of(&form.draft, it).is_empty());
    stack([
        when(is_factorial, || factors::view(form, &|it| entry(form, it, "level"))),
        when(!is_factorial || !form.draft.get(&list).is_null(), || {
            let adders = vec![form.adder("Add a condition", add), factors::adder(form)];
            stack([
                form.list(&list, |it| entry(form, it, "condition"), ["Add to the conditions", ""], adders),
                factors::varier(form, &list),
            ])
        }),
        when(has_own || !form.draft.get(&at("emotions")).is_null(), || further_emotions(form)),
        heading("Design"),
        row([
            when(!is_factorial, || {
                form.choice_with(
                    &at("design.kind"),
                    ["Each participant sees", "The planned tests change to suit."],
                    choices(&kinds),
                    |draft, _, kind| {
                        draft.set_design(kind.as_str().unwrap_or_default());
                    },
                )
            }),
            when(is_within, || {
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

/// `noun` is "condition" or "level".
fn entry(form: &Form, condition: Place, noun: &str) -> Html {
    let (draft, at) = (&form.draft, |key| condition.at(key));
    let (title, detail) = (draft.text(&at("id")), draft.text(&at("label")).into());
    let title = if title.is_empty() { "Unnamed" } else { title }.into();
    let item =
        Item { place: condition.clone(), title, detail, range: 0..draft.entries(&condition.parent()).len() };
    // Only one factor's levels can have models.
    let is_free = draft.factors().iter().all(|factor| !has_models(draft, &factor.at("levels")));
    let takes_model = has_models(draft, &condition.parent()) || is_free && has_scene(draft);
    let removed = condition.clone();
    let remover = form.button(&format!("Remove this {noun}"), "quiet danger", move |draft, view| {
        models::release_shuffles(draft, &removed);
        lists::remove(draft, view, &removed);
    });
    form.item(item, || {
        stack([
            row([
                form.name(&condition, "Short name", "For your data and reports."),
                form.text(&at("label"), "Description", "The results and the method say this of it."),
            ]),
            when(takes_model, || model::view(form, &condition)),
            factors::settings(form, &condition),
            form.described(&condition, &["id", "label", "faces", "mind", "model", "set"]),
            actions([form.duplicator(&condition, noun), remover]),
        ])
    })
}
