//! What the browser keeps, in IndexedDB. This layout is a released format, and `www/storage.js` reads it too.
//!
//! | Store | Key | Value |
//! |---|---|---|
//! | open | site, any JATOS link, study, live or pilot, and perhaps who | the id of the run to resume |
//! | open | such a key, and "withdrawn" | none: the key is all that is kept |
//! | owners | run | the tab that may write it |
//! | logs, states | run | JSON |
//! | chunks | run and a rising number | JSON |
//! | images | SHA-256 | bytes |
//! | erasures | site and run | the key of a withdrawn run that its service has yet to erase |
//! | locks, sealed | site; site and run | see `vault.rs` |

use std::cell::RefCell;

use affectarium_study::check::json;
use affectarium_study::controller::Stored;
use affectarium_study::delivery::RunKey;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;
use web_sys::IdbDatabase;

use super::database::{self, Batch, under};
use super::jatos::Jatos;
use super::place::site;

const NAME: &str = "affectarium";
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

    /// The id of the run under `key`.
    async fn open_run(&self, key: &StorageKey) -> Outcome<Option<String>> {
        let own = self.text("open", &key.own).await?;
        if own.is_some() || !key.is_anonymous {
            return Ok(own);
        }
        // The first release kept a run without an id under `latest` alone. Any other run is someone else's.
        let claimed = texts(self.all("open", under(&key.latest)).await?);
        Ok(self.text("open", &key.latest).await?.filter(|latest| !claimed.contains(latest)))
    }

    /// A run without its chunks.
    pub(super) async fn run(&self, id: &str) -> Outcome<Option<Stored>> {
        let both = self.text("states", id).await?.zip(self.text("logs", id).await?);
        Ok(both.map(|(state, log)| Stored { state, log, chunks: Vec::new() }))
    }
}

/// What the keys of open runs begin with: the site, and under JATOS the link too.
pub(super) fn visitor_prefix() -> String {
    Jatos::find().map_or_else(|_| site(), |jatos| format!("{}|{}", site(), jatos.visitor()))
}

/// Where a run is found again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StorageKey {
    /// The site, the study, and whether it is a pilot. It leads to the latest run of anyone.
    latest: String,
    /// The same, and who it is.
    own: String,
    is_anonymous: bool,
}

impl StorageKey {
    pub fn new(study: &str, pilot: bool, identity: Option<String>) -> Self {
        let latest = format!("{}|{study}|{}", visitor_prefix(), if pilot { "pilot" } else { "live" });
        let own = format!("{latest}|{}", identity.as_deref().unwrap_or("anonymous"));
        Self { latest, own, is_anonymous: identity.is_none() }
    }

    fn withdrawn(&self) -> String {
        format!("{}|withdrawn", self.own)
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
    database: RefCell<IdbDatabase>,
    /// Names this tab as a run's owner.
    tab: String,
}

impl Storage {
    /// Fails where the browser allows no storage, as some do in private windows.
    pub async fn open() -> Outcome<Self> {
        let database = RefCell::new(database::open(NAME, &STORES).await?);
        Ok(Self { database, tab: affectarium_study::log::run_id(super::random_bytes()) })
    }

    /// A browser may close the connection at any time, as Safari does to a tab in the background.
    pub(super) async fn batch(&self) -> Outcome<Batch> {
        if let Ok(batch) = Batch::begin(&self.database.borrow()) {
            return Ok(batch);
        }
        self.reconnect().await?;
        Ok(Batch::begin(&self.database.borrow())?)
    }

    /// Opens the database afresh. A connection can also break without being closed.
    pub(crate) async fn reconnect(&self) -> Outcome<()> {
        let fresh = database::open(NAME, &STORES).await?;
        self.database.replace(fresh).close();
        Ok(())
    }

    /// The JSON of every log kept in the open in this browser, finished or not.
    pub async fn logs(&self) -> Outcome<Vec<String>> {
        Ok(texts(self.batch().await?.all("logs", JsValue::NULL).await?))
    }

    /// The log of the run under `storage_key`, without taking it over.
    pub(crate) async fn peek(&self, storage_key: &StorageKey) -> Outcome<Option<String>> {
        let batch = self.batch().await?;
        batch.text("logs", &batch.open_run(storage_key).await?.unwrap_or_default()).await
    }

    /// The log of the latest run in `key`'s study, whoever's it is.
    pub(crate) async fn latest(&self, key: &StorageKey) -> Outcome<Option<String>> {
        let batch = self.batch().await?;
        batch.text("logs", &batch.text("open", &key.latest).await?.unwrap_or_default()).await
    }

    pub(crate) async fn note_withdrawal(&self, key: &StorageKey) -> Outcome<()> {
        let batch = self.batch().await?;
        batch.put("open", &key.withdrawn(), JsValue::UNDEFINED)?;
        Ok(batch.commit().await?)
    }

    pub(crate) async fn has_withdrawn(&self, key: &StorageKey) -> Outcome<bool> {
        Ok(self.batch().await?.keys("open").await?.includes(&key.withdrawn().into(), 0))
    }

    /// Takes over the run under `storage_key`: from now on no other tab can write it.
    pub(crate) async fn claim(&self, storage_key: &StorageKey) -> Outcome<Option<Stored>> {
        let batch = self.batch().await?;
        let Some(id) = batch.open_run(storage_key).await? else { return Ok(None) };
        let mut run = batch.run(&id).await?;
        if let Some(run) = &mut run {
            batch.put("owners", &id, self.tab.as_str().into())?;
            batch.put("open", &storage_key.own, id.as_str().into())?;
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
        let batch = self.batch().await?;
        match (new, batch.text("owners", id).await?) {
            (_, Some(owner)) if owner == self.tab => {}
            (_, Some(_)) => return Err(StorageError::Superseded),
            // Never written anew: it may have been withdrawn in another tab.
            (None, None) => return Err(StorageError::Unavailable("it has been cleared".into())),
            (Some(storage_key), None) if batch.open_run(storage_key).await?.is_some() => {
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
        let batch = self.batch().await?;
        if pending {
            batch.put("erasures", &format!("{}|{}", site(), key.id), key.to_json().into())?;
        }
        batch.remove_run(&key.id).await?;
        Ok(batch.commit().await?)
    }

    /// The withdrawn runs that their services have yet to erase.
    pub(crate) async fn erasures(&self) -> Outcome<Vec<RunKey>> {
        let all = texts(self.batch().await?.all("erasures", under(&site())).await?);
        Ok(all.iter().filter_map(|key| json::read(key.as_bytes()).ok()).collect())
    }

    pub(crate) async fn erased(&self, id: &str) -> Outcome<()> {
        let batch = self.batch().await?;
        batch.delete("erasures", format!("{}|{id}", site()).into())?;
        Ok(batch.commit().await?)
    }

    /// The image with this hash, if a run of this browser has used it.
    pub async fn image(&self, hash: &str) -> Outcome<Option<Vec<u8>>> {
        let bytes = self.batch().await?.get("images", hash).await?;
        Ok(bytes.is_object().then(|| Uint8Array::new(&bytes).to_vec()))
    }

    /// Keeps an image, so that a run shows the same one after the site has changed.
    pub(crate) async fn keep_image(&self, hash: &str, bytes: &[u8]) -> Outcome<()> {
        let batch = self.batch().await?;
        batch.put("images", hash, Uint8Array::from(bytes).into())?;
        Ok(batch.commit().await?)
    }
}
