//! The data folder on disk. Its layout is a released format.
//!
//! | Path | Holds |
//! |---|---|
//! | `ID.json` | the log, byte for byte as it was sent |
//! | `.runs/ID` | the hash of the run's secret, and its slot |
//! | `.erased/ID` | nothing: that it exists keeps the run from coming back |
//! | `.unarrived/ID` | the same, for a run that was withdrawn before anything of it had come |
//! | `.fieldwork` | whether each study's recruitment is closed, and when its results were looked at |
//! | `.token` | the experimenter's token |
//! | `.partial/`, `.lock` | files being written; the running collector's lock |

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use affectarium_analysis::watch::Fieldwork;
use affectarium_study::log::read_run_id;
use affectarium_study::sha256_hex;
use serde::{Deserialize, Serialize};

/// A run's id, checked: only these become file names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunId(String);

impl RunId {
    pub fn read(text: &str) -> Option<Self> {
        read_run_id(text).map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for RunId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// What is kept about a run beside its log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    pub secret_sha256: String,
    pub held: Option<Held>,
}

/// A run's place in a pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub pool: String,
    pub order: u32,
    pub slot_minutes: u32,
    pub complete: bool,
}

pub fn is_data_folder(path: &Path) -> bool {
    path.join(".runs").is_dir()
}

/// The runs that have been erased from the folder at `path`; none if it is not a collector's.
pub fn erased(path: &Path) -> Vec<RunId> {
    let folder = Folder::at(path);
    [folder.erased(), folder.unarrived()].into_iter().flatten().flatten().collect()
}

#[derive(Clone)]
pub struct Folder(PathBuf);

/// A missing file is `None`; any other failure stays one, so that it is never taken for a new run.
fn if_there<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

