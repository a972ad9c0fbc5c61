//! Clips stay with the browser. A draft holds a stub of each: the glimpse that a check needs, and a key to the rest.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;

use affectarium_pack::draft::Draft;
use affectarium_study::clips::{Medium, glimpsed};
use affectarium_web::browser::{self, net};
use gloo::utils::window;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response, Url};

use crate::files;

thread_local! {
    /// Every clip that this page has met, since a change may be undone.
    static CLIPS: RefCell<BTreeMap<[u8; 16], Blob>> = RefCell::default();
}

pub async fn part(blob: &Blob, range: Range<u64>) -> Result<Vec<u8>, String> {
    let part = blob.slice_with_f64_and_f64(range.start as f64, range.end as f64);
    files::bytes(&part.map_err(|_| "the browser could not read it")?).await
}

/// One of some bytes, or of other blobs.
pub fn joined(parts: &Array) -> Result<Blob, String> {
    Blob::new_with_blob_sequence(parts).map_err(|_| "the browser has no room for it".into())
}

pub fn blob(bytes: &[u8]) -> Result<Blob, String> {
    joined(&Array::of1(&Uint8Array::from(bytes)))
}

/// Keeps a clip, and gives its stub.
pub async fn stub(clip: Blob) -> Result<Vec<u8>, String> {
    let ([start, end], key) = (glimpsed(clip.size() as u64)?, browser::random_bytes::<16>());
    let stub = [part(&clip, start).await?, part(&clip, end).await?, key.into()].concat();
    CLIPS.with_borrow_mut(|clips| clips.insert(key, clip));
    Ok(stub)
}

/// The clip that a file stands for, if it is a stub.
pub fn whole(bytes: &[u8]) -> Option<Blob> {
    CLIPS.with_borrow(|clips| clips.get(bytes.last_chunk()?).cloned())
}

/// The stub of a clip of the draft's, or else of this site's.
pub async fn fetched(draft: &Draft, path: &str) -> Result<Vec<u8>, String> {
    if let Some(own) = draft.own().get(path) {
        return Ok(own.bytes().into());
    }
    let fetch = async {
        let response: Response =
            JsFuture::from(window().fetch_with_str(&net::address(path))).await?.unchecked_into();
        JsFuture::from(response.ok().then_some(response).ok_or(JsValue::NULL)?.blob()?).await
    };
    stub(fetch.await.map_err(|_| format!("This site's {path} could not be loaded."))?.unchecked_into()).await
}

/// An address for each of the draft's own clips, by its path. They last as long as the page.
pub fn addresses(draft: &Draft) -> impl Iterator<Item = (String, String)> {
    draft.own().iter().filter(|(path, _)| Medium::of(path).is_some()).filter_map(|(path, file)| {
        let clip = whole(file.bytes()).or_else(|| blob(file.bytes()).ok())?;
        Some((path.clone(), Url::create_object_url_with_blob(&clip).ok()?))
    })
}
