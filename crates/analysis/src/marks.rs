//! The moments that one participant marked as wrong in one scene or clip, beside what was on screen at each.

use affectarium_emotion::Face;
use affectarium_study::Visit;
use affectarium_study::format::{MarkingKind, Response};
use affectarium_study::kinds::step::Typed;
use affectarium_study::kinds::step::review::{self, Stretch};
use affectarium_study::log::{Cue, Log, Mark};

use crate::apa;
use crate::participant::{Given, Occasion};
use crate::screen::{Occurrence, Screen};

/// A mark answers an event if it comes from this soon after it to this late.
pub const REACTION_MS: Stretch = (200, 2500);
/// A dial that falls this far counts as a mark, at the time when it began to.
const DIAL_FALL: u32 = 15;

/// What there was to mark.
pub struct Watched<'a> {
    /// The scene, which for a review is an earlier step.
    pub scene: Visit<'a>,
    /// What it is called, if others have seen the very same.
    pub name: Option<String>,
    pub stretches: Vec<Stretch>,
    pub occurrences: Vec<Occurrence>,
}

impl<'a> Watched<'a> {
    /// `None` unless it is a finished step that takes marks.
    pub fn at(log: &'a Log, visit: &Visit<'a>) -> Option<Self> {
        visit.page.step.marking().filter(|_| visit.record.is_finished())?;
        let is_review = matches!(visit.kind(), Typed::Review(_));
        let scene = if is_review { review::reviewed(log, visit)? } else { visit.clone() };
        let measures = scene.kind().measures(scene.record);
        let (Some(shown), Some(take)) = (&measures.shown, scene.take()) else {
            let stretches = vec![(0, (1000.0 * measures.viewing?.seconds) as u32)];
            let name = scene.record.stimulus.clone().or(Some(scene.page.id.clone()));
            return Some(Self { scene, name, stretches, occurrences: Vec::new() });
        };
        let whole = (0, shown.first_ms.saturating_add(shown.each_ms.saturating_mul(shown.moments as u32)));
        let stretches = if is_review { joined(review::watched(visit.record)) } else { vec![whole] };
        let mut occurrences =
            Screen::new(shown, take.record.performance.as_ref()).occurrences(&take.events().ok()?);
        occurrences.retain(|it| stretches.iter().any(|&(from, to)| (from..to).contains(&it.ms)));
        let route: Vec<String> =
            measures.decisions.iter().map(|decision| decision.option.to_string()).collect();
        let route =
            if route.is_empty() { String::new() } else { format!(", with the choices {}", route.join(" ")) };
        let is_shared = !take.staging.name.is_empty() && !is_review && measures.choices.is_empty();
        Some(Self {
            name: is_shared.then(|| take.staging.name.clone() + &route),
            scene,
            stretches,
            occurrences,
        })
    }

    pub fn ms(&self) -> u32 {
        self.stretches.iter().fold(0, |sum, (from, to)| sum.saturating_add(to.saturating_sub(*from)))
    }

    /// The part of the time to react to something that was watched.
    fn window(&self, ms: u32) -> Stretch {
        let end = self.stretches.iter().find(|&&(from, to)| (from..to).contains(&ms)).map_or(ms, |it| it.1);
        (end.min(ms.saturating_add(REACTION_MS.0)), end.min(ms.saturating_add(REACTION_MS.1)))
    }
}

fn joined(mut stretches: Vec<Stretch>) -> Vec<Stretch> {
    stretches.dedup_by(|next, last| {
        let follows = next.0 == last.1;
        last.1 = if follows { next.1 } else { last.1 };
        follows
    });
    stretches
}

/// When each press came, or each fall of the dial began.
fn presses(marks: &[Mark]) -> Vec<u32> {
    let (mut times, mut level, mut fall) = (Vec::new(), Mark::DIAL_START, None);
    for mark in marks {
        let Some(value) = mark.value else {
            times.push(mark.ms);
            continue;
        };
        let before = std::mem::replace(&mut level, value);
        fall = fall.filter(|_| value <= before);
        let (began, top) = if value < before { *fall.get_or_insert((mark.ms, before)) } else { continue };
        times.extend((top - value >= DIAL_FALL && top - before < DIAL_FALL).then_some(began));
    }
    times
}

