//! A page of questions, in native controls. The controls hold the answers; the controller is told of each change.

use std::rc::Rc;

use affectarium_face::Look;
use affectarium_study::controller::Event;
use affectarium_study::format::{Question, QuestionKind, Response};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlFormElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::driver::Driver;
use super::form::{Fixed, PageProps, StepForm, focus};
use crate::stage::face::ExpressionLoop;

/// A longer scale than this wraps, and shows its labels under their points.
const ONE_ROW: u32 = 11;

#[function_component]
pub fn Questionnaire(PageProps { view }: &PageProps) -> Html {
    let tried = use_state_eq(|| false);
    let (Some((step, page)), Some(run)) = (view.page(), view.controller.run()) else {
        return Html::default();
    };
    let questions = run.questions();
    let on_submit = {
        let (driver, questions, tried) = (view.driver.clone(), questions.clone(), tried.clone());
        move |form: HtmlFormElement| {
            let wrong = |question: &&Question| {
                question.objection(report(&driver, step, question, &form).as_ref()).is_some()
            };
            match questions.iter().filter(wrong).collect::<Vec<_>>().first() {
                Some(first) => {
                    focus(&form, &selector(first));
                    tried.set(true);
                }
                None => driver.send(Event::Next(step)),
            }
        }
    };
    let item = |question: Question| {
        let (key, answer) = (question.id.clone(), run.draft(&question.id).cloned());
        let text = view.fill(&question.text);
        html! { <Item {key} driver={view.driver.clone()} {step} {question} {text} {answer} tried={*tried} /> }
    };
    html! {
        <StepForm label="Continue" {on_submit}>
            { view.introduction(page.step) }
            <div>{ for questions.into_iter().map(item) }</div>
        </StepForm>
    }
}

/// A control's name. Ids can give an expression away, and "submit" or "elements" would hide the form's own members.
fn name(question: &Question) -> String {
    format!("q{}", &affectarium_study::sha256_hex(question.id.as_bytes())[..12])
}

fn selector(question: &Question) -> String {
    format!("[name={}]", name(question))
}

fn controls(question: &Question, within: &Element) -> Vec<Element> {
    let found = within.query_selector_all(&selector(question)).into_iter();
    found
        .flat_map(|list| (0..list.length()).filter_map(move |index| list.item(index)?.dyn_into().ok()))
        .collect()
}

fn read(question: &Question, within: &Element) -> Option<Response> {
    let controls = controls(question, within);
    let inputs = || controls.iter().filter_map(|control| control.dyn_ref::<HtmlInputElement>());
    let mut checked = inputs().filter(|input| input.checked()).map(HtmlInputElement::value);
    match question.kind {
        QuestionKind::Likert { .. } => checked.next()?.parse().ok().map(Response::Number),
        QuestionKind::Single { .. } => checked.next().map(Response::Text),
        QuestionKind::Multiple { .. } => Some(Response::Choices(checked.collect())),
        // The browser hides what it can't read as a number, which must not pass for no answer.
        QuestionKind::Number { .. } if inputs().next()?.validity().bad_input() => {
            Some(Response::Text("?".into()))
        }
        QuestionKind::Number { .. } => inputs().next()?.value().parse().ok().map(Response::Number),
        QuestionKind::LongText => {
            Some(Response::Text(controls.first()?.dyn_ref::<HtmlTextAreaElement>()?.value()))
        }
        _ => Some(Response::Text(inputs().next()?.value())),
    }
}

/// Sets a question's controls to an answer, or clears them.
fn write(question: &Question, within: &Element, answer: Option<&Response>) {
    let values = match answer {
        Some(Response::Number(number)) => vec![number.to_string()],
        Some(Response::Text(text)) => vec![text.clone()],
        Some(Response::Choices(choices)) => choices.clone(),
        None => Vec::new(),
    };
    for control in controls(question, within) {
        match control.dyn_into::<HtmlInputElement>() {
            Ok(input) if matches!(input.type_().as_str(), "radio" | "checkbox") => {
                input.set_checked(values.contains(&input.value()))
            }
            Ok(input) => input.set_value(&values.concat()),
            Err(control) => control.unchecked_into::<HtmlTextAreaElement>().set_value(&values.concat()),
        }
    }
}

/// Tells the controller what a question's controls hold.
fn report(driver: &Driver, step: usize, question: &Question, within: &Element) -> Option<Response> {
    let value = read(question, within);
    driver.send(Event::Answer { step, question: question.id.clone(), value: value.clone() });
    value
}

#[derive(PartialEq, Properties)]
struct ItemProps {
    driver: Driver,
    step: usize,
    question: Question,
    text: String,
    answer: Option<Response>,
    /// Whether the participant has tried to move on, and so should see what is wrong.
    tried: bool,
}

