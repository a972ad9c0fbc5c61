//! The parts of `jatos.js` that a study uses. `affectarium jatos` adds that script to the page.
//!
//! A *JATOS run* is one visit to a study link. One of our runs may outlast it, and go on in another.

mod address;
mod earlier_keys;
mod uploads;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use affectarium_scenes::{Random, Seed};
use affectarium_study::delivery::Failure;
use affectarium_study::delivery::jatos::{Tally, result_data, withdrawal_message, withdrawal_note};
use affectarium_study::log::Log;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use js_sys::{JSON, Object, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::future_to_promise;

use super::page::{cause, deadline, invoke, link, own_query, pairs, property, race, random_bytes, within};
pub use address::Address;

/// JATOS's limits on a component's result data, and on one uploaded file.
const MAX_RESULT_BYTES: usize = 5_000_000;
const MAX_FILE_BYTES: usize = 30_000_000;
const TIMEOUT_MS: u32 = 60_000;
/// Tries at writing the batch data, which fails when someone else wrote it first.
const TALLY_TRIES: u32 = 10;
const TALLY_TIMEOUT_MS: u32 = 16_000;
/// A pool's name follows each of these in the batch data. The second is the first release's.
const TALLY_KEY: &str = "affectarium_tally_";
const LEDGER_KEY: &str = "affectarium-";

thread_local! {
    /// The request that ends or aborts this JATOS run. `jatos.js` allows one.
    static CLOSING: OnceCell<Promise> = const { OnceCell::new() };
}

/// The page's `jatos` object.
#[derive(Clone)]
pub struct Jatos(JsValue);

async fn settled(call: Result<JsValue, JsValue>) -> Result<(), Failure> {
    let call = call.unwrap_or_else(|error| Promise::reject(&error).into());
    let outcome = race(&call, &deadline(TIMEOUT_MS, "it is not answering")).await;
    outcome.map(drop).map_err(|error| Failure::Passing(format!("JATOS failed: {}", cause(&error))))
}

impl Jatos {
    /// Fails if JATOS doesn't serve this page.
    pub fn find() -> Result<Self, Failure> {
        let object = Some(property(&window(), "jatos")).filter(JsValue::is_object);
        object.map(Self).ok_or_else(|| Failure::Refused("this page was not opened through JATOS".into()))
    }

    /// Waits until JATOS is ready. Nothing else here works before that.
    pub async fn loaded(&self) -> Result<(), Failure> {
        let ready = Promise::new(&mut |resolve, _| drop(invoke(&self.0, "onLoad", &[resolve.into()])));
        settled(Ok(ready.into())).await
    }

    /// The parameters of the participant's link, which JATOS leaves out of the page's address.
    pub fn parameters(&self) -> BTreeMap<String, String> {
        let given = Some(property(&self.0, "urlQueryParameters")).filter(JsValue::is_object);
        given
            .map(|given| pairs(Object::entries(given.unchecked_ref::<Object>()).unchecked_ref()))
            .unwrap_or_default()
    }

    /// Those, with the parameters of the page's own address laid over them.
    pub fn query(&self) -> BTreeMap<String, String> {
        let mut query = self.parameters();
        query.extend(own_query());
        query
    }

    fn text(&self, name: &str) -> String {
        property(&self.0, name).as_string().unwrap_or_default()
    }

    /// Whether the link is one that many people share, and each may open again.
    fn has_general_link(&self) -> bool {
        self.text("workerType") == "GeneralMultiple"
    }

    /// The study link, if another visit to it begins another JATOS run.
    pub fn reusable_link(&self) -> Option<String> {
        let code = Some(self.text("studyCode")).filter(|code| !code.is_empty())?;
        let reusable = self.has_general_link() || self.text("workerType") == "PersonalMultiple";
        Address::here().filter(|_| reusable).map(|here| here.study_link(&code))
    }

    /// Keeps apart those who share a browser but not a link. An experimenter's trial from JATOS's own pages is
    /// new each time.
    pub fn visitor(&self) -> String {
        let trial = Address::here().filter(|_| self.text("workerType") == "Jatos");
        trial.map_or_else(|| self.text("studyCode"), |here| here.run)
    }

    /// Replaces the current result with this log. Each reload leaves an earlier result behind.
    pub async fn submit(&self, log: &Log) -> Result<(), Failure> {
        let data = result_data(log);
        uploads::note_here(&log.id);
        match data.len() {
            size if size <= MAX_RESULT_BYTES => self.result(&data).await,
            size if size <= MAX_FILE_BYTES => {
                settled(invoke(&self.0, "uploadResultFile", &[data.into(), "log.json".into()])).await?;
                self.result(r#"{"format":"affectarium-pointer"}"#).await
            }
            _ => Err(Failure::Refused("the data is larger than the 30 MB that JATOS accepts".into())),
        }
    }

    async fn result(&self, text: &str) -> Result<(), Failure> {
        settled(invoke(&self.0, "submitResultData", &[text.into()])).await
    }

    /// Erases the run `id` by aborting this JATOS run. It is refused where that would leave a copy, or take
    /// someone else's log too; a note then keeps the run out of analyses.
    pub async fn withdraw(&self, id: &str) -> Result<(), Failure> {
        let copy_remains = || Failure::Refused("JATOS holds a copy that this page can't erase".into());
        if self.is_closed() {
            return Err(copy_remains());
        }
        // Unlike the abort, this can be tried again until JATOS is within reach.
        self.result(&withdrawal_note(id)).await?;
        self.free_slot(id).await;
        if !uploads::is_alone_and_only_here(id) {
            return Err(copy_remains());
        }
        self.close("abortStudyAjax", &[withdrawal_message(id).into()]).await.map_err(|_| copy_remains())?;
        uploads::forget(id);
        Ok(())
    }

    /// Whether this JATOS run can be used up to [withdraw](Self::withdraw) the run `id` at nobody else's cost.
    pub fn is_free_to_withdraw(&self, id: &str) -> bool {
        match uploads::any_here() {
            true => uploads::is_alone_here(id),
            false => self.reusable_link().is_some(),
        }
    }

    /// Ends this JATOS run, whose participant has finished the run `id`, here or on an earlier visit.
    pub async fn finish(&self, id: &str) {
        match uploads::is_only_elsewhere(id) {
            true => self.give_up("Opened again after finishing").await,
            false => drop(self.close("endStudyAjax", &[true.into()]).await),
        }
    }

    /// Ends this JATOS run as unsuccessful. JATOS shows `why` among its results.
    pub async fn give_up(&self, why: &str) {
        drop(self.close("endStudyAjax", &[false.into(), why.into()]).await);
    }

    /// Whether any tab has sent a log to this JATOS run.
    pub fn holds_a_log(&self) -> bool {
        uploads::any_here()
    }

    /// Whether this page has begun to end or abort this JATOS run.
    pub fn is_closed(&self) -> bool {
        CLOSING.with(|closing| closing.get().is_some())
    }

    /// Makes this call unless one has been made, and waits for whichever was. The `…Ajax` names work both before
    /// and after JATOS 3.9.7.
    async fn close(&self, method: &str, arguments: &[JsValue]) -> Result<(), Failure> {
        let begin = || {
            let call = invoke(&self.0, method, arguments);
            let link = self.reusable_link().map(|address| address + &link(&self.query()));
            future_to_promise(async move {
                let outcome = settled(call).await;
                // The page's own address now answers 403. From the link, a reload finds what this browser has stored.
                if let (Some(link), Ok(history)) = (link, window().history()) {
                    let _ = history.replace_state_with_url(&history.state()?, "", Some(&link));
                }
                outcome.map(|()| JsValue::NULL).map_err(|failure| failure.to_string().into())
            })
        };
        settled(Ok(CLOSING.with(|closing| closing.get_or_init(begin).clone()).into())).await
    }

    fn batch(&self, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
        invoke(&property(&self.0, "batchSession"), method, arguments)
    }

    fn read_tally(&self, pool: &str) -> Tally {
        let stored =
            |key: &str| self.batch("get", &[[key, pool].concat().into()]).ok().filter(JsValue::is_object);
        let text =
            stored(TALLY_KEY).or_else(|| stored(LEDGER_KEY)).and_then(|value| JSON::stringify(&value).ok());
        Tally::from_json(&text.map(String::from).unwrap_or_default())
    }

    /// Changes a pool's tally in the batch data, starting over whenever someone else got there first.
    pub async fn tally<T>(
        &self,
        pool: &str,
        change: impl Fn(&mut Tally, &mut Random) -> T,
    ) -> Result<T, Failure> {
        let mut random = Seed(u64::from_le_bytes(random_bytes())).stream("tally");
        let write = async {
            let mut tries = 0;
            loop {
                let mut tally = self.read_tally(pool);
                let outcome = change(&mut tally, &mut random);
                let value = JSON::parse(&tally.to_json()).unwrap_or_default();
                tries += 1;
                match settled(self.batch("set", &[[TALLY_KEY, pool].concat().into(), value])).await {
                    Err(_) if tries < TALLY_TRIES => TimeoutFuture::new(50 + random.below(100 * tries)).await,
                    written => return written.map(|()| outcome),
                }
            }
        };
        let written = within(TALLY_TIMEOUT_MS, write).await;
        written.unwrap_or_else(|| Err(Failure::Passing("JATOS is not answering".into())))
    }

    /// In whichever pool has it, since a withdrawn run's log is gone. Failing costs a little balance, and no data.
    async fn free_slot(&self, id: &str) {
        let Some(all) = self.batch("getAll", &[]).ok().filter(JsValue::is_object) else { return };
        for key in Object::keys(all.unchecked_ref::<Object>()).iter().filter_map(|key| key.as_string()) {
            if let Some(pool) = key.strip_prefix(TALLY_KEY).or(key.strip_prefix(LEDGER_KEY))
                && self.read_tally(pool).slot(id).is_some()
            {
                let _ = self.tally(pool, |tally, _| tally.set(id, None)).await;
            }
        }
    }
}
