//! A model's faces at the wrong moments. They are moved in time and never altered, so their amount and their rate
//! stay as they were.

use affectarium_scenes::Random;

use super::Feeler;
use crate::log::Cue;

pub(crate) enum Shuffle {
    /// For several people, whose scene is known to the end of each round.
    Rounds(Vec<Round>),
    /// For one person, whose game may still be under way. Faces come so many seconds late. Until the first are due,
    /// the last of a rehearsal stand in for those that the game's end will cut off.
    Late { by: f64, rehearsal: Box<Feeler>, rehearsal_seconds: f64 },
}

/// People's stays are laid end to end as one loop, which is turned by some beats, so that each shows what others felt.
pub(crate) struct Round {
    /// Each person, and for how many beats they stay.
    stays: Vec<(String, usize)>,
    /// When each beat begins, and then when the last ends.
    beats: Vec<f64>,
    by: usize,
}

impl Round {
    pub fn new(stays: Vec<(String, usize)>, beats: Vec<f64>, random: &mut Random) -> Self {
        // Turned by at least the longest stay, and by that much less than all, nobody gets a beat of their own.
        let all: usize = stays.iter().map(|it| it.1).sum();
        let least = (beats.len() - 1).min(all / 2);
        Self { by: least + random.below((all - 2 * least) as u32) as usize, stays, beats }
    }

    /// For people who all stay throughout: turned further if they would only trade faces, at the very same moments.
    pub fn unaligned(self) -> Self {
        let count = self.beats.len() - 1;
        Self { by: self.by + if self.by.is_multiple_of(count) { count / 2 } else { 0 }, ..self }
    }

    fn deal(&self, shown: &mut Vec<Cue>, source: &[Cue]) {
        let Self { stays, beats, by } = self;
        let tape: Vec<(&str, usize)> =
            stays.iter().flat_map(|(who, stay)| (0..*stay).map(move |beat| (who.as_str(), beat))).collect();
        for (place, &(who, beat)) in tape.iter().enumerate() {
            let (of, theirs) = tape[(place + by) % tape.len()];
            let theirs = stretch(source, of, [beats[theirs], beats[theirs + 1]], who, beats[beat]);
            // The end of a longer beat has no room in this one.
            for cue in theirs.into_iter().filter(|cue| cue.seconds < beats[beat + 1]) {
                shown.insert(shown.partition_point(|earlier| earlier.seconds <= cue.seconds), cue);
            }
        }
    }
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
            Self::Rounds(_) if !shown.is_empty() => {}
            Self::Rounds(rounds) => rounds.iter().for_each(|round| round.deal(shown, source)),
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
