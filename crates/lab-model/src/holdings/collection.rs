//! The loads that are held, and the intake that they add up to.

use std::collections::{BTreeMap, BTreeSet};

use affectarium_analysis::{Digest, Intake, TableOptions, counted};

use super::load::{Load, Source};
use super::tables::{self, Correction, Table};

/// What a load changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// How many runs were not held before.
    pub added: usize,
    /// How many were held, and have been withdrawn since.
    pub withdrawn: usize,
    /// How many others were held, and are no longer in the place that they came from.
    pub gone: usize,
    /// How many of the load's files could not be used.
    pub refused: usize,
    /// The names of the places whose earlier reading it replaced.
    pub replaced: Vec<String>,
}

/// "a.json", or "a.json and 4 more".
fn abridged(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [first, rest @ ..] => format!("{first} and {} more", rest.len()),
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "New runs read: {}.", self.added)?;
        if !self.replaced.is_empty() {
            write!(f, " This replaces the earlier reading of {}.", abridged(&self.replaced))?;
        }
        if self.withdrawn > 0 {
            write!(f, " Withdrawn since, and taken out: {}.", counted(self.withdrawn, "run"))?;
        }
        if self.gone > 0 {
            write!(f, " No longer there, and taken out: {}.", counted(self.gone, "run"))?;
        }
        if self.refused > 0 {
            write!(f, " Files that could not be used: {}; the Data tab says why.", self.refused)?;
        }
        Ok(())
    }
}

/// One load, as far as later ones have not replaced it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loaded {
    /// Its files, folder or service.
    pub name: String,
    /// How many logs, tables and other files it has.
    pub files: usize,
}

/// A correction left a file without a table to show, and was undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoTable;

impl std::fmt::Display for NoTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("No table was found there, so the file is read as it was at first.")
    }
}

/// Data that belongs together: people's, or one sample's.
#[derive(Clone)]
pub struct Collection<O> {
    loads: Vec<Vec<Source<O>>>,
    /// These outlast the load that told of them, so that no other copy brings a run back.
    withdrawn: BTreeSet<String>,
    /// By the piece's name, so that they also apply to a newer copy of the file.
    corrections: BTreeMap<String, TableOptions>,
    intake: Intake,
}

impl<O> Default for Collection<O> {
    fn default() -> Self {
        Self {
            loads: Vec::new(),
            withdrawn: BTreeSet::new(),
            corrections: BTreeMap::new(),
            intake: Intake::default(),
        }
    }
}

impl<O> From<Load<O>> for Collection<O> {
    fn from(load: Load<O>) -> Self {
        let mut collection = Self::default();
        collection.add(load);
        collection
    }
}

fn digests<O>(load: &[Source<O>]) -> impl Iterator<Item = &Digest> {
    load.iter().flat_map(|source| &source.pieces).map(|(digest, _)| digest)
}

impl<O> Collection<O> {
    /// Every run, refusal and duplicate of what is held now, and of nothing that was held before.
    pub fn intake(&self) -> &Intake {
        &self.intake
    }

    /// The loads, the oldest first.
    pub fn loads(&self) -> Vec<Loaded> {
        let describe = |load: &Vec<Source<O>>| {
            let names: Vec<String> = load.iter().map(|source| source.place.name()).collect();
            Loaded { name: abridged(&names), files: digests(load).count() }
        };
        self.loads.iter().map(describe).collect()
    }

    /// The tables that were met, whether they were read or refused.
    pub fn tables(&self) -> Vec<Table> {
        tables::group(self.intake.previews(), &self.corrections)
    }

    /// How many files are not read until a guess at their columns is confirmed.
    pub fn files_to_confirm(&self) -> usize {
        self.tables().iter().filter(|it| it.preview.suggestion.is_some()).map(|it| it.files.len()).sum()
    }

    pub(super) fn correct(&mut self, table: &Table, correction: Correction) -> Result<(), NoTable> {
        let options = table.corrected(correction);
        self.corrections.extend(table.files.iter().map(|file| (file.clone(), options.clone())));
        self.rebuild();
        table.files.iter().all(|file| self.corrections.contains_key(file)).then_some(()).ok_or(NoTable)
    }

