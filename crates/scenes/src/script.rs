//! Runs a script of any model, JSON in and JSON out.

use affectarium_emotion::hero;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::line;

/// Why a script could not be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TraceError(String);

/// One record for each beat of a line's script, or for each event of a hero's.
pub fn trace(mut script: Value) -> Result<Vec<Value>, TraceError> {
    tidy(&mut script);
    let Some(model) = script["model"].as_str() else {
        return Err(TraceError(
            "a script needs a \"model\", such as \"line\", \"anticipatory\" or \"reactive\"".into(),
        ));
    };
    if model == "line" { run(script, line::trace) } else { run(script, hero::trace) }
}

/// Evens out what other tools vary: ids written as 1.0, and the letter case of the model and the events.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(entries) => {
            for (key, inner) in entries {
                match (key.as_str(), &mut *inner) {
                    ("model" | "event", Value::String(word)) => *word = word.trim().to_lowercase(),
                    ("id", Value::Number(id)) => {
                        let whole = id.as_f64().filter(|it| *it == f64::from(*it as u32));
                        whole.into_iter().for_each(|whole| *id = (whole as u32).into());
                    }
                    _ => tidy(inner),
                }
            }
        }
        _ => {}
    }
}

fn run<S: DeserializeOwned, R: Serialize, E: ToString>(
    script: Value,
    model: fn(&S) -> Result<Vec<R>, E>,
) -> Result<Vec<Value>, TraceError> {
    let script = serde_path_to_error::deserialize(script).map_err(|error| TraceError(error.to_string()))?;
    let records = model(&script).map_err(|error| TraceError(error.to_string()))?;
    Ok(records.iter().map(|record| serde_json::json!(record)).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn letter_case_and_whole_numbers_with_a_point_make_no_difference() {
        let script = |model, event, id| json!({ "model": model, "events": [{ "event": event, "id": id, "good": true, "health": 1 }] });
        let plain = super::trace(script("reactive", "open_chest", json!(7))).unwrap();
        assert_eq!(plain[0]["source"], 7);
        assert_eq!(super::trace(script("Reactive", " OPEN_CHEST ", json!(7.0))), Ok(plain));
        assert!(super::trace(script("reactive", "open_chest", json!(7.5))).is_err());
    }
}
