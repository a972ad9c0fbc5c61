//! The faces that were on screen in one scene, as its log recorded them. No model is run.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use affectarium_emotion::Face;
use affectarium_scenes::plot::Event;
use affectarium_study::kinds::step::Shown;
use affectarium_study::log::{Cue, Performance};

use crate::participant::{FACES, Shares, slot};

/// An event's face is the one on screen within a tenth of a second, which is how often a dungeon records its hero's.
const LOOK_MS: u64 = 99;
/// A face takes a while to form, so a replay opens up to this long after the event.
const FORMING_MS: u64 = 500;

/// See the module.
pub struct Screen<'a> {
    shown: &'a Shown<'a>,
    /// By moment, and for each character by time.
    glimpses: Vec<Glimpse>,
}

/// One character's face for all or part of one of the scene's moments.
struct Glimpse {
    moment: usize,
    who: u32,
    ms: Range<u64>,
    /// How much of the moment that is.
    part: f64,
    face: Face,
    strength: f64,
}

/// How often one kind of event met one face, in one scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reaction {
    pub kind: &'static str,
    pub face: Face,
    pub count: u32,
    /// When the first of them is best seen.
    pub at_ms: u64,
}

/// One face at one event.
#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    pub kind: &'static str,
    pub face: Face,
    pub who: String,
    /// When it happened, and when it is best seen.
    pub ms: u32,
    pub at_ms: u64,
}

fn ms(seconds: f64) -> u64 {
    (seconds * 1000.0).round() as u64
}

fn span(shown: &Shown, moment: usize) -> Range<u64> {
    let start = u64::from(shown.first_ms) + moment as u64 * u64::from(shown.each_ms);
    start..start + u64::from(shown.each_ms)
}

fn own(shown: &Shown) -> Vec<Glimpse> {
    let glimpses = shown.faces.iter().map(|it| Glimpse {
        moment: it.moment,
        who: it.who,
        ms: span(shown, it.moment),
        part: 1.0,
        face: it.expression.into(),
        strength: it.magnitude,
    });
    glimpses.collect()
}

/// The scene's record says who was on screen, and the cues what they showed.
fn performed(shown: &Shown, cues: &[Cue]) -> Vec<Glimpse> {
    let (mut people, mut glimpses) = (BTreeMap::new(), Vec::with_capacity(shown.faces.len()));
    for present in &shown.faces {
        let (moment, who) = (present.moment, present.who);
        let (coming, (face, strength)) = people.entry(who).or_insert_with(|| {
            let id = shown.ids.get(who as usize);
            (cues.iter().filter(move |cue| Some(&cue.who) == id).peekable(), (Face::Neutral, 0.0))
        });
        let Range { mut start, end: last } = span(shown, moment);
        while start < last {
            while let Some(cue) = coming.next_if(|cue| ms(cue.seconds) <= start) {
                (*face, *strength) = (cue.face, cue.strength);
            }
            let end = coming.peek().map_or(last, |cue| ms(cue.seconds).min(last));
            let part = (end - start) as f64 / f64::from(shown.each_ms);
            glimpses.push(Glimpse { moment, who, ms: start..end, part, face: *face, strength: *strength });
            start = end;
        }
    }
    glimpses
}

impl<'a> Screen<'a> {
    pub fn new(shown: &'a Shown<'a>, performance: Option<&Performance>) -> Self {
        Self { shown, glimpses: performance.map_or_else(|| own(shown), |it| performed(shown, &it.cues)) }
    }

    fn first_at(&self, moment: usize) -> usize {
        self.glimpses.partition_point(|glimpse| glimpse.moment < moment)
    }

    /// Each face's share of the time in these moments, plain and weighted by its strength.
    pub fn shares(&self, moments: Range<usize>) -> (Shares, Shares) {
        let (mut shown, mut weighted) = ([0.0; FACES], [0.0; FACES]);
        for glimpse in &self.glimpses[self.first_at(moments.start)..self.first_at(moments.end)] {
            shown[slot(glimpse.face)] += glimpse.part;
            if glimpse.face != Face::Neutral {
                weighted[slot(glimpse.face)] += glimpse.part * glimpse.strength.clamp(0.0, 1.0);
            }
        }
        let all = shown.iter().sum::<f64>().max(1.0);
        (shown.map(|count| count / all), weighted.map(|sum| sum / all))
    }

