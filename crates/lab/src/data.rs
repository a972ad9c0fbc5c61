//! The runs that the page has read.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::rc::Rc;

use affectarium_analysis::{Intake, Simulation, unpack};
use affectarium_study::log::Log;

use crate::origin::Origin;

/// Runs, and where each piece can be had again for a replay.
#[derive(Clone, Default)]
pub struct Data {
    pub intake: Intake,
    /// By the piece's name, which files dropped at different times may share.
    pub origins: BTreeMap<String, Vec<Origin>>,
    /// Whether this page made the runs itself.
    pub is_sample: bool,
}

impl Data {
    /// The log of the run `id`, which was read from the piece `source`.
    pub async fn log(&self, source: &str, id: &str) -> Result<Log, String> {
        let mut latest = None::<Log>;
        let mut cause = "its file no longer holds it".to_owned();
        for origin in self.origins.get(source).into_iter().flatten() {
            let Ok(bytes) = origin.read().await.map_err(|error| cause = error) else { continue };
            let pieces = unpack(origin.file_name().unwrap_or(source), Cursor::new(bytes)).named(source);
            let logs = pieces.filter_map(|piece| Log::parse(&piece.content.ok()?).ok());
            latest = logs.filter(|log| log.id == id).chain(latest).max_by_key(|log| log.revision);
        }
        latest.ok_or(cause)
    }

    pub fn add_simulated(&mut self, log: &Log, simulation: &Rc<Simulation>) {
        let participant = self.origins.len() as u32;
        let origin = Origin::Simulated { simulation: simulation.clone(), participant };
        self.intake.add_log(&log.file_name(), log);
        self.origins.insert(log.file_name(), vec![origin]);
        self.is_sample = true;
    }
}
