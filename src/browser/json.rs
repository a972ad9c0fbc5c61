//! JSON by the browser's own parser, for the light bundles.

use js_sys::{Array, JSON, Object};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};

/// As deep as serde_json reads.
const MAX_DEPTH: u32 = 127;
/// Up to here every whole number is exact.
const EXACT: f64 = 9_007_199_254_740_992.0;

pub fn parse(text: &str) -> Option<Value> {
    convert(&JSON::parse(text).ok()?, MAX_DEPTH)
}

fn convert(value: &JsValue, levels: u32) -> Option<Value> {
    Some(if let Some(number) = value.as_f64() {
        // JavaScript doesn't tell 2 from 2.0, and only the first can be read as either.
        let whole = number.abs() < EXACT && (number as i64 as f64).to_bits() == number.to_bits();
        Value::Number(if whole { (number as i64).into() } else { serde_json::Number::from_f64(number)? })
    } else if let Some(text) = value.as_string() {
        Value::String(text)
    } else if let Some(items) = value.dyn_ref::<Array>() {
        let mut all = Vec::with_capacity(items.length() as usize);
        for item in items.iter() {
            all.push(convert(&item, levels.checked_sub(1)?)?);
        }
        Value::Array(all)
    } else if value.is_object() {
        let mut all = serde_json::Map::new();
        for key in Object::keys(value.unchecked_ref::<Object>()).iter() {
            let key = key.as_string()?;
            let item = convert(&super::property(value, &key), levels.checked_sub(1)?)?;
            all.insert(key, item);
        }
        Value::Object(all)
    } else {
        value.as_bool().map_or(Value::Null, Value::Bool)
    })
}

#[cfg(all(test, target_arch = "wasm32"))]
mod tests {
    use affectarium_study::log::Log;
    use wasm_bindgen_test::wasm_bindgen_test;

    #[wasm_bindgen_test]
    fn a_log_read_by_the_browser_is_the_same_log_to_the_bit() {
        for text in [
            include_str!("../../tests/samples/v1/logs/line.json"),
            include_str!("../../tests/samples/v1/logs/dungeon.json"),
        ] {
            let (ours, theirs): (Log, Log) = (
                serde_json::from_value(super::parse(text).unwrap()).unwrap(),
                serde_json::from_str(text).unwrap(),
            );
            assert!(ours.steps == theirs.steps && ours.as_run.hash() == theirs.study_hash);
        }
        assert_eq!(["1e999", "{", &"[".repeat(500)].map(super::parse), [None, None, None]);
    }
}
