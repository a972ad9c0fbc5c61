//! Gathers runs from many files, keeping a digest of each run's latest revision.

mod digest;
mod ratings;
mod table;
mod unpack;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affectarium_study::check::json::decode;
use affectarium_study::format::DesignKind;
use affectarium_study::log::{Log, LogError, Rules};
use affectarium_study::sha256_hex;
use serde::Deserialize;

use crate::catalogue::Catalogue;
use crate::participant::Participant;
pub use digest::{Digest, Digester};
pub use unpack::{MAX_FILE_BYTES, Piece, Unpack, is_hidden, unpack};

/// Everything read so far.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    pub(crate) catalogues: BTreeMap<String, Arc<Catalogue>>,
    /// By id, and for a ratings file also by its version, since such files number their people alike.
    pub(crate) runs: BTreeMap<(String, String), Run>,
    withdrawn: BTreeSet<String>,
    skipped: Vec<Remark>,
    notes: Vec<Remark>,
    duplicates: usize,
    /// How many JATOS results said that their log is an uploaded file, and how many such files were read.
    pointers: usize,
    uploads: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub version: String,
    pub source: String,
    revision: u32,
    pub participant: Arc<Participant>,
}

/// Something to know about a file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// The file's name.
    pub file: String,
    /// What was found.
    pub reason: String,
}

/// The runs of one version of one study, or the people of one ratings file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Cohort {
    /// The study's id, or the ratings file's name.
    pub study: String,
    /// What participants saw it called.
    pub title: String,
    /// The start of the study's hash, with the scenes' rules if they are not the first.
    pub version: String,
    /// Runs that are neither simulated nor pilots.
    pub real: usize,
    /// Simulated runs.
    pub simulated: usize,
    /// People's pilot runs.
    pub pilot: usize,
}

/// What JATOS holds in place of a log.
#[derive(Deserialize)]
#[serde(tag = "format")]
enum Marker {
    #[serde(rename = "affectarium-withdrawn")]
    Withdrawn { id: String },
    #[serde(rename = "affectarium-pointer")]
    Pointer {},
}

impl Intake {
    /// Reads a piece. One that can't be used is listed in [`Intake::skipped`].
    pub fn add(&mut self, piece: Piece) {
        if let Err(reason) = piece.content.and_then(|bytes| self.read(&piece.name, &bytes)) {
            self.skipped.push(Remark { file: piece.name, reason });
        }
    }

    /// Adds a log that is already in memory.
    pub fn add_log(&mut self, name: &str, log: &Log) {
        if let Err(reason) = self.digest(name, log) {
            self.skipped.push(Remark { file: name.into(), reason });
        }
    }

    fn read(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let first = bytes.iter().find(|byte| !b" \t\r\n\0\xef\xbb\xbf\xfe\xff".contains(byte));
        match first {
            None => Err("it is empty".into()),
            Some(b'{' | b'[') => match Log::parse(bytes) {
                Ok(log) => {
                    self.uploads += usize::from(name.ends_with("log.json"));
                    self.digest(name, &log)
                }
                Err(LogError::Foreign) => self.marker(bytes).ok_or_else(|| LogError::Foreign.to_string()),
                // A ratings file's title may begin with a bracket.
                Err(error) if first == Some(&b'[') => {
                    self.ratings(name, bytes).map_err(|_| error.to_string())
                }
                Err(error) => Err(error.to_string()),
            },
            Some(_) => self.ratings(name, bytes),
        }
    }

    /// Keeps every copy of a run out, whether it has been read already or is yet to be.
    pub fn withdraw(&mut self, id: &str) {
        self.runs.remove(&(id.to_owned(), String::new()));
        self.withdrawn.insert(id.to_owned());
    }

    fn marker(&mut self, bytes: &[u8]) -> Option<()> {
        match serde_json::from_str(&decode(bytes).ok()?).ok()? {
            Marker::Withdrawn { id } => self.withdraw(&id),
            Marker::Pointer {} => self.pointers += 1,
        }
        Some(())
    }

