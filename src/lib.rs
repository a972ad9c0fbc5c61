//! The participant's front-end, and the views that the lab shares.
//!
//! It is built three times: with `line`, with `dungeon`, and `full`. `www/loader.js` picks one of the first two,
//! which hands over to the last if it meets anything that it lacks.

pub mod browser;
pub mod stage;

#[cfg(feature = "full")]
mod experimenter;
mod participant;

#[cfg(feature = "full")]
pub use experimenter::Rehearsal;

/// Runs `index.html`, given the study file if the loader has fetched it. The name differs from the lab's `start`,
/// because the lab links this crate.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn participate(study: Option<Vec<u8>>) {
    browser::report_panics();
    affectarium_study::check::json::parse_with(browser::json::parse);
    participant::start(study);
}
