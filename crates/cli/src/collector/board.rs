//! How far each run has got. It follows the folder, and reads a log again only when its file has changed.

use std::collections::BTreeMap;
use std::io;
use std::time::SystemTime;

use affectarium_analysis::watch::{Glance, Outline, Stage};

use super::folder::{Folder, RunId};
use super::seconds;

struct Row {
    /// The file's time and size. Nothing once it has gone.
    stamp: Option<(SystemTime, u64)>,
    /// The number of the change that it was read at.
    change: u64,
    glance: Option<(Glance, Outline)>,
}

pub struct Board {
    /// Tells a cursor from before a restart.
    epoch: u64,
    changes: u64,
    rows: BTreeMap<RunId, Row>,
}

impl Board {
    pub fn new() -> Self {
        Self { epoch: u64::from_le_bytes(super::random()), changes: 0, rows: BTreeMap::new() }
    }

    pub fn catch_up(&mut self, folder: &Folder) -> io::Result<()> {
        let mut stamps: BTreeMap<RunId, _> = self.rows.keys().map(|id| (id.clone(), None)).collect();
        stamps.extend(folder.logs()?.into_iter().map(|id| (id.clone(), folder.log_stamp(&id))));
        for (id, stamp) in stamps {
            if self.rows.get(&id).is_none_or(|row| row.stamp != stamp) {
                let glance =
                    folder.log(&id)?.zip(stamp).and_then(|(log, (at, _))| Glance::read(&log, seconds(at)));
                self.changes += 1;
                self.rows.insert(id, Row { stamp, change: self.changes, glance });
            }
        }
        Ok(())
    }

    pub fn cursor(&self) -> String {
        format!("{:x}-{}", self.epoch, self.changes)
    }

    /// The change that a cursor of this board's stands at.
    pub fn place_of(&self, cursor: &str) -> Option<u64> {
        cursor.strip_prefix(&format!("{:x}-", self.epoch))?.parse().ok()
    }

    pub fn changed_since(&self, change: u64) -> impl Iterator<Item = (&RunId, Option<&Glance>)> {
        let changed = self.rows.iter().filter(move |(_, row)| row.change > change);
        changed.map(|(id, row)| (id, row.glance.as_ref().map(|(glance, _)| glance)))
    }

    pub fn runs(&self) -> impl Iterator<Item = (&RunId, &Glance)> {
        self.changed_since(0).filter_map(|(id, glance)| Some((id, glance?)))
    }

    /// How many real participants have finished each study.
    pub fn finishers(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        for (_, run) in self.runs().filter(|(_, run)| run.is_real && run.stage(0) == Stage::Finished) {
            *counts.entry(run.study.as_str()).or_default() += 1;
        }
        counts
    }

    /// Each study as its latest run has it, a real one if there is any.
    pub fn outlines(&self) -> BTreeMap<&String, &Outline> {
        let mut all = Vec::from_iter(self.rows.values().filter_map(|row| row.glance.as_ref()));
        all.sort_by_key(|(run, _)| (run.is_real, run.heard));
        all.into_iter().map(|(run, outline)| (&run.study, outline)).collect()
    }
}
