//! A study that is still running: what the collector tells its experimenter, which is never an outcome.

mod glance;
mod overview;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use glance::{Glance, Outline, Stage};
pub use overview::Watch;

/// The answer to `GET api/watch?since=CURSOR`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// What to ask with next time.
    pub cursor: String,
    /// Whether `runs` are all there are, and not only those that have changed.
    pub is_whole: bool,
    /// The collector's time, in seconds since 1970.
    pub now: u64,
    /// By id. One that has been erased or moved away is null.
    pub runs: BTreeMap<String, Option<Glance>>,
    /// Every study that has a run, by id.
    pub studies: BTreeMap<String, (Outline, Recruitment)>,
}

/// Whether a study takes newcomers: the body of `PUT api/studies/ID/recruitment`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recruitment {
    /// It has been closed by hand.
    pub closed: bool,
    /// It is closed while at least this many have finished.
    pub close_at: Option<u32>,
}

impl Recruitment {
    /// Whether someone may begin, when so many have finished.
    pub fn is_open(self, finished: usize) -> bool {
        !self.closed && self.close_at.is_none_or(|enough| finished < enough as usize)
    }
}

/// One time that a study's logs were fetched for their results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    /// When, in seconds since 1970.
    pub at: u64,
    /// How many had finished.
    pub finished: usize,
    /// Whether recruitment was open.
    pub was_open: bool,
}

/// What a collector knows of its studies that no log says. It is read beside the logs, like a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fieldwork {
    /// By study.
    pub recruitment: BTreeMap<String, Recruitment>,
    /// By study, the oldest first.
    pub looks: BTreeMap<String, Vec<Look>>,
    /// The runs that are unfinished, and have not been silent for long enough to be given up.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub under_way: BTreeSet<String>,
}

impl Fieldwork {
    /// Its name in a collector's folder.
    pub const FILE: &str = ".fieldwork";

    /// With the label by which an [`Intake`](crate::Intake) knows it.
    pub fn to_json(&self) -> String {
        let mut json = serde_json::json!(self);
        (json["format"], json["version"]) = ("affectarium-fieldwork".into(), 1.into());
        json.to_string()
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.under_way.extend(other.under_way);
        for (study, looks) in other.looks {
            let known = self.looks.entry(study).or_default();
            known.extend(looks);
            known.sort_by_key(|look| look.at);
            known.dedup();
        }
    }
}
