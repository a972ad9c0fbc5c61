//! Where an experimenter's script runs.

use affectarium_study::model::{Engine, NoEngine, Reply, Request};

/// Clones share one script.
#[derive(Clone, Default)]
pub struct Sandbox {}

impl Engine for Sandbox {
    async fn call(&mut self, request: &Request) -> Reply {
        NoEngine.call(request).await
    }
}
