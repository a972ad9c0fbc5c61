//! A model's faces at the wrong moments. They are moved in time and never altered, so their amount and their rate
//! stay as they were.

use super::Feeler;
use crate::log::Cue;

pub(crate) enum Shuffle {
    /// For several people, whose scene is known to its end. Their stays are laid end to end as one loop, which is
    /// turned by some beats, so that each shows what others felt.
    Round {
        /// Each person, and for how many beats they stay.
        stays: Vec<(String, usize)>,
        /// When each beat begins, and then when the last ends.
        beats: Vec<f64>,
        by: usize,
    },
    /// For one person, whose game may still be under way. Faces come so many seconds late. Until the first are due,
    /// the last of a rehearsal stand in for those that the game's end will cut off.
    Late { by: f64, rehearsal: Box<Feeler>, rehearsal_seconds: f64 },
}

fn moved(cue: &Cue, who: &str, by: f64) -> Cue {
    let mut affect = cue.affect.clone();
    (affect.toward, affect.why) = (None, None);
    let seconds = ((cue.seconds + by) * 1000.0).round() / 1000.0;
    Cue { seconds, event: None, who: who.into(), affect, ..*cue }
}

/// What `of` shows from `from` until `until`, for `who` to show from `start` on.
fn stretch(cues: &[Cue], of: &str, [from, until]: [f64; 2], who: &str, start: f64) -> Vec<Cue> {
    let own = || cues.iter().filter(|cue| cue.who == of);
    let standing = own().rfind(|cue| cue.seconds <= from);
    let first = standing
        .map_or_else(|| Cue::neutral(start, who), |cue| Cue { seconds: start, ..moved(cue, who, 0.0) });
    let later = own().filter(|cue| from < cue.seconds && cue.seconds < until);
    std::iter::once(first).chain(later.map(|cue| moved(cue, who, start - from))).collect()
}

impl Shuffle {
    /// Adds to `shown` what follows from `source`, whose first `used` cues it has had before.
    pub(super) fn extend(&self, shown: &mut Vec<Cue>, source: &[Cue], used: usize) {
        match self {
            Self::Round { .. } if !shown.is_empty() => {}
            Self::Round { stays, beats, by } => {
                let tape: Vec<(&str, usize)> = stays
                    .iter()
                    .flat_map(|(who, stay)| (0..*stay).map(move |beat| (who.as_str(), beat)))
                    .collect();
                for (place, &(who, beat)) in tape.iter().enumerate() {
                    let (of, theirs) = tape[(place + by) % tape.len()];
                    for cue in stretch(source, of, [beats[theirs], beats[theirs + 1]], who, beats[beat]) {
                        shown.insert(shown.partition_point(|earlier| earlier.seconds <= cue.seconds), cue);
                    }
                }
            }
            Self::Late { by, rehearsal, rehearsal_seconds: end } => {
                let who = affectarium_scenes::dungeon::HERO;
                if shown.is_empty() {
                    shown.extend(stretch(&rehearsal.cues, who, [end - by, *end], who, 0.0));
                    shown.push(Cue::neutral(*by, who));
                }
                shown.extend(source[used..].iter().map(|cue| moved(cue, who, *by)));
            }
        }
    }
}
