//! The first page.

use std::rc::Rc;

use affectarium_study::controller::Event;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

use super::form::{Fixed, PageProps, StepForm, focus};
use crate::browser;

#[function_component]
pub fn Consent(PageProps { view }: &PageProps) -> Html {
    let incomplete = use_state_eq(|| false);
    let Some((_, page)) = view.page() else { return Html::default() };
    let statements = view.controller.statements();
    let on_submit = {
        let (driver, statements, incomplete) = (view.driver.clone(), statements.clone(), incomplete.clone());
        move |form: HtmlFormElement| {
            let ticked = FormData::new_with_form(&form)
                .map(|data| data.get_all("agreed").to_vec())
                .unwrap_or_default();
            incomplete.set(ticked.len() < statements.len());
            focus(&form, "input:not(:checked)");
            driver.send(Event::Consent(ticked.iter().filter_map(|it| it.as_string()).collect()));
        }
    };
    let save = {
        let listed: Vec<String> =
            statements.iter().map(|statement| format!("- {}", view.fill(statement))).collect();
        let (title, text) = (view.title(page.step), view.fill(&page.step.text.source()));
        let copy = format!("\u{feff}{title}\n\n{text}\n\n{}\n", listed.join("\n"));
        move |_| browser::download("consent.txt", "text/plain;charset=utf-8", copy.as_bytes())
    };
    let beside = html! {
        <>
            <button type="button" onclick={view.driver.callback(|_| Event::Decline)}>{ "Decline" }</button>
            <button type="button" class="quiet" onclick={save}>{ "Save a copy" }</button>
        </>
    };
    let statement = |statement: &String| {
        html! {
            <label class="option">
                <input type="checkbox" name="agreed" value={statement.clone()} required=true />
                <span>{ view.fill(statement) }</span>
            </label>
        }
    };
    html! {
        <StepForm label="Agree and begin" {on_submit} {beside}>
            { view.introduction(page.step) }
            if !statements.is_empty() {
                <fieldset class="question">
                    <legend>{ "Please tick each statement that is true" }</legend>
                    <Fixed html={Rc::new(statements.iter().map(statement).collect::<Html>())} />
                    if *incomplete {
                        <p class="objection" role="alert">
                            { "You can take part only if every statement is true. If one is not, please choose Decline." }
                        </p>
                    }
                </fieldset>
            }
        </StepForm>
    }
}
