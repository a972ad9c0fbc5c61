//! The link that led here and the site that this is, under JATOS as on any other host.

use std::collections::BTreeMap;

use gloo::utils::window;

use super::jatos::{Address, Jatos};
use super::page::{link, own_query, page_folder};

/// The link's parameters. Under JATOS, those of the page's own address are laid over the study link's.
pub fn query() -> BTreeMap<String, String> {
    Jatos::find().map_or_else(|_| own_query(), |jatos| jatos.query())
}

/// The path of the site's folder. Sites on one host share their storage, so keys begin with it.
pub(super) fn site() -> String {
    Address::here().map_or_else(page_folder, |here| here.site())
}

/// Adds a parameter to the page's address, so that a reload has it too.
pub(crate) fn add_to_link(name: &str, value: &str) {
    let mut query = query();
    query.insert(name.into(), value.into());
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&history.state().unwrap_or_default(), "", Some(&link(&query)));
    }
}
