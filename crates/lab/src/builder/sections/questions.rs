//! A questionnaire's questions.

use affectarium_analysis::capitalised;
use affectarium_emotion::Expression;
use affectarium_lab_model::kinds::{self, Answer, new_question};
use affectarium_pack::draft::{Draft, Place, Variant};
use serde_json::Value;
use yew::Html;

use super::{branches, instrument};
use crate::builder::described::listed;
use crate::builder::fields::{Choices, choices, option_choices, shown};
use crate::builder::form::{Form, actions, heading, row, stack, when};
use crate::builder::lists::Item;

const MEASURES: [(&str, &str); 7] = [
    ("", "An ordinary question"),
    ("believability", "Believability: more is better"),
    ("predictability", "Predictability: both extremes are bad"),
    ("valence", "How positive the face seems"),
    ("frequency", "How often the face appeared"),
    ("recognition", "Naming an expression"),
    ("preference", "A choice of the first trial or the second"),
];

fn rating(draft: &Draft) -> Value {
    new_question(draft, kinds::named(kinds::questions(), "likert").expect("a released kind stays"))
}

fn attention_check(draft: &Draft) -> Value {
    let mut question = rating(draft);
    question["id"] = draft.fresh_id("attention").into();
    question["text"] = "To show that you are reading, please choose 2.".into();
    question["expect"] = 2.into();
    question
}

fn expressions() -> Choices {
    Expression::ALL.map(|it| (it.name().into(), capitalised(it.name()))).into()
}

pub fn list(form: &Form, step: &Place) -> Html {
    let (list, own) = (step.at("questions"), form.draft.entries(&step.at("questions")).len());
    let adder = |label, make: fn(&Draft) -> Value| {
        let list = list.clone();
        form.adder(label, move |draft| draft.insert(&list, usize::MAX, make(draft)))
    };
    let adders = vec![adder("Add a question", rating), adder("Add an attention check", attention_check)];
    stack([
        heading("Questions"),
        instrument::view(form, step),
        form.list(&list, |question| entry(form, question, own), ["Add to the questions", ""], adders),
        instrument::import(form, step),
    ])
}

pub fn page_settings(form: &Form, step: &Place) -> Html {
    let sets = [("", "None"), ("instruments/believability.json", "Believability (Gomes and others)")];
    stack([
        form.tick(&step.at("shuffle"), "Ask the questions in a random order", ""),
        form.tick(
            &step.at("grid"),
            "Show the ratings as a grid",
            "On a phone they stay one beneath the other.",
        ),
        branches::retry(form, step),
        form.file(
            &step.at("instrument"),
            ["Ready-made set of questions", "Asked before the step's own."],
            "instruments/",
            &sets,
        ),
        form.text(&step.at("subject"), "Who the questions are about", "Replaces {subject} in a question."),
    ])
}

fn entry(form: &Form, question: Place, count: usize) -> Html {
    let kind = kinds::named(kinds::questions(), form.draft.text(&question.at("kind")));
    let name = kind.map_or("Unknown kind", |kind| kind.title);
    let check = if form.draft.get(&question.at("expect")).is_null() { "" } else { " · attention check" };
    let text = Some(form.draft.text(&question.at("text")).trim()).filter(|it| !it.is_empty());
    let detail = format!("{name} · {}{check}", form.draft.text(&question.at("id")));
    let item = Item {
        place: question.clone(),
        title: text.unwrap_or("Empty question").into(),
        detail,
        range: 0..count,
    };
    form.item(item, || body(form, &question, kind))
}

fn body(form: &Form, question: &Place, kind: Option<Variant>) -> Html {
    let at = |path| question.at(path);
    let change_kind = |draft: &mut Draft, place: &Place, kind: Value| {
        if let Some(kind) = kinds::named(kinds::questions(), &shown(&kind)) {
            draft.change_kind(&place.parent(), kind.example());
        }
    };
    let rare = || {
        let faces = [choices(&[("", "None")]), expressions()].concat();
        let show = |draft: &mut Draft, place: &Place, face: Value| match face {
            Value::Null => draft.remove(&place.parent()),
            face => draft.set(place, face),
        };
        row([
            form.choice_with(&at("show.expression"), ["Animated face beside it", ""], faces, show),
            form.choice(&at("measures"), "What the analysis takes it for", "", choices(&MEASURES)),
        ])
    };
    stack([
        form.long_text(&at("text"), "Question", ""),
        row([
            form.choice_with(&at("kind"), ["Kind of answer", ""], listed(kinds::questions()), change_kind),
            form.name(question, "Short name in your data", ""),
        ]),
        kind.map(|kind| form.described_kind(question, kind, &[])).unwrap_or_default(),
        form.tick(&at("required"), "It must be answered", ""),
        attention(form, &at("expect")),
        form.fold("More settings for this question", || {
            stack([
                rare(),
                branches::rules(form, question, "Ask it only if"),
                form.described(question, &["id", "text", "required", "expect", "show", "measures", "when"]),
            ])
        }),
        actions([form.duplicator(question, "question"), form.remover(question, "question")]),
    ])
}

fn attention(form: &Form, expect: &Place) -> Html {
    let options = form.draft.get(&expect.parent().at("options")).as_array().cloned().unwrap_or_default();
    let offered = option_choices(&form.draft, &expect.parent());
    let (label, help) = ("Attention check: the right answer", "Leave it empty for an ordinary question.");
    match Answer::to(&form.draft, &expect.parent()) {
        Some(Answer::Number) => form.number(expect, label, help),
        Some(Answer::One) => {
            form.choice(expect, label, "", [choices(&[("", "None: an ordinary question")]), offered].concat())
        }
        Some(Answer::Several) => {
            let checking = !form.draft.get(expect).is_null();
            let ticks = when(checking, || form.ticks(expect, "The right answer", "", offered));
            let set = move |draft: &mut Draft, place: &Place, on: bool| {
                draft.set(
                    &place.parent(),
                    if on { options.iter().take(1).cloned().collect() } else { Value::Null },
                );
            };
            stack([form.switch(&expect.at("switch"), "It is an attention check", "", checking, set), ticks])
        }
        Some(Answer::Ranked) => {
            when(!form.draft.get(expect).is_null(), || form.lines(expect, label, help, false))
        }
        Some(Answer::Text) | None => form.text(expect, label, help),
    }
}
