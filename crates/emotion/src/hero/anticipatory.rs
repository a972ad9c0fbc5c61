//! The anticipatory model of Vieira (2021).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::file::case;
use super::{
    Anticipation, Beliefs, CHEST, Damage, Explanation, Focus, MindError, Mood, Outcome, Projection, ROUNDING,
    Response, Sighting, Stimulus, Term,
};
use crate::Unit;
use crate::network::{Network, NetworkError, Node, likeliest, state_index};

/// The place of chests among the kinds. Enemies follow, by name.
const CHESTS: usize = 0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Anticipatory {
    network: Network,
    focus_margin: f64,
    stronger_bias: f64,
    damage_bands: Vec<f64>,
    kinds: Vec<Kind>,
    /// The damage taken from each enemy in a fight that has not ended.
    fights: BTreeMap<u32, f64>,
    health: Unit,
    /// An id, and its place among the kinds.
    focus: Option<(u32, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Kind {
    name: String,
    /// A good item for chests; each band of damage for an enemy.
    outcomes: Vec<Outcome>,
    known: bool,
    /// The worst of the kind in sight.
    threat: Option<Projection>,
    // The rest is read from the network after it learns, so that seeing never has to ask it.
    chances: Vec<f64>,
    confidence: f64,
    expected_damage: f64,
}

/// What a saved mind holds beside its file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Situation {
    known: Vec<KnownKind>,
    fights: Vec<(u32, f64)>,
    health: Unit,
    focus: Option<Focus>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownKind {
    kind: String,
    threat: Option<Projection>,
}

impl Anticipatory {
    /// The settings must have been checked against the nodes.
    pub fn new(settings: Anticipation, nodes: Vec<Node>) -> Result<Self, NetworkError> {
        let kinds = [(CHEST.into(), vec![settings.chest])].into_iter().chain(settings.enemies);
        let mut mind = Self {
            network: Network::new(nodes)?,
            focus_margin: settings.focus_margin.get(),
            stronger_bias: settings.stronger_bias.get(),
            damage_bands: settings.damage_bands.into_iter().map(Unit::get).collect(),
            kinds: kinds.map(|(name, outcomes)| Kind { name, outcomes, ..Kind::default() }).collect(),
            fights: BTreeMap::new(),
            health: Unit::ONE,
            focus: None,
        };
        mind.read_network()?;
        Ok(mind)
    }

    pub fn perceive(&mut self, stimulus: &Stimulus) -> Result<Option<(u32, Response)>, MindError> {
        let felt = match *stimulus {
            Stimulus::See { health, ref visible } => self.see(health, visible)?,
            Stimulus::Arm { .. } => None,
            Stimulus::OpenChest { id, good, health } => {
                let before = self.kinds[CHESTS].confidence;
                self.learn(id, CHESTS, good.then_some(0), health)?;
                Some((id, 2.0 * (self.kinds[CHESTS].confidence - before).abs()))
            }
            Stimulus::Hit { id, ref kind, damage, health } => {
                self.engage(kind, health)?;
                *self.fights.entry(id).or_default() += damage;
                None
            }
            Stimulus::Attack { ref kind, health, .. } => {
                self.engage(kind, health)?;
                None
            }
            Stimulus::Defeat { id, ref kind, health } => {
                let kind = self.enemy(kind)?;
                let taken = self.fights.remove(&id).unwrap_or(0.0);
                Some((id, self.end_fight(id, kind, taken, health)?))
            }
            Stimulus::Killed { id, ref kind, .. } => {
                let kind = self.enemy(kind)?;
                self.forget_fights();
                Some((id, self.end_fight(id, kind, 1.0, Unit::ZERO)?))
            }
        };
        Ok(felt.map(|(id, size)| (id, Response { mood: self.mood(), magnitude: Unit::clamped(size) })))
    }

    pub fn forget_fights(&mut self) {
        self.fights.clear();
    }

    fn kind(&self, name: &str) -> Result<usize, MindError> {
        if name == CHEST { Ok(CHESTS) } else { self.enemy(name) }
    }

    fn enemy(&self, name: &str) -> Result<usize, MindError> {
        let enemies = || self.kinds.iter().map(|kind| &kind.name).enumerate().skip(CHESTS + 1);
        enemies().find(|(_, known)| *known == name).map(|(at, _)| at).ok_or_else(|| MindError::UnknownKind {
            kind: name.into(),
            known: enemies().map(|(_, known)| known.clone()).collect(),
        })
    }

    fn engage(&mut self, kind: &str, health: Unit) -> Result<(), MindError> {
        let kind = self.enemy(kind)?;
        self.kinds[kind].known = true;
        self.health = health;
        Ok(())
    }

    /// The focus, and the magnitude of the passive emotion.
    fn see(&mut self, health: Unit, visible: &[Sighting]) -> Result<Option<(u32, f64)>, MindError> {
        let mut nearest_first = Vec::with_capacity(visible.len());
        for seen in visible {
            nearest_first.push((seen, self.kind(&seen.kind)?));
        }
        // Distances are never negative, but one may be −0.
        nearest_first.sort_by_key(|(seen, _)| (seen.distance.abs().to_bits(), seen.id));
        self.look_away(health);
        for (seen, at) in nearest_first {
            let confidence = self.kinds[at].confidence;
            let needed = |(_, held): (u32, usize)| self.kinds[held].confidence + self.focus_margin - ROUNDING;
            if self.focus.is_none_or(|focus| confidence >= needed(focus)) {
                self.focus = Some((seen.id, at));
            }
            self.kinds[at].known = true;
            if at != CHESTS {
                let fight = self.project(seen, self.kinds[at].expected_damage);
                let worst = &mut self.kinds[at].threat;
                if worst.is_none_or(|worst| fight.to_come() > worst.to_come()) {
                    *worst = Some(fight);
                }
            }
        }
        Ok(self.focus.map(|(id, kind)| (id, 2.0 * self.kinds[kind].confidence)))
    }

    fn look_away(&mut self, health: Unit) {
        (self.health, self.focus) = (health, None);
        self.kinds.iter_mut().for_each(|kind| kind.threat = None);
    }

    /// The rule of three: the rest of the fight will cost what it has so far.
    fn project(&self, enemy: &Sighting, expected: f64) -> Projection {
        let progress = 1.0 - enemy.health.get();
        let taken = self.fights.get(&enemy.id).copied().unwrap_or(0.0);
        let total = if progress > 0.0 { taken / progress } else { expected.max(taken) };
        let bias = if enemy.stronger { self.stronger_bias } else { 0.0 };
        Projection { id: enemy.id, progress, taken, total, bias }
    }

    /// Learns what a fight cost, and gives the surprise.
    fn end_fight(&mut self, id: u32, kind: usize, taken: f64, health: Unit) -> Result<f64, NetworkError> {
        let top = self.damage_bands.len() - 1;
        let band = self.damage_bands.iter().position(|edge| taken <= edge + ROUNDING).unwrap_or(top);
        let surprise = (self.damage_bands[band] - self.kinds[kind].expected_damage).abs();
        self.learn(id, kind, Some(band), health)?;
        Ok(surprise)
    }

    /// Learns that one of a kind's outcomes happened, or none, and that the others did not.
    fn learn(
        &mut self,
        id: u32,
        kind: usize,
        happened: Option<usize>,
        health: Unit,
    ) -> Result<(), NetworkError> {
        let outcomes = &self.kinds[kind].outcomes;
        let case = case(&self.network, outcomes, happened.map(|at| &outcomes[at]))?;
        self.network
            .learn(&Vec::from_iter(case.iter().map(|(node, state)| (node.as_str(), state.as_str()))))?;
        self.read_network()?;
        self.look_away(health);
        self.kinds[kind].known = true;
        self.focus = Some((id, kind));
        Ok(())
    }

    /// Reads every kind anew, since an edge may carry what one has learnt to another.
    fn read_network(&mut self) -> Result<(), NetworkError> {
        for (at, kind) in self.kinds.iter_mut().enumerate() {
            let mut readings = Vec::new();
            for Outcome { node, state } in &kind.outcomes {
                readings
                    .push((self.network.predict(node, &[])?, state_index(self.network.node(node)?, state)?));
            }
            kind.chances = readings.iter().map(|(node, state)| node.probabilities()[*state]).collect();
            let expected = likeliest(&kind.chances);
            let (node, state) = &readings[expected];
            if at == CHESTS {
                kind.confidence = node.confidence();
            } else {
                kind.confidence = node.confidence_in(*state);
                kind.expected_damage = self.damage_bands[expected];
            }
        }
        Ok(())
    }

    /// Each known kind, with its sign and, for an enemy, the damage behind that.
    fn terms(&self) -> impl Iterator<Item = (&Kind, bool, Option<Damage>)> {
        self.kinds.iter().enumerate().filter(|(_, kind)| kind.known).map(|(at, kind)| {
            if at == CHESTS {
                return (kind, kind.chances[0] > 0.5, None);
            }
            let (expected, fight) = (kind.expected_damage, kind.threat);
            let to_come = fight.map_or(expected, Projection::to_come);
            (kind, self.health.get() - to_come > ROUNDING, Some(Damage { expected, fight, to_come }))
        })
    }

    fn mood(&self) -> Mood {
        let (mut signed, mut total) = (0.0, 0.0);
        for (kind, positive, _) in self.terms() {
            signed += if positive { kind.confidence } else { -kind.confidence };
            total += kind.confidence;
        }
        Mood::clamped(if total > 0.0 { signed / total } else { 0.0 })
    }

    fn named_focus(&self) -> Option<Focus> {
        self.focus.map(|(id, kind)| Focus { id, kind: self.kinds[kind].name.clone() })
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn beliefs(&self) -> Beliefs {
        let enemies = self.kinds[CHESTS + 1..].iter().map(|kind| (kind.name.clone(), kind.chances.clone()));
        Beliefs { chest: self.kinds[CHESTS].chances[0], enemies: super::by_kind(enemies) }
    }

    pub fn explain(&self) -> Explanation {
        let terms = self.terms().map(|(kind, positive, damage)| Term {
            kind: kind.name.clone(),
            confidence: kind.confidence,
            positive,
            outlook: Mood::clamped(if positive { 1.0 } else { -1.0 }),
            damage,
        });
        Explanation {
            focus: self.named_focus(),
            health: self.health,
            mood: self.mood(),
            terms: terms.collect(),
        }
    }

    pub fn situation(&self) -> Situation {
        let known = self.kinds.iter().filter(|kind| kind.known);
        Situation {
            known: known.map(|kind| KnownKind { kind: kind.name.clone(), threat: kind.threat }).collect(),
            fights: self.fights.iter().map(|(&id, &taken)| (id, taken)).collect(),
            health: self.health,
            focus: self.named_focus(),
        }
    }

    pub fn restore(&mut self, situation: Situation) -> Result<(), MindError> {
        for KnownKind { kind, threat } in situation.known {
            let at = self.kind(&kind)?;
            (self.kinds[at].known, self.kinds[at].threat) = (true, threat);
        }
        for (id, taken) in situation.fights {
            if !(0.0..=f64::MAX).contains(&taken) {
                return Err(MindError::Damage(taken));
            }
            self.fights.insert(id, taken);
        }
        if let Some(Focus { id, kind }) = situation.focus {
            self.focus = Some((id, self.kind(&kind)?));
        }
        self.health = situation.health;
        Ok(())
    }
}
