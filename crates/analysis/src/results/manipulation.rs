//! The thesis's manipulation check: what was on screen, beside what participants say that they saw.

use affectarium_emotion::Face;

use super::background::Correlation;
use crate::participant::{STRETCHES, Scene, Shares, average, slot};
use crate::sample::Sample;

/// One face in one condition. Each figure is a mean of participants' own means.
pub struct Seen {
    pub face: Face,
    pub time_on_screen: f64,
    pub weighted: f64,
    /// For a dungeon: the weighted frequencies of passive and of active emotions.
    pub passive: Option<f64>,
    pub active: Option<f64>,
    /// The mean answer to the question of how often it appeared.
    pub reported: Option<f64>,
    /// Between a participant's time on screen and their answer.
    pub agreement: Option<Correlation>,
}

pub struct Manipulation {
    pub condition: String,
    pub n: usize,
    pub seen: Vec<Seen>,
    pub timeline: [Shares; STRETCHES],
}

pub fn check(sample: &Sample) -> Vec<Manipulation> {
    sample.catalogue.condition_ids().filter_map(|condition| in_condition(sample, condition)).collect()
}

fn in_condition(sample: &Sample, condition: &str) -> Option<Manipulation> {
    let saw_it = |scenes: &[Scene]| scenes.iter().any(|scene| scene.condition == condition);
    let people: Vec<_> = sample.analysed.iter().filter(|person| saw_it(&person.scenes)).collect();
    let mean = |measure: &dyn Fn(&Scene) -> Option<f64>| {
        average(people.iter().filter_map(|person| person.saw(condition, measure)))
    };
    let seen = |&face: &Face| {
        let at = slot(face);
        let question = sample.catalogue.frequency_of(face).map(|asked| &asked.question);
        let both: Vec<(f64, f64)> = (people.iter())
            .filter_map(|it| {
                it.saw(condition, |scene| Some(scene.shown[at])).zip(it.rating(&question?.id, condition))
            })
            .collect();
        let seen = Seen {
            face,
            time_on_screen: mean(&|scene| Some(scene.shown[at]))?,
            weighted: mean(&|scene| Some(scene.weighted[at]))?,
            passive: mean(&|scene| Some(scene.dungeon.as_ref()?.passive?[at])),
            active: mean(&|scene| Some(scene.dungeon.as_ref()?.active?[at])),
            reported: average(both.iter().map(|it| it.1)),
            agreement: (!both.is_empty()).then(|| Correlation::of(both.iter().copied())),
        };
        (seen.time_on_screen > 0.0 || seen.reported.is_some()).then_some(seen)
    };
    let seen: Vec<Seen> = Face::ALL.iter().filter_map(seen).collect();
    let timeline = std::array::from_fn(|stretch| {
        let mut shares = Shares::default();
        for at in seen.iter().map(|seen| slot(seen.face)) {
            shares[at] =
                mean(&|scene| Some(f64::from(scene.timeline[stretch][at]) / 100.0)).unwrap_or_default();
        }
        shares
    });
    (!people.is_empty()).then(|| Manipulation {
        condition: condition.into(),
        n: people.len(),
        seen,
        timeline,
    })
}
