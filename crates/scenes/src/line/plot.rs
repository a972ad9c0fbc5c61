//! A line in the common vocabulary. Its effects are the very changes that ACORE appraises.

use std::collections::BTreeMap;

use affectarium_emotion::Unit;
use affectarium_emotion::acore::Change;
use serde_json::json;

use super::queue::stake;
use super::record::{Action, BeatKind, LineRecord, Outcome, Standing};
use super::table::{Expectations, Table};
use super::{LineSettings, RESOURCES};
use crate::plot::{ASKED_EVERY_MS, Character, Effect, Event, Moment, Plot};

/// How long the queue stands calmly before its first beat.
pub const LEAD_IN_MS: u32 = 1500;

/// What events call the person of this id: "p1" stood at the front.
pub fn character_id(id: u32) -> String {
    format!("p{}", id + 1)
}

impl LineSettings {
    /// When a beat begins, counted from 0.
    pub fn beat_seconds(&self, beat: usize) -> f64 {
        self.seconds_into(beat, 0)
    }

    fn seconds_into(&self, beat: usize, ms: u32) -> f64 {
        (f64::from(LEAD_IN_MS + ms) + beat as f64 * f64::from(self.beat_ms)) / 1000.0
    }
}

impl LineRecord {
    /// The events of its plot alone.
    #[doc(hidden)]
    pub fn events(&self, settings: &LineSettings) -> Vec<Event> {
        let (table, expect) = (&settings.table, settings.expectations());
        let mut teller = Teller { table, expect, seconds: 0.0, events: Vec::new(), open: BTreeMap::new() };
        for (index, beat) in self.beats.iter().enumerate() {
            let before = index.checked_sub(1).map_or(&[][..], |last| &self.beats[last].line);
            teller.seconds = settings.beat_seconds(index);
            teller.tell(beat.beat, &beat.line, before);
        }
        teller.events
    }

    /// Its characters and events. `settings` are those that it was played with.
    pub fn plot(&self, settings: &LineSettings) -> Plot {
        let (mut events, mut moments) = (self.events(settings).into_iter().peekable(), Vec::new());
        for (index, beat) in self.beats.iter().enumerate() {
            let faces = beat.line.iter().filter(|person| Some(person.id) != self.player);
            let ask: Vec<String> = faces.map(|person| character_id(person.id)).collect();
            let seconds = settings.beat_seconds(index);
            while let Some(event) = events.next_if(|event| event.seconds <= seconds) {
                moments.push(Moment { seconds, event: Some(event), ask: ask.clone() });
            }
            for ms in (ASKED_EVERY_MS..settings.beat_ms).step_by(ASKED_EVERY_MS as usize) {
                moments.push(Moment {
                    seconds: settings.seconds_into(index, ms),
                    event: None,
                    ask: ask.clone(),
                });
            }
        }
        let characters = (0..).zip(&self.people).map(|(id, member)| {
            let weights = [0, 1, 2].map(|at| (RESOURCES[at], member.weights[at].get()));
            Character::new(character_id(id), &member.name, &weights, Some(id) != self.player)
        });
        Plot { characters: characters.collect(), moments, seconds: settings.beat_seconds(self.beats.len()) }
    }
}

struct Teller<'a> {
    table: &'a Table,
    expect: Expectations,
    /// When the beat that is being told begins.
    seconds: f64,
    events: Vec<Event>,
    /// For each person, the event whose prospect hangs over them.
    open: BTreeMap<u32, u32>,
}

fn effects(person: &Standing, changes: [Change; 3]) -> Vec<Effect> {
    let effect = |(resource, change): (&'static str, Change)| Effect {
        who: character_id(person.id),
        resource: resource.into(),
        change: change.amount,
        certainty: change.certainty.get(),
    };
    RESOURCES.into_iter().zip(changes).filter(|(_, change)| change.amount != 0.0).map(effect).collect()
}

impl Teller<'_> {
    fn tell(&mut self, kind: BeatKind, line: &[Standing], before: &[Standing]) {
        // By the end of a resolve beat, a pass has changed the order.
        let order = if kind == BeatKind::Resolve { before } else { line };
        let passes = (1..order.len()).filter(|&place| order[place].action == Action::Pass);
        for place in passes {
            let pair = [&order[place], &order[place - 1]];
            match kind {
                BeatKind::Intend => self.attempt(pair, stake(place)),
                BeatKind::Respond => self.response(pair, stake(place)),
                BeatKind::Resolve => {
                    let won = |it: &Standing| it.id == pair[0].id && it.outcome == Some(Outcome::Won);
                    self.outcome(pair, stake(place), line.iter().any(won));
                }
                BeatKind::Serve => {}
            }
        }
        if let (BeatKind::Serve, Some(buyer)) = (kind, line.first()) {
            self.add("purchase", buyer, None, None, Vec::new());
        }
    }

    fn attempt(&mut self, [passer, ahead]: [&Standing; 2], stake: f64) {
        let hoped = effects(passer, self.expect.setting_out.changes(stake));
        let event = self.add("pass_attempt", passer, Some(ahead), None, hoped);
        self.open.insert(passer.id, event);
    }

    fn response(&mut self, [passer, ahead]: [&Standing; 2], stake: f64) {
        let (kind, theirs, passers) = match ahead.action {
            Action::Protest => ("protest", self.expect.protesting, self.expect.opposed),
            _ => ("give_way", self.expect.yielding, self.expect.unopposed),
        };
        let both = [effects(ahead, theirs.changes(stake)), effects(passer, passers.changes(stake))].concat();
        let event = self.add(kind, ahead, Some(passer), None, both);
        self.open.insert(ahead.id, event);
    }

    fn outcome(&mut self, [passer, ahead]: [&Standing; 2], stake: f64, passed: bool) {
        let table = self.table;
        let in_protest = |cost: Unit| if ahead.action == Action::Protest { cost.get() } else { 0.0 };
        let (gain, kinds) =
            if passed { (stake, ["got_past", "lost_place"]) } else { (0.0, ["blocked", "kept_place"]) };
        let sides = [
            (passer, in_protest(table.pass_health_cost), table.pass_reputation_cost.get(), gain),
            (ahead, in_protest(table.protest_health_cost), in_protest(table.protest_reputation_cost), -gain),
        ];
        for (kind, (person, health, reputation, rank)) in kinds.into_iter().zip(sides) {
            let paid = [-health.min(person.health), -reputation.min(person.reputation), rank];
            let paid = effects(person, paid.map(|amount| Change { amount, certainty: Unit::ONE }));
            // Whoever prevails is the cause.
            let (by, to) = if passed { (passer, ahead) } else { (ahead, passer) };
            let settles = self.open.remove(&person.id);
            self.add(kind, by, Some(to), settles, paid);
        }
    }

    fn add(
        &mut self,
        kind: &'static str,
        by: &Standing,
        to: Option<&Standing>,
        settles: Option<u32>,
        effects: Vec<Effect>,
    ) -> u32 {
        let id = self.events.len() as u32 + 1;
        let (by, to) = (Some(character_id(by.id)), to.map(|person| character_id(person.id)));
        self.events.push(Event {
            id,
            seconds: self.seconds,
            kind,
            by,
            to,
            settles,
            effects,
            // It costs the passer dearly, but to keep one's place is no wrong.
            detail: if kind == "blocked" { json!({ "praise": 0 }) } else { json!({}) },
        });
        id
    }
}
