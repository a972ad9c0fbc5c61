//! What passes between us and whatever runs an experimenter's script. Both ways it is JSON.

use affectarium_scenes::plot::{Character, Moment};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::log::ModelFault;

/// The largest script.
pub const MAX_SCRIPT_BYTES: usize = 1_000_000;

/// A script that takes longer over one request has hung.
pub const SECONDS_A_REQUEST: u32 = 5;

/// Runs scripts, apart from everything else.
pub trait Engine {
    /// Goes on with the script that was last started, unless the request starts another.
    fn call(&mut self, request: &Request) -> impl Future<Output = Reply>;
}

/// Runs no script, and says so.
pub struct NoEngine;

impl Engine for NoEngine {
    async fn call(&mut self, _: &Request) -> Reply {
        Reply::not_run()
    }
}

/// Some moments for a script to go through.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Request {
    /// A script to load afresh first, of which nothing may be left from before.
    pub start: Option<Start>,
    /// For each in turn: `perceive` its event, if it has one, then `feel` for each id that it asks about.
    pub moments: Vec<Moment>,
}

/// A script, and what its default export is called with.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Start {
    /// The module's text.
    pub source: String,
    /// Everyone in the scene.
    pub characters: Vec<Character>,
    /// The condition's.
    pub settings: Map<String, Value>,
    /// Of its `random`, and of `Math.random`.
    pub seed: u32,
}

/// What a script made of a request.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Reply {
    /// For each moment that it got through, what `feel` returned for each id. A number that JSON can't hold is the
    /// text "NaN", "Infinity" or "-Infinity", and `undefined` is null.
    pub felt: Vec<Vec<Value>>,
    /// Why it got no further.
    pub fault: Option<ModelFault>,
}

impl Reply {
    /// Of a script that got nowhere.
    pub fn failed(message: impl Into<String>, line: Option<u32>) -> Self {
        Self { felt: Vec::new(), fault: Some(ModelFault::new(message, line)) }
    }

    /// From the JSON that `www/sandbox/harness.js` writes.
    pub fn read(json: &str) -> Self {
        crate::check::json::from_text(json)
            .unwrap_or_else(|_| Self::failed("the script's answer can't be read", None))
    }

    /// Of a script that ran out of time, at this line if that is known.
    pub fn hung(line: Option<u32>) -> Self {
        Self::failed(
            format!("the script gave no answer in {SECONDS_A_REQUEST} seconds, as in an endless loop"),
            line,
        )
    }

    pub(super) fn not_run() -> Self {
        Self::failed("there was no engine to run the script", None)
    }
}
