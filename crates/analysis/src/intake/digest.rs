//! Pieces that are read once and can be added to many intakes. An intake only grows, so whoever replaces or
//! removes a file makes a new one from the digests that remain.

use std::sync::Arc;

use affectarium_study::log::Log;

use super::{Intake, Piece, Run, TableOptions};
use crate::catalogue::Catalogue;

/// What an [`Intake`] needs of one piece.
#[derive(Clone, Debug)]
pub struct Digest(Content);

#[derive(Clone, Debug)]
enum Content {
    /// A small part of the log's size.
    Log { run: Run, catalogue: Arc<Catalogue> },
    /// Anything else stays whole, since how a table is read may depend on the files beside it.
    Other(Piece),
}

impl Digest {
    /// The piece's name.
    pub fn name(&self) -> &str {
        match &self.0 {
            Content::Log { run, .. } => &run.source,
            Content::Other(piece) => &piece.name,
        }
    }

    /// The run's id, if the piece is a sound log.
    pub fn run_id(&self) -> Option<&str> {
        match &self.0 {
            Content::Log { run, .. } => Some(&run.participant.id),
            Content::Other(_) => None,
        }
    }
}

/// Makes digests. Those of one version of a study share its description.
#[derive(Debug, Default)]
pub struct Digester(Intake);

impl Digester {
    /// The digest of any piece.
    pub fn piece(&mut self, piece: Piece) -> Digest {
        match piece.content.as_deref().map(Log::parse) {
            Ok(Ok(log)) => self.log(&piece.name, &log),
            Ok(Err(_)) | Err(_) => Digest(Content::Other(piece)),
        }
    }

    /// The digest of a log that is already in memory.
    pub fn log(&mut self, name: &str, log: &Log) -> Digest {
        let digested = self.0.digest(name, log).map(|()| self.0.runs.pop_first());
        Digest(match digested {
            Ok(run) => {
                let (_, run) = run.expect("an intake that knows of no withdrawal keeps a sound log");
                Content::Log { catalogue: self.0.catalogues[&run.version].clone(), run }
            }
            Err(reason) => Content::Other(Piece { name: name.into(), content: Err(reason) }),
        })
    }
}

impl Intake {
    /// The same as adding the piece that the digest was made from.
    pub fn add_digest(&mut self, digest: &Digest) {
        self.add_digest_with(digest, &TableOptions::default());
    }

    /// The same, with corrections for a table.
    pub fn add_digest_with(&mut self, digest: &Digest, options: &TableOptions) {
        match &digest.0 {
            Content::Log { run, catalogue } => {
                self.uploads += usize::from(run.source.ends_with("log.json"));
                self.catalogues.entry(run.version.clone()).or_insert_with(|| catalogue.clone());
                if !self.withdrawn.contains(&run.participant.id) {
                    self.keep(run.clone());
                }
            }
            Content::Other(piece) => self.add_with(piece.clone(), options),
        }
    }

    /// The id of each run, with its [`Cohort::version`](super::Cohort::version).
    pub fn run_ids(&self) -> impl Iterator<Item = (&str, &str)> {
        self.everyone().map(|(version, _, participant)| (participant.id.as_str(), version))
    }

    /// The ids of the runs that are known to have been withdrawn.
    pub fn withdrawn_ids(&self) -> impl Iterator<Item = &str> {
        self.withdrawn.iter().map(String::as_str)
    }
}