    /// Where the log of a run can be had again, given the name of the piece that it was read from.
    pub fn origins(&self, piece: &str, run_id: &str) -> Vec<&O> {
        let pieces = self.loads.iter().flatten().flat_map(|source| &source.pieces);
        let copies = pieces.filter(|(digest, _)| digest.name() == piece && digest.run_id() == Some(run_id));
        copies.map(|(_, origin)| origin).collect()
    }

    pub(super) fn add(&mut self, load: Load<O>) -> Change {
        let replaced = self.retire_outdated(&load.sources);
        // A wrong file that was dropped by itself has been told of, and is no part of the data.
        let refused_names = refused_names(&self.intake);
        self.loads.retain(|earlier| digests(earlier).any(|digest| !is_refused(digest, &refused_names)));
        self.withdrawn.extend(load.withdrawn);
        self.loads.push(load.sources);
        let before = self.rebuild();
        Change { replaced, ..self.change_since(&before) }
    }

    pub(super) fn remove(&mut self, index: usize) {
        if index < self.loads.len() {
            self.loads.remove(index);
            self.rebuild();
        }
    }

    /// Drops the earlier readings of these places, and returns their names.
    fn retire_outdated(&mut self, newer: &[Source<O>]) -> Vec<String> {
        let mut replaced = Vec::new();
        for load in &mut self.loads {
            load.retain(|earlier| {
                let Some(newer) = newer.iter().find(|newer| earlier.is_outdated_by(newer)) else {
                    return true;
                };
                self.withdrawn.extend(earlier.listed.difference(&newer.listed).cloned());
                replaced.push(earlier.place.name());
                false
            });
        }
        replaced
    }

    /// Makes the intake anew, and returns the old one.
    fn rebuild(&mut self) -> Intake {
        let mut intake = self.read();
        // A correction goes with its table, since nothing on the page could undo it any more.
        let shown: BTreeSet<&str> = intake.previews().iter().map(|preview| preview.file.as_str()).collect();
        let corrections = self.corrections.len();
        self.corrections.retain(|file, _| shown.contains(file.as_str()));
        if self.corrections.len() < corrections {
            intake = self.read();
        }
        self.withdrawn.extend(intake.withdrawn_ids().map(String::from));
        std::mem::replace(&mut self.intake, intake)
    }

    fn read(&self) -> Intake {
        let mut intake = Intake::default();
        self.withdrawn.iter().for_each(|run_id| intake.withdraw(run_id));
        for digest in self.loads.iter().flat_map(|load| digests(load)) {
            match self.corrections.get(digest.name()) {
                Some(options) => intake.add_digest_with(digest, options),
                None => intake.add_digest(digest),
            }
        }
        intake
    }

    fn change_since(&self, before: &Intake) -> Change {
        let runs_before: BTreeSet<_> = before.run_ids().collect();
        let ids_now: BTreeSet<&str> = self.intake.run_ids().map(|(id, _)| id).collect();
        let (withdrawn, gone): (Vec<&str>, Vec<&str>) = (before.run_ids().map(|(id, _)| id))
            .filter(|id| !ids_now.contains(id))
            .partition(|id| self.withdrawn.contains(*id));
        let refused_names = refused_names(&self.intake);
        let latest = self.loads.last().into_iter().flat_map(|load| digests(load));
        Change {
            added: self.intake.run_ids().filter(|run| !runs_before.contains(run)).count(),
            withdrawn: withdrawn.len(),
            gone: gone.len(),
            refused: latest.filter(|digest| refused_names.contains(digest.name())).count(),
            replaced: Vec::new(),
        }
    }
}

fn refused_names(intake: &Intake) -> BTreeSet<&str> {
    intake.skipped().iter().map(|remark| remark.file.as_str()).collect()
}

fn is_refused(digest: &Digest, refused_names: &BTreeSet<&str>) -> bool {
    digest.run_id().is_none() && refused_names.contains(digest.name())
}
