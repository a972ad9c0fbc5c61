//! What a run has around it in the browser.

use std::rc::Rc;

use affectarium_study::log::Pilot;

use super::images::Images;
use crate::browser::storage::{Storage, StorageKey};
use crate::browser::vault::Lock;

/// What stays the same while the page is open.
pub struct Setting {
    pub pilot: Option<Pilot>,
    pub images: Images,
    pub storage: Option<Rc<Storage>>,
    pub storage_key: StorageKey,
    /// Whether one computer serves participants in turn.
    pub lab_mode: bool,
    /// What seals their logs. A preview has none.
    pub lock: Option<Lock>,
    /// A preview, in which nothing is sent and every service seems to answer.
    pub rehearsal: bool,
}
