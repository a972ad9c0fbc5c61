//! What one drop, fetch or simulation brought.

use std::collections::BTreeSet;

use affectarium_analysis::{Digest, Digester, Piece};
use affectarium_study::log::Log;

/// Where data was found. Reading a place again brings it up to date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A file, or a folder with all that is in it, by its name.
    File(String),
    /// A collector.
    Collector {
        /// Where it answers.
        address: String,
        /// Its token's hash, which tells one data folder from another at the same address.
        token_hash: String,
    },
    /// This browser's storage.
    Browser,
    /// Bots.
    Simulation,
}

impl Place {
    /// The file or outermost folder of a path.
    pub fn of_path(path: &str) -> Self {
        Self::File(path.split('/').next().unwrap_or(path).into())
    }

    /// What a person would call it.
    pub fn name(&self) -> String {
        match self {
            Self::File(name) => name.clone(),
            Self::Collector { address, .. } => format!("the collector at {address}"),
            Self::Browser => "this browser".into(),
            Self::Simulation => "a simulation".into(),
        }
    }
}

/// One reading of one place.
#[derive(Clone)]
pub(super) struct Source<O> {
    pub place: Place,
    pub pieces: Vec<(Digest, O)>,
    /// The runs that a collector said it has, whether or not each could then be fetched.
    pub listed: BTreeSet<String>,
}

impl<O> Source<O> {
    fn run_ids(&self) -> BTreeSet<&str> {
        self.pieces.iter().filter_map(|(digest, _)| digest.run_id()).collect()
    }

    /// Two computers' `lab-logs.zip` have one name and no run in common, and both must be kept.
    pub fn is_outdated_by(&self, newer: &Self) -> bool {
        if self.place != newer.place {
            return false;
        }
        match self.place {
            Place::File(_) => self.run_ids().is_empty() || !self.run_ids().is_disjoint(&newer.run_ids()),
            Place::Collector { .. } | Place::Browser | Place::Simulation => true,
        }
    }
}

/// Data on its way in. Nothing changes until it is whole and is handed to the holdings.
///
/// `O` says where a piece can be had again, for a replay.
pub struct Load<O> {
    pub(super) sources: Vec<Source<O>>,
    pub(super) withdrawn: BTreeSet<String>,
    digester: Digester,
}

impl<O> Default for Load<O> {
    fn default() -> Self {
        Self { sources: Vec::new(), withdrawn: BTreeSet::new(), digester: Digester::default() }
    }
}

impl<O> Load<O> {
    fn source(&mut self, place: &Place) -> &mut Source<O> {
        let known = self.sources.iter().rposition(|source| source.place == *place);
        let index = known.unwrap_or_else(|| {
            self.sources.push(Source { place: place.clone(), pieces: Vec::new(), listed: BTreeSet::new() });
            self.sources.len() - 1
        });
        &mut self.sources[index]
    }

    /// Notes that a place was read, even if it turns out to hold nothing.
    pub fn visit(&mut self, place: &Place) {
        self.source(place);
    }

    /// Notes which runs a collector has. It drops a run only when that is erased.
    pub fn list(&mut self, place: &Place, run_ids: impl IntoIterator<Item = String>) {
        self.source(place).listed.extend(run_ids);
    }

    /// Reads a piece.
    pub fn add(&mut self, place: &Place, piece: Piece, origin: O) {
        let digest = self.digester.piece(piece);
        self.source(place).pieces.push((digest, origin));
    }

    /// Adds a bot's log.
    pub fn add_simulated(&mut self, log: &Log, origin: O) {
        let digest = self.digester.log(&log.file_name(), log);
        self.source(&Place::Simulation).pieces.push((digest, origin));
    }

    /// Notes that a run was withdrawn.
    pub fn withdraw(&mut self, run_id: &str) {
        self.withdrawn.insert(run_id.into());
    }
}
