//! What each character shows at any time.

use std::collections::BTreeMap;

use affectarium_emotion::Face;
use affectarium_face::Mien;

use crate::log::Cue;

/// Cues by character, ready to be drawn or counted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    names: BTreeMap<String, Face>,
    people: BTreeMap<String, Vec<Showing>>,
    length: usize,
}

/// A cue with its look.
#[derive(Clone, Debug, PartialEq)]
pub struct Showing {
    /// As the log has it.
    pub cue: Cue,
    /// How it looks.
    pub mien: Mien,
    /// When its face began, which may be some cues ago.
    pub since: f64,
}

impl Timeline {
    /// `names` are the study's further emotions.
    pub fn new(cues: &[Cue], names: &BTreeMap<String, Face>) -> Self {
        let mut timeline = Self { names: names.clone(), ..Self::default() };
        timeline.catch_up(cues);
        timeline
    }

    /// Takes those of `cues` that come after the ones that it has.
    pub fn catch_up(&mut self, cues: &[Cue]) {
        for cue in cues.iter().skip(self.length) {
            let own = self.people.entry(cue.who.clone()).or_default();
            let since =
                own.last().filter(|last| last.cue.face == cue.face).map_or(cue.seconds, |last| last.since);
            own.push(Showing {
                mien: Mien::of(&cue.affect, &self.names).unwrap_or_default(),
                cue: cue.clone(),
                since,
            });
            self.length += 1;
        }
    }

    /// All that `who` has shown by `seconds`. The last is on their face; with none, that is neutral.
    pub fn until(&self, who: &str, seconds: f64) -> &[Showing] {
        let own = self.people.get(who).map_or(&[][..], Vec::as_slice);
        &own[..own.partition_point(|showing| showing.cue.seconds <= seconds)]
    }

    /// The face of `who` at `seconds`.
    pub fn face(&self, who: &str, seconds: f64) -> Face {
        self.until(who, seconds).last().map_or(Face::Neutral, |showing| showing.cue.face)
    }

    /// What `who` shows once the model has been told the event of this id and time, and no later one.
    pub fn after(&self, who: &str, event: u32, seconds: f64) -> Option<&Showing> {
        self.until(who, seconds).iter().rfind(|showing| showing.cue.event.is_none_or(|told| told <= event))
    }
}