    fn digest(&mut self, name: &str, log: &Log) -> Result<(), String> {
        let damaged = |cause: String| LogError::Damaged(cause).to_string();
        if log.as_run.hash() != log.study_hash {
            return Err(damaged("the study in it does not match its hash".into()));
        }
        let study = &log.as_run.study;
        let trials = if study.design.kind == DesignKind::Within { study.conditions.len() } else { 1 };
        if study.conditions.len() > 24 || study.design.repeats > 20 || log.order().len() > 20 * trials {
            return Err(damaged("it has more conditions or trials than a study may".into()));
        }
        let version = match log.rules {
            Rules { line: 1, dungeon: 1, .. } => log.study_hash[..12].to_owned(),
            Rules { line, dungeon, .. } => format!("{}-rules-{line}-{dungeon}", &log.study_hash[..12]),
        };
        let catalogue =
            self.catalogues.entry(version.clone()).or_insert_with(|| Catalogue::of(&log.as_run).into());
        let participant = Arc::new(Participant::digest(log, catalogue).map_err(damaged)?);
        if !self.withdrawn.contains(&log.id) {
            let run = Run { version, source: name.into(), revision: log.revision, participant };
            self.keep((log.id.clone(), String::new()), run);
        }
        Ok(())
    }

    fn keep(&mut self, key: (String, String), mut run: Run) {
        if let Some(mut other) = self.runs.remove(&key) {
            self.duplicates += 1;
            // Whichever came first, the same copy wins: the later revision, then the one with the recruiter's ids.
            let rank =
                |run: &Run| (run.revision, run.participant.recruiter.len(), Reverse(run.source.clone()));
            if rank(&other) >= rank(&run) {
                std::mem::swap(&mut run, &mut other);
            }
            if run.revision == other.revision && run.participant.answers != other.participant.answers {
                let reason = format!(
                    "it has the id and revision of {}, but other answers; that file was used",
                    run.source
                );
                self.skipped.push(Remark { file: other.source, reason });
            }
        }
        self.runs.insert(key, run);
    }

    fn ratings(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let read = ratings::read(name, bytes)?;
        let version = sha256_hex(bytes)[..12].to_owned();
        self.notes.extend(read.notes.into_iter().map(|reason| Remark { file: name.into(), reason }));
        self.catalogues.insert(version.clone(), read.catalogue.into());
        for participant in read.participants {
            let key = (participant.id.clone(), version.clone());
            let participant = participant.into();
            self.keep(key, Run { version: version.clone(), source: name.into(), revision: 0, participant });
        }
        Ok(())
    }

    /// The files that could not be used, each with its reason.
    pub fn skipped(&self) -> &[Remark] {
        &self.skipped
    }

    /// What was assumed in reading the files that were used.
    pub fn notes(&self) -> &[Remark] {
        &self.notes
    }

    /// How many copies of runs were merged into others.
    pub fn duplicates(&self) -> usize {
        self.duplicates
    }

    /// How many logs a JATOS export pointed to, but did not hold.
    pub(crate) fn missing_uploads(&self) -> usize {
        self.pointers.saturating_sub(self.uploads)
    }

    /// How many runs are known to have been withdrawn. No copy of them is kept.
    pub(crate) fn withdrawn(&self) -> usize {
        self.withdrawn.len()
    }

    /// Every study and version found: logs before ratings files, and the largest first.
    pub fn cohorts(&self) -> Vec<Cohort> {
        let mut cohorts = BTreeMap::new();
        for Run { version, participant, .. } in self.runs.values() {
            let cohort = cohorts.entry(version).or_insert_with(|| Cohort {
                study: self.catalogues[version].id.clone(),
                title: self.catalogues[version].title.clone(),
                version: version.clone(),
                real: 0,
                simulated: 0,
                pilot: 0,
            });
            *match (participant.simulated, participant.pilot) {
                (true, _) => &mut cohort.simulated,
                (_, true) => &mut cohort.pilot,
                _ => &mut cohort.real,
            } += 1;
        }
        let mut cohorts: Vec<Cohort> = cohorts.into_values().collect();
        cohorts
            .sort_by_key(|it| Reverse((self.catalogues[&it.version].is_from_logs(), it.real, it.simulated)));
        cohorts
    }
}
