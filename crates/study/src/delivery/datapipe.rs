//! DataPipe's protocol.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Failure, Reply, Request, join};
use crate::log::Log;

/// The most that DataPipe takes in one request.
const MAX_BYTES: usize = 32_000_000;

/// An experiment at DataPipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experiment {
    /// Its id there.
    pub id: String,
    /// DataPipe's address.
    pub url: String,
    /// Whether uploads hold the recruiter's ids.
    pub include_recruiter_ids: bool,
}

impl Experiment {
    fn post(&self, path: &str, body: Value) -> Request {
        Request {
            method: "POST",
            url: join(&self.url, path),
            bearer: None,
            body: crate::written::text(&body),
        }
    }

    /// Asks for the counter's next number.
    pub fn order(&self) -> Request {
        self.post("api/condition/", json!({ "experimentID": self.id }))
    }

    /// Uploads a log. Every `attempt` has a name of its own: DataPipe never overwrites, and an
    /// interrupted upload holds its name without having stored anything.
    pub fn upload(&self, log: &Log, attempt: u32) -> Result<Request, Failure> {
        let mut data = crate::written::value(log);
        // DataPipe's validation wants this key by default.
        data["trial_type"] = "affectarium".into();
        if !self.include_recruiter_ids {
            data["recruiter"] = json!({});
        }
        let filename = match attempt {
            0 | 1 => log.file_name(),
            _ => log.file_name().replace(".json", &format!("-try{attempt}.json")),
        };
        let body =
            json!({ "experimentID": self.id, "filename": filename, "data": crate::written::text(&data) });
        Some(self.post("api/data/", body))
            .filter(|request| request.body.len() <= MAX_BYTES)
            .ok_or_else(|| Failure::Refused("the data is larger than the 32 MB that DataPipe accepts".into()))
    }
}

fn failure(reply: &Reply) -> Failure {
    let body: Value = reply.json().unwrap_or_default();
    let Some(code) = body["error"].as_str() else { return reply.foreign("DataPipe") };
    let reason = format!("DataPipe answered {code}: {}", body["message"].as_str().unwrap_or_default());
    match code.trim_start_matches("OSF_") {
        "FILE_EXISTS" | "UPLOAD_ERROR" => Failure::Passing(reason),
        _ if reply.status == 400 => Failure::Refused(reason),
        _ => Failure::Passing(reason),
    }
}

/// The counter's number.
pub fn read_order(reply: &Reply) -> Result<u32, Failure> {
    let number = reply.json::<Value>().and_then(|body| u32::try_from(body["condition"].as_u64()?).ok());
    number.filter(|_| reply.status == 200).ok_or_else(|| failure(reply))
}

/// When the file of an upload that DataPipe has kept turns up in the experimenter's storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// It is there.
    Stored,
    /// Once DataPipe's queue gets to it.
    Queued,
    /// After 15 minutes or more: the experiment's Psych-DS metadata is on, and can't describe a log.
    WithoutMetadata,
}

/// How DataPipe has the data, if it does.
pub fn read_kept(reply: &Reply) -> Result<Kept, Failure> {
    match (reply.status, reply.json::<Value>().filter(Value::is_object)) {
        (201, Some(body)) if body["error"].is_null() => Ok(Kept::Stored),
        (202, Some(body)) if body["error"].is_null() => Ok(Kept::Queued),
        (400, Some(body)) if body["error"] == "METADATA_ERROR" => Ok(Kept::WithoutMetadata),
        _ => Err(failure(reply)),
    }
}

/// Whether DataPipe has the data, in any of the ways that it is [`Kept`].
pub fn read_upload(reply: &Reply) -> Result<(), Failure> {
    read_kept(reply).map(drop)
}
