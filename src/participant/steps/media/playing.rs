//! A video or a sound, without controls.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use affectarium_study::clips::Medium;
use affectarium_study::kinds::step::media;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{body, document};
use web_sys::Element;
use yew::prelude::*;

use super::showing::Showing;
use crate::browser;
use crate::browser::player::{Player, State};
use crate::browser::watch::EachFrame;
use crate::participant::driver::View;
use crate::participant::ui;

/// A reload loses at most this much of the count.
const REPORT_EVERY_MS: f64 = 1000.0;

pub(super) struct Playing {
    player: Rc<RefCell<Player>>,
    /// 0 while the run is paused.
    speed: Rc<Cell<f64>>,
    screen: NodeRef,
    _watches: (EachFrame, [EventListener; 2]),
}

fn speed(view: &View) -> f64 {
    if view.run().is_paused() { 0.0 } else { view.pace().0 }
}

impl Component for Playing {
    type Message = ();
    type Properties = Showing;

    fn create(context: &Context<Self>) -> Self {
        let Showing { view, address, medium, captions, description, .. } = context.props();
        let player = Player::new(address, medium.unwrap_or(Medium::Video), view.viewing());
        let video = player.element.clone();
        let _ = video.set_attribute("aria-label", description);
        captions.iter().for_each(|text| player.add_captions(text, view.wording().code()));
        let (player, speed) = (Rc::new(RefCell::new(player)), Rc::new(Cell::new(speed(view))));
        let (shared, reported_ms) =
            ((player.clone(), speed.clone(), view.clone(), context.link().clone()), Cell::new(0.0));
        let look = Rc::new(move || {
            let ((player, speed, view, link), now) = (&shared, browser::now_ms());
            let mut player = player.borrow_mut();
            let (before, is_hidden) = (player.state, document().hidden());
            player.look(if is_hidden { 0.0 } else { speed.get() });
            view.driver.scene_ms().set(1000.0 * player.viewing.watched_seconds);
            let (state, is_due) = (player.state, is_hidden || now - reported_ms.get() > REPORT_EVERY_MS);
            if state != before || is_due && matches!(state, State::Playing | State::Loading) {
                reported_ms.set(now);
                view.report(&mut player.viewing, state == State::Over);
            }
            drop(player);
            if state != before {
                link.send_message(());
            }
        });
        // Frames stop in a hidden tab, and the clip must stop with them.
        let hide = look.clone();
        let hiding = EventListener::new(&document(), "visibilitychange", move |_| hide());
        // A browser's own menu offers controls.
        let active = EventListenerOptions::enable_prevent_default();
        let menu =
            EventListener::new_with_options(&video, "contextmenu", active, |event| event.prevent_default());
        let _watches = (EachFrame::new(Box::new(move |_| look())), [hiding, menu]);
        Self { player, speed, screen: NodeRef::default(), _watches }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (Showing { view, medium, .. }, state) = (context.props(), self.player.borrow().state);
        self.speed.set(speed(view));
        let (player, link) = (self.player.clone(), context.link().clone());
        let press = Callback::from(move |_| {
            player.borrow_mut().press();
            link.send_message(());
        });
        let over = match state {
            State::Loading => view.paragraph("clip-loading", "media.loading"),
            State::Playing if *medium == Some(Medium::Sound) => view.paragraph("", "media.listen"),
            State::Playing | State::Over => Html::default(),
            State::Stopped => ui::button(&view.say("media.play"), "primary", press),
            State::Failed => failure(view, press, self.player.borrow().viewing.is_hopeless()),
        };
        let screen = html! { <div class="clip-screen" ref={&self.screen} /> };
        let over = ui::tagged("div", &[("class", "clip-over"), ("role", "status")], &[over]);
        ui::tagged("div", &[("class", "clip"), ("data-face", "clip")], &[screen, over])
    }

    fn rendered(&mut self, _: &Context<Self>, first: bool) {
        if let Some(screen) = self.screen.cast::<Element>().filter(|_| first) {
            let _ = screen.append_child(&self.player.borrow().element);
        }
        if ui::find(&body(), ".clip-over :focus, dialog").is_none() {
            ui::focus(&body(), ".clip-over button");
        }
    }
}

/// What is said of a clip that can't be played. In a trial, one that `is_hopeless` may be gone without.
pub fn failure(view: &View, again: Callback<MouseEvent>, is_hopeless: bool) -> Html {
    let skip = view.button("media.skip", "", view.media_input(media::Input::GiveUp));
    let may_skip = is_hopeless && view.run().visit().page.trial.is_some();
    let buttons = [ui::button(&view.say("media.again"), "primary", again), ui::when(may_skip, skip)];
    ui::element(
        "div",
        "clip-failure",
        &[view.paragraph("", "media.failed"), ui::element("div", "actions", &buttons)],
    )
}
