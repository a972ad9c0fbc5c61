//! Where a log comes from. Each is read once for its digest, and again only when it is replayed.

use std::rc::Rc;

use affectarium_analysis::Simulation;
use affectarium_study::delivery::collector::Refusal;
use affectarium_study::delivery::{Failure, Request};
use affectarium_web::browser::net;
use affectarium_web::browser::sandbox::Sandbox;

use crate::files::{self, Found};

const TIMEOUT_MS: u32 = 60_000;

#[derive(Clone)]
pub enum Origin {
    File(Rc<Found>),
    /// From this browser's storage.
    Memory(Rc<[u8]>),
    Collector {
        collector: Rc<Collector>,
        run_id: String,
    },
    Simulated {
        simulation: Rc<Simulation>,
        participant: u32,
    },
}

#[derive(Clone, PartialEq)]
pub struct Collector {
    pub url: String,
    pub token: String,
}

impl Collector {
    pub async fn get(&self, path: &str) -> Result<String, String> {
        self.call("GET", path, String::new()).await
    }

    pub async fn call(&self, method: &'static str, path: &str, body: String) -> Result<String, String> {
        let url = format!("{}/api/{path}", self.url.trim_end_matches('/'));
        let request = Request { method, url, bearer: Some(self.token.clone()), body };
        // A browser doesn't tell a page whether a server is down or has refused it.
        let origin = gloo::utils::window().location().origin().unwrap_or_default();
        let unreached = |failure| match failure {
            Failure::Passing(_) if !self.url.starts_with(&format!("{origin}/")) => {
                format!("{failure}. If it is running, start it again with --allow-origin {origin}")
            }
            _ => failure.to_string(),
        };
        let reply = net::call(&request, false, TIMEOUT_MS).await.map_err(unreached)?;
        match (reply.status, serde_json::from_str::<Refusal>(&reply.body)) {
            (200, _) => Ok(reply.body),
            (_, Ok(refusal)) => Err(refusal.message),
            (status, _) => Err(format!("no collector is at this address (HTTP {status})")),
        }
    }
}

impl Origin {
    /// The name that its bytes go by, if it isn't their piece's.
    pub fn file_name(&self) -> Option<&str> {
        match self {
            Self::File(found) => Some(&found.0),
            Self::Memory(_) | Self::Collector { .. } | Self::Simulated { .. } => None,
        }
    }

    pub async fn read(&self) -> Result<Vec<u8>, String> {
        match self {
            Self::File(found) => files::bytes(found.1.as_ref()?).await,
            Self::Memory(bytes) => Ok(bytes.to_vec()),
            Self::Collector { collector, run_id } => {
                let run_id = String::from(js_sys::encode_uri_component(run_id));
                Ok(collector.get(&format!("runs/{run_id}")).await?.into())
            }
            Self::Simulated { simulation, participant } => {
                let log = simulation.participant_with(*participant, &mut Sandbox::default()).await;
                Ok(log.map_err(|error| error.to_string())?.to_json().into())
            }
        }
    }
}
