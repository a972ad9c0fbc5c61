//! What the browser keeps, in IndexedDB. This layout is a released format, and `www/loader.js` reads it too.
//!
//! | Store | Key | Value |
//! |---|---|---|
//! | open | site, study, live or pilot, and perhaps who | the id of the run to resume |
//! | owners | run | the tab that may write it |
//! | logs, states | run | JSON |
//! | chunks | run and tick | JSON |
//! | images | SHA-256 | bytes |
//! | erasures | site and run | the key of a withdrawn run that its service has yet to erase |
//! | locks, sealed | site; site and run | see [`super::vault`] |

use std::collections::BTreeSet;

use affectarium_study::controller::Stored;
use affectarium_study::delivery::RunKey;
use idb::{Database, KeyRange, ObjectStore, Query, Transaction, TransactionMode};
use js_sys::Uint8Array;
use wasm_bindgen::JsValue;

use super::{site, within};

const STORES: [&str; 9] =
    ["open", "owners", "logs", "states", "chunks", "images", "erasures", "locks", "sealed"];
const TIMEOUT_MS: u32 = 15_000;

/// Why something was not stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageError {
    /// Another tab has taken the run over.
    Superseded,
    /// The browser has no storage, has cleared it, or is out of room.
    Unavailable(String),
}

impl From<idb::Error> for StorageError {
    fn from(error: idb::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl std::fmt::Display for StorageError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Superseded => f.write_str("the study is open in another tab"),
            Self::Unavailable(cause) => write!(f, "this browser's storage can't be used: {cause}"),
        }
    }
}

type Outcome<T> = Result<T, StorageError>;

/// One transaction over every store: all of its writes happen, or none.
pub(super) struct Batch(Transaction);

/// Every key that begins with `prefix` and a bar.
fn under(prefix: &str) -> Outcome<Query> {
    let (first, last) = (format!("{prefix}|"), format!("{prefix}|\u{ffff}"));
    Ok(KeyRange::bound(&first.into(), &last.into(), None, None)?.into())
}

impl Batch {
    pub async fn get(&self, store: &str, key: &str) -> Outcome<Option<JsValue>> {
        Ok(self.0.object_store(store)?.get(JsValue::from(key))?.await?)
    }

    async fn text(&self, store: &str, key: &str) -> Outcome<Option<String>> {
        Ok(self.get(store, key).await?.and_then(|value| value.as_string()))
    }

    pub async fn all(&self, store: &str, prefix: &str) -> Outcome<Vec<JsValue>> {
        Ok(self.0.object_store(store)?.get_all(Some(under(prefix)?), None)?.await?)
    }

    pub async fn put(&self, store: &str, key: &str, value: impl Into<JsValue>) -> Outcome<()> {
        self.0.object_store(store)?.put(&value.into(), Some(&key.into()))?.await?;
        Ok(())
    }

    pub async fn delete(&self, store: &str, key: &str) -> Outcome<()> {
        Ok(self.0.object_store(store)?.delete(JsValue::from(key))?.await?)
    }

    async fn drop_chunks(&self, id: &str) -> Outcome<()> {
        Ok(self.0.object_store("chunks")?.delete(under(id)?)?.await?)
    }

    /// Removes a run, and whatever points to it.
    pub async fn remove_run(&self, id: &str) -> Outcome<()> {
        for store in ["owners", "logs", "states"] {
            self.delete(store, id).await?;
        }
        for key in self
            .0
            .object_store("open")?
            .get_all_keys(None, None)?
            .await?
            .iter()
            .filter_map(JsValue::as_string)
        {
            if self.text("open", &key).await?.as_deref() == Some(id) {
                self.delete("open", &key).await?;
            }
        }
        self.drop_chunks(id).await
    }
}

/// Where a run is found again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shelf {
    /// The site, the study, and whether it is a pilot.
    latest: String,
    /// The same and who it is, if the link says.
    own: String,
}

impl Shelf {
    pub fn new(study: &str, pilot: bool, identity: Option<String>) -> Self {
        let latest = format!("{}|{study}|{}", site(), if pilot { "pilot" } else { "live" });
        Self { own: identity.map_or(latest.clone(), |identity| format!("{latest}|{identity}")), latest }
    }
}

/// What one save writes beside the run's state.
pub(crate) enum Change {
    StateOnly,
    /// The whole log, which holds every chunk so far.
    Log(String),
    /// A chunk, after the tick that it follows.
    Chunk(u32, String),
}

/// This browser's storage.
#[derive(Debug)]
pub struct Storage {
    database: Database,
    /// Names this tab as a run's owner.
    tab: String,
}

impl Storage {
    /// Fails where the browser allows no storage, as some do in private windows.
    pub async fn open() -> Outcome<Self> {
        let stores = STORES.into_iter().map(ObjectStore::builder);
        let builder =
            stores.fold(Database::builder("affectarium").version(1), |it, store| it.add_object_store(store));
        let database = in_time(async { Ok(builder.build().await?) }).await?;
        Ok(Self { database, tab: affectarium_study::log::run_id(super::random_bytes()) })
    }

    /// Does `work` in one transaction, and waits until that is committed.
    pub(super) async fn batch<T>(&self, work: impl AsyncFnOnce(&Batch) -> Outcome<T>) -> Outcome<T> {
        in_time(async {
            let batch = Batch(self.database.transaction(&STORES, TransactionMode::ReadWrite)?);
            match work(&batch).await {
                Ok(value) => match batch.0.await?.is_committed() {
                    true => Ok(value),
                    false => Err(StorageError::Unavailable("the write was refused".into())),
                },
                Err(error) => {
                    let _ = batch.0.abort();
                    Err(error)
                }
            }
        })
        .await
    }

