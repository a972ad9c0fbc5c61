//! A page of questions, in native controls. The controls hold the answers; the controller is told of each change.

use std::iter::successors;
use std::rc::Rc;

use affectarium_study::controller::{Event, Run};
use affectarium_study::format::{Question, Response, Step};
use affectarium_study::kinds::question::{Typed, Values};
use affectarium_study::kinds::step::questionnaire::Questionnaire;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

use crate::participant::driver::{Driver, View};
use crate::participant::questions::{self, Control, Field};
use crate::participant::ui;
use crate::stage::face::ExpressionLoop;

/// A long grid says again what its columns mean.
const ROWS_TO_A_HEAD: usize = 8;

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
    let (mut drawn, mut above) = (Vec::new(), (None, 0));
    for (item, is_asked) in items.iter().zip(view.run().asked()) {
        let Question { kind, show, .. } = &item.question;
        let row = Some(kind.typed().values())
            .filter(|_| step.grid && show.is_none() && matches!(kind.typed(), Typed::Likert(_)));
        let row = row.and_then(Values::scale);
        let rows_above = if row == above.0 { above.1 } else { 0 };
        let class = row.as_ref().map(|_| if rows_above % ROWS_TO_A_HEAD == 0 { "row head" } else { "row" });
        drawn.push(item.draw(view, is_asked, class));
        if is_asked {
            above = (row, rows_above + 1);
        }
    }
    let driver = view.driver.clone();
    let next = Event::Next(visit.index);
    let on_submit = Callback::from(move |form: HtmlFormElement| {
        let answers: Vec<_> = items.iter().map(|item| item.report(&form)).collect();
        let asked = driver.controller().run().map(Run::asked).unwrap_or_default();
        match (0..asked.len().min(items.len()))
            .find(|&at| asked[at] && items[at].question.objection(answers[at].as_ref()).is_some())
        {
            Some(at) => {
                ui::focus(&form, &items[at].selector());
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

    /// One that is not asked is there unseen, so that it keeps its answer if it is asked again.
    fn draw(self: &Rc<Self>, view: &View, is_asked: bool, row: Option<&'static str>) -> Html {
        let answer = view.run().draft(&self.question.id);
        let objection = self.question.objection_in(view.wording(), answer).filter(|_| view.objects);
        let objection_id = format!("{}-objection", self.name);
        let body = [self.face(view), ui::fields(std::slice::from_ref(&self.control.html))];
        let item = self.clone();
        let oninput = move |event: InputEvent| drop(fieldset(&event).map(|fieldset| item.report(&fieldset)));
        html! {
            <fieldset
                class={classes!("question", row, objection.is_some().then_some("wrong"))}
                hidden={!is_asked}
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
        && let Some(next) = successors(fieldset(&event), Element::next_element_sibling)
            .skip(1)
            .find(|it| !it.has_attribute("hidden"))
    {
        event.prevent_default();
        ui::focus(&next, if ui::find(&next, ":checked").is_some() { ":checked" } else { "[name]" });
    }
}
