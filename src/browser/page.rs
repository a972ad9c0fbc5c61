//! The page's own services, which the others build on: clocks, chance, its address, downloads and calls to JavaScript.

use std::collections::BTreeMap;
use std::pin::pin;

use futures::future::{Either, select};
use gloo::timers::callback::Timeout;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document, window};
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url, UrlSearchParams};

/// Milliseconds on the page's monotonic clock.
pub fn now_ms() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// Milliseconds since 1970, by the computer's calendar.
pub fn unix_ms() -> u64 {
    js_sys::Date::now() as u64
}

/// Unpredictable bytes. Unlike `crypto.randomUUID`, this works on plain http too.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    fill_random(&mut bytes);
    bytes
}

pub(super) fn fill_random(bytes: &mut [u8]) {
    let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(bytes));
    filled.expect("every browser with WebAssembly has getRandomValues");
}

/// The parameters in the page's own address.
pub(super) fn own_query() -> BTreeMap<String, String> {
    let search = UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default());
    search.map(|search| pairs(&Array::from(&search))).unwrap_or_default()
}

/// From a list of `[name, value]`.
pub(super) fn pairs(entries: &Array) -> BTreeMap<String, String> {
    let mut pairs = BTreeMap::new();
    for entry in entries.iter() {
        let [name, value] = [0, 1].map(|index| entry.unchecked_ref::<Array>().get(index).as_string());
        // A link that has been through a web page's source has "&amp;" for "&".
        let name = name.map(|name| name.trim_start_matches("amp;").to_owned());
        pairs.extend(name.zip(value));
    }
    pairs
}

pub(super) fn page_folder() -> String {
    let path = window().location().pathname().unwrap_or_default();
    path[..path.rfind('/').map_or(0, |slash| slash + 1)].into()
}

/// What the page's `<meta name="affectarium-NAME">` says. `serve` and `new` write these.
pub fn meta(name: &str) -> Option<String> {
    document().query_selector(&format!("meta[name=affectarium-{name}]")).ok()??.get_attribute("content")
}

/// Offers a file to save.
pub fn download(name: &str, media_type: &str, bytes: &[u8]) {
    download_from(name, object_url(bytes, media_type));
}

/// The same for what an object's address holds, which is then revoked.
pub fn download_from(name: &str, url: String) {
    if let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The browser reads the address some time after the click.
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
}

/// An address for some bytes, which lasts as long as the page unless it is revoked.
pub fn object_url(bytes: &[u8], media_type: &str) -> String {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(bytes)), &options)
        .and_then(|blob| Url::create_object_url_with_blob(&blob))
        .unwrap_or_default()
}

/// Asks the browser not to evict this site's storage. Only secure contexts can.
pub(crate) fn ask_to_persist() {
    if window().is_secure_context() {
        let _ = window().navigator().storage().persist();
    }
}

/// Types into the focused control, and says whether that worked. A number field has no other way to insert at its caret.
pub(crate) fn type_text(text: &str) -> bool {
    let typed = invoke(&document(), "execCommand", &["insertText".into(), false.into(), text.into()]);
    typed.is_ok_and(|it| it.is_truthy())
}

pub(super) fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub(super) fn invoke(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    property(object, method).dyn_into::<Function>()?.apply(object, &Array::from_iter(arguments))
}

/// What a JavaScript error says.
pub(super) fn cause(error: &JsValue) -> String {
    error
        .as_string()
        .or_else(|| property(error, "message").as_string())
        .unwrap_or_else(|| "no reason given".into())
}

/// A promise that is rejected with `why` after `ms`.
pub(super) fn deadline(ms: u32, why: &str) -> Promise {
    Promise::new(&mut |_, reject| {
        let _ =
            window().set_timeout_with_callback_and_timeout_and_arguments_1(&reject, ms as i32, &why.into());
    })
}

pub(super) fn race(promise: &JsValue, deadline: &Promise) -> JsFuture {
    Promise::race(&Array::of2(promise, deadline)).into()
}

/// Calls one of the functions that the loader's scripts in `www/` offer.
pub(crate) fn ask_loader(function: &str, argument: &JsValue) -> JsValue {
    invoke(&window(), function, std::slice::from_ref(argument)).unwrap_or_default()
}

/// Tells the loader that the app has drawn a page, which takes the place of any first screen.
pub(crate) fn announce_drawn() {
    ask_loader("affectariumDrawn", &JsValue::NULL);
}

/// When, on the page's clock, the consent page appeared: now, unless `www/first-screen.js` has shown it.
pub(crate) fn first_shown_ms() -> f64 {
    property(&window(), "affectariumShownAt").as_f64().unwrap_or_else(now_ms)
}

/// This page's address with other parameters.
pub(crate) fn link(query: &BTreeMap<String, String>) -> String {
    let encoded = |text: &String| String::from(js_sys::encode_uri_component(text));
    format!(
        "?{}",
        query.iter().map(|(name, value)| encoded(name) + "=" + &encoded(value)).collect::<Vec<_>>().join("&")
    )
}

/// Replaces the page, so that the Back button doesn't lead to it.
pub(crate) fn go_to(query: &BTreeMap<String, String>) {
    let _ = window().location().replace(&link(query));
}

/// Notes the chosen language in the tab's history, which outlasts a reload, and is no storage before consent.
pub(crate) fn keep_language(code: &str) {
    let _ = window().history().and_then(|history| history.replace_state(&code.into(), ""));
}

/// The language that was chosen on this page, here or in `www/first-screen.js`.
pub(crate) fn kept_language() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// Loads the page afresh.
pub(crate) fn reload() {
    let _ = window().location().reload();
}

/// What `future` gives, unless that takes longer than `ms`.
pub(crate) async fn within<T>(ms: u32, future: impl Future<Output = T>) -> Option<T> {
    match select(pin!(future), TimeoutFuture::new(ms)).await {
        Either::Left((value, _)) => Some(value),
        Either::Right(_) => None,
    }
}

/// Replaces the page with the loader's failure screen.
pub(crate) fn fail(cause: &str) {
    web_sys::console::error_1(&cause.into());
    ask_loader("affectariumFailed", &cause.into());
}

/// Makes a panic show the failure screen, in place of a page that has silently stopped.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}
