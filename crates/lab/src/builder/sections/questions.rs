//! A questionnaire's questions.

use affectarium_analysis::capitalised;
use affectarium_emotion::Expression;
use affectarium_pack::draft::{Draft, Place, same_name};
use serde_json::{Value, json};
use yew::Html;

use crate::builder::fields::{Choices, choices, shown};
use crate::builder::form::{Form, actions, heading, hint, row, stack, when};
use crate::builder::lists::Item;

const KINDS: [(&str, &str); 6] = [
    ("likert", "Rating scale"),
    ("single", "One choice"),
    ("multiple", "Several choices"),
    ("number", "Number"),
    ("short_text", "Short text"),
    ("long_text", "Long text"),
];

const MEASURES: [(&str, &str); 6] = [
    ("", "An ordinary question"),
    ("believability", "Believability: more is better"),
    ("predictability", "Predictability: both extremes are bad"),
    ("valence", "How positive the face seems"),
    ("frequency", "How often the face appeared"),
    ("recognition", "Naming an expression"),
];

fn least(kind: &str) -> Value {
    match kind {
        "likert" => json!({ "kind": kind, "points": 7, "labels": ["Strongly disagree", "Strongly agree"] }),
        "single" | "multiple" => json!({ "kind": kind, "options": ["Yes", "No"] }),
        _ => json!({ "kind": kind }),
    }
}

pub fn blank(draft: &Draft, kind: &str) -> Value {
    let mut question = json!({ "id": draft.fresh_id("question"), "kind": kind, "text": "New question" });
    for (key, value) in least(kind).as_object().into_iter().flatten() {
        question[key] = value.clone();
    }
    question
}

fn attention_check(draft: &Draft) -> Value {
    let mut question = blank(draft, "likert");
    question["id"] = draft.fresh_id("attention").into();
    question["text"] = "To show that you are reading, please choose 2.".into();
    question["expect"] = 2.into();
    question
}

pub fn expressions() -> Choices {
    Expression::ALL.map(|it| (it.name().into(), capitalised(it.name()))).into()
}

pub fn list(form: &Form, step: &Place) -> Html {
    let (list, own) = (step.at("questions"), form.draft.entries(&step.at("questions")).len());
    let adder = |label, make: fn(&Draft) -> Value| {
        let list = list.clone();
        form.adder(label, move |draft| draft.insert(&list, usize::MAX, make(draft)))
    };
    let adders = vec![
        adder("Add a question", |draft| blank(draft, "likert")),
        adder("Add an attention check", attention_check),
    ];
    let shared = form.draft.questions(step).len() - own;
    stack([
        heading("Questions"),
        when(shared > 0, || {
            hint(&format!(
                "The {shared} questions of a ready-made set come first: see “More settings for this step”."
            ))
        }),
        form.list(&list, |question| entry(form, question, own), ["Add to the questions", ""], adders),
    ])
}

pub fn page_settings(form: &Form, step: &Place) -> Html {
    let sets = [("", "None"), ("instruments/believability.json", "Believability (Gomes and others)")];
    stack([
        form.tick(&step.at("shuffle"), "Ask the questions in a random order", ""),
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
    let given = form.draft.text(&question.at("kind"));
    let (kind, name) = KINDS.into_iter().find(|it| same_name(it.0, given)).unwrap_or(("", "Unknown kind"));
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

fn body(form: &Form, question: &Place, kind: &str) -> Html {
    let at = |path| question.at(path);
    let change_kind = |draft: &mut Draft, place: &Place, kind: Value| {
        draft.change_kind(&place.parent(), &least(&shown(&kind)));
    };
    let answers = || {
        match kind {
        "likert" => stack([
            form.number(&at("points"), "Points on the scale", ""),
            form.lines(&at("labels"), "Labels", "One on each line: two for the ends, three for the ends and the middle, or one for each point.", true),
        ]),
        "single" | "multiple" => stack([
            form.lines(&at("options"), "Options", "One on each line.", false),
            form.tick(&at("shuffle"), "Show the options in a random order", ""),
            when(kind == "single", || form.tick(&at("ordered"), "The options run from least to most", "")),
        ]),
        "number" => stack([
            row([form.number(&at("min"), "Least allowed", ""), form.number(&at("max"), "Most allowed", "")]),
            form.tick(&at("whole"), "Whole numbers only", ""),
        ]),
        _ => Html::default(),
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
            form.choice_with(&at("kind"), ["Kind of answer", ""], choices(&KINDS), change_kind),
            form.name(question, "Short name in your data", ""),
        ]),
        answers(),
        form.tick(&at("required"), "It must be answered", ""),
        attention(form, &at("expect"), kind),
        form.fold("More settings for this question", rare),
        actions([form.duplicator(question, "question"), form.remover(question, "question")]),
    ])
}

fn attention(form: &Form, expect: &Place, kind: &str) -> Html {
    let options = form.draft.get(&expect.parent().at("options")).as_array().cloned().unwrap_or_default();
    let offered: Choices = options.iter().map(|it| (it.clone(), shown(it))).collect();
    let (label, help) = ("Attention check: the right answer", "Leave it empty for an ordinary question.");
    match kind {
        "likert" | "number" => form.number(expect, label, help),
        "single" => {
            form.choice(expect, label, "", [choices(&[("", "None: an ordinary question")]), offered].concat())
        }
        "multiple" => {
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
        _ => form.text(expect, label, help),
    }
}
