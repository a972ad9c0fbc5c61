//! A page of questions, in native controls. The controls hold the answers; the controller is told of each change.

use std::rc::Rc;

use affectarium_study::controller::Event;
use affectarium_study::format::{Question, Response, Step};
use affectarium_study::kinds::step::questionnaire::Questionnaire;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

use crate::participant::driver::{Driver, View};
use crate::participant::questions::{self, Control, Field};
use crate::participant::ui;
use crate::stage::face::ExpressionLoop;

/// A question on the page.
struct Item {
    driver: Driver,
    step: usize,
    question: Question,
    /// Its controls' name. Ids can give an expression away, and "submit" would hide the form's own member.
    name: String,
    control: Control,
}

pub fn page(view: &View, step: &Step, questionnaire: &Questionnaire) -> Html {
    let visit = view.run().visit();
    let questions = questionnaire.on_show(&visit, view.wording()).into_iter();
    let items: Vec<Rc<Item>> = questions.map(|question| Item::new(view, question).into()).collect();
    let drawn: Vec<Html> = items.iter().map(|item| item.draw(view)).collect();
    let driver = view.driver.clone();
    let next = Event::Next(visit.index);
    let on_submit = Callback::from(move |form: HtmlFormElement| {
        let is_wrong = |item: &&Rc<Item>| item.question.objection(item.report(&form).as_ref()).is_some();
        match items.iter().filter(is_wrong).collect::<Vec<_>>().first() {
            Some(item) => {
                ui::focus(&form, &item.selector());
                driver.object();
            }
            None => driver.send(next.clone()),
        }
    });
    let parts = [view.introduction(step), ui::element("div", "", &drawn)];
    ui::form(&view.say("page.continue"), on_submit, &parts, Html::default())
}

impl Item {
    fn new(view: &View, question: Question) -> Self {
        let name = format!("q{}", &affectarium_study::sha256_hex(question.id.as_bytes())[..12]);
        let answer = view.run().draft(&question.id);
        let field = Field { wording: view.wording(), name: &name, required: question.required, answer };
        let control = questions::control(&question.kind, &field);
        Self { driver: view.driver.clone(), step: view.run().index(), question, name, control }
    }

    fn selector(&self) -> String {
        format!("[name={}]", self.name)
    }

    /// A box of text has a value just as an input has.
    fn inputs(&self, within: &Element) -> Vec<HtmlInputElement> {
        let Ok(found) = within.query_selector_all(&self.selector()) else { return Vec::new() };
        (0..found.length()).filter_map(|index| found.item(index)).map(JsCast::unchecked_into).collect()
    }

    /// Tells the controller what its controls hold.
    fn report(&self, within: &Element) -> Option<Response> {
        let value = (self.control.read)(&self.inputs(within));
        self.driver.send(Event::Answer {
            step: self.step,
            question: self.question.id.clone(),
            value: value.clone(),
        });
        value
    }

    fn draw(self: &Rc<Self>, view: &View) -> Html {
        let answer = view.run().draft(&self.question.id);
        let objection = self.question.objection_in(view.wording(), answer).filter(|_| view.objects);
        let objection_id = format!("{}-objection", self.name);
        let body = [self.face(view), ui::fields(std::slice::from_ref(&self.control.html))];
        let item = self.clone();
        let oninput = move |event: InputEvent| drop(fieldset(&event).map(|fieldset| item.report(&fieldset)));
        html! {
            <fieldset
                class={classes!("question", objection.is_some().then_some("wrong"))}
                aria-describedby={objection.is_some().then(|| objection_id.clone())}
                {oninput}
                onkeydown={enter_moves_on}
            >
                <legend id={Field::prompt_id(&self.name)}>{ self.prompt(view) }</legend>
                { ui::element("div", "question-body", &body) }
                { self.clear_button(view, answer.is_some()) }
                { objection.map(|words| ui::objection(&objection_id, &words)).unwrap_or_default() }
            </fieldset>
        }
    }

    fn prompt(&self, view: &View) -> Html {
        let optional = ui::say("span", "muted", &format!(" {}", view.say("answer.optional")));
        let prompt = [
            ui::text(&view.controller.fill(&self.question.text)),
            ui::when(!self.question.required, optional),
        ];
        if self.control.is_box {
            ui::tagged("label", &[("for", &self.name)], &prompt)
        } else {
            ui::group(&prompt)
        }
    }

    fn face(&self, view: &View) -> Html {
        let Some(stimulus) = &self.question.show else { return Html::default() };
        let face =
            html! { <ExpressionLoop expression={stimulus.expression} label={view.say("face.animated")} /> };
        ui::element("div", "stimulus", &[face])
    }

    fn clear_button(self: &Rc<Self>, view: &View, is_answered: bool) -> Html {
        let Some(clear) = self.control.clear.clone().filter(|_| !self.question.required) else {
            return Html::default();
        };
        let item = self.clone();
        let onclick = move |event: MouseEvent| {
            let Some(fieldset) = fieldset(&event) else { return };
            item.inputs(&fieldset).iter().for_each(&*clear);
            ui::focus(&fieldset, "input");
            item.report(&fieldset);
        };
        html! {
            <button type="button" class="quiet clear" disabled={!is_answered} {onclick}>{ view.say("answer.clear") }</button>
        }
    }
}

fn fieldset(event: &web_sys::Event) -> Option<Element> {
    event.target_unchecked_into::<Element>().closest("fieldset").ok()?
}

/// A browser would submit the page, with the optional questions further down unseen.
fn enter_moves_on(event: KeyboardEvent) {
    if event.key() == "Enter"
        && ui::is_meant(&event)
        && event.target_dyn_into::<HtmlInputElement>().is_some()
        && let Some(next) = fieldset(&event).and_then(|fieldset| fieldset.next_element_sibling())
    {
        event.prevent_default();
        ui::focus(&next, if ui::find(&next, ":checked").is_some() { ":checked" } else { "[name]" });
    }
}
