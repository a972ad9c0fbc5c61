//! The participant's front-end, and the views that the lab shares.

pub mod browser;
pub mod stage;

mod experimenter;
mod participant;

pub use experimenter::Rehearsal;

/// Runs `index.html`, given the study file if the loader has fetched it. The name differs from the lab's `start`,
/// because the lab links this crate.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn participate(study: Option<Vec<u8>>) {
    browser::report_panics();
    participant::start(study);
}
