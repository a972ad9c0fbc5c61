//! Plain objects in and out.
//!
//! An exception or a stack overflow that passed through WebAssembly would leave the engine broken. So a caller's
//! value is first copied, within limits and catching what its getters throw, and only the copy is interpreted.

use js_sys::{Array, ArrayBuffer, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// A result whose error becomes an exception.
pub type Thrown<T> = Result<T, JsError>;

const MAX_DEPTH: usize = 32;
const MAX_VALUES: u32 = 2_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Object, js_name = keys)]
    fn keys(object: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_array(value: &JsValue) -> Result<bool, JsValue>;
}

/// Why a value can't be copied, and the way to the place from the top.
struct Refusal {
    path: String,
    cause: String,
}

impl Refusal {
    fn new(cause: impl Into<String>) -> Self {
        Self { path: String::new(), cause: cause.into() }
    }

    fn inside(self, step: String) -> Self {
        Self { path: step + &self.path, ..self }
    }
}

impl From<JsValue> for Refusal {
    fn from(_: JsValue) -> Self {
        Self::new("reading it threw an exception")
    }
}

/// The argument `name`. An error names the place in it, as in `stimulus.visible[0].id`.
pub fn read<T: DeserializeOwned>(name: &str, value: &JsValue) -> Thrown<T> {
    let mut budget = MAX_VALUES;
    let copied = copy(value, MAX_DEPTH, &mut budget).and_then(|json| {
        serde_path_to_error::deserialize(json).map_err(|error| {
            let path = error.path().to_string();
            let dot = if path.starts_with(['.', '[']) { "" } else { "." };
            Refusal::new(error.inner().to_string()).inside(format!("{dot}{}", path.trim_matches('.')))
        })
    });
    copied.map_err(|Refusal { path, cause }| JsError::new(&format!("{name}{path}: {cause}")))
}

/// An argument that may be left out.
pub fn read_or<T: DeserializeOwned>(name: &str, value: &JsValue, default: T) -> Thrown<T> {
    if value.is_undefined() { Ok(default) } else { read(name, value) }
}

/// Objects, arrays and `null`, as `JSON.parse` would give.
pub fn write(value: &impl Serialize) -> Thrown<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn copy(value: &JsValue, depth: usize, budget: &mut u32) -> Result<Value, Refusal> {
    let too_many = || Refusal::new(format!("there are more than {MAX_VALUES} values"));
    *budget = budget.checked_sub(1).ok_or_else(too_many)?;
    if let Some(number) = value.as_f64().filter(|number| !number.is_finite()) {
        return Err(Refusal::new(format!("{number} is not a finite number")));
    }
    if !value.is_object() {
        return serde_wasm_bindgen::from_value(value.clone())
            .map_err(|_| Refusal::new("this is not plain data"));
    }
    let deep = || Refusal::new(format!("this is nested deeper than {MAX_DEPTH} levels, or contains itself"));
    let depth = depth.checked_sub(1).ok_or_else(deep)?;
    let mut entry = |key: &JsValue| {
        let entry = Reflect::get(value, key)?;
        if entry.is_undefined() { Ok(None) } else { copy(&entry, depth, budget).map(Some) }
    };
    if is_array(value)? || ArrayBuffer::is_view(value) {
        let length = Reflect::get(value, &"length".into())?.as_f64().unwrap_or(0.0) as u32;
        let item = |at: u32| {
            let item =
                entry(&at.into()).and_then(|item| item.ok_or_else(|| Refusal::new("this is undefined")));
            item.map_err(|refusal| refusal.inside(format!("[{at}]")))
        };
        return if length > MAX_VALUES { Err(too_many()) } else { (0..length).map(item).collect() };
    }
    // These keep their contents out of their keys, and would be read as empty.
    if value.is_instance_of::<js_sys::Map>()
        || value.is_instance_of::<js_sys::Set>()
        || value.is_instance_of::<js_sys::Promise>()
    {
        return Err(Refusal::new("expected a plain object or an array, not a Map, a Set or a Promise"));
    }
    let mut object = serde_json::Map::new();
    for key in keys(value)? {
        let name = key.as_string().unwrap_or_default();
        if let Some(entry) = entry(&key).map_err(|refusal| refusal.inside(format!(".{name}")))? {
            object.insert(name, entry);
        }
    }
    Ok(object.into())
}
