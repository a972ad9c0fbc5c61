//! The collector's rules: who may write what, which revision stays, and the caps.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use affectarium_scenes::{Random, Seed};
use affectarium_study::balance::{Ledger, Slot};
use affectarium_study::delivery::collector::{Listed, OrderRequest, Receipt};
use affectarium_study::log::{FORMAT, Status};
use affectarium_study::sha256_hex;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::folder::{Entry, Folder, Held, RunId};
use super::refusal::Refused;

const MAX_ORDERS: u32 = 1000;
const MAX_POOL_NAME: usize = 100;
const MAX_SLOT_MINUTES: u32 = 1440;
const SHORTEST_SECRET: usize = 16;

#[derive(Clone, Copy)]
pub struct Caps {
    pub runs: usize,
    pub bytes: u64,
}

/// The little of a log that the collector reads, so that it also takes the logs of later releases.
#[derive(Deserialize)]
struct Head {
    format: String,
    id: String,
    revision: u32,
    status: Status,
    pilot: Option<IgnoredAny>,
    assignment: Option<AssignmentHead>,
    steps: Vec<IgnoredAny>,
    as_run: AsRunHead,
}

#[derive(Deserialize)]
struct AssignmentHead {
    pool: String,
    index: u32,
}

#[derive(Deserialize)]
struct AsRunHead {
    study: StudyHead,
}

#[derive(Deserialize)]
struct StudyHead {
    id: String,
    assignment: SlotHead,
}

#[derive(Deserialize)]
struct SlotHead {
    slot_minutes: u32,
}

impl Head {
    /// The slot that the log shows, also if its order fell back to chance. A pilot run has none.
    fn held(&self) -> Option<Held> {
        let assignment =
            self.assignment.as_ref().filter(|it| self.pilot.is_none() && it.pool.len() <= MAX_POOL_NAME)?;
        let (slot_minutes, complete) =
            (self.as_run.study.assignment.slot_minutes, self.status == Status::Complete);
        Some(Held { pool: assignment.pool.clone(), order: assignment.index, slot_minutes, complete })
    }
}

/// What is counted in memory. The folder is the truth, and all of this is made again from it at a start.
struct Tally {
    /// Erased runs too, since each still takes a name on the disk.
    runs: BTreeSet<RunId>,
    bytes: u64,
    pools: BTreeMap<String, Ledger>,
    erased_at: SystemTime,
    random: Random,
}

impl Tally {
    fn hold(&mut self, id: &RunId, held: Option<&Held>, heard: SystemTime) {
        self.pools.values_mut().for_each(|ledger| ledger.set(id.as_str(), None));
        if let Some(held) = held {
            let expires = seconds(heard) + u64::from(held.slot_minutes.min(MAX_SLOT_MINUTES)) * 60;
            let slot = Slot { order: held.order, expires: (!held.complete).then_some(expires) };
            self.pools.entry(held.pool.clone()).or_default().set(id.as_str(), Some(slot));
        }
    }
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Store {
    folder: Folder,
    caps: Caps,
    token: String,
    tally: Mutex<Tally>,
    /// One request at a time for a run, while other runs write beside it.
    turns: [Mutex<()>; 251],
    _lock: File,
}

impl Store {
    pub fn open(path: &Path, caps: Caps) -> io::Result<Self> {
        let folder = Folder::open(path)?;
        let (lock, token) = (folder.lock()?, folder.token()?);
        let (erased_at, erased) = (folder.erased_at()?, folder.erased()?);
        let unfinished = |id: &&RunId| !matches!(folder.entry(id), Ok(None)) || folder.log_bytes(id) > 0;
        erased.iter().filter(unfinished).try_for_each(|id| folder.erase(id))?;
        let random = Seed(u64::from_le_bytes(super::random())).stream("ties");
        let mut tally = Tally {
            runs: erased.into_iter().collect(),
            bytes: used(&folder)?,
            pools: BTreeMap::new(),
            erased_at,
            random,
        };
        for id in folder.entries()? {
            match folder.entry(&id) {
                Ok(entry) => {
                    tally.hold(&id, entry.and_then(|entry| entry.held).as_ref(), folder.last_heard(&id))
                }
                Err(error) => eprintln!(
                    "The entry of run {id} is damaged ({error}); its log is kept, but can't be updated."
                ),
            }
            tally.runs.insert(id);
        }
        Ok(Self {
            folder,
            caps,
            token,
            tally: Mutex::new(tally),
            turns: [const { Mutex::new(()) }; 251],
            _lock: lock,
        })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// Hashes are compared, so that the time taken says nothing about the token.
    fn is_token(&self, bearer: &str) -> bool {
        sha256_hex(bearer.as_bytes()) == sha256_hex(self.token.as_bytes())
    }

    fn turn(&self, id: &RunId) -> MutexGuard<'_, ()> {
        let hash =
            id.as_str().bytes().fold(0, |hash, byte| (hash * 33 + usize::from(byte)) % self.turns.len());
        locked(&self.turns[hash])
    }

