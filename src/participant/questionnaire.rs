//! A page of questions, in native controls. The controls hold the answers; the controller is told of each change.

use affectarium_study::controller::{Event, Run};
use affectarium_study::format::{Question, QuestionKind, Response, Step};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

use super::driver::{Driver, View};
use super::ui;
use crate::browser::numeral;
use crate::stage::face::ExpressionLoop;

/// A longer scale than this wraps, and shows its labels under their points.
const ONE_ROW: u32 = 11;

pub fn page(view: &View, step: &Step, run: &Run) -> Html {
    let (questions, index) = (run.questions(), run.index());
    let items: Vec<Html> = questions.iter().map(|it| item(view, index, it, run.draft(&it.id))).collect();
    let driver = view.driver.clone();
    let on_submit = Callback::from(move |form: HtmlFormElement| {
        let mut first_wrong = None;
        for question in &questions {
            if question.objection(report(&driver, index, question, &form).as_ref()).is_some() {
                first_wrong = first_wrong.or(Some(question));
            }
        }
        match first_wrong {
            Some(question) => {
                ui::focus(&form, &selector(question));
                driver.object();
            }
            None => driver.send(Event::Next(index)),
        }
    });
    let parts = [view.introduction(step), ui::element("div", "", &items)];
    ui::form(&view.say("page.continue"), on_submit, &parts, Html::default())
}

/// A control's name. Ids can give an expression away, and "submit" or "elements" would hide the form's own members.
fn name(question: &Question) -> String {
    ["q", &affectarium_study::sha256_hex(question.id.as_bytes())[..12]].concat()
}

fn selector(question: &Question) -> String {
    ["[name=", &name(question), "]"].concat()
}

fn read(question: &Question, within: &Element) -> Option<Response> {
    let list = within.query_selector_all(&selector(question)).ok()?;
    let controls = (0..list.length()).filter_map(|index| list.item(index)).map(JsCast::unchecked_into);
    // A box of text has a value just as an input has.
    let controls: Vec<HtmlInputElement> = controls.collect();
    let (first, mut checked) =
        (controls.first()?, controls.iter().filter(|it| it.checked()).map(|it| it.value()));
    match question.kind {
        QuestionKind::Likert { .. } => Some(Response::Number(checked.next()?.parse::<u32>().ok()?.into())),
        QuestionKind::Single { .. } => checked.next().map(Response::Text),
        QuestionKind::Multiple { .. } => Some(Response::Choices(checked.collect())),
        // The browser hides what it can't read as a number, which must not pass for no answer.
        QuestionKind::Number { .. } if first.validity().bad_input() => Some(Response::Text("?".into())),
        QuestionKind::Number { .. } => {
            Some(first.value_as_number()).filter(|it| !it.is_nan()).map(Response::Number)
        }
        _ => Some(Response::Text(first.value())),
    }
}

/// Tells the controller what a question's controls hold.
fn report(driver: &Driver, step: usize, question: &Question, within: &Element) -> Option<Response> {
    let value = read(question, within);
    driver.send(Event::Answer { step, question: question.id.clone(), value: value.clone() });
    value
}

fn item(view: &View, step: usize, question: &Question, answer: Option<&Response>) -> Html {
    let (driver, asked) = (view.driver.clone(), question.clone());
    let changed = Callback::from(move |event: web_sys::Event| {
        let Ok(Some(item)) = event.target_unchecked_into::<Element>().closest("fieldset") else { return };
        if event.type_() == "click" {
            ui::find(&item, ":checked")
                .iter()
                .for_each(|it| it.unchecked_ref::<HtmlInputElement>().set_checked(false));
            ui::focus(&item, "input");
        }
        report(&driver, step, &asked, &item);
    });
    let id = name(question);
    let objection = question.objection_in(view.wording(), answer).filter(|_| view.objects);
    let described_by = objection.as_ref().map(|_| id.clone() + "-objection");
    let radios = matches!(question.kind, QuestionKind::Likert { .. } | QuestionKind::Single { .. });
    let optional = ui::element("span", "muted", &[ui::text(" "), ui::text(&view.say("answer.optional"))]);
    let prompt = [ui::text(&view.fill(&question.text)), ui::when(!question.required, optional)];
    let prompt = match radios || !question.options().is_empty() {
        true => ui::group(&prompt),
        false => ui::tagged("label", &[("for", &id)], &prompt),
    };
    let face = question.show.as_ref().map(|stimulus| {
        let label = view.say("face.animated");
        ui::element(
            "div",
            "stimulus",
            &[html! { <ExpressionLoop expression={stimulus.expression} {label} /> }],
        )
    });
    let clear = html! {
        <button type="button" class="quiet clear" disabled={answer.is_none()} onclick={changed.reform(MouseEvent::into)}>
            { view.say("answer.clear") }
        </button>
    };
    let parts = [
        ui::element("legend", "", &[prompt]),
        ui::element(
            "div",
            "question-body",
            &[face.unwrap_or_default(), ui::fields(&controls(view, question, &id, answer))],
        ),
        ui::when(radios && !question.required, clear),
        objection.zip(described_by.as_ref()).map(|(words, id)| ui::objection(id, &words)).unwrap_or_default(),
    ];
    let class = if described_by.is_some() { "question wrong" } else { "question" };
    html! { <fieldset {class} aria-describedby={described_by} oninput={changed.reform(InputEvent::into)}>{ ui::group(&parts) }</fieldset> }
}