/// How one kind of event with one face was marked, in one scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub kind: &'static str,
    pub face: Face,
    pub count: u32,
    pub marked: u32,
    /// How many would be marked by as many presses at random times.
    pub by_chance: f64,
    /// The first that was marked: when it is best seen, and the model's reason.
    pub example: Option<(u64, String)>,
}

/// See the module.
#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    pub occasion: Occasion,
    /// The scene's place in the log's steps.
    pub scene: usize,
    /// See [`Watched::name`].
    pub name: Option<String>,
    pub ms: u32,
    pub is_dial: bool,
    pub marks: Vec<Mark>,
    pub presses: Vec<u32>,
    pub tallies: Vec<Tally>,
}

/// The model's own sentence, or else what it felt.
fn reason(cues: &[Cue], occurrence: &Occurrence) -> String {
    let shown = cues
        .iter()
        .rfind(|cue| cue.who == occurrence.who && 1000.0 * cue.seconds <= occurrence.at_ms as f64 + 0.5);
    let Some(affect) = shown.map(|cue| &cue.affect) else { return String::new() };
    let felt = affect.emotions.iter().filter(|(_, strength)| **strength >= 0.05);
    let felt: Vec<String> = felt.map(|(name, strength)| format!("{name} {}", apa::two(*strength))).collect();
    affect.why.clone().unwrap_or(felt.join(", "))
}

impl Marked {
    pub fn of(log: &Log, visit: &Visit) -> Option<Self> {
        let (watched, presses) = (Watched::at(log, visit)?, presses(&visit.record.marks));
        let take = watched.scene.take().filter(|_| !presses.is_empty());
        let cues = take.as_ref().and_then(|take| take.shown().ok()).unwrap_or_default();
        let mut tallies: Vec<Tally> = Vec::new();
        for it in &watched.occurrences {
            let place = tallies
                .iter()
                .position(|tally| (tally.kind, tally.face) == (it.kind, it.face))
                .unwrap_or(tallies.len());
            if place == tallies.len() {
                tallies.push(Tally {
                    kind: it.kind,
                    face: it.face,
                    count: 0,
                    marked: 0,
                    by_chance: 0.0,
                    example: None,
                });
            }
            let (tally, (from, to)) = (&mut tallies[place], watched.window(it.ms));
            tally.count += 1;
            tally.by_chance +=
                1.0 - (1.0 - f64::from(to - from) / f64::from(watched.ms())).powi(presses.len() as i32);
            if presses.iter().any(|press| (from..to).contains(press)) {
                tally.marked += 1;
                tally.example.get_or_insert_with(|| (it.at_ms, reason(&cues, it)));
            }
        }
        Some(Self {
            occasion: Occasion::of(visit.record),
            scene: watched.scene.index,
            ms: watched.ms(),
            name: watched.name,
            is_dial: visit.page.step.marking()?.by == MarkingKind::Dial,
            marks: visit.record.marks.clone(),
            presses,
            tallies,
        })
    }

    /// The number of its marks, as a variable of its trial.
    pub fn count(&self) -> Option<Given> {
        let Occasion { step, trial, condition, .. } = self.occasion.clone();
        let value = Response::Number(self.presses.len() as f64);
        trial.map(|_| Given { question: format!("{step}_marks"), trial, condition, value, response_ms: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dial_marks_the_start_of_each_long_fall_once() {
        let moves = [(100, 45), (200, 55), (900, 50), (1000, 40), (1100, 10), (2000, 60), (3000, 45)];
        assert_eq!(presses(&moves.map(|(ms, value)| Mark::new(ms, Some(value)))), [900, 3000]);
    }
}
