//! Trying a draft's scripts in the sandbox.

use std::sync::Arc;

use affectarium_study::Bundle;
use affectarium_study::check::{Problem, try_scripts};
use affectarium_study::model::{Engine, Reply, Request};
use affectarium_web::browser::sandbox::Sandbox;
use serde_json::Value;

/// A study with a model of the experimenter's own, as it last was tried.
pub struct Trial {
    /// All that the outcome depends on.
    pub inputs: Value,
    pub bundle: Arc<Bundle>,
    pub problems: Vec<Problem>,
}

/// Stops running scripts once their outcome is no longer wanted.
struct While<F>(F, Sandbox);

impl<F: Fn() -> bool> Engine for While<F> {
    async fn call(&mut self, request: &Request) -> Reply {
        if self.0() { self.1.call(request).await } else { Reply::failed("the draft has changed", None) }
    }
}

impl Trial {
    /// Nothing if it stopped being wanted.
    pub async fn run(inputs: Value, bundle: Arc<Bundle>, is_wanted: impl Fn() -> bool) -> Option<Self> {
        is_wanted().then_some(())?;
        let problems = try_scripts(&bundle, &mut While(&is_wanted, Sandbox::default())).await;
        is_wanted().then_some(Self { inputs, bundle, problems })
    }
}
