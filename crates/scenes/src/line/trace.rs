//! Runs a line whose weights and draws are given, for checking against other implementations.

use affectarium_emotion::Unit;
use serde::Deserialize;

use super::queue::Queue;
use super::record::Beat;
use super::table::Table;

/// A trace grows with the square of the line's length.
const MAX_PEOPLE: usize = 200;

/// A line with nothing left to chance.
#[derive(Clone, Debug, Deserialize)]
pub struct LineScript {
    /// Health, reputation and rank weights, front to back.
    pub weights: Vec<[Unit; 3]>,
    /// The draws that decide the passes, in order.
    #[serde(default)]
    pub draws: Vec<Unit>,
    /// Costs and certainties; Table 1 by default.
    #[serde(default)]
    pub table: Table,
}

/// Why a script can't be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// More passes than draws.
    #[error("the line has more passes than the script's {0} draws; add a number to \"draws\" for each pass")]
    OutOfDraws(usize),
    /// Nobody, or too many.
    #[error("a line has 1 to {MAX_PEOPLE} people, but \"weights\" lists {0}")]
    Length(usize),
}

/// Every beat of the scripted line.
pub fn trace(script: &LineScript) -> Result<Vec<Beat>, ScriptError> {
    if !(1..=MAX_PEOPLE).contains(&script.weights.len()) {
        return Err(ScriptError::Length(script.weights.len()));
    }
    let mut queue = Queue::new(script.weights.iter().copied(), &script.table, script.table.expectations());
    let mut used = 0;
    let mut draw = || {
        used += 1;
        script.draws.get(used - 1).map_or(0.0, |draw| draw.get())
    };
    let beats = std::iter::from_fn(|| queue.step(&mut draw)).collect();
    if used > script.draws.len() { Err(ScriptError::OutOfDraws(script.draws.len())) } else { Ok(beats) }
}
