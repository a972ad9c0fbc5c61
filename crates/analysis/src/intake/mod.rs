//! Gathers runs from many files, keeping a digest of each run's latest revision.

mod digest;
mod ratings;
mod unpack;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affectarium_study::check::json::decode;
use affectarium_study::delivery::jatos::withdrawn_in_metadata;
use affectarium_study::format::DesignKind;
use affectarium_study::log::{Log, LogError, Rules};
use serde::Deserialize;

use crate::Error;
use crate::catalogue::Catalogue;
use crate::participant::Participant;
use crate::watch::Fieldwork;
pub use digest::{Digest, Digester};
pub(crate) use ratings::Assumption;
use ratings::Tables;
pub use ratings::{DecimalMark, ParticipantPer, Preview, PreviewColumn, Role, TableOptions, table_text};
pub use unpack::{MAX_FILE_BYTES, Piece, Unpack, is_hidden, unpack};

/// Everything read so far.
#[derive(Clone, Debug, Default)]
pub struct Intake {
    pub(crate) catalogues: BTreeMap<String, Arc<Catalogue>>,
    /// Of logs, by id.
    runs: BTreeMap<String, Run>,
    tables: Tables,
    previews: Vec<Preview>,
    withdrawn: BTreeSet<String>,
    pub(crate) fieldwork: Fieldwork,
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

/// What some cohorts hold together.
pub(crate) struct Gathered {
    pub catalogue: Catalogue,
    /// By id.
    pub runs: Vec<Run>,
    pub assumptions: Vec<Assumption>,
}

/// What a cohort was read from, from the least to the most certain to be what the experimenter is after.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Provenance {
    GuessedTable,
    Table,
    Logs,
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

/// What JATOS holds in place of a log, and what a collector knows beside its logs.
#[derive(Deserialize)]
#[serde(tag = "format")]
enum Marker {
    #[serde(rename = "affectarium-withdrawn")]
    Withdrawn { id: String },
    #[serde(rename = "affectarium-pointer")]
    Pointer {},
    #[serde(rename = "affectarium-fieldwork")]
    Fieldwork(Fieldwork),
}

/// Whether a text's first bracket opens a word, and not a list in JSON.
fn is_titled(bytes: &[u8]) -> bool {
    let mut inside = bytes.iter().skip_while(|&&byte| byte != b'[').skip(1);
    inside.find(|byte| !b" \t\r\n\0".contains(byte)).is_some_and(|byte| !b"{[]\"".contains(byte))
}

impl Intake {
    /// Reads a piece. One that can't be used is listed in [`Intake::skipped`].
    pub fn add(&mut self, piece: Piece) {
        self.add_with(piece, &TableOptions::default());
    }

    /// The same, with corrections for a piece that is a table. [`Intake::previews`] shows what was made of it.
    pub fn add_with(&mut self, piece: Piece, options: &TableOptions) {
        if let Err(reason) = piece.content.and_then(|bytes| self.read(&piece.name, &bytes, options)) {
            self.skipped.push(Remark { file: piece.name, reason });
        }
    }

    /// Adds a log that is already in memory.
    pub fn add_log(&mut self, name: &str, log: &Log) {
        if let Err(reason) = self.digest(name, log) {
            self.skipped.push(Remark { file: name.into(), reason });
        }
    }

