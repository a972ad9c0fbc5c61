//! Two faults that sink a comparison: conditions that differ in how much they show, and those that hardly differ.

use affectarium_emotion::Face;

use super::{Repertoire, Tally};
use crate::{apa, pairs};

/// Amounts of expression that are further apart than this differ much.
const UNEQUAL: f64 = 0.15;
/// And mean strengths.
const UNEQUAL_STRENGTH: f64 = 0.4;
/// Conditions are alike if less than this share of their faces would have to change to make their tables equal.
const ALIKE_IN_TABLE: f64 = 0.1;
/// Or if the same scenes, played under both, have other faces for less than this share of the time.
const ALIKE_IN_REPLAY: f64 = 0.05;

/// For some pairs of conditions, the share of the time with different faces for the very same events.
pub type Replayed<'a> = [([&'a str; 2], f64)];

pub struct Warning<'a> {
    pub code: &'static str,
    pub scene: &'a str,
    pub conditions: [&'a str; 2],
    pub message: String,
}

/// The total variation distance between two sets of shares.
fn distance(first: impl Fn(Face) -> f64, second: impl Fn(Face) -> f64) -> f64 {
    Face::ALL.iter().map(|&face| (first(face) - second(face)).abs()).sum::<f64>() / 2.0
}

/// That of time on screen or that of the faces at events, whichever is more. Each kind of event weighs by its number.
fn difference(first: &Tally, second: &Tally) -> f64 {
    let (mut sum, mut events) = (0.0, 0.0);
    for (kind, ours) in &first.events {
        let Some(theirs) = second.events.get(kind) else { continue };
        let weight = f64::from(ours.n()) + f64::from(theirs.n());
        sum += weight * distance(|face| ours.share(face), |face| theirs.share(face));
        events += weight;
    }
    distance(|face| first.share(face), |face| second.share(face)).max(sum / f64::max(events, 1.0))
}

fn unequal(first: &Tally, second: &Tally) -> Option<String> {
    let amounts = [first.amount(), second.amount()];
    let [ours, theirs] = amounts.map(apa::percent);
    ((amounts[0] - amounts[1]).abs() > UNEQUAL).then(|| {
        format!(
            "differ much in amount of expression: {ours} and {theirs} of the time. Ratings may follow how much is \
             shown, and not when. A shuffled control would match the amount."
        )
    })
}

fn fainter(first: &Tally, second: &Tally) -> Option<String> {
    let strengths = [first.strength()?, second.strength()?];
    let [ours, theirs] = strengths.map(|strength| apa::bounded(strength, 2));
    ((strengths[0] - strengths[1]).abs() > UNEQUAL_STRENGTH).then(|| {
        format!("differ much in strength of expression: {ours} and {theirs}. Ratings may follow how clear the faces are.")
    })
}

fn alike(first: &Tally, second: &Tally, replayed: Option<f64>) -> Option<String> {
    let evidence = match (replayed, difference(first, second)) {
        (Some(share), _) if share < ALIKE_IN_REPLAY => {
            format!("for the same events, their faces differ {} of the time", apa::percent(share))
        }
        (_, share) if share < ALIKE_IN_TABLE => {
            format!(
                "over time and at events, their shares of faces are at most {} apart",
                apa::percent(share)
            )
        }
        _ => return None,
    };
    Some(format!("hardly differ: {evidence}. Participants may not be able to tell them apart."))
}

impl Repertoire {
    pub(super) fn warnings(&self, replayed: &Replayed) -> Vec<Warning<'_>> {
        let mut all = Vec::new();
        for (scene, tallies) in self.each() {
            for (&(a, first), &(b, second)) in pairs(&tallies) {
                if !self.rivals.iter().any(|pair| *pair == [a, b]) {
                    continue;
                }
                let share = replayed.iter().find(|(pair, _)| *pair == [a, b]).map(|&(_, share)| share);
                let found = unequal(first, second).map(|text| ("unequal_amount", text));
                let found = found.or_else(|| Some(("unequal_strength", fainter(first, second)?)));
                let found = found.or_else(|| Some(("hardly_different", alike(first, second, share)?)));
                all.extend(found.map(|(code, text)| Warning {
                    code,
                    scene,
                    conditions: [a, b],
                    message: format!("In the {scene}, “{a}” and “{b}” {text}"),
                }));
            }
        }
        all
    }
}
