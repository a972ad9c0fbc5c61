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
    fn appraise(&mut self, changes: [Change; 3]) {
        self.appraisals = self.agent.appraise(&changes).expect(THREE_BOUNDED_CHANGES);
    }

    /// Pays what it can of these costs, and feels what really changed. Returns that, with rank as its sign.
    fn settle(&mut self, health_cost: f64, reputation_cost: f64, rank: f64, outcome: Outcome) -> [f64; 3] {
        let (health, reputation) = (health_cost.min(self.health), reputation_cost.min(self.reputation));
        self.health -= health;
        self.reputation -= reputation;
        self.outcome = Some(outcome);
        self.appraise([-health, -reputation, rank].map(|amount| Change { amount, certainty: Unit::ONE }));
        [-health, -reputation, if rank == 0.0 { 0.0 } else { rank.signum() }]
    }
}

/// The rank at stake between the person at `index`, counted from 0, and the one ahead.
pub(super) fn stake(index: usize) -> f64 {
    1.0 / index as f64 - 1.0 / (index + 1) as f64
}

/// What a pass really changed for its two sides: health, reputation, and rank as a share of the stake.
pub(super) struct Contest {
    pub protested: bool,
    pub passer: [f64; 3],
    pub passed: [f64; 3],
}

/// The participant, who makes their own choices.
pub(super) struct Player<'a> {
    id: u32,
    /// Those still to be used; `None` for someone who always waits.
    choices: Option<&'a [Action]>,
    /// The action that they have yet to take or leave.
    pub undecided: Option<Action>,
}

impl<'a> Player<'a> {
    pub fn new(id: u32, choices: Option<&'a [Action]>) -> Self {
        Self { id, choices, undecided: None }
    }

    fn takes(&mut self, action: Action) -> bool {
        let Some(choices) = &mut self.choices else { return false };
        let choice = choices.split_off_first();
        self.undecided = choice.is_none().then_some(action);
        choice == Some(&action)
    }
}

pub(super) struct Queue<'a> {
    pub player: Option<Player<'a>>,
    pub contests: Vec<Contest>,
    table: &'a Table,
    expect: Expectations,
    people: Vec<Person>,
    next: BeatKind,
}

impl<'a> Queue<'a> {
    /// People with these weights, front to back.
    pub fn new(weights: impl Iterator<Item = [Unit; 3]>, table: &'a Table, expect: Expectations) -> Self {
        let people = (0..).zip(weights).map(|(id, weights)| Person {
            id,
            agent: Agent::with_weights(weights.to_vec()),
            health: 1.0,
            reputation: 1.0,
            action: Action::Wait,
            outcome: None,
            appraisals: Vec::new(),
        });
        Self {
            player: None,
            contests: Vec::new(),
            table,
            expect,
            people: people.collect(),
            next: BeatKind::Intend,
        }
    }

    /// Plays one beat; `None` once everyone has been served, or at the player's next choice. `draw` decides each pass.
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
        if self.player.as_ref().is_some_and(|player| player.undecided.is_some()) {
            return None;
        }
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

    /// Whether the person at `index` takes `action`, which promises `this`, over waiting, which promises `that`.
    fn takes(&mut self, index: usize, action: Action, this: [f64; 3], that: [f64; 3]) -> bool {
        let person = &self.people[index];
        match &mut self.player {
            Some(player) if player.id == person.id => player.takes(action),
            _ => person.agent.choose(&[that, this]).expect(THREE_BOUNDED_CHANGES) == 1,
        }
    }

    /// Whether anyone sets out to pass.
    fn intend(&mut self) -> bool {
        let outlook = self.expect.setting_out;
        for index in 1..self.people.len() {
            let blocked = self.people[index - 1].action == Action::Pass;
            if !blocked && self.takes(index, Action::Pass, outlook.amounts(stake(index)), [0.0; 3]) {
                let person = &mut self.people[index];
                person.action = Action::Pass;
                person.appraise(outlook.changes(stake(index)));
            }
        }
        !self.passers().is_empty()
    }

    fn respond(&mut self) -> BeatKind {
        for index in self.passers() {
            let (expect, stake) = (self.expect.clone(), stake(index));
            let protests = self.takes(
                index - 1,
                Action::Protest,
                expect.if_protesting.amounts(stake),
                expect.if_yielding.amounts(stake),
            );
            let ahead = &mut self.people[index - 1];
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
            let passer =
                self.people[index].settle(in_protest(table.pass_health_cost), reputation, gain, passers);
            let (health, reputation) = (table.protest_health_cost, table.protest_reputation_cost);
            let ahead =
                self.people[index - 1].settle(in_protest(health), in_protest(reputation), -gain, theirs);
            self.contests.push(Contest { protested, passer, passed: ahead });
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
