//! What each condition shows, and when: its amount and rate of expression, and its faces by kind of event. A report
//! and a simulation's forecast share it.

mod json;
mod section;
mod warnings;

use std::collections::BTreeMap;

use affectarium_emotion::Face;

use crate::catalogue::Catalogue;
use crate::document::Moment;
use crate::participant::{FACES, Participant, Shares, slot};

/// The scenes of some runs, summed by kind of scene and by condition.
#[derive(Default)]
pub struct Repertoire {
    /// The conditions' ids, in the study's order.
    conditions: Vec<String>,
    /// The pairs of them that are meant to differ in their faces alone.
    rivals: Vec<[String; 2]>,
    /// By kind of scene, then by the condition's place.
    scenes: BTreeMap<&'static str, BTreeMap<usize, Tally>>,
}

/// One condition in one kind of scene.
#[derive(Default)]
struct Tally {
    scenes: usize,
    /// Sums over those scenes.
    time: Shares,
    weighted: f64,
    changes_a_minute: f64,
    events: BTreeMap<&'static str, Row>,
}

/// The faces at one kind of event.
#[derive(Default)]
struct Row {
    counts: [u32; FACES],
    examples: [Option<Moment>; FACES],
}

impl Repertoire {
    pub fn new(catalogue: &Catalogue) -> Self {
        Self {
            conditions: catalogue.condition_ids().map(String::from).collect(),
            rivals: catalogue.rivals(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, person: &Participant) {
        for scene in &person.scenes {
            let Some(place) = self.conditions.iter().position(|id| *id == scene.condition) else { continue };
            let tally = self.scenes.entry(scene.kind).or_default().entry(place).or_default();
            tally.scenes += 1;
            tally.time.iter_mut().zip(scene.shown).for_each(|(sum, share)| *sum += share);
            tally.weighted += scene.weighted.iter().sum::<f64>();
            tally.changes_a_minute += scene.changes_a_minute;
            for reaction in &scene.reactions {
                let (row, at) = (tally.events.entry(reaction.kind).or_default(), slot(reaction.face));
                row.counts[at] += reaction.count;
                row.examples[at].get_or_insert_with(|| Moment {
                    run: person.id.clone(),
                    step: scene.index,
                    trial: scene.trial,
                    ms: reaction.at_ms,
                });
            }
        }
    }

    /// For each kind of scene, its conditions by id.
    fn each(&self) -> impl Iterator<Item = (&'static str, Vec<(&str, &Tally)>)> {
        self.scenes.iter().map(|(&kind, tallies)| {
            (kind, tallies.iter().map(|(&at, tally)| (self.conditions[at].as_str(), tally)).collect())
        })
    }
}

impl Tally {
    fn share(&self, face: Face) -> f64 {
        self.time[slot(face)] / self.scenes as f64
    }

    /// The share of the time with any face but neutral.
    fn amount(&self) -> f64 {
        Face::ALL.iter().filter(|&&face| face != Face::Neutral).map(|&face| self.share(face)).sum()
    }

    /// How strong such a face is.
    fn strength(&self) -> Option<f64> {
        (self.amount() > 0.0).then(|| self.weighted / self.scenes as f64 / self.amount())
    }

    fn rate(&self) -> f64 {
        self.changes_a_minute / self.scenes as f64
    }
}

impl Row {
    fn n(&self) -> u32 {
        self.counts.iter().sum()
    }

    fn share(&self, face: Face) -> f64 {
        f64::from(self.counts[slot(face)]) / f64::from(self.n())
    }

    /// The share of pleasant faces, and the commonest of them.
    fn pleasant(&self) -> (f64, Option<Face>) {
        let faces = || Face::ALL.iter().copied().filter(|face| face.valence() > 0);
        let count: u32 = faces().map(|face| self.counts[slot(face)]).sum();
        (f64::from(count) / f64::from(self.n()), faces().max_by_key(|&face| self.counts[slot(face)]))
    }
}
