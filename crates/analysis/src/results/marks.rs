//! When belief broke: everyone's marks over time, and by kind of event and face.

use std::collections::BTreeMap;

use affectarium_emotion::Face;
use affectarium_stats::{self as stats, Computed};
use affectarium_study::log::Mark;

use crate::document::Moment;
use crate::marks::{Marked, Tally};
use crate::participant::{Participant, average, slot};
use crate::sample::Sample;

/// Marks are counted in stretches this long.
pub const BIN_MS: u32 = 2000;
/// No scene that is allowed lasts longer.
const MAX_BINS: u32 = 30_000;
/// Fewer people than this give no test.
const FEWEST: usize = 5;

/// One stimulus in one condition, from each person's first viewing.
pub struct Course<'a> {
    pub stimulus: &'a str,
    pub condition: &'a str,
    pub n: usize,
    pub is_dial: bool,
    /// In each stretch: the share of people who marked it, or the dial's mean from 0 to 1.
    pub means: Vec<f64>,
    pub agreement: Computed<f64>,
    /// Where it seemed most wrong, and someone's log of that. `None` if nobody marked anything.
    pub worst: Option<(usize, Moment)>,
}

/// One kind of event with one face, in one condition.
pub struct Suspect<'a> {
    pub condition: &'a str,
    pub kind: &'static str,
    pub face: Face,
    /// How many saw it, and how many of them marked it at least once.
    pub saw: usize,
    pub marked_by: usize,
    /// The mean of people's shares of such moments that they marked, and that they would have by chance.
    pub rate: f64,
    pub chance: f64,
    /// One-sided, and corrected by Holm for all that were tested.
    pub p: Option<f64>,
    /// A marked one, with the model's reason.
    pub example: Option<(Moment, &'a str)>,
}

fn all(sample: &Sample) -> impl Iterator<Item = (&Participant, &Marked)> {
    sample.analysed.iter().flat_map(|person| person.marked.iter().map(move |marked| (&**person, marked)))
}

pub fn moment(person: &Participant, marked: &Marked, ms: u64) -> Moment {
    Moment {
        run: person.id.clone(),
        step: marked.scene,
        trial: marked.occasion.trial.unwrap_or_default(),
        ms,
    }
}

fn binned(marked: &Marked, bin: u32) -> f64 {
    if !marked.is_dial {
        return marked.presses.iter().any(|press| press / BIN_MS == bin).into();
    }
    let latest = marked.marks.iter().rfind(|mark| mark.ms / BIN_MS <= bin);
    f64::from(latest.and_then(|mark| mark.value).unwrap_or(Mark::DIAL_START).min(100)) / 100.0
}

pub fn courses(sample: &Sample) -> Vec<Course<'_>> {
    let mut viewings = BTreeMap::<_, Vec<(&Participant, &Marked)>>::new();
    for (person, marked) in all(sample) {
        let Some(name) = marked.name.as_deref() else { continue };
        let own = viewings.entry((name, marked.occasion.condition.as_deref().unwrap_or("all"))).or_default();
        own.extend(own.last().is_none_or(|last| last.0.id != person.id).then_some((person, marked)));
    }
    let courses = viewings.into_iter().map(|((stimulus, condition), viewings)| {
        let bins = viewings.iter().map(|it| it.1.ms.div_ceil(BIN_MS)).min().unwrap_or(0).min(MAX_BINS);
        let people: Vec<Vec<f64>> =
            viewings.iter().map(|it| (0..bins).map(|bin| binned(it.1, bin)).collect()).collect();
        let means: Vec<f64> =
            (0..bins as usize).filter_map(|bin| average(people.iter().map(|it| it[bin]))).collect();
        let is_dial = viewings[0].1.is_dial;
        let wrongness = |bin: &usize| if is_dial { -means[*bin] } else { means[*bin] };
        let worst = (0..means.len()).rev().max_by(|a, b| wrongness(a).total_cmp(&wrongness(b)));
        let witness = viewings.iter().find(|it| !it.1.presses.is_empty());
        // A mark comes after its cause.
        let worst = worst
            .zip(witness)
            .map(|(bin, (person, marked))| (bin, moment(person, marked, bin as u64 * u64::from(BIN_MS))));
        let agreement = stats::agreement(&people.iter().map(Vec::as_slice).collect::<Vec<_>>());
        Course { stimulus, condition, n: people.len(), is_dial, means, agreement, worst }
    });
    courses.collect()
}

/// Those that are marked most beyond chance come first.
pub fn suspects(sample: &Sample) -> Vec<Suspect<'_>> {
    let mut rows = BTreeMap::<_, Vec<(&Participant, &Marked, &Tally)>>::new();
    for (person, marked) in all(sample) {
        for tally in &marked.tallies {
            let condition = marked.occasion.condition.as_deref().unwrap_or("all");
            rows.entry((condition, tally.kind, slot(tally.face))).or_default().push((person, marked, tally));
        }
    }
    let mut suspects = Vec::new();
    for ((condition, kind, _), seen) in rows {
        let shares = |own: &[(&Participant, &Marked, &Tally)]| {
            let sum = |of: fn(&Tally) -> f64| own.iter().map(|it| of(it.2)).sum::<f64>();
            let count = sum(|it| it.count.into());
            (sum(|it| it.marked.into()) / count, sum(|it| it.by_chance) / count)
        };
        let (rates, chances): (Vec<f64>, Vec<f64>) =
            seen.chunk_by(|a, b| a.0.id == b.0.id).map(shares).unzip();
        let [rate, chance] = [&rates, &chances].map(|shares| stats::mean(shares).unwrap_or_default());
        let marked_by = rates.iter().filter(|&&rate| rate > 0.0).count();
        let p = match stats::paired_t(&rates, &chances) {
            _ if rates.len() < FEWEST => None,
            Ok(test) => Some(if test.t > 0.0 { test.p / 2.0 } else { 1.0 - test.p / 2.0 }),
            // Everyone did just the same, so only the signs can be counted.
            Err(_) => Some(if rate > chance { 0.5_f64.powi(rates.len() as i32) } else { 1.0 }),
        };
        let example = seen.iter().find_map(|(person, marked, tally)| {
            tally.example.as_ref().map(|(ms, why)| (moment(person, marked, *ms), why.as_str()))
        });
        suspects.push(Suspect {
            condition,
            kind,
            face: seen[0].2.face,
            saw: rates.len(),
            marked_by,
            rate,
            chance,
            p,
            example,
        });
    }
    let corrected = stats::holm(&suspects.iter().filter_map(|it| it.p).collect::<Vec<_>>());
    suspects
        .iter_mut()
        .filter_map(|it| it.p.as_mut())
        .zip(corrected)
        .for_each(|(p, corrected)| *p = corrected);
    suspects.sort_by(|a, b| (b.rate - b.chance).total_cmp(&(a.rate - a.chance)));
    suspects
}