    /// The JSON of every log kept in the open in this browser, finished or not.
    pub async fn logs(&self) -> Outcome<Vec<String>> {
        let all = self.batch(async |it| Ok(it.0.object_store("logs")?.get_all(None, None)?.await?)).await?;
        Ok(all.iter().filter_map(JsValue::as_string).collect())
    }

    /// Every run of this site that could be resumed, without its chunks.
    pub(crate) async fn open_runs(&self) -> Outcome<Vec<Stored>> {
        self.batch(async |it| {
            let ids: BTreeSet<String> =
                it.all("open", &site()).await?.iter().filter_map(JsValue::as_string).collect();
            let mut runs = Vec::new();
            for id in ids {
                let run = it.text("states", &id).await?.zip(it.text("logs", &id).await?);
                runs.extend(run.map(|(state, log)| Stored { state, log, chunks: Vec::new() }));
            }
            Ok(runs)
        })
        .await
    }

    /// The log of the run on `shelf`, without taking it over.
    pub(crate) async fn peek(&self, shelf: &Shelf) -> Outcome<Option<String>> {
        self.batch(async |it| it.text("logs", &it.text("open", &shelf.own).await?.unwrap_or_default()).await)
            .await
    }

    /// Takes over the run on `shelf`: from now on no other tab can write it.
    pub(crate) async fn claim(&self, shelf: &Shelf) -> Outcome<Option<Stored>> {
        self.batch(async |it| {
            let Some(id) = it.text("open", &shelf.own).await? else { return Ok(None) };
            let Some((state, log)) = it.text("states", &id).await?.zip(it.text("logs", &id).await?) else {
                return it.remove_run(&id).await.map(|()| None);
            };
            it.put("owners", &id, &self.tab).await?;
            it.put("open", &shelf.latest, &id).await?;
            let chunks = it.all("chunks", &id).await?.iter().filter_map(JsValue::as_string).collect();
            Ok(Some(Stored { state, log, chunks }))
        })
        .await
    }

    /// Saves a run that this tab owns. With `new`, puts it on that shelf, unless another tab has begun a run there.
    pub(crate) async fn save(
        &self,
        new: Option<&Shelf>,
        id: &str,
        state: &str,
        change: &Change,
    ) -> Outcome<()> {
        self.batch(async |it| {
            match (new, it.text("owners", id).await?) {
                (_, Some(owner)) if owner == self.tab => {}
                (_, Some(_)) => return Err(StorageError::Superseded),
                // Never written anew: it may have been withdrawn in another tab.
                (None, None) => return Err(StorageError::Unavailable("it has been cleared".into())),
                (Some(shelf), None) if it.get("open", &shelf.own).await?.is_some() => {
                    return Err(StorageError::Superseded);
                }
                (Some(shelf), None) => {
                    it.put("owners", id, &self.tab).await?;
                    it.put("open", &shelf.own, id).await?;
                    it.put("open", &shelf.latest, id).await?;
                }
            }
            it.put("states", id, state).await?;
            match change {
                Change::StateOnly => Ok(()),
                Change::Chunk(tick, chunk) => it.put("chunks", &format!("{id}|{tick:010}"), chunk).await,
                Change::Log(log) => {
                    it.put("logs", id, log).await?;
                    it.drop_chunks(id).await
                }
            }
        })
        .await
    }

    /// Removes a run. With `pending`, keeps only its key, until [`Storage::erased`].
    pub(crate) async fn forget(&self, key: &RunKey, pending: bool) -> Outcome<()> {
        self.batch(async |it| {
            if pending {
                it.put("erasures", &format!("{}|{}", site(), key.id), serde_json::json!(key).to_string())
                    .await?;
            }
            it.remove_run(&key.id).await
        })
        .await
    }

    /// The withdrawn runs that their services have yet to erase.
    pub(crate) async fn erasures(&self) -> Outcome<Vec<RunKey>> {
        let all = self.batch(async |it| it.all("erasures", &site()).await).await?;
        Ok(all.iter().filter_map(|key| serde_json::from_str(&key.as_string()?).ok()).collect())
    }

    pub(crate) async fn erased(&self, id: &str) -> Outcome<()> {
        self.batch(async |it| it.delete("erasures", &format!("{}|{id}", site())).await).await
    }

    /// The image with this hash, if a run of this browser has used it.
    pub async fn image(&self, hash: &str) -> Outcome<Option<Vec<u8>>> {
        Ok(self
            .batch(async |it| it.get("images", hash).await)
            .await?
            .map(|bytes| Uint8Array::new(&bytes).to_vec()))
    }

    /// Keeps an image, so that a run shows the same one after the site has changed.
    pub(crate) async fn keep_image(&self, hash: &str, bytes: &[u8]) -> Outcome<()> {
        self.batch(async |it| it.put("images", hash, Uint8Array::from(bytes)).await).await
    }
}

/// Some browsers' storage never answers, and a study must not wait for ever.
async fn in_time<T>(work: impl Future<Output = Outcome<T>>) -> Outcome<T> {
    within(TIMEOUT_MS, work)
        .await
        .unwrap_or_else(|| Err(StorageError::Unavailable("it is not answering".into())))
}
