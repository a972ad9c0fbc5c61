//! What each person is doing at a moment of a line, apart from where the screen puts them.

use std::f64::consts::TAU;

use affectarium_scenes::line::{self, Action, BeatKind, LineRecord, Outcome, Standing};
use affectarium_study::model::Timeline;

use crate::stage::easing::ease;

/// How long the queue stands calmly before its first beat.
pub const LEAD_IN_MS: f64 = line::LEAD_IN_MS as f64;

/// How long a line takes, from time 0 until the last buyer has left.
pub fn duration_ms(record: &LineRecord, beat_ms: f64) -> f64 {
    LEAD_IN_MS + record.beats.len() as f64 * beat_ms
}

/// A moment of a line.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub record: &'a LineRecord,
    /// The faces, if they are not the record's.
    pub timeline: Option<&'a Timeline>,
    pub time_ms: f64,
    pub beat_ms: f64,
    /// With reduced motion, people jump from one stance to the next.
    pub calm: bool,
}

/// What the caption beneath someone says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Passing,
    Protesting,
    Yielding,
    GotPast,
    Blocked,
    KeptPlace,
    LostPlace,
    Buying,
}

/// One person at one moment. Nothing here depends on their face, so it is the same in every condition.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Figure<'a> {
    /// Counted from 0 at the head; fractional while walking, and −1 at the door.
    pub place: f64,
    /// The place at which they end the beat, where their remark stands.
    pub bound_for: usize,
    /// The rear of the two places that they are contesting.
    pub contest: Option<usize>,
    /// From 0 in the queue to 1 in the passing lane.
    pub aside: f64,
    /// From 0 to 1 as a passer draws level with the person ahead.
    pub advance: f64,
    /// A shove, from −1 (to the rear) to 1.
    pub jostle: f64,
    /// A winner's hop, from 0 to 1.
    pub hop: f64,
    pub opacity: f64,
    pub health: f64,
    /// Health when the beat began, so that a loss can be marked.
    pub health_before: f64,
    pub reputation: f64,
    pub deed: Option<Deed>,
    /// What they say, and its opacity.
    pub remark: Option<(&'a str, f64)>,
    /// While buying: from 0 to 1 as the game crosses the counter.
    pub purchase: Option<f64>,
}

impl<'a> Moment<'a> {
    /// The current beat and the share of it that has gone; `None` during the lead-in.
    pub fn beat(&self) -> Option<(usize, f64)> {
        let beats = (self.time_ms - LEAD_IN_MS) / self.beat_ms;
        let index = (beats as usize).min(self.record.beats.len().checked_sub(1)?);
        (beats >= 0.0).then(|| (index, (beats - index as f64).min(1.0)))
    }

    pub fn standing(&self, beat: usize, id: usize) -> Option<(usize, &'a Standing)> {
        self.record.beats.get(beat)?.line.iter().enumerate().find(|(_, person)| person.id as usize == id)
    }

    /// Where someone stood, and in what state, as a beat began.
    fn before(&self, beat: usize, id: usize) -> (usize, f64, f64) {
        let Some((place, person)) = beat.checked_sub(1).and_then(|last| self.standing(last, id)) else {
            return (id, 1.0, 1.0);
        };
        let served = usize::from(self.record.beats[beat - 1].beat == BeatKind::Serve);
        (place.saturating_sub(served), person.health, person.reputation)
    }

    pub fn figure(&self, id: usize) -> Figure<'a> {
        let standing_at = |place: usize| Figure {
            place: place as f64,
            bound_for: place,
            opacity: 1.0,
            health: 1.0,
            health_before: 1.0,
            reputation: 1.0,
            ..Figure::default()
        };
        let Some((index, share)) = self.beat() else { return standing_at(id) };
        let Some((place, person)) = self.standing(index, id) else {
            return Figure { place: -1.0, opacity: 0.0, ..standing_at(0) };
        };
        let (from, health, reputation) = self.before(index, id);
        let paid = ease(share, 0.2, 0.5);
        let mut figure = Figure {
            health: health + (person.health - health) * paid,
            health_before: health,
            reputation: reputation + (person.reputation - reputation) * paid,
            ..standing_at(place)
        };

