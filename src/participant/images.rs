//! A study's images, held in memory and decoded before anything is shown.

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_study::check::image_type;
use affectarium_study::{Bundle, sha256_hex};
use gloo::file::{Blob, ObjectUrl};
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlImageElement;

use crate::browser::net;
use crate::browser::storage::Storage;

pub struct Images {
    /// Each image's address, by its path in the site.
    pub urls: Rc<BTreeMap<String, String>>,
    bytes: BTreeMap<String, Vec<u8>>,
    /// Holding these keeps the addresses valid and the pictures decoded.
    _held: Vec<(ObjectUrl, HtmlImageElement)>,
}

impl Images {
    pub async fn decode(bytes: BTreeMap<String, Vec<u8>>) -> Result<Self, String> {
        let (mut urls, mut held) = (BTreeMap::new(), Vec::new());
        for (path, bytes) in &bytes {
            let url = ObjectUrl::from(Blob::new_with_options(bytes.as_slice(), image_type(bytes)));
            let broken = |_| format!("{path} is damaged, or this browser can't show its format.");
            let image = HtmlImageElement::new().map_err(broken)?;
            image.set_src(&url);
            JsFuture::from(image.decode()).await.map_err(broken)?;
            urls.insert(path.clone(), url.to_string());
            held.push((url, image));
        }
        Ok(Self { urls: Rc::new(urls), bytes, _held: held })
    }

    /// The very images that a run began with.
    pub async fn restore(bundle: &Bundle, storage: &Storage) -> Result<Self, String> {
        let mut all = BTreeMap::new();
        for (path, hash) in &bundle.images {
            let bytes = match storage.image(hash).await {
                Ok(Some(kept)) => kept,
                _ => net::site_file(path).await.map_err(|cause| format!("{path}: {cause}."))?,
            };
            if sha256_hex(&bytes) != *hash {
                return Err(format!("{path} has been changed since this run began."));
            }
            all.insert(path.clone(), bytes);
        }
        Self::decode(all).await
    }

    /// Stores them for [`Images::restore`], which can fetch again whatever there was no room for.
    pub async fn keep(&self, storage: &Storage) {
        for bytes in self.bytes.values() {
            let _ = storage.keep_image(&sha256_hex(bytes), bytes).await;
        }
    }
}
