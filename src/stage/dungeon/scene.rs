//! The playable dungeon.

use std::cell::RefCell;
use std::rc::Rc;

use affectarium_emotion::hero::Mind;
use affectarium_scenes::dungeon::{Device, DungeonChunk, DungeonRecord, DungeonSetup, Recording};
use gloo::events::EventListener;
use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::timers::callback::Interval;
use gloo::utils::{document, window};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::coach::{Hint, button_name};
use super::controls::Controls;
use super::devices::{self, Access, TOUCH_BUTTONS};
use super::driver::{Driver, Hud, Report};
use super::screen::{Extras, Parts, Screen, failure, fit_window, layout};
use super::sound::{self, Sound};
use crate::stage::face::prefers_reduced_motion;

/// What a [`DungeonScene`] plays, and whom it tells.
#[derive(Properties)]
pub struct DungeonSceneProps {
    /// The game. It is read once: give the scene a new `key` for another.
    pub setup: Rc<DungeonSetup>,
    /// What has been played before; empty for a fresh game. It is read once, so it may grow with the chunks.
    pub resume: Rc<DungeonRecord>,
    /// How many times faster than real time the game runs, up to 100.
    pub speed: f64,
    /// Whether a bot plays. It is read once.
    pub autoplay: bool,
    /// A run to show, which makes the scene watch-only. It is read once.
    #[prop_or_default]
    pub recording: Option<Rc<Recording>>,
    /// Gets what was recorded: every three seconds, before a pause, and at the end.
    pub on_chunk: Callback<DungeonChunk>,
    /// Gets the hero's mind four times in each second of the game.
    #[prop_or_default]
    pub on_mind: Option<Callback<Mind>>,
    /// Hears of each pause and its end. A resumed game begins with a pause.
    pub on_pause: Callback<bool>,
    /// Hears once that the game is over, two seconds after its last chunk.
    pub on_end: Callback<()>,
}

impl PartialEq for DungeonSceneProps {
    /// Leaves out what is read once.
    fn eq(&self, other: &Self) -> bool {
        (self.speed, &self.on_chunk, &self.on_pause, &self.on_end)
            == (other.speed, &other.on_chunk, &other.on_pause, &other.on_end)
            && self.on_mind == other.on_mind
    }
}

/// The game, which starts at once and fills the window below whatever the page has above it.
pub struct DungeonScene {
    parts: Parts,
    resume_button: NodeRef,
    game: Result<(Rc<RefCell<Driver>>, Hud), String>,
    running: Option<Rc<Running>>,
    /// Whether the focus was last put on the pause menu or on the game.
    focused_paused: Option<bool>,
}

/// A change that the scene passes to itself.
pub struct Message(Change);

enum Change {
    Played(Hud, Vec<Report>),
    SetPaused(bool),
    ToggleMute,
    NoCanvas,
}

/// Everything that runs outside Yew's rendering. Dropping it stops it all.
struct Running {
    access: Access,
    screen: RefCell<Screen>,
    calm: bool,
    frame: RefCell<Option<AnimationFrame>>,
    _listeners: Vec<EventListener>,
    _heartbeat: Interval,
}

impl Running {
    fn start(driver: &Rc<RefCell<Driver>>, parts: &Parts, tell: Callback<Change>) -> Option<Rc<Self>> {
        let screen = RefCell::new(Screen::new(parts)?);
        driver.borrow_mut().sound = Sound::new();
        let (driver, shown) = (driver.clone(), RefCell::new(None));
        let access: Access = Rc::new(move |change| {
            let (hud, reports) = {
                let mut driver = driver.borrow_mut();
                change(&mut driver);
                (driver.hud(), driver.take_reports())
            };
            if shown.replace(Some(hud.clone())).as_ref() != Some(&hud) || !reports.is_empty() {
                tell.emit(Change::Played(hud, reports));
            }
        });
        let mut listeners = devices::listen(&parts.root.cast()?, &access);
        // A hidden tab gets no frames, and a bot must finish there too.
        let heartbeat = Interval::new(250, {
            let (access, parts) = (access.clone(), parts.clone());
            move || {
                fit_window(&parts);
                if let Some(clock) = window().performance().filter(|_| document().hidden()) {
                    access(&mut |driver| driver.advance(clock.now()));
                }
            }
        });
        fit_window(parts);
        let parts = parts.clone();
        listeners.push(EventListener::new(&window(), "resize", move |_| fit_window(&parts)));
        access(&mut devices::leave_if_hidden);
        let (calm, frame) = (prefers_reduced_motion(), RefCell::default());
        let running =
            Rc::new(Self { access, screen, calm, frame, _listeners: listeners, _heartbeat: heartbeat });
        running.request_frame();
        Some(running)
    }

    fn request_frame(self: &Rc<Self>) {
        let running = Rc::downgrade(self);
        self.frame.replace(Some(request_animation_frame(move |now_ms| {
            let Some(running) = running.upgrade() else { return };
            (running.access)(&mut |driver| {
                if driver.hands.read_pads(&devices::pads()) {
                    driver.set_paused(!driver.is_paused());
                }
                driver.advance(now_ms);
                driver.draw(&mut running.screen.borrow_mut(), running.calm);
            });
            running.request_frame();
        })));
    }
}

impl Component for DungeonScene {
    type Message = Message;
    type Properties = DungeonSceneProps;

