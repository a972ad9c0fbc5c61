//! The rules of the line, one beat at a time.

use affectarium_emotion::Unit;
use affectarium_emotion::acore::{Agent, Appraisal, Change};

use super::record::{Action, Beat, BeatKind, Outcome, Standing};
use super::table::{Expectations, Table};

const THREE_BOUNDED_CHANGES: &str = "everyone has three weights, and the table's numbers are bounded";

struct Person {
    id: u32,
    agent: Agent,
    health: f64,
    reputation: f64,
    action: Action,
    outcome: Option<Outcome>,
    appraisals: Vec<Appraisal>,
}

impl Person {
    fn prefers(&self, this: [f64; 3], to: [f64; 3]) -> bool {
        self.agent.choose(&[to, this]).expect(THREE_BOUNDED_CHANGES) == 1
    }

    fn appraise(&mut self, changes: [Change; 3]) {
        self.appraisals = self.agent.appraise(&changes).expect(THREE_BOUNDED_CHANGES);
    }

    /// Pays what it can of these costs, and feels what really changed.
    fn settle(&mut self, health_cost: f64, reputation_cost: f64, rank: f64, outcome: Outcome) {
        let (health, reputation) = (health_cost.min(self.health), reputation_cost.min(self.reputation));
        self.health -= health;
        self.reputation -= reputation;
        self.outcome = Some(outcome);
        self.appraise([-health, -reputation, rank].map(|amount| Change { amount, certainty: Unit::ONE }));
    }
}

/// The rank at stake between the person at `index`, counted from 0, and the one ahead.
fn stake(index: usize) -> f64 {
    1.0 / index as f64 - 1.0 / (index + 1) as f64
}

pub(super) struct Queue<'a> {
    table: &'a Table,
    expect: Expectations,
    people: Vec<Person>,
    next: BeatKind,
}

impl<'a> Queue<'a> {
    /// People with these weights, front to back.
    pub fn new(weights: impl Iterator<Item = [Unit; 3]>, table: &'a Table) -> Self {
        let people = (0..).zip(weights).map(|(id, weights)| Person {
            id,
            agent: Agent::with_weights(weights.to_vec()),
            health: 1.0,
            reputation: 1.0,
            action: Action::Wait,
            outcome: None,
            appraisals: Vec::new(),
        });
        Self { table, expect: table.expectations(), people: people.collect(), next: BeatKind::Intend }
    }

    /// Plays one beat; `None` once everyone has been served. `draw` decides each pass.
    pub fn step(&mut self, draw: &mut impl FnMut() -> f64) -> Option<Beat> {
        if self.people.is_empty() {
            return None;
        }
        for person in &mut self.people {
            person.agent.decay(self.table.decay);
            person.outcome = None;
            person.appraisals.clear();
        }
        let due = self.next;
        let kind = match due {
            BeatKind::Intend if self.intend() => BeatKind::Intend,
            BeatKind::Respond => self.respond(),
            BeatKind::Resolve => self.resolve(draw),
            BeatKind::Intend | BeatKind::Serve => self.serve(),
        };
        let beat =
            Beat { beat: kind, line: self.people.iter().map(|person| self.standing(person)).collect() };
        self.next = match kind {
            BeatKind::Intend => BeatKind::Respond,
            BeatKind::Respond => BeatKind::Resolve,
            BeatKind::Resolve => BeatKind::Serve,
            BeatKind::Serve => {
                self.people.remove(0);
                BeatKind::Intend
            }
        };
        Some(beat)
    }

    fn passers(&self) -> Vec<usize> {
        (1..self.people.len()).filter(|&index| self.people[index].action == Action::Pass).collect()
    }

    /// Whether anyone sets out to pass.
    fn intend(&mut self) -> bool {
        let outlook = self.expect.setting_out;
        for index in 1..self.people.len() {
            let blocked = self.people[index - 1].action == Action::Pass;
            let person = &mut self.people[index];
            if !blocked && person.prefers(outlook.amounts(stake(index)), [0.0; 3]) {
                person.action = Action::Pass;
                person.appraise(outlook.changes(stake(index)));
            }
        }
        !self.passers().is_empty()
    }

    fn respond(&mut self) -> BeatKind {
        for index in self.passers() {
            let (expect, stake) = (&self.expect, stake(index));
            let ahead = &mut self.people[index - 1];
            let protests =
                ahead.prefers(expect.if_protesting.amounts(stake), expect.if_yielding.amounts(stake));
            let (action, theirs, passers) = match protests {
                true => (Action::Protest, expect.protesting, expect.opposed),
                false => (Action::Wait, expect.yielding, expect.unopposed),
            };
            ahead.action = action;
            ahead.appraise(theirs.changes(stake));
            self.people[index].appraise(passers.changes(stake));
        }
        BeatKind::Respond
    }

    fn resolve(&mut self, draw: &mut impl FnMut() -> f64) -> BeatKind {
        let table = self.table;
        for index in self.passers() {
            let protested = self.people[index - 1].action == Action::Protest;
            let chance = if protested { table.opposed_certainty } else { table.unopposed_certainty };
            let passed = draw() < chance.get();
            let (gain, passers, theirs) = match passed {
                true => (stake(index), Outcome::Won, Outcome::Lost),
                false => (0.0, Outcome::Lost, Outcome::Won),
            };
            let in_protest = |cost: Unit| if protested { cost.get() } else { 0.0 };
            let reputation = table.pass_reputation_cost.get();
            self.people[index].settle(in_protest(table.pass_health_cost), reputation, gain, passers);
            let (health, reputation) = (table.protest_health_cost, table.protest_reputation_cost);
            self.people[index - 1].settle(in_protest(health), in_protest(reputation), -gain, theirs);
            if passed {
                self.people.swap(index - 1, index);
            }
        }
        BeatKind::Resolve
    }

    fn serve(&mut self) -> BeatKind {
        for (index, person) in self.people.iter_mut().enumerate() {
            person.action = if index == 0 { Action::Buy } else { Action::Wait };
        }
        BeatKind::Serve
    }

    fn standing(&self, person: &Person) -> Standing {
        let emotions = person.agent.emotions();
        let face = emotions.face(self.table.neutral_below.get());
        Standing {
            id: person.id,
            action: person.action,
            outcome: person.outcome,
            health: person.health,
            reputation: person.reputation,
            appraisals: person.appraisals.clone(),
            emotions,
            face,
            shown: face,
            blend: None,
            remark: None,
        }
    }
}
