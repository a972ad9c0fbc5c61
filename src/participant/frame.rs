//! What surrounds every page of a run: progress, the way to withdraw, warnings, and the focus.

use std::rc::Rc;

use affectarium_study::controller::{Controller, Effect, Event, Run, Screen};
use affectarium_study::log::PauseReason;
use gloo::utils::{body, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::driver::{Driver, Saving, View};
use super::sensors::Sensors;
use super::setting::Setting;
use super::{ending, language, marker, needs, steps, ui};

/// Starts a run, or takes it up, with `effects`.
pub fn run(controller: Controller, setting: Setting, effects: Vec<Effect>) -> Html {
    let driver = Driver::new(controller, setting);
    driver.start(effects);
    marker::listen(&driver);
    html! { <Frame {driver} /> }
}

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

#[derive(Default, PartialEq)]
struct Entered {
    page: String,
    is_playing: bool,
    language: String,
    /// Which of the things that the page asks in turn.
    turn: String,
}

pub struct Frame {
    view: View,
    asking: Option<Question>,
    /// What was last given the focus.
    entered: Entered,
    was_paused: bool,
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
            was_paused: false,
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
        match view.saving {
            Saving::Superseded { ahead } => return ui::card("elsewhere", &[ending::elsewhere(view, ahead)]),
            Saving::Stopped => return ui::card("waiting", &[waiting(view)]),
            Saving::Saved | Saving::Unsaved => {}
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
            ui::when(pilot && kind != "consent" && !playing, view.afresh_button("pilot.again", "quiet")),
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
        let onclose = Callback::from(onclose);
        let dialog = |title: &'static str, content: Html| html! { <dialog aria-labelledby={title} onclose={&onclose}>{ content }</dialog> };
        ui::group(&[
            ui::element("header", "bar", &bar),
            ui::group(&[main]),
            footer(view, kind, ask(NEXT_PARTICIPANT)),
            self.asking.map(|question| dialog("dialog-title", asked(view, question))).unwrap_or_default(),
            // Closing it draws the page again, which opens it again.
            if view.lacks_equipment() {
                dialog("needs-title", needs::interruption(view))
            } else {
                Html::default()
            },
        ])
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let (view, page) = (&self.view, body());
        if let Some(dialog) = ui::find(&page, "dialog:not([open])") {
            let _ = dialog.unchecked_into::<HtmlDialogElement>().show_modal();
        }
        // A scene that waited for room may go on with faces of another size.
        let is_paused = view.controller.run().is_some_and(Run::is_paused);
        if std::mem::replace(&mut self.was_paused, is_paused) && !is_paused {
            self.sensors.measure_in(40);
        }
        let now = Entered {
            page: view.page_key(),
            is_playing: view.is_playing(),
            language: view.wording().code().into(),
            turn: view.key(),
        };
        let before = std::mem::replace(&mut self.entered, now);
        if before == self.entered {
            return;
        }
        self.sensors.measure_in(40);
        if (Entered { turn: self.entered.turn.clone(), ..before }) == self.entered {
            // The next face of a series appears where the last one was.
            return ui::focus_in_place(&page, "main h1");
        }
        language::adopt(view.wording(), &view.own(&view.controller.bundle().study.title));
        steps::media::preload(view);
        // A game takes the focus itself.
        if !view.is_in_game() {
            ui::focus(&page, "main h1");
        }
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
}

fn waiting(view: &View) -> Html {
    ui::tagged("div", &[("role", "status")], &[ui::heading(&view.say("page.waiting"))])
}

/// The value of `data-step`, and the page.
pub fn screen(view: &View) -> (&'static str, Html) {
    match view.controller.screen() {
        Screen::Waiting => ("waiting", waiting(view)),
        Screen::Declined if view.controller.is_turned_away() => ("ineligible", ending::declined(view)),
        Screen::Declined => ("declined", ending::declined(view)),
        Screen::Withdrawn(recall) => ("withdrawn", ending::withdrawn(view, recall)),
        Screen::Page(_, page) => (page.step.kind.name(), steps::page(view, page.step)),
    }
}

fn progress(view: &View) -> Html {
    // As a share, because the number of pages can depend on the condition.
    let percent = format!("{:.0}", 100.0 * view.controller.progress());
    let label = view.say("page.progress");
    let bar = ui::tagged("progress", &[("aria-label", &label), ("max", "100"), ("value", &percent)], &[]);
    ui::element("span", "bar-gap", &[ui::when(matches!(view.controller.screen(), Screen::Page(..)), bar)])
}

fn warnings(view: &View, kind: &str) -> Html {
    let unsaved = view.saving == Saving::Unsaved && !matches!(kind, "declined" | "ineligible" | "withdrawn");
    let notice =
        ui::tagged("p", &[("class", "notice"), ("role", "status")], &[ui::text(&view.say("page.unsaved"))]);
    let is_back = matches!(view.controller.screen(), Screen::Page(..))
        && view.controller.run().is_some_and(Run::was_sent_back);
    ui::group(&[ui::when(unsaved, notice), ui::when(is_back, view.paragraph("notice", "retry.again"))])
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
    if let Some(step) = view.controller.run().filter(|run| run.can_skip()).map(Run::index)
        && !view.is_playing()
        && !setting.rehearsal
    {
        links.push(view.button("pilot.skip", "quiet", Event::Skip(step)));
    }
    if setting.lock.is_some() && !view.is_playing() {
        links.push(link("desk.export", "&lab=export"));
        let open = view.controller.run().is_some_and(|run| !run.is_over());
        links.push(ui::when(open, ui::button(&view.say("desk.next"), "quiet", next)));
    }
    ui::when(!links.is_empty(), ui::element("footer", "desk-links", &links))
}

/// What is in a dialog.
pub fn asked(view: &View, question: Question) -> Html {
    let answer = |yes: bool| {
        let driver = view.driver.clone();
        Callback::from(move |_| {
            match (yes, question == WITHDRAW) {
                (true, true) => driver.send(Event::Withdraw),
                (true, false) => spawn_local(driver.clone().start_afresh()),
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