    /// The run's entry if `secret` is its own; `None` for a run that is new.
    fn authorised(&self, id: &RunId, secret: &str) -> Result<Option<Entry>, Refused> {
        match self.folder.entry(id)? {
            _ if self.folder.is_erased(id) => Err(Refused::Erased),
            Some(entry) if entry.secret_sha256 == sha256_hex(secret.as_bytes()) => Ok(Some(entry)),
            // A log without an entry was put here by hand, and is nobody's to overwrite.
            None if secret.len() >= SHORTEST_SECRET && !self.folder.knows(id) => Ok(None),
            _ => Err(Refused::NotAllowed),
        }
    }

    fn admit(&self, id: &RunId) -> Result<(), Refused> {
        let mut tally = locked(&self.tally);
        if !tally.runs.contains(id) && tally.runs.len() >= self.caps.runs {
            return Err(Refused::TooManyRuns);
        }
        tally.runs.insert(id.clone());
        Ok(())
    }

    /// Writes the run's entry if it has changed, and renews its slot.
    fn record(&self, id: &RunId, secret: &str, old: Option<Entry>, held: Option<Held>) -> io::Result<()> {
        let entry = Entry { version: 1, secret_sha256: sha256_hex(secret.as_bytes()), held };
        if old.as_ref() != Some(&entry) {
            self.folder.write_entry(id, &entry)?;
        }
        locked(&self.tally).hold(id, entry.held.as_ref(), SystemTime::now());
        Ok(())
    }

    /// The least-filled order, or the one that this run already has.
    pub fn order(&self, id: &RunId, secret: &str, wanted: OrderRequest) -> Result<u32, Refused> {
        let OrderRequest { pool, orders, slot_minutes } = wanted;
        if !(1..=MAX_ORDERS).contains(&orders) || pool.len() > MAX_POOL_NAME {
            let limits =
                format!("a pool has 1 to {MAX_ORDERS} orders, and a name of at most {MAX_POOL_NAME} bytes");
            return Err(Refused::Malformed(limits));
        }
        let _turn = self.turn(id);
        let entry = self.authorised(id, secret)?;
        self.admit(id)?;
        let held = match entry.as_ref().and_then(|entry| entry.held.clone()) {
            Some(held) => held,
            None => {
                let (tally, now) = (&mut *locked(&self.tally), SystemTime::now());
                self.notice_erasures(tally)?;
                let ledger = tally.pools.entry(pool.clone()).or_default();
                let order = ledger.choose(id.as_str(), orders, seconds(now), &mut tally.random);
                let held = Held { pool, order, slot_minutes, complete: false };
                // Held before the disk is touched, so that people who arrive together see each other.
                tally.hold(id, Some(&held), now);
                held
            }
        };
        let order = held.order;
        Ok(self.record(id, secret, entry, Some(held)).map(|()| order)?)
    }

    /// Frees the slots of runs that `affectarium erase` has erased meanwhile.
    fn notice_erasures(&self, tally: &mut Tally) -> io::Result<()> {
        let erased_at = self.folder.erased_at()?;
        if std::mem::replace(&mut tally.erased_at, erased_at) != erased_at {
            self.folder.erased()?.iter().for_each(|id| tally.hold(id, None, erased_at));
        }
        Ok(())
    }