fn modified(path: PathBuf) -> SystemTime {
    fs::metadata(path).and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// Makes an empty file whose name survives a power cut.
fn mark(path: &Path) -> io::Result<()> {
    File::create(path).map(drop).and_then(|()| sync_parent(path))
}

/// Makes a change to a folder's list of names survive a power cut.
fn sync_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

impl Folder {
    /// To be read, and left as it is.
    pub fn at(path: &Path) -> Self {
        Self(path.into())
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        [".runs", ".erased", ".unarrived", ".partial"]
            .iter()
            .try_for_each(|inner| fs::create_dir_all(path.join(inner)))?;
        Ok(Self(path.canonicalize()?))
    }

    /// Keeps other collectors out for as long as the file is held, and clears what a killed one left half-written.
    pub fn lock(&self) -> io::Result<File> {
        let lock = File::create(self.0.join(".lock"))?;
        // Some network file systems have no locks, which is no reason not to collect.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::Error::other("another collector is using it"));
        }
        fs::read_dir(self.0.join(".partial"))?.try_for_each(|entry| fs::remove_file(entry?.path()))?;
        Ok(lock)
    }

    /// The experimenter's token, made on first use.
    pub fn token(&self) -> io::Result<String> {
        let path = self.0.join(".token");
        match if_there(fs::read_to_string(&path))?.map(|token| token.trim().to_owned()) {
            Some(token) if token.len() >= 16 => Ok(token),
            Some(_) => {
                Err(io::Error::other("its .token is shorter than 16 characters; delete it to get a new one"))
            }
            None => {
                let token = sha256_hex(&super::random::<32>())[..32].to_owned();
                self.write(&path, format!("{token}\n").as_bytes()).map(|()| token)
            }
        }
    }

    /// Whole or not at all, readable by this user alone, and on the disk before it returns.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut partial = tempfile::NamedTempFile::new_in(self.0.join(".partial"))?;
        partial.write_all(bytes)?;
        partial.as_file().sync_all()?;
        partial.persist(path)?;
        sync_parent(path)
    }

    fn log_path(&self, id: &RunId) -> PathBuf {
        self.0.join(format!("{id}.json"))
    }

    fn entry_path(&self, id: &RunId) -> PathBuf {
        self.0.join(".runs").join(id.as_str())
    }

    fn tombstone(&self, id: &RunId) -> PathBuf {
        self.0.join(".erased").join(id.as_str())
    }

    fn unarrived_path(&self, id: &RunId) -> PathBuf {
        self.0.join(".unarrived").join(id.as_str())
    }

    pub fn log(&self, id: &RunId) -> io::Result<Option<Vec<u8>>> {
        if_there(fs::read(self.log_path(id)))
    }

    pub fn write_log(&self, id: &RunId, bytes: &[u8]) -> io::Result<()> {
        self.write(&self.log_path(id), bytes)
    }

    /// For acknowledging a log that an earlier, perhaps interrupted, request wrote.
    pub fn sync_log(&self, id: &RunId) -> io::Result<()> {
        sync_parent(&self.log_path(id))
    }

    pub fn log_bytes(&self, id: &RunId) -> u64 {
        fs::metadata(self.log_path(id)).map_or(0, |file| file.len())
    }

    /// When a log arrived, and its size.
    pub fn log_stamp(&self, id: &RunId) -> Option<(SystemTime, u64)> {
        let file = fs::metadata(self.log_path(id)).ok()?;
        Some((file.modified().ok()?, file.len()))
    }

    pub fn fieldwork(&self) -> io::Result<Fieldwork> {
        let Some(bytes) = if_there(fs::read(self.0.join(Fieldwork::FILE)))? else {
            return Ok(Fieldwork::default());
        };
        serde_json::from_slice(&bytes).map_err(|error| {
            io::Error::other(format!(
                "its {} is damaged ({error}). Deleting it opens every study's recruitment",
                Fieldwork::FILE
            ))
        })
    }

    pub fn write_fieldwork(&self, fieldwork: &Fieldwork) -> io::Result<()> {
        self.write(&self.0.join(Fieldwork::FILE), fieldwork.to_json().as_bytes())
    }

    /// The size of all logs together.
    pub fn bytes(&self) -> io::Result<u64> {
        Ok(self.logs()?.iter().map(|id| self.log_bytes(id)).sum())
    }

    /// Changes when a log is added, replaced or removed, also by another process.
    pub fn changed_at(&self) -> io::Result<SystemTime> {
        fs::metadata(&self.0)?.modified()
    }

    pub fn entry(&self, id: &RunId) -> io::Result<Option<Entry>> {
        if_there(fs::read(self.entry_path(id)))?.map(|bytes| Ok(serde_json::from_slice(&bytes)?)).transpose()
    }

    pub fn write_entry(&self, id: &RunId, entry: &Entry) -> io::Result<()> {
        self.write(&self.entry_path(id), &serde_json::to_vec(entry)?)
    }

    /// When the run last gave a sign of life.
    pub fn last_heard(&self, id: &RunId) -> SystemTime {
        modified(self.log_path(id)).max(modified(self.entry_path(id)))
    }

    pub fn is_erased(&self, id: &RunId) -> bool {
        self.tombstone(id).exists() || self.unarrived_path(id).exists()
    }

    /// Whether the run has an entry or a log here, or has had.
    pub fn has_arrived(&self, id: &RunId) -> bool {
        self.entry_path(id).exists() || self.log_path(id).exists() || self.tombstone(id).exists()
    }

    pub fn knows(&self, id: &RunId) -> bool {
        self.has_arrived(id) || self.is_erased(id)
    }

    /// The tombstone comes first, so that a crash half-way leaves a run that the next start finishes erasing.
    pub fn erase(&self, id: &RunId) -> io::Result<()> {
        let bury = || mark(&self.tombstone(id));
        let buried = bury();
        for path in [self.log_path(id), self.entry_path(id)] {
            if if_there(fs::remove_file(&path))?.is_some() {
                sync_parent(&path)?;
            }
        }
        // On a full disk there is room for it now.
        buried.or_else(|_| bury())
    }

    /// Keeps out a run of which nothing has come yet.
    pub fn mark_unarrived(&self, id: &RunId) -> io::Result<()> {
        mark(&self.unarrived_path(id))
    }

    pub fn forget_unarrived(&self, id: &RunId) -> io::Result<()> {
        if_there(fs::remove_file(self.unarrived_path(id))).map(drop)
    }

    /// The oldest first.
    pub fn unarrived(&self) -> io::Result<Vec<RunId>> {
        let mut ids = self.ids(".unarrived", "")?;
        ids.sort_by_cached_key(|id| modified(self.unarrived_path(id)));
        Ok(ids)
    }

    fn ids(&self, inner: &str, suffix: &str) -> io::Result<Vec<RunId>> {
        let names = fs::read_dir(self.0.join(inner))?
            .map(|entry| Ok(entry?.file_name()))
            .collect::<io::Result<Vec<_>>>()?;
        let stems = names.iter().filter_map(|name| name.to_str()?.strip_suffix(suffix));
        let mut ids: Vec<RunId> =
            stems.filter_map(|stem| RunId::read(stem).filter(|id| id.as_str() == stem)).collect();
        ids.sort();
        Ok(ids)
    }

    pub fn logs(&self) -> io::Result<Vec<RunId>> {
        self.ids(".", ".json")
    }

    pub fn entries(&self) -> io::Result<Vec<RunId>> {
        self.ids(".runs", "")
    }

    pub fn erased(&self) -> io::Result<Vec<RunId>> {
        self.ids(".erased", "")
    }

    /// Changes when a run is erased, also by another process.
    pub fn erased_at(&self) -> io::Result<SystemTime> {
        fs::metadata(self.0.join(".erased"))?.modified()
    }
}
