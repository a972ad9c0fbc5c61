//! The conditions: which faces are shown over a line that has already been played.

use affectarium_emotion::Expression;
use affectarium_emotion::acore::Emotions;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::{LineRecord, Standing};
use super::settings::{LineSettings, RandomFaces};
use crate::{Random, Seed};

/// Where the faces in a line come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Faces {
    /// What each person feels, by ACORE: the paper's condition E.
    Acore,
    /// Always neutral: the paper's condition C.
    Neutral,
    /// Joy, hope, fear or distress at random: the paper's condition R.
    Random,
    /// ACORE's own sequences of faces, dealt to the wrong people: as much expression as in E, but out of place.
    Shuffled,
}

/// How many deals are tried. About a third give nobody their own.
const DEALS: u32 = 1000;

const RANDOM: [Expression; 4] = [Expression::Joy, Expression::Hope, Expression::Fear, Expression::Distress];

impl Faces {
    pub(super) fn show(self, settings: &LineSettings, seed: Seed, record: &mut LineRecord) {
        let mut random = seed.stream("random faces");
        // For each person: ACORE's last face, and what was shown instead.
        let mut last: Vec<Option<(Expression, Expression)>> = vec![None; record.people.len()];
        for person in record.beats.iter_mut().flat_map(|beat| &mut beat.line) {
            match self {
                _ if Some(person.id) == record.player => person.shown = Expression::Neutral,
                Self::Acore | Self::Shuffled => {
                    person.blend = settings.graded.then(|| blend(person, settings))
                }
                Self::Neutral => person.shown = Expression::Neutral,
                Self::Random => {
                    let last = &mut last[person.id as usize];
                    person.shown = match (*last, settings.random_faces) {
                        (Some((face, shown)), RandomFaces::OnChange) if face == person.face => shown,
                        _ => RANDOM[random.below(4) as usize],
                    };
                    *last = Some((person.face, person.shown));
                }
            }
        }
        if self == Self::Shuffled {
            deal(record, &mut seed.stream("shuffled faces"));
        }
    }
}

/// Whose sequence of faces someone is dealt, and what they do if they outstay it.
#[derive(Clone, Copy)]
struct Hand {
    source: usize,
    /// Begin it again, or else keep its last face.
    repeats: bool,
}

impl Hand {
    fn face<T: Copy>(self, sequences: &[Vec<T>], beat: usize) -> T {
        let sequence = &sequences[self.source];
        sequence[if self.repeats { beat % sequence.len() } else { beat.min(sequence.len() - 1) }]
    }
}

/// Gives everyone someone else's sequence of faces. People stay for different times, so sequences get cut
/// short or drawn out; the deal used is the one in which that alters the totals least.
fn deal(record: &mut LineRecord, random: &mut Random) {
    let of = |id| record.beats.iter().filter_map(move |beat| beat.line.iter().find(|it| it.id == id));
    let own: Vec<Vec<_>> =
        (0..record.people.len() as u32).map(|id| of(id).map(|it| (it.shown, it.blend)).collect()).collect();
    // The faces that aren't neutral, and the changes of face.
    let totals = |hands: &[Hand]| {
        hands.iter().zip(&own).fold((0_usize, 0_usize), |(amount, changes), (hand, stay)| {
            let face = |beat| hand.face(&own, beat).0;
            let expressive = (0..stay.len()).filter(|&beat| face(beat) != Expression::Neutral).count();
            (
                amount + expressive,
                changes + (1..stay.len()).filter(|&beat| face(beat) != face(beat - 1)).count(),
            )
        })
    };
    let mut hands: Vec<Hand> = (0..own.len()).map(|source| Hand { source, repeats: false }).collect();
    let (amount, changes) = totals(&hands);
    let deals = (0..DEALS).map(|_| {
        random.shuffle(&mut hands);
        hands.iter_mut().for_each(|hand| hand.repeats = random.below(2) == 0);
        hands.clone()
    });
    let all_wrong = deals.filter(|hands| hands.iter().enumerate().all(|(id, hand)| hand.source != id));
    let error = |hands: &Vec<Hand>| {
        let dealt = totals(hands);
        dealt.0.abs_diff(amount) + dealt.1.abs_diff(changes)
    };
    let Some(hands) = all_wrong.min_by_key(error) else { return };
    for (index, beat) in record.beats.iter_mut().enumerate() {
        for person in &mut beat.line {
            (person.shown, person.blend) = hands[person.id as usize].face(&own, index);
        }
    }
}

fn blend(person: &Standing, settings: &LineSettings) -> Emotions {
    let Emotions { joy, hope, distress, fear } = person.emotions;
    // Past full strength the mix keeps its proportions.
    let full = (joy + hope + distress + fear).max(settings.graded_full_at.get()).max(f64::MIN_POSITIVE);
    Emotions { joy: joy / full, hope: hope / full, distress: distress / full, fear: fear / full }
}
