//! What is counted in memory: the runs, and who holds which order.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::time::SystemTime;

use affectarium_scenes::{Random, Seed};
use affectarium_study::balance::{Ledger, Slot};
use affectarium_study::delivery::collector::OrderRequest;

use super::folder::{Folder, Held, RunId};
use super::head::Head;
use super::seconds;

const MAX_SLOT_MINUTES: u32 = 1440;

/// The folder is the truth, and all of this is made again from it at a start.
pub struct Tally {
    /// Erased runs too, since each still takes a name on the disk.
    pub runs: BTreeSet<RunId>,
    pools: BTreeMap<String, Ledger>,
    erased_at: SystemTime,
    random: Random,
}

impl Tally {
    /// Also tells the experimenter of runs whose entries are damaged or missing.
    pub fn read(folder: &Folder) -> io::Result<Self> {
        let mut tally = Self {
            erased_at: folder.erased_at()?,
            runs: folder.erased()?.into_iter().collect(),
            pools: BTreeMap::new(),
            random: Seed(u64::from_le_bytes(super::random())).stream("ties"),
        };
        for id in folder.entries()? {
            match folder.entry(&id) {
                Ok(entry) => {
                    tally.hold(&id, entry.and_then(|entry| entry.held).as_ref(), folder.last_heard(&id))
                }
                Err(error) => crate::warn(format_args!(
                    "The entry of run {id} is damaged ({error}); its log is kept, but can't be updated."
                )),
            }
            tally.runs.insert(id);
        }
        let mut without_entry = folder.logs()?;
        without_entry.retain(|id| !tally.runs.contains(id));
        for id in &without_entry {
            let log = folder.log(id).ok().flatten().unwrap_or_default();
            let held = serde_json::from_slice::<Head>(&log).ok().and_then(|head| head.held());
            tally.hold(id, held.as_ref(), folder.last_heard(id));
        }
        if let [first, ..] = &without_entry[..] {
            crate::warn(format_args!(
                "Logs without an entry in the hidden folder .runs: {}, such as {first}.json. If this folder was \
                 copied or restored, stop and bring back its hidden files too: .runs, .erased, .unarrived and \
                 .token. Without them these logs still count toward the balance, but a run that was erased can \
                 come back, and a participant whose browser can't prove that a run is theirs can neither add to \
                 it nor withdraw it.",
                without_entry.len()
            ));
        }
        tally.runs.extend(without_entry);
        Ok(tally)
    }

    /// Gives a run this place, as of when it was last `heard` from, or with `None` frees the one that it had.
    pub fn hold(&mut self, id: &RunId, held: Option<&Held>, heard: SystemTime) {
        self.pools.values_mut().for_each(|ledger| ledger.set(id.as_str(), None));
        if let Some(held) = held {
            let expires = seconds(heard) + u64::from(held.slot_minutes.min(MAX_SLOT_MINUTES)) * 60;
            let slot = Slot { order: held.order, expires: (!held.complete).then_some(expires) };
            self.pools.entry(held.pool.clone()).or_default().set(id.as_str(), Some(slot));
        }
    }

    /// Holds the least-filled order at once, so that people who arrive together see each other.
    pub fn take(&mut self, id: &RunId, wanted: OrderRequest) -> Held {
        let OrderRequest { pool, orders, slot_minutes } = wanted;
        let now = SystemTime::now();
        let ledger = self.pools.entry(pool.clone()).or_default();
        let order = ledger.choose(id.as_str(), orders, seconds(now), &mut self.random);
        let held = Held { pool, order, slot_minutes, complete: false };
        self.hold(id, Some(&held), now);
        held
    }

    /// Frees the slots of runs that `affectarium erase` has erased meanwhile.
    pub fn notice_erasures(&mut self, folder: &Folder) -> io::Result<()> {
        let erased_at = folder.erased_at()?;
        if self.erased_at != erased_at {
            folder.erased()?.iter().for_each(|id| self.hold(id, None, erased_at));
            self.erased_at = erased_at;
        }
        Ok(())
    }
}
