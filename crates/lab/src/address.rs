//! What follows "#" in the page's address: a tab's id, and then the tab's own parts, with "/" between.

use gloo::utils::window;

/// A part that isn't empty, counted from 0.
pub fn part(index: usize) -> Option<String> {
    let hash = window().location().hash().ok()?;
    hash.strip_prefix('#')?.split('/').nth(index).filter(|part| !part.is_empty()).map(String::from)
}

pub fn go_to(parts: &str) {
    let _ = window().location().set_hash(parts);
}
