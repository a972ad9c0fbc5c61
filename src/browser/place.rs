//! The link that led here and the site that this is, under JATOS as on any other host.

use std::collections::BTreeMap;

use super::jatos::{Address, Jatos};
use super::page::{own_query, page_folder};

/// The link's parameters. Under JATOS, those of the page's own address are laid over the study link's.
pub fn query() -> BTreeMap<String, String> {
    Jatos::find().map_or_else(|_| own_query(), |jatos| jatos.query())
}

/// The path of the site's folder. Sites on one host share their storage, so keys begin with it.
pub(super) fn site() -> String {
    Address::here().map_or_else(page_folder, |here| here.site())
}