/// A question's controls, holding the answer so far.
fn controls(view: &View, question: &Question, name: &str, answer: Option<&Response>) -> Vec<Html> {
    let given = match answer {
        Some(Response::Number(number)) => vec![numeral(*number)],
        Some(Response::Text(text)) => vec![text.clone()],
        Some(Response::Choices(choices)) => choices.clone(),
        None => Vec::new(),
    };
    let required = question.required;
    let choice = |class, kind, value: &String, label| {
        ui::choice(class, [kind, name, value], required, given.contains(value), label)
    };
    let options = |kind| {
        let label = |option| ui::say("span", "", view.wording().translate(option));
        question.options().iter().map(|option| choice("option", kind, option, label(option))).collect()
    };
    let (id, name, value) = (name.to_owned(), name.to_owned(), given.concat());
    let maxlength = Question::MAX_TEXT.to_string();
    vec![match &question.kind {
        QuestionKind::Likert { points, labels } => {
            let each = labels.len() > 3 || *points > ONE_ROW;
            return scale(question, *points, each, &|value, label| choice("point", "radio", value, label));
        }
        QuestionKind::Single { .. } => return options("radio"),
        QuestionKind::Multiple { .. } => return options("checkbox"),
        QuestionKind::Number { min, max, whole } => {
            let [min, max] = [min, max].map(|limit| limit.map(numeral));
            let step = if *whole { "1" } else { "any" };
            html! { <input type="number" onkeydown={comma_as_point} {id} {name} {value} {required} {min} {max} {step} /> }
        }
        QuestionKind::LongText => html! { <textarea {id} {name} {value} {required} {maxlength} rows="4" /> },
        _ => html! { <input type="text" {id} {name} {value} {required} {maxlength} /> },
    }]
}

/// A browser set to English drops a decimal comma without a word, which turns 25,5 into 255.
fn comma_as_point(event: KeyboardEvent) {
    if event.key() == "," && crate::browser::type_text(".") {
        event.prevent_default();
    }
}

/// With `each`, a label stands with its point; otherwise the two or three stand beneath the row.
fn scale(question: &Question, points: u32, each: bool, radio: &dyn Fn(&String, Html) -> Html) -> Vec<Html> {
    let point = |point: u32| {
        let class = if each { "point-label" } else { "visually-hidden" };
        let label =
            question.label(point).map(|label| ui::element("span", class, &[ui::text(" "), ui::text(label)]));
        let number = point.to_string();
        radio(&number, ui::group(&[ui::say("span", "point-number", &number), label.unwrap_or_default()]))
    };
    let class = match (points > ONE_ROW, each) {
        (true, _) => "scale long",
        (false, true) => "scale labelled",
        (false, false) => "scale",
    };
    let middle = if points % 2 == 1 { points.div_ceil(2) } else { 0 };
    let anchors =
        [1, middle, points].map(|point| ui::say("span", "", question.label(point).unwrap_or_default()));
    vec![
        ui::element("div", class, &(1..=points).map(point).collect::<Vec<_>>()),
        ui::when(!each, ui::tagged("div", &[("class", "anchors"), ("aria-hidden", "true")], &anchors)),
    ]
}
