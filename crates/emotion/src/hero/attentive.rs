//! The attentive model: what is in focus weighs most, surprise is how unlikely the outcome was, and the
//! hero's sword and wounds bear on what he expects of a fight.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::file::case;
use super::{
    Attention, Beliefs, CHEST, Damage, Explanation, Focus, MindError, Mood, Outcome, Projection, ROUNDING,
    Response, Sighting, Stimulus, Term,
};
use crate::Unit;
use crate::network::{Network, NetworkError, state_index};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Attentive {
    network: Network,
    settings: Attention,
    bias: f64,
    /// The chances of each kind's outcomes in each of [`Footing::ALL`]. They are read from the network after it
    /// learns, so that seeing never has to ask it.
    chances: BTreeMap<String, [Vec<f64>; 4]>,
    now: Situation,
}

/// What a saved mind holds beside its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Situation {
    known: BTreeSet<String>,
    fights: Vec<Fight>,
    health: Unit,
    /// What the game has said about the sword, if it has said anything.
    armed: Option<bool>,
    found_item: bool,
    focus: Option<Attended>,
}

/// How the hero goes into a fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Footing {
    armed: bool,
    wounded: bool,
}

impl Footing {
    const ALL: [Self; 4] = [
        Self { armed: false, wounded: false },
        Self { armed: false, wounded: true },
        Self { armed: true, wounded: false },
        Self { armed: true, wounded: true },
    ];

