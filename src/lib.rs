//! The participant's front-end, and the views that the lab shares.

pub mod browser;
pub mod stage;

mod participant;

/// Runs `index.html`. The name differs from the lab's `start`, because the lab links this crate.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn participate() {
    browser::report_panics();
    participant::start();
}
