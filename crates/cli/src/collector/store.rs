//! The collector's rules: who may write what, in which order it reaches the disk, and the caps.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;

use affectarium_study::delivery::collector::{Listed, OrderRequest, Receipt, id_of};
use affectarium_study::log::{FORMAT, Status};
use affectarium_study::sha256_hex;

use super::allowance::Allowance;
use super::fieldwork::Office;
use super::folder::{Entry, Folder, Held, RunId};
use super::head::{Head, MAX_POOL_NAME, supersedes};
use super::refusal::Refused;
use super::tally::Tally;
use crate::locked;

const MAX_ORDERS: u32 = 1000;
const SHORTEST_SECRET: usize = 16;
/// How many withdrawals of runs that never arrived are remembered. Anyone can send these.
const MAX_UNARRIVED: usize = 1000;

#[derive(Clone, Copy)]
pub struct Caps {
    pub runs: usize,
    pub bytes: u64,
}

pub struct Store {
    folder: Folder,
    pub(super) office: Office,
    max_runs: usize,
    allowance: Allowance,
    token: String,
    tally: Mutex<Tally>,
    /// The oldest first.
    unarrived: Mutex<VecDeque<RunId>>,
    /// One request at a time for a run, while other runs write beside it.
    turns: [Mutex<()>; 251],
    _lock: File,
}

