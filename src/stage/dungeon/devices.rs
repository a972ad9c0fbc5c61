//! Listens to the browser's keyboard, mouse, touch screen, gamepads and tab, on a driver's behalf.

use std::cell::Cell;
use std::rc::Rc;

use affectarium_scenes::dungeon::{Device, Point};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{
    Element, Event, EventTarget, Gamepad, GamepadButton, GamepadMappingType, HtmlElement, KeyboardEvent,
    Navigator, PointerEvent,
};

use super::driver::Driver;
use super::input::{Action, Pad};
use super::sound;
use crate::browser::device;

/// The touch stick's full travel, in CSS pixels.
const STICK_TRAVEL: f64 = 44.0;

/// The on-screen buttons, by their `data-action`.
pub const TOUCH_BUTTONS: [(&str, Action); 4] = [
    ("interact", Action::Interact),
    ("jump", Action::Jump),
    ("block", Action::Block),
    ("attack", Action::Attack),
];

/// Lends the driver to a listener, and then tells the page what changed.
pub type Access = Rc<dyn Fn(&mut dyn FnMut(&mut Driver))>;

type Handler = Rc<dyn Fn(&mut Driver, &Event)>;

/// The device to give hints for until one is used.
pub fn likely_device() -> Device {
    if device::matches("(pointer: coarse)") { Device::Touch } else { Device::Keyboard }
}

/// Reads the gamepads. Asking the browser takes time even when there is none, so it is then asked only now and again.
pub struct Gamepads {
    navigator: Navigator,
    frames_to_skip: Cell<u32>,
}

impl Gamepads {
    const FRAMES_BETWEEN_SEARCHES: u32 = 15;

    pub fn new() -> Self {
        Self { navigator: window().navigator(), frames_to_skip: Cell::new(0) }
    }

    /// Their state in this frame.
    pub fn read(&self) -> Vec<Pad> {
        if let Some(left) = self.frames_to_skip.get().checked_sub(1) {
            self.frames_to_skip.set(left);
            return Vec::new();
        }
        let pads = pads(&self.navigator);
        if pads.is_empty() {
            self.frames_to_skip.set(Self::FRAMES_BETWEEN_SEARCHES);
        }
        pads
    }
}

/// None where the page may not ask, as in some frames and without HTTPS.
fn pads(navigator: &Navigator) -> Vec<Pad> {
    let Ok(pads) = navigator.get_gamepads() else { return Vec::new() };
    let read = |pad: Gamepad| {
        let axis = |index| pad.axes().get(index).as_f64().unwrap_or(0.0);
        Pad {
            index: pad.index(),
            standard: pad.mapping() == GamepadMappingType::Standard,
            stick: Point::new(axis(0), axis(1)),
            buttons: pad
                .buttons()
                .iter()
                .map(|button| button.unchecked_into::<GamepadButton>().pressed())
                .collect(),
        }
    };
    pads.iter().filter(|pad| pad.is_object()).map(|pad| read(pad.unchecked_into())).collect()
}

/// Listens until the listeners are dropped.
pub fn listen(root: &HtmlElement, access: &Access) -> Vec<EventListener> {
    let on = |target: &EventTarget, name: &'static str, handle: Handler| {
        let access = access.clone();
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(target, name, options, move |event| {
            access(&mut |driver| handle(driver, event));
        })
    };
    let pointers = Pointers { root: root.clone(), stick: Cell::new(None) };
    let pointer: Handler = Rc::new(move |driver, event| pointers.handle(driver, event.unchecked_ref()));
    vec![
        on(&window(), "keydown", Rc::new(|driver, event| key_down(driver, event.unchecked_ref()))),
        on(&window(), "keyup", Rc::new(|driver, event| key_up(driver, event.unchecked_ref()))),
        on(&window(), "blur", Rc::new(|driver, _| driver.input.release_all())),
        on(&window(), "pagehide", Rc::new(|driver, _| driver.leave())),
        on(&document(), "visibilitychange", Rc::new(|driver, _| leave_if_hidden(driver))),
        on(
            &document(),
            "focusin",
            Rc::new(|driver, event| {
                if in_dialog(event) {
                    driver.leave();
                }
            }),
        ),
        on(root, "contextmenu", Rc::new(|_, event| event.prevent_default())),
        on(root, "pointerdown", pointer.clone()),
        on(&window(), "pointermove", pointer.clone()),
        on(&window(), "pointerup", pointer.clone()),
        on(&window(), "pointercancel", pointer),
    ]
}

