//! What surrounds every page of a run: progress, the way to withdraw, warnings, and the focus.

use std::rc::Rc;

use affectarium_study::controller::{Event, Screen};
use affectarium_study::format::StepKind;
use affectarium_study::log::PauseReason;
use gloo::utils::{body, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::driver::{Driver, Footing, View};
use super::sensors::Sensors;
use super::{consent, ending, language, page, questionnaire, scenes, ui};

#[derive(PartialEq, Properties)]
pub struct FrameProps {
    pub driver: Driver,
}

/// What a dialog asks, as ids of the interface's words: its title, its text and its button.
#[derive(Clone, Copy, PartialEq)]
pub struct Question([&'static str; 3]);

pub const WITHDRAW: Question = Question(["withdraw.question", "withdraw.warning", "withdraw.confirm"]);
const NEXT_PARTICIPANT: Question = Question(["desk.question", "desk.warning", "desk.confirm"]);

pub enum Message {
    Show(View),
    Ask(Option<Question>),
}

pub struct Frame {
    view: View,
    asking: Option<Question>,
    /// The page that was last given the focus, and whether its scene was playing.
    entered: (String, bool),
    sensors: Rc<Sensors>,
}

impl Component for Frame {
    type Message = Message;
    type Properties = FrameProps;

    fn create(context: &Context<Self>) -> Self {
        let (driver, link) = (&context.props().driver, context.link().clone());
        driver.watch(Callback::from(move |view| link.send_message(Message::Show(view))));
        Self {
            view: driver.view(),
            asking: None,
            entered: Default::default(),
            sensors: Sensors::start(driver),
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Show(view) => self.view = view,
            Message::Ask(question) => {
                self.asking = question;
                // A game has a menu of its own, which it opens when the dialog takes the focus.
                if !self.view.is_in_game() {
                    self.view.driver.send(Event::Paused(PauseReason::Menu, question.is_some()));
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (view, link) = (&self.view, context.link());
        match view.footing {
            Footing::Superseded { ahead } => return ui::card("elsewhere", &[ending::elsewhere(view, ahead)]),
            Footing::Stopped => return ui::card("waiting", &[waiting(view)]),
            Footing::Saved | Footing::Unsaved => {}
        }
        let ask = |question| {
            let link = link.clone();
            Callback::from(move |_| link.send_message(Message::Ask(Some(question))))
        };
        let (kind, page) = screen(view);
        let (playing, pilot) = (view.is_playing(), view.controller.is_pilot());
        let bar = [
            ui::say("span", "bar-title", &view.own(&view.controller.bundle().study.title)),
            progress(view),
            ui::when(pilot, ui::say("span", "badge", &view.say("pilot.badge"))),
            ui::when(
                pilot && kind != "consent" && !playing,
                afresh_button(view, &view.say("pilot.again"), "quiet"),
            ),
            ui::when(
                view.controller.run().is_some(),
                ui::button(&view.say("withdraw.button"), "quiet", ask(WITHDRAW)),
            ),
        ];
        let main = html! {
            <main key={view.key()} data-step={kind} class={if playing { "scene" } else { "card" }}>
                { ui::when(!playing, warnings(view, kind)) }
                { page }
            </main>
        };
        let link = link.clone();
        let onclose = move |_| link.send_message(Message::Ask(None));
        let dialog = |question| html! { <dialog aria-labelledby="dialog-title" {onclose}>{ asked(view, question) }</dialog> };
        ui::group(&[
            ui::element("header", "bar", &bar),
            ui::group(&[main]),
            footer(view, kind, ask(NEXT_PARTICIPANT)),
            self.asking.map(dialog).unwrap_or_default(),
        ])
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let (view, page) = (&self.view, body());
        if let Some(dialog) = ui::find(&page, "dialog:not([open])") {
            let _ = dialog.unchecked_into::<HtmlDialogElement>().show_modal();
        }
        let now = (view.key(), view.is_playing());
        if self.entered != now {
            self.entered = now;
            language::adopt(view.wording(), &view.own(&view.controller.bundle().study.title));
            // A game takes the focus itself.
            if !view.is_in_game() {
                ui::focus(&page, "main h1");
            }
            window().scroll_to_with_x_and_y(0.0, 0.0);
            self.sensors.measure_in(40);
        }
    }
}

fn waiting(view: &View) -> Html {
    ui::tagged("div", &[("role", "status")], &[ui::heading(&view.say("page.waiting"))])
}

/// The value of `data-step`, and the page.
pub fn screen(view: &View) -> (&'static str, Html) {
    let (index, page) = match view.controller.screen() {
        Screen::Waiting => return ("waiting", waiting(view)),
        Screen::Declined => return ("declined", ending::declined(view)),
        Screen::Withdrawn(recall) => return ("withdrawn", ending::withdrawn(view, recall)),
        Screen::Page(index, page) => (index, page),
    };
    let html = match (&page.step.kind, view.controller.run()) {
        (_, None) => consent::page(view, page.step),
        (StepKind::Questionnaire { .. }, Some(run)) => questionnaire::page(view, page.step, run),
        (StepKind::Faces { .. }, Some(run)) => super::naming::page(view, &page, run),
        (StepKind::Done, Some(run)) => ending::done(view, page.step, run),
        (kind, Some(run)) if kind.is_scene() => scenes::page(view, page.step, run),
        _ => page::text_page(view, index, page.step),
    };
    (page.step.kind.name(), html)
}

fn progress(view: &View) -> Html {
    let bar = view.page().map(|(index, _)| {
        // As a share, because the number of pages can depend on the condition.
        let percent = (100 * index / view.controller.pages().len().saturating_sub(1).max(1)).to_string();
        let label = view.say("page.progress");
        ui::tagged("progress", &[("aria-label", &label), ("max", "100"), ("value", &percent)], &[])
    });
    ui::element("span", "bar-gap", &[bar.unwrap_or_default()])
}

fn warnings(view: &View, kind: &str) -> Html {
    let unsaved = view.footing == Footing::Unsaved && !matches!(kind, "declined" | "withdrawn");
    let notice =
        ui::tagged("p", &[("class", "notice"), ("role", "status")], &[ui::text(&view.say("page.unsaved"))]);
    ui::when(unsaved, notice)
}

/// The experimenter's links, in a pilot run and in lab mode.
fn footer(view: &View, kind: &str, next: Callback<MouseEvent>) -> Html {
    let setting = view.driver.setting();
    let link = |id, query: &str| {
        let address = [&window().location().search().unwrap_or_default(), query].concat();
        let address = ["?", address.trim_start_matches(['?', '&'])].concat();
        ui::tagged("a", &[("href", &address)], &[ui::text(&view.say(id))])
    };
    let mut links = Vec::new();
    if view.controller.is_pilot() && kind == "consent" && !setting.rehearsal {
        links.push(link("pilot.check", "&test=check"));
    }
    if setting.is_lab() && !view.is_playing() {
        links.push(link("desk.export", "&lab=export"));
        let open = view.controller.run().is_some_and(|run| !run.is_over());
        links.push(ui::when(open, ui::button(&view.say("desk.next"), "quiet", next)));
    }
    ui::when(!links.is_empty(), ui::element("footer", "desk-links", &links))
}

fn start_afresh(driver: &Driver) {
    spawn_local(driver.clone().start_afresh());
}

/// Ends this sitting and loads the study anew.
pub fn afresh_button(view: &View, label: &str, class: &'static str) -> Html {
    let driver = view.driver.clone();
    ui::button(label, class, Callback::from(move |_| start_afresh(&driver)))
}

/// What is in a dialog.
pub fn asked(view: &View, question: Question) -> Html {
    let answer = |yes: bool| {
        let driver = view.driver.clone();
        Callback::from(move |_| {
            match (yes, question == WITHDRAW) {
                (true, true) => driver.send(Event::Withdraw),
                (true, false) => start_afresh(&driver),
                (false, _) => {}
            }
            // Closing it through the element gives the focus back to the button that opened it.
            ui::find(&body(), "dialog").iter().for_each(|it| it.unchecked_ref::<HtmlDialogElement>().close());
        })
    };
    let Question([title, text, confirm]) = question;
    let buttons = [
        ui::button(&view.say("withdraw.back"), "primary", answer(false)),
        ui::button(&view.say(confirm), "", answer(true)),
    ];
    ui::group(&[
        ui::tagged("h2", &[("id", "dialog-title")], &[ui::text(&view.say(title))]),
        view.paragraph("", text),
        ui::element("div", "actions", &buttons),
    ])
}