impl Store {
    pub fn open(path: &Path, caps: Caps) -> io::Result<Self> {
        let folder = Folder::open(path)?;
        let lock = folder.lock()?;
        let unfinished = |id: &&RunId| !matches!(folder.entry(id), Ok(None)) || folder.log_bytes(id) > 0;
        folder.erased()?.iter().filter(unfinished).try_for_each(|id| folder.erase(id))?;
        Ok(Self {
            office: Office::open(folder.clone())?,
            max_runs: caps.runs,
            allowance: Allowance::new(caps.bytes, folder.bytes()?),
            token: folder.token()?,
            tally: Mutex::new(Tally::read(&folder)?),
            unarrived: Mutex::new(folder.unarrived()?.into()),
            turns: [const { Mutex::new(()) }; 251],
            _lock: lock,
            folder,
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

    /// The run's entry if `secret` is its own; `None` for a run that has none yet.
    fn authorised(&self, id: &RunId, secret: &str) -> Result<Option<Entry>, Refused> {
        if self.folder.is_erased(id) {
            return Err(Refused::Erased);
        }
        match self.folder.entry(id)? {
            Some(entry) if entry.secret_sha256 == sha256_hex(secret.as_bytes()) => Ok(Some(entry)),
            Some(_) => Err(Refused::NotAllowed),
            None if secret.len() < SHORTEST_SECRET => Err(Refused::NotAllowed),
            // Such a log was put here by hand, or restored without its entry.
            None if self.folder.knows(id) && id_of(secret) != id.as_str() => {
                Err(Refused::Unowned(id.clone()))
            }
            None => Ok(None),
        }
    }

    /// Does `write` within the cap on runs. A run of which nothing reached the disk keeps no place and no slot.
    fn admitted<T>(&self, id: &RunId, write: impl FnOnce() -> Result<T, Refused>) -> Result<T, Refused> {
        {
            let runs = &mut locked(&self.tally).runs;
            if !runs.contains(id) && runs.len() >= self.max_runs {
                return Err(Refused::TooManyRuns);
            }
            runs.insert(id.clone());
        }
        let outcome = write();
        if outcome.is_err() && !self.folder.knows(id) {
            let mut tally = locked(&self.tally);
            tally.runs.remove(id);
            tally.hold(id, None, SystemTime::now());
        }
        outcome
    }

    /// Writes the run's entry if it has changed, and renews its slot.
    fn record(&self, id: &RunId, secret: &str, old: Option<&Entry>, held: Option<Held>) -> io::Result<Entry> {
        let entry = Entry { version: 1, secret_sha256: sha256_hex(secret.as_bytes()), held };
        if old != Some(&entry) {
            self.folder.write_entry(id, &entry)?;
        }
        locked(&self.tally).hold(id, entry.held.as_ref(), SystemTime::now());
        Ok(entry)
    }

    /// The least-filled order, or the one that this run already has.
    pub fn order(&self, id: &RunId, secret: &str, wanted: OrderRequest) -> Result<u32, Refused> {
        if !(1..=MAX_ORDERS).contains(&wanted.orders) || wanted.pool.len() > MAX_POOL_NAME {
            let limits =
                format!("a pool has 1 to {MAX_ORDERS} orders, and a name of at most {MAX_POOL_NAME} bytes");
            return Err(Refused::Malformed(limits));
        }
        let _turn = self.turn(id);
        let entry = self.authorised(id, secret)?;
        self.admitted(id, || {
            let held = match entry.as_ref().and_then(|entry| entry.held.clone()) {
                Some(held) => held,
                None => {
                    let mut tally = locked(&self.tally);
                    tally.notice_erasures(&self.folder)?;
                    tally.take(id, wanted)
                }
            };
            let order = held.order;
            self.record(id, secret, entry.as_ref(), Some(held))?;
            Ok(order)
        })
    }

    /// Stores a log unless the same or a later revision is there, and says what is.
    pub fn put(&self, id: &RunId, secret: &str, log: &str) -> Result<Receipt, Refused> {
        let head: Head =
            serde_json::from_str(log).map_err(|error| Refused::Malformed(format!("not a log: {error}")))?;
        if head.format != FORMAT || head.id != id.as_str() {
            return Err(Refused::Malformed(format!("not the log of run {id}")));
        }
        let _turn = self.turn(id);
        let mut entry = self.authorised(id, secret)?;
        let stored = self.folder.log(id)?.unwrap_or_default();
        let kept = serde_json::from_slice::<Head>(&stored)
            .ok()
            .filter(|kept| !supersedes((&head, log.as_bytes()), (kept, &stored)));
        let (head, bytes) = match kept {
            Some(kept) => {
                self.folder.sync_log(id)?;
                (kept, stored.as_slice())
            }
            None => {
                let write = || {
                    // The entry comes first, since it says who may update the log.
                    if entry.is_none() {
                        let begun = head.held().map(|held| Held { complete: false, ..held });
                        entry = Some(self.record(id, secret, None, begun)?);
                    }
                    self.folder.write_log(id, log.as_bytes())
                };
                self.admitted(id, || self.within_allowance(stored.len() as u64, log.len() as u64, write))?;
                (head, log.as_bytes())
            }
        };
        // The slot follows what is on the disk, so a run is finished only once its complete log is there.
        let given = entry.as_ref().and_then(|entry| entry.held.clone()).filter(|_| !head.is_pilot());
        let recorded = self.record(id, secret, entry.as_ref(), head.held().or(given));
        if self.folder.is_erased(id) {
            self.remove(id)?;
            return Err(Refused::Erased);
        }
        recorded?;
        Ok(Receipt {
            id: id.to_string(),
            revision: head.revision,
            sha256: sha256_hex(bytes),
            complete: head.status == Status::Complete,
        })
    }

    /// Does `write`, which replaces `old` bytes with `new`, within the cap on the disk.
    fn within_allowance(
        &self,
        old: u64,
        new: u64,
        write: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), Refused> {
        let growth = new.saturating_sub(old);
        if !self.allowance.take(growth) {
            self.allowance.recount(self.folder.changed_at()?, || self.folder.bytes())?;
            if !self.allowance.take(growth) {
                return Err(Refused::OverDiskCap);
            }
        }
        let written = write();
        self.allowance.give_back(if written.is_ok() { old.saturating_sub(new) } else { growth });
        Ok(written?)
    }

    /// Erases a run for good, for its own secret or the experimenter's token.
    pub fn erase(&self, id: &RunId, bearer: &str) -> Result<(), Refused> {
        let _turn = self.turn(id);
        if !self.is_token(bearer) {
            match self.authorised(id, bearer) {
                Ok(_) | Err(Refused::Erased) => {}
                Err(refused) => return Err(refused),
            }
        }
        if self.folder.has_arrived(id) {
            Ok(self.remove(id)?)
        } else if self.folder.is_erased(id) {
            Ok(())
        } else if self.is_token(bearer) {
            Err(Refused::NotFound)
        } else {
            Ok(self.keep_out(id)?)
        }
    }

    fn remove(&self, id: &RunId) -> io::Result<()> {
        let bytes = self.folder.log_bytes(id);
        self.folder.erase(id)?;
        self.allowance.give_back(bytes);
        locked(&self.tally).hold(id, None, SystemTime::now());
        Ok(())
    }

    /// A withdrawal can overtake a run's first request, which must then be refused. It takes no run's place.
    fn keep_out(&self, id: &RunId) -> io::Result<()> {
        self.folder.mark_unarrived(id)?;
        let mut unarrived = locked(&self.unarrived);
        unarrived.push_back(id.clone());
        let excess = unarrived.len().saturating_sub(MAX_UNARRIVED);
        unarrived.drain(..excess).try_for_each(|oldest| self.folder.forget_unarrived(&oldest))
    }

    pub(super) fn experimenter(&self, bearer: &str) -> Result<&Folder, Refused> {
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
                    (head.study().into(), head.revision, head.status)
                });
            listed.push(Listed { id: id.to_string(), study, revision, status, bytes: log.len() as u64 });
        }
        Ok(listed)
    }
}
