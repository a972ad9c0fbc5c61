//! What follows "#" in the page's address: a tab's id, and then the tab's own parts, with "/" between.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

/// A part that isn't empty, counted from 0.
pub fn part(index: usize) -> Option<String> {
    let hash = window().location().hash().ok()?;
    hash.strip_prefix('#')?.split('/').nth(index).filter(|part| !part.is_empty()).map(String::from)
}

pub fn go_to(parts: &str) {
    let _ = window().location().set_hash(parts);
}

/// Goes to a tab and waits until the page has followed, since that clears whatever the page was saying.
pub async fn switch_to(tab: &str) {
    if part(0).as_deref() == Some(tab) {
        return;
    }
    let followed = Promise::new(&mut |resolve, _| {
        EventListener::once(&window(), "hashchange", move |_| drop(resolve.call0(&JsValue::NULL))).forget();
    });
    go_to(tab);
    let _ = JsFuture::from(followed).await;
}
