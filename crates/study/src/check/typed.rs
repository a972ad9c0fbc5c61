//! From a document to one of our types, or to the place where it isn't one.
//!
//! It goes by way of text, as logs do. `serde_path_to_error` would add 21 KB to what a participant downloads.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;

/// Why a document is not of a type.
#[derive(Debug)]
pub(crate) struct Misfit {
    /// Such as `steps[2].text`: the value, or one that holds it. It is empty for the whole document.
    pub path: String,
    pub message: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.path.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.path, self.message)
    }
}

pub(crate) fn typed<T: DeserializeOwned>(document: &Value) -> Result<T, Misfit> {
    serde_json::from_str(&format!("{document:#}")).map_err(|error| misfit(document, &error))
}

fn misfit(document: &Value, error: &serde_json::Error) -> Misfit {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let path = on_line(document, &mut (1..=error.line())).unwrap_or_default();
    Misfit { path: path.trim_start_matches('.').into(), message: message.trim_end_matches(&place).into() }
}

/// The path to what stands on the last of `lines`, when `value` is written with a line for each entry and for each
/// closing bracket.
fn on_line(value: &Value, lines: &mut std::ops::RangeInclusive<usize>) -> Option<String> {
    let entries: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (format!("[{at}]"), item)).collect(),
        Value::Object(entries) => entries.iter().map(|(key, entry)| (format!(".{key}"), entry)).collect(),
        _ => Vec::new(),
    };
    if lines.next()? == *lines.end() {
        return Some(String::new());
    }
    let within = entries.iter().find_map(|(name, entry)| Some(name.clone() + &on_line(entry, lines)?));
    within.or_else(|| (!entries.is_empty() && lines.next()? == *lines.end()).then(String::new))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::json;

    use super::*;

    #[derive(Debug, serde::Deserialize)]
    struct Pair {
        _a: u8,
    }

    #[test]
    fn a_misfit_is_found_wherever_it_stands() {
        let good = json!({ "_a": 1, "more": [[], {}, [1, "two\nlines"]] });
        for (last, path, message) in [
            (json!({ "_a": 300 }), "y[1]._a", "invalid value: integer `300`, expected u8"),
            (json!({ "_a": [1], "z": 1 }), "y[1]._a", "invalid type: sequence, expected u8"),
            (json!({ "z": [1] }), "y[1]", "missing field `_a`"),
            (json!({}), "y[1]", "missing field `_a`"),
        ] {
            let misfit =
                typed::<BTreeMap<String, Vec<Pair>>>(&json!({ "x": [good], "y": [good, last] })).unwrap_err();
            assert_eq!((&*misfit.path, &*misfit.message), (path, message));
        }
        assert_eq!(typed::<u8>(&json!(null)).unwrap_err().to_string(), "invalid type: null, expected u8");
    }
}