pub fn leave_if_hidden(driver: &mut Driver) {
    if document().hidden() {
        driver.leave();
    }
}

/// Whether the page has put a dialog over the game, which then has the keys.
fn in_dialog(event: &Event) -> bool {
    closest(event, "dialog").is_some()
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn key_down(driver: &mut Driver, event: &KeyboardEvent) {
    if in_dialog(event) {
        return;
    }
    let code = event.code();
    let shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    let typing = closest(event, "input, textarea, select").is_some();
    let Some(action) = driver.keys.action(&code).filter(|_| !shortcut && !typing) else { return };
    let clicks = matches!(code.as_str(), "Space" | "Enter" | "NumpadEnter")
        && closest(event, "button, a, summary").is_some();
    driver.sound.iter().for_each(sound::Sound::wake);
    match action {
        _ if clicks => return,
        Action::Pause | Action::Mute if event.repeat() => {}
        Action::Pause => driver.set_paused(!driver.is_paused()),
        Action::Mute => sound::toggle_mute(),
        _ if driver.is_paused() => return,
        _ => driver.input.press(&code, action, Device::Keyboard),
    }
    event.prevent_default();
}

fn key_up(driver: &mut Driver, event: &KeyboardEvent) {
    // On a Mac, keys let go while Command is down send no event of their own.
    if event.key() == "Meta" {
        driver.input.release_all();
    }
    driver.input.release(&event.code());
}

struct Pointers {
    root: HtmlElement,
    /// The finger that walks, and the middle of its stick.
    stick: Cell<Option<(i32, Point)>>,
}

impl Pointers {
    fn handle(&self, driver: &mut Driver, event: &PointerEvent) {
        let kind = event.type_();
        if kind != "pointermove" {
            driver.sound.iter().for_each(sound::Sound::wake);
        }
        let in_game = !driver.is_paused()
            && closest(event, ".dungeon-layout").is_some()
            && closest(event, "button").is_none();
        if event.pointer_type() == "mouse" {
            // A second button comes as a move, so each event is read for the button that it changes.
            let (name, action, bit) = match event.button() {
                0 => ("left click", Action::Attack, 1),
                2 => ("right click", Action::Block, 2),
                _ => return,
            };
            if event.buttons() & bit == 0 {
                driver.input.release(name);
            } else if in_game {
                driver.input.press(name, action, Device::Keyboard);
            }
        } else if kind != "pointerdown" || in_game {
            self.touch(driver, event, &kind);
        }
    }

    fn touch(&self, driver: &mut Driver, event: &PointerEvent, kind: &str) {
        let (id, at) = (event.pointer_id(), Point::new(event.client_x().into(), event.client_y().into()));
        let name = format!("finger {id}");
        let pressed = closest(event, "[data-action]").and_then(|button| button.get_attribute("data-action"));
        let button = TOUCH_BUTTONS.into_iter().find(|(name, _)| pressed.as_deref() == Some(name));
        let middle = self.stick.get().filter(|&(finger, _)| finger == id).map(|(_, middle)| middle);
        match (kind, button, middle) {
            ("pointerdown", Some((_, action)), _) => driver.input.press(&name, action, Device::Touch),
            ("pointerdown", None, _) => self.drag(driver, Some((id, at)), at),
            ("pointermove", _, Some(middle)) => {
                // The stick trails a finger that overshoots, so that turning round is always a short move.
                let pull = (at - middle).unit() * at.distance(middle).min(STICK_TRAVEL);
                self.drag(driver, Some((id, at - pull)), at);
            }
            ("pointerup" | "pointercancel", _, Some(_)) => self.drag(driver, None, at),
            ("pointerup" | "pointercancel", ..) => driver.input.release(&name),
            _ => {}
        }
    }

    fn drag(&self, driver: &mut Driver, stick: Option<(i32, Point)>, finger: Point) {
        self.stick.set(stick);
        let pull = stick.map_or_else(Point::default, |(_, middle)| finger - middle);
        driver.input.drag(pull * (1.0 / STICK_TRAVEL));
        if let Ok(Some(knob)) = self.root.query_selector(".dungeon-stick > span") {
            let _ =
                knob.set_attribute("style", &format!("translate:{}px {}px", pull.x as i32, pull.y as i32));
        }
    }
}
