//! Getting logs to the experimenter: the services' protocols as plain values, and the outbox that retries.

pub mod collector;
pub mod datapipe;
pub mod jatos;

mod outbox;

pub(crate) use outbox::Outbox;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::Delivery;

/// Where one run's log goes. It is fixed when the run begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Route {
    /// Nowhere: the participant downloads it.
    Download,
    /// To `affectarium serve`.
    Collector {
        /// Its address; empty for the site's own folder.
        url: String,
    },
    /// To DataPipe.
    Datapipe(datapipe::Experiment),
    /// To the JATOS server that hosts the site.
    Jatos,
}

impl Route {
    /// `served` says that a collector serves the site; `outside`, that other people's services may be used.
    pub(crate) fn choose(delivery: &Delivery, served: bool, outside: bool) -> Self {
        match delivery.clone() {
            Delivery::Auto if served => Self::Collector { url: String::new() },
            Delivery::Collector { url } => Self::Collector { url },
            Delivery::Datapipe { experiment_id, url, include_recruiter_ids } if outside => {
                Self::Datapipe(datapipe::Experiment { id: experiment_id, url, include_recruiter_ids })
            }
            Delivery::Jatos if outside => Self::Jatos,
            _ => Self::Download,
        }
    }

    /// Whether a later upload replaces an earlier one, so that a log is worth sending after every step.
    pub(crate) fn takes_revisions(&self) -> bool {
        matches!(self, Self::Collector { .. } | Self::Jatos)
    }
}

/// What it takes to act on a run at its service. It is never logged or exported.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunKey {
    /// The run's id.
    pub id: String,
    /// What alone may update or erase the run at the collector.
    pub secret: String,
    /// Its service.
    pub route: Route,
}

impl RunKey {
    /// As a browser stores it.
    pub fn to_json(&self) -> String {
        crate::written::text(self)
    }
}

/// An HTTP request, for whoever has a network to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Such as "PUT".
    pub method: &'static str,
    /// Absolute, or relative to the site.
    pub url: String,
    /// The bearer token, if any.
    pub bearer: Option<String>,
    /// JSON, or empty.
    pub body: String,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The HTTP status.
    pub status: u16,
    /// The body, as text.
    pub body: String,
}

impl Reply {
    fn json<T: DeserializeOwned>(&self) -> Option<T> {
        crate::check::json::from_text(&self.body).ok()
    }

    /// A proxy's or a static host's answer, which proves nothing whatever its status.
    fn foreign(&self, service: &str) -> Failure {
        match self.status {
            413 => {
                Failure::Refused(format!("the data is larger than the server in front of {service} accepts"))
            }
            status => Failure::Passing(format!("the reply (HTTP {status}) did not come from {service}")),
        }
    }
}

/// Why something did not arrive.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It may well work next time.
    #[error("{0}")]
    Passing(String),
    /// It won't work until someone changes something.
    #[error("{0}")]
    Refused(String),
    /// The run has been erased there, and will never be taken again.
    #[error("this run has been erased from the server")]
    Erased,
    /// The service holds a different log of this revision, which is ours or later.
    #[error("the server holds a later copy of this run")]
    Behind(u32),
}

fn join(base: &str, path: &str) -> String {
    if base.is_empty() { path.into() } else { format!("{}/{path}", base.trim_end_matches('/')) }
}
