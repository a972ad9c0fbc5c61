//! A log holds only the hashes of its pictures, so they come from this site, if it still has the same ones.

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_study::check::image_type;
use affectarium_study::log::Log;
use affectarium_study::sha256_hex;
use affectarium_web::browser::net::site_file;
use gloo::file::{Blob, ObjectUrl};
use yew::prelude::*;

use crate::widgets::{notices, use_loaded};

/// A log may come from anyone, and its paths must not lead out of the site.
pub fn is_inside(path: &str) -> bool {
    !path.starts_with('/') && path.split('/').all(|part| part != "..")
}

async fn fetch(wanted: Vec<(String, String)>) -> Vec<Option<(String, ObjectUrl)>> {
    let mut found = Vec::new();
    for (path, hash) in wanted {
        let bytes = if is_inside(&path) { site_file(&path).await.ok() } else { None };
        let bytes = bytes.filter(|bytes| sha256_hex(bytes) == hash);
        found.push(
            bytes.map(|bytes| (path, Blob::new_with_options(bytes.as_slice(), image_type(&bytes)).into())),
        );
    }
    found
}

/// The address of each of these pictures by its path, and a notice if any is lacking.
#[hook]
pub fn use_photographs(log: &Log, paths: Vec<String>) -> (Rc<BTreeMap<String, String>>, Html) {
    let hashed = |path: String| (path.clone(), log.as_run.images.get(&path).cloned().unwrap_or_default());
    let found = use_loaded(paths.into_iter().map(hashed).collect(), fetch).unwrap_or_default();
    let addresses = found.iter().flatten().map(|(path, address)| (path.clone(), address.to_string()));
    let lacking = "The participant saw photographs that this site no longer has, so the faces here differ.";
    (
        Rc::new(addresses.collect()),
        notices(found.iter().any(Option::is_none).then(|| lacking.into()).as_slice()),
    )
}
