//! What the participant's device has, and what it asks for.

use std::cell::Cell;

use affectarium_study::format::{Equipment, InputDevice};
use affectarium_study::log::Size;
use gloo::events::EventListener;
use gloo::utils::window;
use wasm_bindgen::JsValue;
use web_sys::MediaQueryList;

thread_local! {
    /// Kept here, because scenes ask at every frame and the browser works the answer out each time.
    static REDUCED_MOTION: Cell<bool> = Cell::new(follow_motion_setting());
}

/// The setting as it is now. Its changes are written to `REDUCED_MOTION`.
fn follow_motion_setting() -> bool {
    let Some(setting) = motion_setting() else { return false };
    let changed = setting.clone();
    EventListener::new(&setting, "change", move |_| REDUCED_MOTION.set(changed.matches())).forget();
    setting.matches()
}

fn media(query: &str) -> Option<MediaQueryList> {
    window().match_media(query).ok()?
}

pub fn matches(query: &str) -> bool {
    media(query).is_some_and(|query| query.matches())
}

/// Whether the viewer asks their system for less animation, as of now.
pub fn prefers_reduced_motion() -> bool {
    REDUCED_MOTION.get()
}

/// Sends "change" when that setting does.
pub fn motion_setting() -> Option<MediaQueryList> {
    media("(prefers-reduced-motion: reduce)")
}

/// The browser's languages, the best first.
pub fn languages() -> Vec<String> {
    window().navigator().languages().iter().filter_map(|tag| tag.as_string()).collect()
}

pub fn window_size() -> Size {
    let side = |side: Result<JsValue, _>| side.ok().and_then(|it| it.as_f64()).unwrap_or_default() as u32;
    Size { width: side(window().inner_width()), height: side(window().inner_height()) }
}

/// Browsers don't tell of keyboards, so one is assumed beside a mouse, or once a real key has been `typed`.
pub fn equipment(typed: bool) -> Equipment {
    let navigator = window().navigator();
    let found = [
        (InputDevice::Keyboard, typed || matches("(any-hover: hover) and (any-pointer: fine)")),
        (
            InputDevice::Gamepad,
            navigator.get_gamepads().is_ok_and(|pads| pads.iter().any(|pad| pad.is_object())),
        ),
        (InputDevice::Touch, navigator.max_touch_points() > 0),
    ];
    Equipment { window: window_size(), input: found.iter().filter(|it| it.1).map(|it| it.0).collect() }
}
