//! The playable dungeon.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use affectarium_emotion::hero::Mind;
use affectarium_scenes::dungeon::{Device, DungeonChunk, DungeonRecord, DungeonSetup, Recording};
use affectarium_study::Wording;
use affectarium_study::model::{Engine, Part, Reply};
use gloo::events::EventListener;
use gloo::timers::callback::Interval;
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::devices::{self, Access, Gamepads};
use super::driver::{Driver, Hud, Report};
use super::keys::Keys;
use super::live_model::LiveModel;
use super::overlay::{Overlay, Request};
use super::screen::{Extras, Parts, Screen, failure, fit_window, layout};
use super::sound::{self, Sound};
use crate::browser::device::prefers_reduced_motion;
use crate::browser::sandbox::Sandbox;
use crate::browser::watch::{EachFrame, EachResize};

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
    /// What gives the hero's faces in place of his mind. It is taken once.
    #[prop_or_default]
    pub model: Rc<Cell<Option<LiveModel>>>,
    /// Gets that model's faces, each part after the chunk that it belongs to.
    #[prop_or_default]
    pub on_performed: Callback<Part>,
    /// Is kept at the game's time. It is read once.
    #[prop_or_default]
    pub time_ms: Rc<Cell<f64>>,
    /// The language. It is read once.
    #[prop_or_default]
    pub wording: Arc<Wording>,
    /// The keys to begin with.
    #[prop_or_default]
    pub keys: Keys,
    /// Gets the keys whenever the player changes them.
    #[prop_or_default]
    pub on_keys: Callback<Keys>,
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
    keys: Keys,
    game: Result<(Rc<RefCell<Driver>>, Hud), String>,
    running: Option<Running>,
    sandbox: Sandbox,
    /// Whether the focus was last put on the pause menu or on the game.
    focused_paused: Option<bool>,
}

/// A change that the scene passes to itself.
pub struct Message(Change);

enum Change {
    Played(Hud, Vec<Report>),
    Requested(Request),
    Replied(Reply),
    NoCanvas,
}

/// Everything that runs outside Yew's rendering. Dropping it stops it all.
struct Running {
    access: Access,
    _frames: EachFrame,
    _resizes: Option<EachResize>,
    _listeners: Vec<EventListener>,
}

