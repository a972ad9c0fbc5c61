//! The parts of `jatos.js` that a study uses. `affectarium jatos` adds that script to the page.

use std::collections::BTreeMap;

use affectarium_scenes::{Random, Seed};
use affectarium_study::balance::Ledger;
use affectarium_study::delivery::Failure;
use gloo::timers::future::TimeoutFuture;
use js_sys::{JSON, Object, Promise};
use wasm_bindgen::{JsCast, JsValue};

use super::{cause, deadline, invoke, pairs, property, race, random_bytes};

/// JATOS's limits on a component's result data, and on one uploaded file.
const MAX_RESULT_BYTES: usize = 5_000_000;
const MAX_FILE_BYTES: usize = 30_000_000;
const TIMEOUT_MS: u32 = 60_000;
/// Tries at writing the batch data, which fails when someone else wrote it first.
const TALLY_TRIES: u32 = 10;

/// The page's `jatos` object.
pub struct Jatos(JsValue);

async fn settled(call: Result<JsValue, JsValue>) -> Result<(), Failure> {
    let call = call.unwrap_or_else(|error| Promise::reject(&error).into());
    let outcome = race(&call, &deadline(TIMEOUT_MS, "it is not answering")).await;
    outcome.map(drop).map_err(|error| Failure::Passing(format!("JATOS failed: {}", cause(&error))))
}

impl Jatos {
    /// Fails if JATOS doesn't serve this page.
    pub fn find() -> Result<Self, Failure> {
        let object = Some(property(&gloo::utils::window(), "jatos")).filter(JsValue::is_object);
        object.map(Self).ok_or_else(|| Failure::Refused("this page was not opened through JATOS".into()))
    }

    /// Waits until JATOS is ready, and gives the parameters of the participant's link.
    pub async fn loaded(&self) -> Result<BTreeMap<String, String>, Failure> {
        let ready = Promise::new(&mut |resolve, _| drop(invoke(&self.0, "onLoad", &[resolve.into()])));
        settled(Ok(ready.into())).await?;
        let given = Some(property(&self.0, "urlQueryParameters")).filter(JsValue::is_object);
        Ok(given
            .map(|given| pairs(Object::entries(given.unchecked_ref::<Object>()).unchecked_ref()))
            .unwrap_or_default())
    }

    /// Replaces the run's result with this log.
    pub async fn submit(&self, log: &str) -> Result<(), Failure> {
        match log.len() {
            size if size <= MAX_RESULT_BYTES => self.result(log).await,
            size if size <= MAX_FILE_BYTES => {
                settled(invoke(&self.0, "uploadResultFile", &[log.into(), "log.json".into()])).await?;
                self.result(r#"{"format":"affectarium-pointer"}"#).await
            }
            _ => Err(Failure::Refused("the data is larger than the 30 MB that JATOS accepts".into())),
        }
    }

    /// Replaces the run's result with a note that it was withdrawn.
    pub async fn overwrite(&self, id: &str, had_file: bool) -> Result<(), Failure> {
        let note = format!(r#"{{"format":"affectarium-withdrawn","id":"{id}"}}"#);
        if had_file {
            settled(invoke(&self.0, "uploadResultFile", &[note.as_str().into(), "log.json".into()])).await?;
        }
        self.result(&note).await
    }

    /// Whether a log is too large for the result data, and so goes in a file.
    pub fn needs_file(log: &str) -> bool {
        log.len() > MAX_RESULT_BYTES
    }

    async fn result(&self, text: &str) -> Result<(), Failure> {
        settled(invoke(&self.0, "submitResultData", &[text.into()])).await
    }

    /// Marks the run as finished, and leaves the page on show.
    pub fn end(&self) {
        let ended = invoke(&self.0, "endStudyWithoutRedirect", &[]);
        wasm_bindgen_futures::spawn_local(async { drop(settled(ended).await) });
    }

    /// Changes a pool's tally in the batch data, starting over whenever someone else got there first.
    pub async fn tally(
        &self,
        pool: &str,
        change: &dyn Fn(&mut Ledger, &mut Random) -> u32,
    ) -> Result<u32, Failure> {
        let (session, key) =
            (property(&self.0, "batchSession"), JsValue::from(format!("affectarium-{pool}")));
        let mut random = Seed(u64::from_le_bytes(random_bytes())).stream("tally");
        let mut tries = 0;
        loop {
            let stored = invoke(&session, "get", std::slice::from_ref(&key)).unwrap_or_default();
            let stored = JSON::stringify(&stored).ok().and_then(|text| text.as_string()).unwrap_or_default();
            let mut ledger = Ledger::from_json(&stored);
            let outcome = change(&mut ledger, &mut random);
            let value = JSON::parse(&ledger.to_json()).unwrap_or_default();
            tries += 1;
            match settled(invoke(&session, "set", &[key.clone(), value])).await {
                Err(_) if tries < TALLY_TRIES => TimeoutFuture::new(50 + random.below(100 * tries)).await,
                written => return written.map(|()| outcome),
            }
        }
    }
}
