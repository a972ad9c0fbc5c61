//! The button or the dial with which a participant says, while a scene plays, that it seems wrong.

use std::rc::Rc;

use affectarium_study::controller::Event;
use affectarium_study::format::{Marking, MarkingKind, Step};
use affectarium_study::kinds::step::Input;
use affectarium_study::log::Mark;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{body, document};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::driver::{Driver, View};
use super::ui;

/// How far the dial turns at a time.
const NOTCH: f64 = 5.0;

fn prompt(view: &View, marking: &Marking) -> String {
    match (marking.prompt.is_empty(), marking.by == MarkingKind::Dial) {
        (false, _) => view.own(&marking.prompt),
        (true, true) => view.say("mark.ask_dial"),
        (true, false) => view.say("mark.ask"),
    }
}

/// What is said of it before the scene.
pub fn notice(view: &View, step: &Step) -> Html {
    let Some(marking) = step.marking() else { return Html::default() };
    let keys = view.say(if marking.by == MarkingKind::Dial { "mark.keys_dial" } else { "mark.keys" });
    ui::say("p", "notice good", &[prompt(view, &marking), keys].join(" "))
}

/// It, beneath the scene. It is drawn once, or the dial would be put back under the participant's finger.
pub fn bar(view: &View, step: &Step) -> Html {
    let (Some(marking), driver) = (step.marking(), view.driver.clone()) else { return Html::default() };
    ui::once(Rc::new(move || draw(&driver.view(), &marking)))
}

fn draw(view: &View, marking: &Marking) -> Html {
    let (driver, prompt) = (view.driver.clone(), prompt(view, marking));
    let controls = if marking.by == MarkingKind::Dial {
        let level =
            view.run().visit().record.marks.last().and_then(|mark| mark.value).unwrap_or(Mark::DIAL_START);
        let oninput = move |_| operate(&driver, 0.0);
        let dial = html! { <input type="range" step={NOTCH.to_string()} value={level.to_string()} aria-label={prompt.clone()} {oninput} /> };
        ui::group(&[view.paragraph("", "mark.wrong"), dial, view.paragraph("", "mark.right")])
    } else {
        let button =
            ui::button(&view.say("mark.press"), "primary", Callback::from(move |_| operate(&driver, 0.0)));
        ui::group(&[button, ui::tagged("output", &[("aria-live", "polite")], &[])])
    };
    ui::element("div", "marker", &[ui::say("p", "marker-prompt", &prompt), controls])
}

/// Logs a press, or where the dial stands once it has been turned so much further.
fn operate(driver: &Driver, turn: f64) {
    let Some(control) = ui::find(&body(), ".marker :is(input, output)") else { return };
    let level = control.dyn_ref::<HtmlInputElement>().map(|dial| {
        dial.set_value_as_number(dial.value_as_number() + turn);
        dial.value_as_number() as u32
    });
    let Some(step) = driver.controller().run().map(|run| run.index()) else { return };
    driver.send(Event::Input(step, Input::Mark(Mark::new(driver.scene_ms().get() as u32, level))));
    let view = driver.view();
    if level.is_none() && view.is_playing() {
        let count = view.run().visit().record.marks.len().to_string();
        control.set_text_content(Some(&view.wording().fill("mark.count", &[("count", &count)])));
    }
}

/// Has the space bar and the arrow keys work it wherever the focus is, unless that is on a control that takes them.
pub fn listen(driver: &Driver) {
    let (driver, active) = (
        driver.clone(),
        EventListenerOptions { phase: gloo::events::EventListenerPhase::Capture, passive: false },
    );
    let hear = move |event: &web_sys::Event| {
        let Some(key) = event.dyn_ref::<KeyboardEvent>() else { return };
        let (turn, control, taker) = match key.key().as_str() {
            " " if !key.repeat() => (0.0, ".marker button", "button, dialog"),
            "ArrowLeft" => (-NOTCH, ".marker input", "input, dialog"),
            "ArrowRight" => (NOTCH, ".marker input", "input, dialog"),
            _ => return,
        };
        let is_taken =
            event.target_dyn_into::<Element>().is_some_and(|it| matches!(it.closest(taker), Ok(Some(_))));
        if !is_taken && ui::find(&body(), control).is_some() {
            event.prevent_default();
            operate(&driver, turn);
        }
    };
    EventListener::new_with_options(&document(), "keydown", active, hear).forget();
}
