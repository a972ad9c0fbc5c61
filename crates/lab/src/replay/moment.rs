//! The address of a moment in a replay: `#replay/RUN/STEP/MILLISECONDS`.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::decode_uri_component;
use yew::prelude::*;

use crate::address;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// The run's id.
    pub run: String,
    /// The scene's index among the log's steps.
    pub step: usize,
    pub ms: u32,
}

impl Moment {
    fn named() -> Option<Self> {
        Some(Self {
            run: decode_uri_component(&address::part(1)?).ok()?.into(),
            step: address::part(2).and_then(|it| it.parse().ok()).unwrap_or_default(),
            ms: address::part(3).and_then(|it| it.parse().ok()).unwrap_or_default(),
        })
    }
}

/// The moment that the page's address names.
#[hook]
pub fn use_moment() -> Option<Moment> {
    let update = use_force_update();
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "hashchange", move |_| update.force_update());
        move || drop(listener)
    });
    Moment::named()
}
