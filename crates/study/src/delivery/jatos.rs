//! What is stored in JATOS: results, the note of a withdrawal, and the tally in the batch data.

use affectarium_scenes::Random;
use serde::{Deserialize, Serialize};

use crate::balance::{Ledger, Slot, least_filled};
use crate::log::Log;

/// How the message of an aborted run begins. The run's id follows.
const WITHDRAWN: &str = "affectarium-withdrawn ";
/// A tally is written as one message, which may be 64 KB. This many runs take about half of that.
const MAX_NAMED_RUNS: usize = 450;
const MAX_ORDERS: u32 = 1000;

/// A log's JSON in ASCII alone, since JATOS writes its exports in whatever charset its server has.
pub fn result_data(log: &Log) -> String {
    let mut ascii = String::new();
    for unit in log.to_json().encode_utf16() {
        match u8::try_from(unit).ok().filter(u8::is_ascii) {
            Some(byte) => ascii.push(byte.into()),
            None => ascii.push_str(&format!("\\u{unit:04x}")),
        }
    }
    ascii
}

/// The result data that stands for a withdrawn run.
pub fn withdrawal_note(id: &str) -> String {
    format!(r#"{{"format":"affectarium-withdrawn","id":"{id}"}}"#)
}

/// The message with which a withdrawn run is aborted. That erases its note, and JATOS exports this instead.
pub fn withdrawal_message(id: &str) -> String {
    [WITHDRAWN, id].concat()
}

/// The runs that the `metadata.json` of a JATOS export shows as withdrawn; `None` if `json` is no such file.
pub fn withdrawn_in_metadata(json: &str) -> Option<Vec<String>> {
    #[derive(Deserialize)]
    struct Metadata {
        data: Vec<Study>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Study {
        study_results: Vec<StudyResult>,
    }
    #[derive(Deserialize)]
    struct StudyResult {
        message: Option<String>,
    }
    let studies = crate::check::json::from_text::<Metadata>(json).ok()?.data;
    if studies.is_empty() {
        return None;
    }
    let results = studies.into_iter().flat_map(|study| study.study_results);
    Some(results.filter_map(|result| Some(result.message?.strip_prefix(WITHDRAWN)?.into())).collect())
}

/// The slots of one pool, in a size that has a limit however many take part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// For each order, the finishers who are no longer named.
    finished: Vec<u32>,
    /// The runs last heard from, the latest last.
    runs: Vec<(String, Slot)>,
}

impl Tally {
    /// Also reads a [`Ledger`], which is how the first release kept its tally. Anything else is empty.
    pub fn from_json(text: &str) -> Self {
        crate::check::json::from_text(text)
            .unwrap_or_else(|_| Self { finished: Vec::new(), runs: Ledger::from_json(text).into_slots() })
    }

    /// As the batch data holds it.
    pub fn to_json(&self) -> String {
        crate::written::text(self)
    }

    /// The slot of `run`, if it is among those named.
    pub fn slot(&self, run: &str) -> Option<Slot> {
        self.runs.iter().find(|(id, _)| id == run).map(|(_, slot)| *slot)
    }

    /// The order for `run`: the one that it already has, or else the least filled of `orders`, ties at random.
    pub fn choose(&self, run: &str, orders: u32, now: u64, random: &mut Random) -> u32 {
        let mut filled = self.finished.clone();
        filled.resize(orders.max(1) as usize, 0);
        let slots = self.runs.iter().map(|(_, slot)| slot);
        self.slot(run).map_or_else(|| least_filled(filled, slots, now, random), |slot| slot.order)
    }

    /// Records a run's slot, or with `None` frees it. Those longest unheard of make room: finishers are then
    /// only counted, and the others are taken to have left.
    pub fn set(&mut self, run: &str, slot: Option<Slot>) {
        self.runs.retain(|(id, _)| id != run);
        self.runs.extend(slot.map(|slot| (run.into(), slot)));
        let excess = self.runs.len().saturating_sub(MAX_NAMED_RUNS);
        for (_, Slot { order, expires }) in self.runs.drain(..excess) {
            // Any participant's page can write the batch data, so an order may be any number.
            if expires.is_none() && order < MAX_ORDERS {
                let order = order as usize;
                self.finished.resize(self.finished.len().max(order + 1), 0);
                self.finished[order] = self.finished[order].saturating_add(1);
            }
        }
    }
}
