//! IndexedDB's transactions as futures. Some browsers' storage never answers, so each has a deadline.

use gloo::utils::window;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest, IdbTransaction, IdbTransactionMode};

use super::page::race;

const TIMEOUT_MS: u32 = 15_000;

/// The error is the browser's own.
type Outcome<T> = Result<T, JsValue>;

fn deadline() -> Promise {
    super::deadline(TIMEOUT_MS, "it is not answering")
}

async fn answer(request: &IdbRequest, deadline: &Promise) -> Outcome<JsValue> {
    let answered = Promise::new(&mut |resolve, _| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&resolve));
    });
    race(&answered, deadline).await?;
    match super::property(request, "error") {
        error if error.is_object() => Err(error),
        _ => request.result(),
    }
}

/// Opens version 1 of a database, making its `stores` if it is new.
pub async fn open(name: &str, stores: &'static [&'static str]) -> Outcome<IdbDatabase> {
    let request = window().indexed_db()?.ok_or("there is none")?.open_with_u32(name, 1)?;
    let opening = request.clone();
    let create = Closure::once_into_js(move || {
        for (database, store) in opening.result().iter().cycle().zip(stores) {
            let _ = database.unchecked_ref::<IdbDatabase>().create_object_store(store);
        }
    });
    request.set_onupgradeneeded(Some(create.unchecked_ref()));
    answer(&request, &deadline()).await.map(JsCast::unchecked_into)
}

/// Every key that begins with `prefix` and a bar.
pub fn under(prefix: &str) -> JsValue {
    let [first, last] = ["|", "|\u{ffff}"].map(|end| JsValue::from([prefix, end].concat()));
    IdbKeyRange::bound(&first, &last).map_or(JsValue::NULL, Into::into)
}

/// One transaction over every store. All of its writes happen at [`Batch::commit`], or none does.
pub struct Batch {
    transaction: IdbTransaction,
    deadline: Promise,
}

impl Batch {
    /// Starts one.
    pub fn begin(database: &IdbDatabase) -> Outcome<Self> {
        let stores = super::property(database, "objectStoreNames");
        let transaction =
            database.transaction_with_str_sequence_and_mode(&stores, IdbTransactionMode::Readwrite)?;
        Ok(Self { transaction, deadline: deadline() })
    }

    /// Allows it longer, for large writes.
    pub fn allow(&mut self, further_ms: u32) {
        self.deadline = super::deadline(TIMEOUT_MS + further_ms, "it is not answering");
    }

    fn store(&self, name: &str) -> Outcome<IdbObjectStore> {
        self.transaction.object_store(name)
    }

    /// Undefined if there is none.
    pub async fn get(&self, store: &str, key: &str) -> Outcome<JsValue> {
        answer(&self.store(store)?.get(&key.into())?, &self.deadline).await
    }

    /// The values in a range of keys; with null, all of them.
    pub async fn all(&self, store: &str, range: JsValue) -> Outcome<Array> {
        answer(&self.store(store)?.get_all_with_key(&range)?, &self.deadline)
            .await
            .map(JsCast::unchecked_into)
    }

    /// A store's keys, in the order of its values.
    pub async fn keys(&self, store: &str) -> Outcome<Array> {
        answer(&self.store(store)?.get_all_keys()?, &self.deadline).await.map(JsCast::unchecked_into)
    }

    /// Writes a value.
    pub fn put(&self, store: &str, key: &str, value: JsValue) -> Outcome<()> {
        self.store(store)?.put_with_key(&value, &key.into()).map(drop)
    }

    /// Takes a key or a range.
    pub fn delete(&self, store: &str, keys: JsValue) -> Outcome<()> {
        self.store(store)?.delete(&keys).map(drop)
    }

    /// A write that fails aborts the transaction, and so is reported here.
    pub async fn commit(&self) -> Outcome<()> {
        let ended = Promise::new(&mut |resolve, _| {
            self.transaction.set_oncomplete(Some(&resolve));
            self.transaction.set_onabort(Some(&resolve));
        });
        let event = race(&ended, &self.deadline).await?;
        if super::property(&event, "type") == "complete" {
            Ok(())
        } else {
            Err("the write was refused".into())
        }
    }
}

impl Drop for Batch {
    /// This does nothing once it is committed.
    fn drop(&mut self) {
        let _ = self.transaction.abort();
    }
}
