//! A study's images, held in memory and decoded before anything is shown.

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_study::check::image_type;
use affectarium_study::{Bundle, sha256_hex};
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlImageElement;

use crate::browser::storage::Storage;
use crate::browser::{net, object_url};

#[derive(Clone, Default)]
pub struct Images {
    /// Each image's address, by its path in the site.
    pub urls: Rc<BTreeMap<String, String>>,
    /// Holding the elements keeps the pictures decoded.
    held: Rc<Vec<(Vec<u8>, HtmlImageElement)>>,
}

impl Images {
    /// Takes each image after its path.
    pub async fn decode(images: Vec<(String, Vec<u8>)>) -> Result<Self, String> {
        let (mut urls, mut held) = (BTreeMap::new(), Vec::new());
        for (path, bytes) in images {
            let url = object_url(&bytes, image_type(&bytes).unwrap_or_default());
            let broken = |_| format!("{path} is damaged, or this browser can't show its format.");
            let image = HtmlImageElement::new().map_err(broken)?;
            image.set_src(&url);
            JsFuture::from(image.decode()).await.map_err(broken)?;
            urls.insert(path, url);
            held.push((bytes, image));
        }
        Ok(Self { urls: Rc::new(urls), held: Rc::new(held) })
    }

    /// Where an image or a clip is. A clip is fetched from the site, unless a preview has it at hand.
    pub fn address(&self, path: &str) -> String {
        self.urls.get(path).cloned().unwrap_or_else(|| net::address(path))
    }

    /// The very images that a run began with.
    pub async fn restore(bundle: &Bundle, storage: &Storage) -> Result<Self, String> {
        let mut all = Vec::new();
        for (path, hash) in &bundle.images {
            let bytes = match storage.image(hash).await {
                Ok(Some(kept)) => kept,
                _ => net::site_file(path).await.map_err(|cause| format!("{path}: {cause}."))?,
            };
            if sha256_hex(&bytes) != *hash {
                return Err(format!("{path} has been changed since this run began."));
            }
            all.push((path.clone(), bytes));
        }
        Self::decode(all).await
    }

    /// Stores them for [`Images::restore`], which can fetch again whatever there was no room for.
    pub async fn keep(&self, storage: &Storage) {
        for (bytes, _) in self.held.iter() {
            let _ = storage.keep_image(&sha256_hex(bytes), bytes).await;
        }
    }
}
