//! Logs that were made natively replay bit for bit in this browser.
#![cfg(target_arch = "wasm32")]

use affectarium_study::log::Log;
use affectarium_study::verify;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen_test]
fn the_same_seed_gives_the_same_beats() {
    for bytes in [
        &include_bytes!("samples/v1/logs/line.json")[..],
        include_bytes!("samples/v1/logs/shuffled.json"),
        include_bytes!("samples/v1/logs/estimated.json"),
        include_bytes!("samples/v1/logs/take-a-place.json"),
        include_bytes!("samples/v1/logs/script.json"),
        include_bytes!("samples/v1/logs/track.json"),
    ] {
        assert!(verify(&Log::parse(bytes).unwrap()).unwrap().beats >= 6);
    }
}

#[wasm_bindgen_test]
fn the_same_inputs_give_the_same_ticks() {
    for bytes in [
        &include_bytes!("samples/v1/logs/dungeon.json")[..],
        include_bytes!("samples/v1/logs/attentive.json"),
    ] {
        assert!(verify(&Log::parse(bytes).unwrap()).unwrap().ticks >= 3600);
    }
}
