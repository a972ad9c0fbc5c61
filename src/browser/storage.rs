//! What the browser keeps, in IndexedDB. This layout is a released format, and `www/storage.js` reads it too.
//!
//! | Store | Key | Value |
//! |---|---|---|
//! | open | site, study, live or pilot, and perhaps who | the id of the run to resume |
//! | owners | run | the tab that may write it |
//! | logs, states | run | JSON |
//! | chunks | run and a rising number | JSON |
//! | images | SHA-256 | bytes |
//! | erasures | site and run | the key of a withdrawn run that its service has yet to erase |
//! | locks, sealed | site; site and run | see `vault.rs` |

use affectarium_study::check::json;
use affectarium_study::controller::Stored;
use affectarium_study::delivery::RunKey;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::IdbDatabase;

use super::database::{self, Batch, under};
use super::site;

const STORES: [&str; 9] =
    ["open", "owners", "logs", "states", "chunks", "images", "erasures", "locks", "sealed"];

/// Why something was not stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageError {
    /// Another tab has taken the run over.
    Superseded,
    /// The browser has no storage, has cleared it, or is out of room.
    Unavailable(String),
}

impl From<JsValue> for StorageError {
    fn from(error: JsValue) -> Self {
        Self::Unavailable(super::cause(&error))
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

fn texts(values: Array) -> Vec<String> {
    values.iter().filter_map(|value| value.as_string()).collect()
}

impl Batch {
    async fn text(&self, store: &str, key: &str) -> Outcome<Option<String>> {
        Ok(self.get(store, key).await?.as_string())
    }

    /// Removes a run, and whatever points to it.
    pub(super) async fn remove_run(&self, id: &str) -> Outcome<()> {
        for store in ["owners", "logs", "states"] {
            self.delete(store, id.into())?;
        }
        let (storage_keys, runs) = (self.keys("open").await?, self.all("open", JsValue::NULL).await?);
        for (storage_key, _) in storage_keys.iter().zip(runs.iter()).filter(|(_, run)| run == id) {
            self.delete("open", storage_key)?;
        }
        Ok(self.delete("chunks", under(id))?)
    }

    /// A run without its chunks.
    pub(super) async fn run(&self, id: &str) -> Outcome<Option<Stored>> {
        let both = self.text("states", id).await?.zip(self.text("logs", id).await?);
        Ok(both.map(|(state, log)| Stored { state, log, chunks: Vec::new() }))
    }
}

/// Where a run is found again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StorageKey {
    /// The site, the study, and whether it is a pilot.
    latest: String,
    /// The same and who it is, if the link says.
    own: String,
}

impl StorageKey {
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
    /// A chunk, after a number that is higher than those of the chunks before it.
    Chunk(u32, String),
}

/// This browser's storage.
#[derive(Debug)]
pub struct Storage {
    database: IdbDatabase,
    /// Names this tab as a run's owner.
    tab: String,
}

impl Storage {
    /// Fails where the browser allows no storage, as some do in private windows.
    pub async fn open() -> Outcome<Self> {
        let database = database::open("affectarium", &STORES).await?;
        Ok(Self { database, tab: affectarium_study::log::run_id(super::random_bytes()) })
    }

    pub(super) fn batch(&self) -> Outcome<Batch> {
        Ok(Batch::begin(&self.database)?)
    }

    /// The JSON of every log kept in the open in this browser, finished or not.
    pub async fn logs(&self) -> Outcome<Vec<String>> {
        Ok(texts(self.batch()?.all("logs", JsValue::NULL).await?))
    }

    /// The log of the run under `storage_key`, without taking it over.
    pub(crate) async fn peek(&self, storage_key: &StorageKey) -> Outcome<Option<String>> {
        let batch = self.batch()?;
        batch.text("logs", &batch.text("open", &storage_key.own).await?.unwrap_or_default()).await
    }

    /// Takes over the run under `storage_key`: from now on no other tab can write it.
    pub(crate) async fn claim(&self, storage_key: &StorageKey) -> Outcome<Option<Stored>> {
        let batch = self.batch()?;
        let Some(id) = batch.text("open", &storage_key.own).await? else { return Ok(None) };
        let mut run = batch.run(&id).await?;
        if let Some(run) = &mut run {
            batch.put("owners", &id, self.tab.as_str().into())?;
            batch.put("open", &storage_key.latest, id.as_str().into())?;
            run.chunks = texts(batch.all("chunks", under(&id)).await?);
        } else {
            batch.remove_run(&id).await?;
        }
        batch.commit().await?;
        Ok(run)
    }

    /// Saves a run that this tab owns. With `new`, puts it under that key, unless another tab has begun a run there.
    pub(crate) async fn save(
        &self,
        new: Option<&StorageKey>,
        id: &str,
        state: &str,
        change: &Change,
    ) -> Outcome<()> {
        let batch = self.batch()?;
        match (new, batch.text("owners", id).await?) {
            (_, Some(owner)) if owner == self.tab => {}
            (_, Some(_)) => return Err(StorageError::Superseded),
            // Never written anew: it may have been withdrawn in another tab.
            (None, None) => return Err(StorageError::Unavailable("it has been cleared".into())),
            (Some(storage_key), None) if batch.text("open", &storage_key.own).await?.is_some() => {
                return Err(StorageError::Superseded);
            }
            (Some(storage_key), None) => {
                batch.put("owners", id, self.tab.as_str().into())?;
                batch.put("open", &storage_key.own, id.into())?;
                batch.put("open", &storage_key.latest, id.into())?;
            }
        }
        batch.put("states", id, state.into())?;
        match change {
            Change::StateOnly => {}
            Change::Chunk(number, chunk) => {
                batch.put("chunks", &format!("{id}|{number:010}"), chunk.into())?
            }
            Change::Log(log) => {
                batch.put("logs", id, log.into())?;
                batch.delete("chunks", under(id))?;
            }
        }
        Ok(batch.commit().await?)
    }

    /// Removes a run. With `pending`, keeps only its key, until [`Storage::erased`].
    pub(crate) async fn forget(&self, key: &RunKey, pending: bool) -> Outcome<()> {
        let batch = self.batch()?;
        if pending {
            batch.put("erasures", &format!("{}|{}", site(), key.id), key.to_json().into())?;
        }
        batch.remove_run(&key.id).await?;
        Ok(batch.commit().await?)
    }

    /// The withdrawn runs that their services have yet to erase.
    pub(crate) async fn erasures(&self) -> Outcome<Vec<RunKey>> {
        let all = texts(self.batch()?.all("erasures", under(&site())).await?);
        Ok(all.iter().filter_map(|key| json::read(key.as_bytes()).ok()).collect())
    }

    pub(crate) async fn erased(&self, id: &str) -> Outcome<()> {
        let batch = self.batch()?;
        batch.delete("erasures", format!("{}|{id}", site()).into())?;
        Ok(batch.commit().await?)
    }

    /// The image with this hash, if a run of this browser has used it.
    pub async fn image(&self, hash: &str) -> Outcome<Option<Vec<u8>>> {
        let bytes = self.batch()?.get("images", hash).await?;
        Ok(bytes.is_object().then(|| Uint8Array::new(&bytes).to_vec()))
    }

    /// Keeps an image, so that a run shows the same one after the site has changed.
    pub(crate) async fn keep_image(&self, hash: &str, bytes: &[u8]) -> Outcome<()> {
        let batch = self.batch()?;
        batch.put("images", hash, Uint8Array::from(bytes).into())?;
        Ok(batch.commit().await?)
    }
}
