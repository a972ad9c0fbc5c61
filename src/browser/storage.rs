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
        let (shelves, runs) = (self.keys("open").await?, self.all("open", JsValue::NULL).await?);
        for (shelf, _) in shelves.iter().zip(runs.iter()).filter(|(_, run)| run == id) {
            self.delete("open", shelf)?;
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

    /// The log of the run on `shelf`, without taking it over.
    pub(crate) async fn peek(&self, shelf: &Shelf) -> Outcome<Option<String>> {
        let it = self.batch()?;
        it.text("logs", &it.text("open", &shelf.own).await?.unwrap_or_default()).await
    }

    /// Takes over the run on `shelf`: from now on no other tab can write it.
    pub(crate) async fn claim(&self, shelf: &Shelf) -> Outcome<Option<Stored>> {
        let it = self.batch()?;
        let Some(id) = it.text("open", &shelf.own).await? else { return Ok(None) };
        let mut run = it.run(&id).await?;
        if let Some(run) = &mut run {
            it.put("owners", &id, self.tab.as_str().into())?;
            it.put("open", &shelf.latest, id.as_str().into())?;
            run.chunks = texts(it.all("chunks", under(&id)).await?);
        } else {
            it.remove_run(&id).await?;
        }
        it.commit().await?;
        Ok(run)
    }

    /// Saves a run that this tab owns. With `new`, puts it on that shelf, unless another tab has begun a run there.
    pub(crate) async fn save(
        &self,
        new: Option<&Shelf>,
        id: &str,
        state: &str,
        change: &Change,
    ) -> Outcome<()> {
        let it = self.batch()?;
        match (new, it.text("owners", id).await?) {
            (_, Some(owner)) if owner == self.tab => {}
            (_, Some(_)) => return Err(StorageError::Superseded),
            // Never written anew: it may have been withdrawn in another tab.
            (None, None) => return Err(StorageError::Unavailable("it has been cleared".into())),
            (Some(shelf), None) if it.text("open", &shelf.own).await?.is_some() => {
                return Err(StorageError::Superseded);
            }
            (Some(shelf), None) => {
                it.put("owners", id, self.tab.as_str().into())?;
                it.put("open", &shelf.own, id.into())?;
                it.put("open", &shelf.latest, id.into())?;
            }
        }
        it.put("states", id, state.into())?;
        match change {
            Change::StateOnly => {}
            Change::Chunk(tick, chunk) => it.put("chunks", &format!("{id}|{tick:010}"), chunk.into())?,
            Change::Log(log) => {
                it.put("logs", id, log.into())?;
                it.delete("chunks", under(id))?;
            }
        }
        Ok(it.commit().await?)
    }

    /// Removes a run. With `pending`, keeps only its key, until [`Storage::erased`].
    pub(crate) async fn forget(&self, key: &RunKey, pending: bool) -> Outcome<()> {
        let it = self.batch()?;
        if pending {
            it.put("erasures", &format!("{}|{}", site(), key.id), key.to_json().into())?;
        }
        it.remove_run(&key.id).await?;
        Ok(it.commit().await?)
    }

    /// The withdrawn runs that their services have yet to erase.
    pub(crate) async fn erasures(&self) -> Outcome<Vec<RunKey>> {
        let all = texts(self.batch()?.all("erasures", under(&site())).await?);
        Ok(all.iter().filter_map(|key| json::read(key.as_bytes()).ok()).collect())
    }

    pub(crate) async fn erased(&self, id: &str) -> Outcome<()> {
        let it = self.batch()?;
        it.delete("erasures", format!("{}|{id}", site()).into())?;
        Ok(it.commit().await?)
    }

    /// The image with this hash, if a run of this browser has used it.
    pub async fn image(&self, hash: &str) -> Outcome<Option<Vec<u8>>> {
        let bytes = self.batch()?.get("images", hash).await?;
        Ok(bytes.is_object().then(|| Uint8Array::new(&bytes).to_vec()))
    }

    /// Keeps an image, so that a run shows the same one after the site has changed.
    pub(crate) async fn keep_image(&self, hash: &str, bytes: &[u8]) -> Outcome<()> {
        let it = self.batch()?;
        it.put("images", hash, Uint8Array::from(bytes).into())?;
        Ok(it.commit().await?)
    }
}