#[function_component]
fn Item(ItemProps { driver, step, question, text, answer, tried }: &ItemProps) -> Html {
    let node = use_node_ref();
    let hero = use_memo((), |()| Look::hero());
    let fields = use_memo((), |()| fields(question));
    {
        let (node, question, answer) = (node.clone(), question.clone(), answer.clone());
        use_effect_with((), move |()| {
            node.cast().into_iter().for_each(|it| write(&question, &it, answer.as_ref()))
        });
    }
    let changed = |clear: bool| {
        let (driver, step, question, node) = (driver.clone(), *step, question.clone(), node.clone());
        move || {
            let Some(element) = node.cast::<Element>() else { return };
            if clear {
                write(&question, &element, None);
                focus(&element, "input");
            }
            report(&driver, step, &question, &element);
        }
    };
    let (on_input, on_clear) = (changed(false), changed(true));
    let objection = question.objection(answer.as_ref()).filter(|_| *tried);
    let radios = matches!(question.kind, QuestionKind::Likert { .. } | QuestionKind::Single { .. });
    let prompt =
        html! { <>{ text }if !question.required { <span class="muted">{ " (optional)" }</span> }</> };
    let id = name(question);
    html! {
        <fieldset ref={node.clone()} class={classes!("question", objection.is_some().then_some("wrong"))}
            aria-describedby={objection.is_some().then(|| format!("{id}-objection"))} oninput={move |_| on_input()}>
            <legend>
                if radios || !question.options().is_empty() { { prompt } } else { <label for={id.clone()}>{ prompt }</label> }
            </legend>
            <div class="question-body">
                if let Some(stimulus) = &question.show {
                    <div class="stimulus"><ExpressionLoop look={Rc::clone(&hero)} expression={stimulus.expression} /></div>
                }
                <Fixed html={fields} />
            </div>
            if radios && !question.required {
                <button type="button" class="quiet clear" disabled={answer.is_none()} onclick={move |_| on_clear()}>
                    { "Clear this answer" }
                </button>
            }
            if let Some(objection) = objection {
                <p class="objection" id={format!("{id}-objection")} role="alert">{ objection }</p>
            }
        </fieldset>
    }
}

fn fields(question: &Question) -> Html {
    let (name, required) = (AttrValue::from(name(question)), question.required);
    let (id, maxlength) = (name.clone(), Question::MAX_TEXT.to_string());
    let option = |kind: &'static str, option: &String| {
        html! {
            <label class="option">
                <input type={kind} name={name.clone()} value={option.clone()} {required} />
                <span>{ option }</span>
            </label>
        }
    };
    match &question.kind {
        QuestionKind::Likert { points, labels } => {
            scale(question, *points, labels.len() > 3 || *points > ONE_ROW)
        }
        QuestionKind::Single { options, .. } => options.iter().map(|it| option("radio", it)).collect(),
        QuestionKind::Multiple { options, .. } => options.iter().map(|it| option("checkbox", it)).collect(),
        QuestionKind::Number { min, max, whole } => {
            let [min, max] = [min, max].map(|limit| limit.map(|limit| limit.to_string()));
            html! { <input type="number" onkeydown={comma_as_point} {id} {name} {required} {min} {max} step={if *whole { "1" } else { "any" }} /> }
        }
        QuestionKind::LongText => html! { <textarea {id} {name} {required} {maxlength} rows="4" /> },
        _ => html! { <input type="text" {id} {name} {required} {maxlength} /> },
    }
}

/// A browser set to English drops a decimal comma without a word, which turns 25,5 into 255.
fn comma_as_point(event: KeyboardEvent) {
    if event.key() == "," && crate::browser::type_text(".") {
        event.prevent_default();
    }
}

/// With `each`, a label stands with its point; otherwise the two or three stand beneath the row.
fn scale(question: &Question, points: u32, each: bool) -> Html {
    let name = AttrValue::from(name(question));
    let point = |point: u32| {
        html! {
            <label class="point">
                <input type="radio" name={name.clone()} value={point.to_string()} required={question.required} />
                <span class="point-number">{ point }</span>
                if let Some(label) = question.label(point) {
                    <span class={if each { "point-label" } else { "visually-hidden" }}>{ " " }{ label }</span>
                }
            </label>
        }
    };
    let anchor = |point: Option<u32>| html! { <span>{ point.and_then(|it| question.label(it)).unwrap_or_default() }</span> };
    let middle = (points % 2 == 1).then_some(points.div_ceil(2));
    html! {
        <>
            <div class={classes!("scale", (points > ONE_ROW).then_some("long"), (each && points <= ONE_ROW).then_some("labelled"))}>
                { for (1..=points).map(point) }
            </div>
            if !each {
                <div class="anchors" aria-hidden="true">{ anchor(Some(1)) }{ anchor(middle) }{ anchor(Some(points)) }</div>
            }
        </>
    }
}
