//! The protocol of `affectarium serve`, for both of its ends.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Failure, Reply, Request, Route, RunKey, join};
use crate::format::Study;
use crate::log::{Status, run_id};
use crate::sha256_hex;

/// Asks for an order: `POST api/runs/ID/order`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrderRequest {
    /// The runs to balance among.
    pub pool: String,
    /// How many orders there are.
    pub orders: u32,
    /// How long the slot is held without a sign of life.
    pub slot_minutes: u32,
}

/// The answer to an [`OrderRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// The order's index.
    pub order: u32,
}

/// What is on disk after `PUT api/runs/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    /// The run.
    pub id: String,
    /// The revision stored, which is later than the one sent if that was out of date.
    pub revision: u32,
    /// The SHA-256 of the stored file.
    pub sha256: String,
    /// Whether the stored log is complete, after which its answers can't be replaced.
    #[serde(default)]
    pub complete: bool,
}

/// The answer to `DELETE api/runs/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Erased {
    /// The run that is gone.
    pub erased: String,
}

/// One entry of `GET api/runs`, which takes the experimenter's token, as `GET api/runs/ID` does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listed {
    /// The run.
    pub id: String,
    /// Its study's id.
    pub study: String,
    /// The revision stored.
    pub revision: u32,
    /// How far it got.
    pub status: Status,
    /// The file's size.
    pub bytes: u64,
}

/// The body of every refusal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    /// A fixed word for the cause.
    pub refused: String,
    /// The cause, in words.
    pub message: String,
}

/// The id of the run that has this secret. It lets a collector that has lost its records tell whose a log is.
pub fn id_of(secret: &str) -> String {
    // Not the plain hash, which the collector stores.
    let hash = Sha256::new().chain_update("id of ").chain_update(secret).finalize();
    run_id(std::array::from_fn(|index| hash[index]))
}

fn request(method: &'static str, url: &str, key: &RunKey, tail: &str, body: String) -> Request {
    Request {
        method,
        url: join(url, &format!("api/runs/{}{tail}", key.id)),
        bearer: Some(key.secret.clone()),
        body,
    }
}

fn read<T: DeserializeOwned>(reply: &Reply) -> Result<T, Failure> {
    match (reply.status, reply.json::<T>(), reply.json::<Refusal>()) {
        (200, Some(answer), _) => Ok(answer),
        (410, _, Some(_)) => Err(Failure::Erased),
        (408 | 429 | 500 | 503, _, Some(refusal)) => Err(Failure::Passing(refusal.message)),
        (_, _, Some(refusal)) => Err(Failure::Refused(refusal.message)),
        _ => Err(reply.foreign("the collector")),
    }
}

/// The answer to `GET api/studies/ID/open`, which anyone may ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Admission {
    /// Whether the study takes newcomers.
    pub open: bool,
}

/// Asks a study's collector, if it has one, whether newcomers are taken. It says nothing of who asks. `served` says
/// that a collector serves the site.
pub fn admission(study: &Study, served: bool) -> Option<Request> {
    let Route::Collector { url } = Route::choose(&study.delivery, served, false) else { return None };
    let url = join(&url, &format!("api/studies/{}/open", study.id));
    Some(Request { method: "GET", url, bearer: None, body: String::new() })
}

/// Only a clear no closes a study, so that a collector that is down, or of an earlier release, turns nobody away.
pub fn is_closed(reply: &Reply) -> bool {
    reply.status == 200 && reply.json::<serde_json::Value>().is_some_and(|answer| answer["open"] == false)
}

/// Asks the collector at `url` for an order.
pub fn order(url: &str, key: &RunKey, wanted: &OrderRequest) -> Request {
    request("POST", url, key, "/order", crate::written::text(wanted))
}

/// The order given.
pub fn read_order(reply: &Reply) -> Result<u32, Failure> {
    read::<Order>(reply).map(|answer| answer.order)
}

/// Uploads a log's JSON.
pub fn upload(url: &str, key: &RunKey, log: String) -> Request {
    request("PUT", url, key, "", log)
}

/// An acknowledgement only if the collector holds the very bytes that were `sent`, as `revision`, or else
/// a complete log of this run from before the browser lost its own copy.
pub fn read_upload(sent: &Request, revision: u32, reply: &Reply) -> Result<(), Failure> {
    match read::<Receipt>(reply)? {
        receipt if receipt.sha256 == sha256_hex(sent.body.as_bytes()) || receipt.complete => Ok(()),
        receipt if receipt.revision >= revision => Err(Failure::Behind(receipt.revision)),
        _ => Err(Failure::Passing("the collector stored something other than what was sent".into())),
    }
}

/// Erases a run for good.
pub fn erase(url: &str, key: &RunKey) -> Request {
    request("DELETE", url, key, "", String::new())
}

/// Whether the run is gone.
pub fn read_erase(reply: &Reply) -> Result<(), Failure> {
    read::<Erased>(reply).map(drop)
}