        let beat = &self.record.beats[index];
        let does = |place: Option<usize>, action| {
            place.and_then(|at| beat.line.get(at)).is_some_and(|other| other.action == action)
        };
        let passing = person.action == Action::Pass;
        let timing = Timing { share, calm: self.calm };
        let mut speaks = (0.02, 1.0);
        match beat.beat {
            BeatKind::Intend if passing => figure.set_out(place, timing),
            BeatKind::Respond if passing => {
                figure.press_on(place, does(place.checked_sub(1), Action::Protest), timing)
            }
            BeatKind::Respond if does(Some(place + 1), Action::Pass) => {
                figure.respond(place, person.action, timing)
            }
            BeatKind::Resolve => {
                let ahead = from.checked_sub(1).zip(index.checked_sub(1));
                let ahead = ahead.and_then(|(ahead, last)| self.record.beats[last].line.get(ahead));
                let opposed = ahead.is_some_and(|ahead| ahead.action == Action::Protest);
                figure.resolve(from, person, opposed, timing);
                speaks.0 = 0.24;
            }
            BeatKind::Serve => {
                figure.move_up(person.action, timing);
                speaks.1 = 0.8;
            }
            BeatKind::Intend | BeatKind::Respond => {}
        }
        let heard = ease(share, speaks.0, speaks.0 + 0.05) - ease(share, speaks.1 - 0.04, speaks.1);
        figure.remark = person.remark.as_deref().filter(|_| heard > 0.0).map(|remark| (remark, heard));
        figure
    }
}

#[derive(Clone, Copy)]
struct Timing {
    share: f64,
    calm: bool,
}

impl Timing {
    /// From 0 to 1 between two shares of the beat. Calm moves all jump together, so nobody stands on anybody.
    fn moved(self, start: f64, end: f64) -> f64 {
        match self.calm {
            true => f64::from(self.share >= if start < 0.7 { 0.1 } else { 0.9 }),
            false => ease(self.share, start, end),
        }
    }

    /// Swings `times` times between two shares of the beat, starting and ending at rest.
    fn swing(self, start: f64, end: f64, times: f64) -> f64 {
        let gone = (self.share - start) / (end - start);
        if self.calm || !(0.0..1.0).contains(&gone) { 0.0 } else { (TAU * times * gone).sin() }
    }
}

/// How far a passer has advanced after setting out, and after being opposed or let by.
const SET_OUT: f64 = 0.7;

fn advance_after_response(opposed: bool) -> f64 {
    if opposed { 0.5 } else { 1.0 }
}

impl Figure<'_> {
    fn set_out(&mut self, place: usize, timing: Timing) {
        self.contest = Some(place);
        self.deed = Some(Deed::Passing);
        self.aside = timing.moved(0.02, 0.26);
        self.advance = SET_OUT * timing.moved(0.22, 0.5);
    }

    fn press_on(&mut self, place: usize, opposed: bool, timing: Timing) {
        self.contest = Some(place);
        self.deed = Some(Deed::Passing);
        self.aside = 1.0;
        self.advance = SET_OUT + (advance_after_response(opposed) - SET_OUT) * timing.moved(0.12, 0.5);
        if opposed {
            self.jostle = -timing.swing(0.1, 0.55, 1.5).abs();
        }
    }

    fn respond(&mut self, place: usize, action: Action, timing: Timing) {
        self.contest = Some(place + 1);
        if action == Action::Protest {
            self.deed = Some(Deed::Protesting);
            self.jostle = -timing.swing(0.05, 0.5, 1.5).abs();
        } else {
            self.deed = Some(Deed::Yielding);
        }
    }

    fn resolve(&mut self, from: usize, person: &Standing, opposed: bool, timing: Timing) {
        let Some(outcome) = person.outcome else { return };
        let passing = person.action == Action::Pass;
        let walked = timing.moved(0.02, 0.28);
        self.place = from as f64 + (self.place - from as f64) * walked;
        self.contest = Some(from + usize::from(!passing));
        if passing {
            self.advance = advance_after_response(opposed) * (1.0 - walked);
            self.aside = 1.0 - timing.moved(0.24, 0.46);
        }
        if outcome == Outcome::Won {
            self.hop = timing.swing(0.48, 0.66, 0.5);
        }
        self.deed = Some(match (passing, outcome) {
            (true, Outcome::Won) => Deed::GotPast,
            (true, Outcome::Lost) => Deed::Blocked,
            (false, Outcome::Won) => Deed::KeptPlace,
            (false, Outcome::Lost) => Deed::LostPlace,
        });
    }

    fn move_up(&mut self, action: Action, timing: Timing) {
        self.place -= timing.moved(0.76, 1.0);
        if action == Action::Buy {
            self.deed = Some(Deed::Buying);
            self.purchase = Some(timing.moved(0.25, 0.55));
            self.opacity = 1.0 - timing.moved(0.78, 0.94);
        }
    }
}