    /// Stores a log unless the same or a later revision is there, and says what is.
    pub fn put(&self, id: &RunId, secret: &str, log: &str) -> Result<Receipt, Refused> {
        let head: Head =
            serde_json::from_str(log).map_err(|error| Refused::Malformed(format!("not a log: {error}")))?;
        if head.format != FORMAT || head.id != id.as_str() {
            return Err(Refused::Malformed(format!("not the log of run {id}")));
        }
        let _turn = self.turn(id);
        let entry = self.authorised(id, secret)?;
        let stored = self.folder.log(id)?.unwrap_or_default();
        let receipt = |of: &Head, bytes| Receipt {
            id: id.to_string(),
            revision: of.revision,
            sha256: sha256_hex(bytes),
            complete: of.status == Status::Complete,
        };
        if let Ok(kept) = serde_json::from_slice::<Head>(&stored)
            && !supersedes((&head, log.as_bytes()), (&kept, &stored))
        {
            self.folder.sync_log(id)?;
            return Ok(receipt(&kept, &stored));
        }
        self.admit(id)?;
        self.reserve(stored.len() as u64, log.len() as u64)?;
        let held = head
            .held()
            .or(entry.as_ref().and_then(|entry| entry.held.clone()).filter(|_| head.pilot.is_none()));
        // The entry comes first: a log without one could never be updated.
        self.record(id, secret, entry, held)?;
        self.folder.write_log(id, log.as_bytes())?;
        if self.folder.is_erased(id) {
            self.folder.erase(id)?;
            return Err(Refused::Erased);
        }
        Ok(receipt(&head, log.as_bytes()))
    }

    fn reserve(&self, old: u64, new: u64) -> Result<(), Refused> {
        let mut tally = locked(&self.tally);
        let fits = |bytes: u64| new <= old || bytes.saturating_sub(old) + new <= self.caps.bytes;
        // Logs may have been erased or moved away since they were counted.
        if !fits(tally.bytes) {
            tally.bytes = used(&self.folder)?;
        }
        if !fits(tally.bytes) {
            return Err(Refused::OverDiskCap);
        }
        tally.bytes = tally.bytes.saturating_sub(old) + new;
        Ok(())
    }

    /// Erases a run for good, for its own secret or the experimenter's token.
    pub fn erase(&self, id: &RunId, bearer: &str) -> Result<(), Refused> {
        let _turn = self.turn(id);
        match self.authorised(id, bearer) {
            _ if self.is_token(bearer) && !self.folder.knows(id) => return Err(Refused::NotFound),
            // At the cap, a run that never arrived never can.
            Ok(None) if self.admit(id).is_err() => return Ok(()),
            Ok(_) | Err(Refused::Erased) => {}
            Err(_) if self.is_token(bearer) => {}
            Err(refused) => return Err(refused),
        }
        self.folder.erase(id)?;
        locked(&self.tally).hold(id, None, SystemTime::now());
        Ok(())
    }

    fn experimenter(&self, bearer: &str) -> Result<&Folder, Refused> {
        if self.is_token(bearer) { Ok(&self.folder) } else { Err(Refused::NotAllowed) }
    }

    pub fn get(&self, id: &RunId, bearer: &str) -> Result<Vec<u8>, Refused> {
        self.experimenter(bearer)?.log(id)?.ok_or(Refused::NotFound)
    }

    pub fn list(&self, bearer: &str) -> Result<Vec<Listed>, Refused> {
        let mut listed = Vec::new();
        for id in self.experimenter(bearer)?.logs()? {
            let Some(log) = self.folder.log(&id)? else { continue };
            // A damaged file is listed too, so that whoever fetches it learns of it.
            let (study, revision, status) = (serde_json::from_slice::<Head>(&log))
                .map_or((String::new(), 0, Status::InProgress), |head| {
                    (head.as_run.study.id, head.revision, head.status)
                });
            listed.push(Listed { id: id.to_string(), study, revision, status, bytes: log.len() as u64 });
        }
        Ok(listed)
    }
}

/// A browser that lost some saves goes back, and can then reach a higher revision with less in it. So a log
/// must also have got as far, and must leave a complete one's finished steps as they are.
fn supersedes((new, new_json): (&Head, &[u8]), (kept, kept_json): (&Head, &[u8])) -> bool {
    #[derive(Default, Deserialize)]
    struct Steps {
        steps: Vec<serde_json::Value>,
    }
    let finished = |json| {
        let steps = serde_json::from_slice::<Steps>(json).unwrap_or_default().steps;
        steps.into_iter().take(kept.steps.len().saturating_sub(1))
    };
    new.revision > kept.revision
        && new.steps.len() >= kept.steps.len()
        && (kept.status != Status::Complete
            || new.status == Status::Complete && finished(new_json).eq(finished(kept_json)))
}

fn used(folder: &Folder) -> io::Result<u64> {
    Ok(folder.logs()?.iter().map(|id| folder.log_bytes(id)).sum())
}