    fn read(&mut self, name: &str, bytes: &[u8], options: &TableOptions) -> Result<(), String> {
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
                Err(_) if first == Some(&b'[') && is_titled(bytes) => self.ratings(name, bytes, options),
                Err(error) => Err(error.to_string()),
            },
            Some(_) => self.ratings(name, bytes, options),
        }
    }

    /// Keeps every copy of a run out, whether it has been read already or is yet to be.
    pub fn withdraw(&mut self, id: &str) {
        self.runs.remove(id);
        self.withdrawn.insert(id.to_owned());
    }

    fn marker(&mut self, bytes: &[u8]) -> Option<()> {
        let text = decode(bytes).ok()?;
        if let Some(withdrawn) = withdrawn_in_metadata(&text) {
            withdrawn.iter().for_each(|id| self.withdraw(id));
            return Some(());
        }
        match serde_json::from_str(&text).ok()? {
            Marker::Withdrawn { id } => self.withdraw(&id),
            Marker::Pointer {} => self.pointers += 1,
            Marker::Fieldwork(fieldwork) => self.fieldwork.add(fieldwork),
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
        let version = version + if log.rules.shared_seeds { "-shared-seeds" } else { "" };
        let catalogue =
            self.catalogues.entry(version.clone()).or_insert_with(|| Catalogue::of(&log.as_run).into());
        let participant = Arc::new(Participant::digest(log, catalogue).map_err(damaged)?);
        if !self.withdrawn.contains(&log.id) {
            let run = Run { version, source: name.into(), revision: log.revision, participant };
            self.keep(run);
        }
        Ok(())
    }

    fn keep(&mut self, mut run: Run) {
        if let Some(mut other) = self.runs.remove(&run.participant.id) {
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
        self.runs.insert(run.participant.id.clone(), run);
    }

    fn ratings(&mut self, name: &str, bytes: &[u8], options: &TableOptions) -> Result<(), String> {
        let (file, preview) = ratings::read(name, bytes, options);
        self.previews.extend(preview);
        let file = Arc::new(file.map_err(|fault| fault.to_string())?);
        match self.tables.add(file.clone()) {
            true => self.notes.extend(file.assumptions().map(|assumption| assumption.remark.clone())),
            false => self.duplicates += file.participants(),
        }
        Ok(())
    }

    /// Each table that was met, whether it was read or refused.
    pub fn previews(&self) -> &[Preview] {
        &self.previews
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
        for (version, catalogue, participant) in self.everyone() {
            let cohort = cohorts.entry(version).or_insert_with(|| Cohort {
                study: catalogue.id.clone(),
                title: catalogue.title.clone(),
                version: version.into(),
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
            .sort_by_cached_key(|cohort| Reverse((self.provenance(cohort), cohort.real, cohort.simulated)));
        cohorts
    }

    /// Each participant of a log or a table, after their cohort's version and its catalogue.
    fn everyone(&self) -> impl Iterator<Item = (&str, &Catalogue, &Participant)> {
        let logged =
            self.runs.values().map(|run| (&*run.version, &*self.catalogues[&run.version], &*run.participant));
        let listed = self.tables.all().iter().flat_map(|table| {
            let people = table.joined.participants.iter();
            people.map(|(_, participant)| (table.version(), &table.joined.catalogue, &**participant))
        });
        logged.chain(listed)
    }

    pub(crate) fn provenance(&self, cohort: &Cohort) -> Provenance {
        match self.tables.get(&cohort.version) {
            Some(table) if table.is_guessed() => Provenance::GuessedTable,
            Some(_) => Provenance::Table,
            None => Provenance::Logs,
        }
    }

    /// Whether two cohorts are versions of one study, or tables with the same columns.
    pub fn can_pool(&self, first: &Cohort, second: &Cohort) -> bool {
        let akin = match (self.tables.get(&first.version), self.tables.get(&second.version)) {
            (Some(first), Some(second)) => first.has_columns_of(second),
            (None, None) => first.study == second.study,
            (Some(_), None) | (None, Some(_)) => false,
        };
        akin && first.version != second.version
    }

    /// `cohorts` are the leading one, and any that can be pooled with it.
    pub(crate) fn gather(&self, cohorts: &[Cohort]) -> Result<Gathered, Error> {
        let lead = &cohorts[0].version;
        if let Some(catalogue) = self.catalogues.get(lead) {
            let mut catalogue = Catalogue::clone(catalogue);
            cohorts[1..].iter().try_for_each(|other| catalogue.pool(&self.catalogues[&other.version]))?;
            let ours = |run: &&Run| cohorts.iter().any(|cohort| cohort.version == run.version);
            let runs = self.runs.values().filter(ours).cloned().collect();
            return Ok(Gathered { catalogue, runs, assumptions: Vec::new() });
        }
        let table = (self.tables.pooled(cohorts))
            .map_err(|fault| Error::Unfit(format!("these tables can't be one: {fault}")))?;
        let run = |(source, participant): &(String, Arc<Participant>)| Run {
            version: lead.clone(),
            source: source.clone(),
            revision: 0,
            participant: participant.clone(),
        };
        Ok(Gathered {
            catalogue: table.joined.catalogue.clone(),
            runs: table.joined.participants.iter().map(run).collect(),
            assumptions: table.assumptions().cloned().collect(),
        })
    }
}
