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
    let Some(Value::String(model)) = script.get_mut("model") else {
        return Err(TraceError(
            "a script needs a \"model\", such as \"line\", \"anticipatory\" or \"reactive\"".into(),
        ));
    };
    model.make_ascii_lowercase();
    if model == "line" { run(script, line::trace) } else { run(script, hero::trace) }
}

fn run<S: DeserializeOwned, R: Serialize, E: ToString>(
    script: Value,
    model: fn(&S) -> Result<Vec<R>, E>,
) -> Result<Vec<Value>, TraceError> {
    let script = serde_path_to_error::deserialize(script).map_err(|error| TraceError(error.to_string()))?;
    let records = model(&script).map_err(|error| TraceError(error.to_string()))?;
    Ok(records.iter().map(|record| serde_json::json!(record)).collect())
}