    /// How often a character's face becomes another, for each minute that they are on screen. Everyone begins neutral.
    pub fn changes_a_minute(&self) -> f64 {
        let (mut latest, mut changes, mut ms) = (BTreeMap::new(), 0_u32, 0);
        for glimpse in &self.glimpses {
            let before = latest.entry(glimpse.who).or_insert(Face::Neutral);
            changes += u32::from(std::mem::replace(before, glimpse.face) != glimpse.face);
            ms += glimpse.ms.end - glimpse.ms.start;
        }
        f64::from(changes) * 60_000.0 / ms.max(1) as f64
    }

    /// The face of each character whom an event concerns: the event's place, and the glimpse's.
    fn at_events<'e>(&'e self, events: &'e [Event]) -> impl Iterator<Item = (usize, usize)> {
        events.iter().enumerate().flat_map(move |(index, event)| {
            let looked = ms(event.seconds).saturating_add(LOOK_MS);
            let since_first = looked.saturating_sub(self.shown.first_ms.into());
            let moment = (since_first / u64::from(self.shown.each_ms.max(1))) as usize;
            let during = (self.first_at(moment)..self.glimpses.len())
                .take_while(move |&at| self.glimpses[at].moment == moment);
            let is_concerned = move |&at: &usize| {
                let Glimpse { who, ms: lasts, .. } = &self.glimpses[at];
                lasts.contains(&looked)
                    && self.shown.ids.get(*who as usize).is_some_and(|id| event.concerns(id))
            };
            during.filter(is_concerned).map(move |at| (index, at))
        })
    }

    /// When a glimpse at the first of `events` is best seen, before the next of them.
    fn when_best_seen(&self, at: usize, events: &[Event]) -> u64 {
        let happened = ms(events[0].seconds);
        let next = events.iter().map(|it| ms(it.seconds)).find(|&it| it > happened);
        let latest =
            (happened + FORMING_MS).min(next.unwrap_or(u64::MAX) - 1).max(happened.saturating_add(LOOK_MS));
        self.best_seen(at, happened, latest)
    }

    /// The faces of those whom each event concerns.
    pub fn reactions(&self, events: &[Event]) -> Vec<Reaction> {
        let mut all: Vec<Reaction> = Vec::new();
        for (index, at) in self.at_events(events) {
            let (kind, face) = (events[index].kind, self.glimpses[at].face);
            match all.iter_mut().find(|it| it.face == face && it.kind == kind) {
                Some(reaction) => reaction.count += 1,
                None => all.push(Reaction {
                    kind,
                    face,
                    count: 1,
                    at_ms: self.when_best_seen(at, &events[index..]),
                }),
            }
        }
        all.shrink_to_fit();
        all
    }

    /// The same one by one. Two people with one face at one event are one.
    pub fn occurrences(&self, events: &[Event]) -> Vec<Occurrence> {
        let mut seen = BTreeSet::new();
        let fresh =
            self.at_events(events).filter(|&(index, at)| seen.insert((index, slot(self.glimpses[at].face))));
        let occurrence = |(index, at): (usize, usize)| Occurrence {
            kind: events[index].kind,
            face: self.glimpses[at].face,
            who: self.shown.ids[self.glimpses[at].who as usize].clone(),
            ms: ms(events[index].seconds) as u32,
            at_ms: self.when_best_seen(at, &events[index..]),
        };
        fresh.map(occurrence).collect()
    }

    /// The last time from `earliest` to `latest` at which the face of one glimpse is known to be still on screen.
    fn best_seen(&self, at: usize, earliest: u64, latest: u64) -> u64 {
        let first = &self.glimpses[at];
        let own = self.glimpses[at..].iter().filter(|it| it.who == first.who);
        let last =
            own.take_while(|it| it.face == first.face && it.ms.start <= latest).last().unwrap_or(first);
        // A dungeon's face is sampled as a moment begins, and a line's holds to its end.
        if self.shown.game.is_some() { last.ms.start.max(earliest) } else { latest.min(last.ms.end - 1) }
    }
}