impl Running {
    fn start(
        driver: &Rc<RefCell<Driver>>,
        parts: &Parts,
        wording: Arc<Wording>,
        tell: Callback<Change>,
    ) -> Option<Self> {
        let (screen, root) = (RefCell::new(Screen::new(parts)?), parts.root.cast::<HtmlElement>()?);
        screen.borrow_mut().locate(driver.borrow().game());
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
        let mut listeners = devices::listen(&root, &access);

        // A hidden tab gets no frames, and a bot must finish there too.
        let beat_if_hidden = {
            let (access, heartbeat) = (access.clone(), Cell::new(None));
            move || {
                let access = access.clone();
                let beat = move || {
                    _ = window().performance().map(|it| access(&mut |driver| driver.advance(it.now())))
                };
                heartbeat.set(document().hidden().then(|| Interval::new(250, beat)));
            }
        };
        beat_if_hidden();
        listeners.push(EventListener::new(&document(), "visibilitychange", move |_| beat_if_hidden()));

        // The body's size changes when the page puts a notice above the game.
        let resized = Rc::new(Cell::new(false));
        let (by_window, by_element) = (resized.clone(), resized.clone());
        listeners.push(EventListener::new(&window(), "resize", move |_| by_window.set(true)));
        let resizes = EachResize::new(&[&body(), &root], Box::new(move || by_element.set(true)));
        fit_window(&root);
        screen.borrow_mut().measure();

        access(&mut devices::leave_if_hidden);
        let each_frame = access.clone();
        let gamepads = Gamepads::new();
        let frames = EachFrame::new(Box::new(move |now_ms| {
            if resized.take() {
                fit_window(&root);
                screen.borrow_mut().measure();
            }
            each_frame(&mut |driver| {
                if driver.input.read_pads(&gamepads.read()) {
                    driver.set_paused(!driver.is_paused());
                }
                driver.advance(now_ms);
                driver.draw(&mut screen.borrow_mut(), &wording, prefers_reduced_motion());
            });
        }));
        Some(Self { access, _frames: frames, _resizes: resizes, _listeners: listeners })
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
            (driver.reports_mind, driver.keys) = (props.on_mind.is_some(), props.keys.clone());
            driver.set_model(props.model.take());
            driver.time_ms = props.time_ms.clone();
            let hud = driver.hud();
            (Rc::new(RefCell::new(driver)), hud)
        });
        Self {
            parts: Parts::default(),
            keys: props.keys.clone(),
            game,
            running: None,
            sandbox: Sandbox::default(),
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
                let Ok((_, shown)) = &mut self.game else { return false };
                let changed = std::mem::replace(shown, hud) != *shown;
                for report in reports {
                    match report {
                        Report::Chunk(chunk) => context.props().on_chunk.emit(*chunk),
                        Report::Mind(mind) => _ = context.props().on_mind.as_ref().map(|it| it.emit(*mind)),
                        Report::Ask(request) => {
                            let mut sandbox = self.sandbox.clone();
                            let replied =
                                async move { Message(Change::Replied(sandbox.call(&request).await)) };
                            context.link().send_future(replied);
                        }
                        Report::Performed(part) => context.props().on_performed.emit(*part),
                        Report::Paused(paused) => context.props().on_pause.emit(paused),
                        Report::Ended => context.props().on_end.emit(()),
                    }
                }
                return changed;
            }
            Change::Replied(mut reply) => {
                self.drive(|driver| {
                    driver.model.iter_mut().for_each(|it| it.reply(std::mem::take(&mut reply)))
                });
                return false;
            }
            Change::Requested(Request::SetPaused(paused)) => self.drive(|driver| driver.set_paused(paused)),
            Change::Requested(Request::Rebind(keys)) => {
                self.drive(|driver| driver.keys = keys.clone());
                self.keys = keys.clone();
                context.props().on_keys.emit(keys);
            }
            Change::Requested(Request::ToggleMute) => {
                self.drive(|_| sound::toggle_mute());
                // The button must not keep the focus, or the next jump would press it again.
                self.focused_paused = None;
            }
            Change::NoCanvas => self.game = Err("this browser gives the page no canvas to draw on.".into()),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, wording) = (context.props(), &*context.props().wording);
        let hud = match &self.game {
            Ok((_, hud)) => hud,
            Err(cause) => return failure(wording, cause),
        };
        let overlay = Overlay {
            hud,
            wording: &props.wording,
            keys: &self.keys,
            playing: props.recording.is_none(),
            on_request: context.link().callback(|request| Message(Change::Requested(request))),
        };
        let class = match (hud.over, hud.device) {
            (true, _) => "live over",
            (false, Device::Touch) => "live touch",
            (false, _) => "live",
        };
        let extras = Extras {
            class,
            notes: overlay.goal(),
            over_picture: overlay.over_picture(),
            over_all: overlay.pause_menu(),
        };
        layout(&self.parts, &props.setup.settings.portrait, wording, hud.status, extras)
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        let Ok((driver, hud)) = &self.game else { return };
        if first {
            self.running = Running::start(
                driver,
                &self.parts,
                context.props().wording.clone(),
                context.link().callback(Message),
            );
            if self.running.is_none() {
                context.link().send_message(Message(Change::NoCanvas));
            }
        }
        if self.focused_paused.replace(hud.paused) != Some(hud.paused) {
            let Some(root) = self.parts.root.cast::<HtmlElement>() else { return };
            let resume = root.query_selector("[type=submit]").ok().flatten();
            let _ = resume.map_or(root, JsCast::unchecked_into).focus();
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
