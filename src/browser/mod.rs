//! The browser's services: clocks, chance, the link, downloads, the network and storage.

pub mod database;
pub mod net;
pub mod sandbox;
pub mod storage;
pub mod vault;

pub(crate) mod device;
pub(crate) mod jatos;
pub(crate) mod player;
pub(crate) mod wake_lock;
pub(crate) mod watch;

mod page;
mod place;
mod swapped_text;

use gloo::utils::document;
pub use page::*;
pub use place::*;
use web_sys::Element;

/// The element that a page's app is drawn in, without its loading message.
pub fn app_root() -> Element {
    let root = document().get_element_by_id("app");
    // It is gone only if the failure screen has taken the page, which then stays.
    let root = root.or_else(|| document().create_element("div").ok()).expect("a div can be made");
    root.set_text_content(None);
    swapped_text::tolerate_in(&root);
    root
}
