//! The npm package `affectarium-emotion`. `package/types.d.ts` documents it for its users.
//!
//! Every argument arrives as a `JsValue`, so that a wrong type is an exception and is never coerced. The calls of every
//! frame also have a quick way in: see `slate.rs`.

mod agent;
mod arkit;
mod crowd;
mod face;
mod mind;
mod network;
mod plain;
mod slate;
mod society;

use wasm_bindgen::prelude::*;

use plain::{Thrown, read, write};

/// What `affectarium trace` prints for a script.
#[wasm_bindgen]
pub fn trace(script: &JsValue) -> Thrown<JsValue> {
    write(&affectarium_scenes::trace(read("script", script)?)?)
}