    fn index(self) -> usize {
        2 * usize::from(self.armed) + usize::from(self.wounded)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fight {
    id: u32,
    taken: f64,
    began: Footing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Attended {
    id: u32,
    kind: String,
    outlook: Mood,
    damage: Option<Damage>,
}

impl Attentive {
    /// The settings must have been checked against the network.
    pub fn new(settings: Attention, network: Network, bias: Mood) -> Result<Self, NetworkError> {
        let now = Situation {
            known: BTreeSet::new(),
            fights: Vec::new(),
            health: Unit::ONE,
            armed: None,
            found_item: false,
            focus: None,
        };
        let mut mind = Self { network, settings, bias: bias.get(), chances: BTreeMap::new(), now };
        mind.read_network()?;
        Ok(mind)
    }

    pub fn perceive(&mut self, stimulus: &Stimulus) -> Result<Option<(u32, Response)>, MindError> {
        let magnitude = match *stimulus {
            Stimulus::See { health, ref visible } => self.see(health, visible)?,
            Stimulus::Arm { armed, health } => {
                (self.now.armed, self.now.health) = (Some(armed), health);
                None
            }
            Stimulus::OpenChest { id, good, health } => {
                let surprise = self.learn(CHEST, good.then_some(0), self.footing(self.now.health.get()))?;
                self.now.found_item |= good;
                self.attend(id, CHEST, if good { 1.0 } else { -1.0 }, health);
                Some(surprise)
            }
            Stimulus::Hit { id, ref kind, damage, health } => {
                self.engage(id, kind, damage, health)?;
                None
            }
            Stimulus::Attack { id, ref kind, health } => {
                self.engage(id, kind, 0.0, health)?;
                None
            }
            Stimulus::Defeat { id, ref kind, health } => {
                self.enemy(kind)?;
                let Fight { taken, began, .. } = self.fight(id, health.get());
                let edges = &self.settings.damage_bands;
                let band = edges.iter().position(|edge| taken <= edge.get() + ROUNDING);
                let surprise = self.learn(kind, band.or(Some(edges.len() - 1)), began)?;
                self.now.fights.retain(|fight| fight.id != id);
                // A victory is as good as the share of his health that he kept.
                self.attend(id, kind, 1.0 - share(taken, taken + health.get()), health);
                Some(surprise)
            }
            Stimulus::Killed { id, ref kind, .. } => {
                self.enemy(kind)?;
                let began = self.fight(id, self.now.health.get()).began;
                let surprise = self.learn(kind, Some(self.settings.damage_bands.len() - 1), began)?;
                self.forget_fights();
                self.attend(id, kind, -1.0, Unit::ZERO);
                Some(surprise)
            }
        };
        let felt = magnitude.zip(self.now.focus.as_ref());
        Ok(felt
            .map(|(size, focus)| (focus.id, Response { mood: self.mood(), magnitude: Unit::clamped(size) })))
    }

    pub fn forget_fights(&mut self) {
        self.now.fights.clear();
    }

    fn enemy(&self, kind: &str) -> Result<(), MindError> {
        let enemies = &self.settings.enemies;
        let unknown =
            || MindError::UnknownKind { kind: kind.into(), known: enemies.keys().cloned().collect() };
        enemies.get(kind).map(drop).ok_or_else(unknown)
    }

    fn kind(&self, kind: &str) -> Result<(), MindError> {
        if kind == CHEST { Ok(()) } else { self.enemy(kind) }
    }

    fn know(&mut self, kind: &str) {
        if !self.now.known.contains(kind) {
            self.now.known.insert(kind.into());
        }
    }

    fn footing(&self, health: f64) -> Footing {
        // In the thesis's story the first good item is the sword, and scripts of it don't say so.
        let armed = self.now.armed.unwrap_or(self.now.found_item);
        Footing { armed, wounded: health < self.settings.wounded_below.get() - ROUNDING }
    }

    /// The open fight with an enemy, or else one that would begin at this health.
    fn fight(&self, id: u32, health: f64) -> Fight {
        let open = self.now.fights.iter().find(|fight| fight.id == id);
        open.copied().unwrap_or(Fight { id, taken: 0.0, began: self.footing(health) })
    }

    fn engage(&mut self, id: u32, kind: &str, damage: f64, health: Unit) -> Result<(), MindError> {
        self.enemy(kind)?;
        let fight = self.fight(id, health.get() + damage);
        self.now.fights.retain(|fight| fight.id != id);
        self.now.fights.push(Fight { taken: fight.taken + damage, ..fight });
        self.now.health = health;
        self.know(kind);
        Ok(())
    }

    fn attend(&mut self, id: u32, kind: &str, outlook: f64, health: Unit) {
        self.know(kind);
        self.now.health = health;
        self.now.focus =
            Some(Attended { id, kind: kind.into(), outlook: Mood::clamped(outlook), damage: None });
    }

    /// Attends to the worst enemy or else the nearest chest, and gives the passive emotion's magnitude.
    fn see(&mut self, health: Unit, visible: &[Sighting]) -> Result<Option<f64>, MindError> {
        visible.iter().try_for_each(|seen| self.kind(&seen.kind))?;
        visible.iter().for_each(|seen| self.know(&seen.kind));
        self.now.health = health;
        let judged = visible.iter().map(|seen| (seen, self.outlook(&seen.kind, Some(seen))));
        let focus = judged.min_by(|(a, (a_outlook, _)), (b, (b_outlook, _))| {
            ((a.kind == CHEST).cmp(&(b.kind == CHEST)))
                .then(a_outlook.get().total_cmp(&b_outlook.get()))
                .then(a.distance.abs().total_cmp(&b.distance.abs()))
                .then(a.id.cmp(&b.id))
        });
        self.now.focus = focus.map(|(seen, (outlook, damage))| Attended {
            id: seen.id,
            kind: seen.kind.clone(),
            outlook,
            damage,
        });
        Ok(self.now.focus.as_ref().map(|focus| focus.outlook.get().abs()))
    }

    /// How good a kind looks, or one of the kind that is in sight.
    fn outlook(&self, kind: &str, seen: Option<&Sighting>) -> (Mood, Option<Damage>) {
        let health = self.now.health.get();
        let biased = |outlook: f64| Mood::clamped(outlook + self.bias * (1.0 - outlook.abs()));
        let fight = seen.map(|seen| self.fight(seen.id, health));
        let chances = &self.chances[kind][fight.map_or(self.footing(health), |fight| fight.began).index()];
        if kind == CHEST {
            return (biased(2.0 * chances[0] - 1.0), None);
        }
        let (left, taken) =
            (seen.map_or(1.0, |seen| seen.health.get()), fight.map_or(0.0, |fight| fight.taken));
        let bias = if seen.is_some_and(|seen| seen.stronger) {
            left * self.settings.stronger_bias.get()
        } else {
            0.0
        };
        // Memory prices the part of the fight that is left, and the damage taken prices the part that is over.
        // The rest is expected to go as that whole does, so the rule of three takes over as the fight goes on.
        let rest = |whole: f64| left * (left * whole + taken);
        let bands =
            || chances.iter().zip(&self.settings.damage_bands).map(|(chance, edge)| (chance, edge.get()));
        let threat: f64 = bands().map(|(chance, edge)| chance * share(rest(edge) + bias, health)).sum();
        let expected: f64 = bands().map(|(chance, edge)| chance * edge).sum();
        let total = taken + rest(expected);
        let fight = seen.map(|seen| Projection { id: seen.id, progress: 1.0 - left, taken, total, bias });
        (biased(1.0 - 2.0 * threat), Some(Damage { expected, fight, to_come: rest(expected) + bias }))
    }

    /// What the network is told about a footing.
    fn evidence(&self, footing: Footing) -> Result<Vec<(String, String)>, NetworkError> {
        let mut evidence = Vec::new();
        for (outcome, holds) in
            [(&self.settings.armed, footing.armed), (&self.settings.wounded, footing.wounded)]
        {
            let outcomes = outcome.as_slice();
            evidence.extend(case(&self.network, outcomes, outcomes.first().filter(|_| holds))?);
        }
        Ok(evidence)
    }

    fn outcomes(&self, kind: &str) -> &[Outcome] {
        self.settings.enemies.get(kind).map_or(std::slice::from_ref(&self.settings.chest), Vec::as_slice)
    }

    /// Learns that one of a kind's outcomes happened, or none, and gives the chance that it would not.
    fn learn(&mut self, kind: &str, happened: Option<usize>, footing: Footing) -> Result<f64, NetworkError> {
        let chances = &self.chances[kind][footing.index()];
        let surprise = happened.map_or(chances[0], |at| 1.0 - chances[at]);
        let outcomes = self.outcomes(kind);
        let case = case(&self.network, outcomes, happened.map(|at| &outcomes[at]))?;
        let evidence = self.evidence(footing)?;
        self.network.learn_given(&borrowed(&case), &borrowed(&evidence), self.settings.carry_over.get())?;
        self.read_network()?;
        Ok(surprise)
    }

    fn read_network(&mut self) -> Result<(), NetworkError> {
        let mut all = BTreeMap::new();
        for kind in self.settings.enemies.keys().map(String::as_str).chain([CHEST]) {
            let [a, b, c, d] = Footing::ALL.map(|footing| self.read(kind, footing));
            all.insert(kind.into(), [a?, b?, c?, d?]);
        }
        self.chances = all;
        Ok(())
    }

    fn read(&self, kind: &str, footing: Footing) -> Result<Vec<f64>, NetworkError> {
        let evidence = self.evidence(footing)?;
        let evidence = borrowed(&evidence);
        let mut chances = Vec::new();
        for Outcome { node, state } in self.outcomes(kind) {
            let states = match self.network.posterior(node, &evidence) {
                // A hero who was sure never to find a sword can still read his table for having one.
                Err(NetworkError::ImpossibleEvidence(_)) => {
                    self.network.predict(node, &evidence)?.probabilities().to_vec()
                }
                states => states?,
            };
            chances.push(states[state_index(self.network.node(node)?, state)?]);
        }
        if kind != CHEST {
            // Bands that are nodes of their own need not add up.
            let (total, even) = (chances.iter().sum::<f64>(), 1.0 / chances.len() as f64);
            chances.iter_mut().for_each(|chance| *chance = if total > 0.0 { *chance / total } else { even });
        }
        Ok(chances)
    }

    /// Each known kind, with its weight, its outlook and, for an enemy, the damage behind that.
    fn terms(&self) -> impl Iterator<Item = (&str, f64, Mood, Option<Damage>)> {
        let Situation { known, focus, .. } = &self.now;
        let others = known.len() - usize::from(focus.is_some());
        let focus_share = match focus {
            Some(_) if others == 0 => 1.0,
            Some(_) => self.settings.focus_share.get(),
            None => 0.0,
        };
        let chests_first = known.get(CHEST).into_iter().chain(known.iter().filter(|kind| *kind != CHEST));
        chests_first.map(move |kind| match focus {
            Some(focus) if focus.kind == *kind => (kind.as_str(), focus_share, focus.outlook, focus.damage),
            _ => {
                let (outlook, damage) = self.outlook(kind, None);
                (kind.as_str(), (1.0 - focus_share) / others as f64, outlook, damage)
            }
        })
    }

    fn mood(&self) -> Mood {
        Mood::clamped(self.terms().fold(0.0, |sum, (_, weight, outlook, _)| sum + weight * outlook.get()))
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn beliefs(&self) -> Beliefs {
        let footing = self.footing(self.now.health.get()).index();
        let enemies =
            self.settings.enemies.keys().map(|kind| (kind.clone(), self.chances[kind][footing].clone()));
        Beliefs { chest: self.chances[CHEST][footing][0], enemies: super::by_kind(enemies) }
    }

    pub fn explain(&self) -> Explanation {
        let terms = self.terms().map(|(kind, confidence, outlook, damage)| Term {
            kind: kind.into(),
            confidence,
            positive: outlook.get() > 0.0,
            outlook,
            damage,
        });
        Explanation {
            focus: self.now.focus.as_ref().map(|focus| Focus { id: focus.id, kind: focus.kind.clone() }),
            health: self.now.health,
            mood: self.mood(),
            terms: terms.collect(),
        }
    }

    pub fn situation(&self) -> Situation {
        self.now.clone()
    }

    pub fn restore(&mut self, mut situation: Situation) -> Result<(), MindError> {
        situation.known.extend(situation.focus.iter().map(|focus| focus.kind.clone()));
        situation.known.iter().try_for_each(|kind| self.kind(kind))?;
        if let Some(fight) = situation.fights.iter().find(|fight| !(0.0..=f64::MAX).contains(&fight.taken)) {
            return Err(MindError::Damage(fight.taken));
        }
        self.now = situation;
        Ok(())
    }
}

/// The share of `whole` that `part` takes, at most all of it.
fn share(part: f64, whole: f64) -> f64 {
    if part > 0.0 { (part / whole).min(1.0) } else { 0.0 }
}

fn borrowed(pairs: &[(String, String)]) -> Vec<(&str, &str)> {
    pairs.iter().map(|(node, state)| (node.as_str(), state.as_str())).collect()
}
