//! How simulated participants mark moments: some at random, and most of those that have a planted fault.

use std::collections::BTreeSet;

use affectarium_emotion::Face;
use affectarium_scenes::{Random, Seed};
use affectarium_study::format::MarkingKind;
use affectarium_study::log::{Log, Mark};
use affectarium_study::{Bundle, Visit};

use super::model::Scale;
use crate::Error;
use crate::marks::Watched;

/// So many playings of a scene show which kinds of event it has.
const SAMPLES: u32 = 12;
/// How often a planted fault is noticed.
const NOTICED: f64 = 0.7;
/// A dial stands here, and for this long after a mark there.
const DIAL: [u32; 2] = [70, 20];
const DIP_MS: u32 = 600;

/// A face that simulated participants take for wrong at one kind of event, to see whether a report would find that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlantedFault {
    /// The kind of event, such as "trap".
    pub event: String,
    /// The face.
    pub face: Face,
}

impl PlantedFault {
    pub(super) fn check(&self, bundle: &Bundle) -> Result<(), Error> {
        if bundle.study.written_steps().iter().all(|(_, step)| step.marking().is_none()) {
            return Err(Error::Unfit("no step of this study takes marks".into()));
        }
        let takes = bundle.takes(SAMPLES).map_err(Error::Unfit)?;
        let kinds: BTreeSet<&str> =
            takes.iter().flat_map(|take| take.events()).flatten().map(|event| event.kind).collect();
        kinds
            .contains(&*self.event)
            .then_some(())
            .ok_or_else(|| Error::unknown("kind of event", &self.event, kinds))
    }
}

fn times(watched: &Watched, at_random: u32, fault: Option<&PlantedFault>, random: &mut Random) -> Vec<u32> {
    let mut times = Vec::new();
    for _ in 0..at_random {
        let mut left = random.below(watched.ms().max(1));
        for (from, to) in &watched.stretches {
            times.extend((left < to - from).then(|| from + left));
            left = left.checked_sub(to - from).unwrap_or(u32::MAX);
        }
    }
    for it in watched
        .occurrences
        .iter()
        .filter(|it| fault.is_some_and(|fault| fault.event == it.kind && fault.face == it.face))
    {
        let ms = it.ms + 500 + random.below(1200);
        let is_in_time = watched.stretches.iter().any(|&(from, to)| (from..to).contains(&ms));
        times.extend((random.uniform() < NOTICED && is_in_time).then_some(ms));
    }
    times.sort_unstable();
    times.dedup();
    times
}

/// Gives each step that takes marks its own.
pub fn add(log: &mut Log, scales: &[Scale], fault: Option<&PlantedFault>, seed: Seed) {
    if log.as_run.study.written_steps().iter().all(|(_, step)| step.marking().is_none()) {
        return;
    }
    let mut random = seed.stream("marks");
    let mut marks = |visit: &Visit| {
        let (watched, id) = (Watched::at(log, visit)?, format!("{}_marks", visit.page.id));
        let stated = scales.iter().find(|scale| scale.id == id).zip(visit.page.trial);
        let count = stated.map_or(2.0, |(scale, trial)| scale.answer(&id, trial, seed, &mut random));
        let times = times(&watched, count as u32, fault, &mut random);
        let dip = |(at, &ms): (usize, &u32)| {
            let back = (ms + DIP_MS).min(times.get(at + 1).map_or(u32::MAX, |next| *next));
            [Mark::new(ms, Some(DIAL[1])), Mark::new(back, Some(DIAL[0]))]
        };
        Some((
            visit.index,
            match visit.page.step.marking()?.by == MarkingKind::Dial {
                true => times.iter().enumerate().flat_map(dip).collect(),
                false => times.iter().map(|&ms| Mark::new(ms, None)).collect(),
            },
        ))
    };
    let all: Vec<(usize, Vec<Mark>)> =
        log.visits().unwrap_or_default().iter().filter_map(&mut marks).collect();
    all.into_iter().for_each(|(step, marks)| log.steps[step].marks = marks);
}