    fn create(context: &Context<Self>) -> Self {
        let props = context.props();
        let driver = Driver::new(&props.setup, &props.resume, props.autoplay, devices::likely_device());
        let game = driver.map(|mut driver| {
            (driver.speed, driver.recording) = (props.speed, props.recording.clone());
            driver.reports_mind = props.on_mind.is_some();
            let hud = driver.hud();
            (Rc::new(RefCell::new(driver)), hud)
        });
        Self {
            parts: Parts::default(),
            resume_button: NodeRef::default(),
            game,
            running: None,
            focused_paused: None,
        }
    }

    fn changed(&mut self, context: &Context<Self>, _: &Self::Properties) -> bool {
        self.drive(|driver| driver.speed = context.props().speed);
        false
    }

    fn update(&mut self, context: &Context<Self>, Message(change): Message) -> bool {
        match change {
            Change::Played(hud, reports) => {
                if let Ok((_, shown)) = &mut self.game {
                    *shown = hud;
                }
                for report in reports {
                    match report {
                        Report::Chunk(chunk) => context.props().on_chunk.emit(*chunk),
                        Report::Mind(mind) => _ = context.props().on_mind.as_ref().map(|it| it.emit(*mind)),
                        Report::Paused(paused) => context.props().on_pause.emit(paused),
                        Report::Ended => context.props().on_end.emit(()),
                    }
                }
            }
            Change::SetPaused(paused) => self.drive(|driver| driver.set_paused(paused)),
            Change::ToggleMute => {
                self.drive(|_| sound::toggle_mute());
                // The button must not keep the focus, or the next jump would press it again.
                self.focused_paused = None;
            }
            Change::NoCanvas => self.game = Err("this browser gives the page no canvas to draw on.".into()),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let hud = match &self.game {
            Ok((_, hud)) => hud,
            Err(cause) => return failure(cause),
        };
        let send = |change: fn() -> Change| context.link().callback(move |_: MouseEvent| Message(change()));
        let sound = if hud.muted { "Turn sound on" } else { "Turn sound off" };
        let playing = context.props().recording.is_none();
        let extras = Extras {
            class: classes!(
                "live",
                (hud.device == Device::Touch).then_some("touch"),
                hud.over.then_some("over")
            ),
            notes: html! {
                <>
                    <p class="dungeon-objective">{ &hud.objective }</p>
                    if let Some(seconds) = hud.seconds_left {
                        <p class="dungeon-countdown">{ format!("The game ends in {seconds} s") }</p>
                    }
                </>
            },
            over_picture: html! {
                <>
                    <div class="dungeon-buttons" inert={hud.paused}>
                        <button type="button" aria-label={sound} title={sound} onclick={send(|| Change::ToggleMute)}>
                            { icon(if hud.muted { MUTED } else { LOUD }) }
                        </button>
                        <button type="button" aria-label="Pause" title="Pause" onclick={send(|| Change::SetPaused(true))}>
                            { icon(PAUSE) }
                        </button>
                    </div>
                    <div class="dungeon-hint" role="status">{ hud.hint.map(|it| hint(it, hud.device)) }</div>
                    if playing { { touch_controls() } }
                </>
            },
            over_all: html! {
                if hud.paused {
                    <div class="dungeon-pause" role="dialog" aria-label="Paused">
                        <div>
                            <h2>{ "Paused" }</h2>
                            if playing { <Controls /> }
                            <div class="actions">
                                <button type="submit" ref={&self.resume_button} onclick={send(|| Change::SetPaused(false))}>
                                    { "Resume" }
                                </button>
                                <button type="button" onclick={send(|| Change::ToggleMute)}>{ sound }</button>
                            </div>
                        </div>
                    </div>
                }
            },
        };
        layout(&self.parts, &context.props().setup.settings.portrait, hud.status, extras)
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Ok((driver, hud)) = &self.game else { return };
        if first {
            self.running = Running::start(driver, &self.parts, context.link().callback(Message));
            if self.running.is_none() {
                context.link().send_message(Message(Change::NoCanvas));
            }
        }
        if self.focused_paused.replace(hud.paused) != Some(hud.paused) {
            let target = if hud.paused { &self.resume_button } else { &self.parts.root };
            let _ = target.cast::<HtmlElement>().map(|element| element.focus());
        }
    }
}

impl DungeonScene {
    fn drive(&self, mut change: impl FnMut(&mut Driver)) {
        if let Some(running) = &self.running {
            (running.access)(&mut change);
        }
    }
}

const PAUSE: &str = "M9 6v12M15 6v12";
const LOUD: &str = "M4 10v4h3l4 4V6l-4 4zM15 9q2 3 0 6M18 6q5 6 0 12";
const MUTED: &str = "M4 10v4h3l4 4V6l-4 4zM15 9l6 6m0-6l-6 6";

fn icon(path: &'static str) -> Html {
    html! { <svg viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}

fn hint(Hint(before, action, after): Hint, device: Device) -> Html {
    html! { <p>{ before }{ action.map(|action| html! { <kbd>{ button_name(action, device) }</kbd> }) }{ after }</p> }
}

/// They are held, not clicked, and every action has a key, so they stay out of the tab order.
fn touch_controls() -> Html {
    let button =
        |(name, action)| html! { <div data-action={name}>{ button_name(action, Device::Touch) }</div> };
    html! {
        <div class="dungeon-touch" aria-hidden="true">
            <div class="dungeon-stick"><span /></div>
            <div class="dungeon-pad">{ for TOUCH_BUTTONS.map(button) }</div>
        </div>
    }
}
