//! Which of our runs this browser has sent to which JATOS runs, since a page can erase only its own, and only whole.
//!
//! Each pair is a key `affectarium-jatos|RUN|JATOS-RUN` in local storage, which can be written before an upload
//! without waiting. This is a released format. A browser without storage resumes nothing, and so needs none of it.

use gloo::utils::window;
use web_sys::Storage;

use super::address::Address;

const PREFIX: &str = "affectarium-jatos|";

struct Upload {
    key: String,
    id: String,
    is_here: bool,
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn all() -> Vec<Upload> {
    let Some((storage, here)) = storage().zip(Address::here()) else { return Vec::new() };
    let read = |index| {
        let key = storage.key(index).ok()??;
        let (id, jatos_run) = key.strip_prefix(PREFIX)?.split_once('|')?;
        Some(Upload { id: id.into(), is_here: jatos_run == here.run, key })
    };
    (0..storage.length().unwrap_or_default()).filter_map(read).collect()
}

pub fn note(id: &str, jatos_run: &str) {
    if let Some(storage) = storage() {
        let _ = storage.set_item(&format!("{PREFIX}{id}|{jatos_run}"), "");
    }
}

pub fn note_here(id: &str) {
    Address::here().iter().for_each(|here| note(id, &here.run));
}

pub fn forget(id: &str) {
    let Some(storage) = storage() else { return };
    for upload in all().iter().filter(|upload| upload.id == id) {
        let _ = storage.remove_item(&upload.key);
    }
}

pub fn any_here() -> bool {
    all().iter().any(|upload| upload.is_here)
}

/// Whether this JATOS run holds no log but that of the run `id`.
pub fn is_alone_here(id: &str) -> bool {
    all().iter().all(|upload| upload.id == id || !upload.is_here)
}

/// Whether this JATOS run holds every copy of the run `id`, and nobody else's.
pub fn is_alone_and_only_here(id: &str) -> bool {
    all().iter().all(|upload| (upload.id == id) == upload.is_here)
}

pub fn is_only_elsewhere(id: &str) -> bool {
    let mut own = all();
    own.retain(|upload| upload.id == id);
    !own.is_empty() && own.iter().all(|upload| !upload.is_here)
}
