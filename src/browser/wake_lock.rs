//! Keeps the screen on. Someone who only watches touches nothing, and a phone would dim and lock.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::page::{invoke, property};

/// The screen stays on until this is dropped, where the browser allows it: on HTTPS, and with enough battery.
pub struct WakeLock {
    _renewal: EventListener,
}

impl WakeLock {
    pub fn hold() -> Self {
        let held = Rc::new(Cell::new(None));
        // A browser takes the lock away from a hidden tab.
        let renew = move || {
            if !document().hidden() {
                let held = Rc::downgrade(&held);
                spawn_local(async move {
                    let granted = Sentinel::request().await;
                    if let Some(held) = held.upgrade() {
                        held.set(granted);
                    }
                });
            }
        };
        renew();
        Self { _renewal: EventListener::new(&document(), "visibilitychange", move |_| renew()) }
    }
}

/// A lock that the browser has granted, which is released when this is dropped.
struct Sentinel(JsValue);

impl Sentinel {
    async fn request() -> Option<Self> {
        let locks = property(&window().navigator(), "wakeLock");
        let granted = invoke(&locks, "request", &["screen".into()]).ok()?;
        JsFuture::from(Promise::resolve(&granted)).await.ok().map(Self)
    }
}

impl Drop for Sentinel {
    fn drop(&mut self) {
        let _ = invoke(&self.0, "release", &[]);
    }
}
