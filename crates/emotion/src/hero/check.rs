//! Finds the faults of meaning in a mind file.

use std::collections::BTreeMap;

use super::file::VERSION;
use super::{Anticipation, Attention, CHEST, MindFile, Model, Outcome, Personality};
use crate::network::{Network, NetworkError, Node, state_index};
use crate::problem::quoted;
use crate::{Problem, Unit};

const MAX_HOLD_SECONDS: f64 = 3600.0;
// Every band of every kind is read anew whenever the hero learns.
const MAX_KINDS: usize = 256;
const MAX_BANDS: usize = 32;
const MAX_MEMORIES: usize = 1000;
const MAX_LEARNING_SPEED: f64 = 10.0;

impl MindFile {
    /// Every fault that stops this file from making a mind. Empty if it is sound.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.version != VERSION {
            let message = format!("this program reads mind files of version {VERSION}, not {}", self.version);
            problems.push(Problem::new("version", message, "Write 1, or update the program."));
        }
        if !(self.hold_seconds > 0.0 && self.hold_seconds <= MAX_HOLD_SECONDS) {
            let message = format!("{} is not above 0 and at most {MAX_HOLD_SECONDS}", self.hold_seconds);
            problems.push(Problem::new("hold_seconds", message, "The default is 2."));
        }
        // A section that would do nothing is a fault: its author believes that it does something.
        for (section, present, owners) in [
            ("anticipation", self.anticipation.is_some(), &[Model::Anticipatory][..]),
            ("reactions", self.reactions.is_some(), &[Model::Reactive]),
            ("attention", self.attention.is_some(), &[Model::Attentive]),
            ("personality", self.personality.is_some(), &[Model::Attentive]),
            ("network", self.network.is_some(), &[Model::Anticipatory, Model::Attentive]),
        ] {
            if present && !owners.contains(&self.model) {
                let message = format!("the {} model doesn't use this section", self.model.name());
                let fix = format!("Remove it, or set \"model\" to {:?}.", owners[0].name());
                problems.push(Problem::new(section, message, fix));
            }
        }
        if self.model != Model::Reactive {
            let nodes = self.network_or_default();
            let mut by_name = BTreeMap::new();
            by_name.extend(nodes.iter().rev().map(|node| (node.name.as_str(), node)));
            let mut check = Check { section: "anticipation", nodes: by_name, problems: &mut problems };
            if self.model == Model::Attentive {
                check.attention(&self.attention.clone().unwrap_or_default());
                check.personality(&self.personality.clone().unwrap_or_default());
            } else {
                let Anticipation { damage_bands, chest, enemies, .. } = self.anticipation_or_default();
                check.kinds(&damage_bands, &chest, &enemies);
            }
            let faults = Network::problems(&nodes).into_iter();
            problems.extend(faults.map(|fault| Problem { path: format!("network{}", fault.path), ..fault }));
        }
        problems
    }
}

struct Check<'a> {
    section: &'static str,
    nodes: BTreeMap<&'a str, &'a Node>,
    problems: &'a mut Vec<Problem>,
}

impl Check<'_> {
    #[inline(always)]
    fn report(&mut self, path: &str, message: impl Into<String>, fix: impl Into<String>) {
        self.problems.push(Problem::new(format!("{}.{path}", self.section), message, fix));
    }

    fn attention(&mut self, settings: &Attention) {
        self.section = "attention";
        self.kinds(&settings.damage_bands, &settings.chest, &settings.enemies);
        let outcomes = settings.enemies.values().flatten().chain([&settings.chest]);
        let mut taken: Vec<&str> = outcomes.map(|it| it.node.as_str()).collect();
        for (path, condition) in [("armed", &settings.armed), ("wounded", &settings.wounded)] {
            let Some(condition) = condition else { continue };
            self.outcomes(std::slice::from_ref(condition), |_| path.into());
            if taken.contains(&condition.node.as_str()) {
                let message = format!("{:?} already stands for something else", condition.node);
                self.report(&format!("{path}.node"), message, "Give this a node of its own, or write null.");
            }
            taken.push(&condition.node);
        }
    }

    fn personality(&mut self, Personality { memories, learning_speed, .. }: &Personality) {
        self.section = "personality";
        if !(0.0..=MAX_LEARNING_SPEED).contains(learning_speed) {
            let message = format!("{learning_speed} is not between 0 and {MAX_LEARNING_SPEED}");
            self.report("learning_speed", message, "The default is 1.");
        }
        if memories.len() > MAX_MEMORIES {
            let message = format!("there are {}, and the limit is {MAX_MEMORIES}", memories.len());
            return self.report("memories", message, "Put the older ones into the network's tables.");
        }
        for (at, memory) in memories.iter().enumerate() {
            for (node, state) in memory {
                let found =
                    self.nodes.get(node.as_str()).ok_or_else(|| NetworkError::UnknownNode(node.clone()));
                if let Err(error) = found.and_then(|found| state_index(found, state)) {
                    self.report(&format!("memories[{at}].{node}"), format!("{error}"), error.fix());
                }
            }
        }
    }

    fn kinds(&mut self, edges: &[Unit], chest: &Outcome, enemies: &BTreeMap<String, Vec<Outcome>>) {
        for (path, count, limit) in
            [("damage_bands", edges.len(), MAX_BANDS), ("enemies", enemies.len(), MAX_KINDS)]
        {
            if count > limit {
                self.report(path, format!("there are {count}, and the limit is {limit}"), "Merge some.");
            }
        }
        if edges.len() < 2 || edges.last() != Some(&Unit::ONE) || !edges.is_sorted_by(|a, b| a < b) {
            let message =
                "there must be two or more edges, each above the one before, and the last must be 1";
            self.report("damage_bands", message, "The default is [0.25, 0.5, 0.75, 1].");
        }
        self.outcomes(std::slice::from_ref(chest), |_| "chest".into());
        for (kind, bands) in enemies {
            let path = format!("enemies.{kind}");
            if kind == CHEST || kind.trim().is_empty() {
                self.report(&path, format!("an enemy kind can't be named {kind:?}"), "Rename it.");
            }
            if bands.len() != edges.len() {
                let message = format!("there are {} outcomes for {} damage bands", bands.len(), edges.len());
                self.report(&path, message, "List one outcome for each band, lowest first.");
            }
            self.outcomes(bands, |band| format!("{path}[{band}]"));
        }
    }

    /// Checks outcomes of which one happens at a time. Each node must be left with one state to learn.
    fn outcomes(&mut self, outcomes: &[Outcome], path: impl Fn(usize) -> String) {
        // The limit on bands has been reported, and bounds the comparing below.
        let outcomes = &outcomes[..outcomes.len().min(MAX_BANDS + 1)];
        let before = self.problems.len();
        for (at, Outcome { node, state }) in outcomes.iter().enumerate() {
            let Some(found) = self.nodes.get(node.as_str()) else {
                let fix = format!("Add it to \"network\", or use one of {}.", quoted(self.nodes.keys()));
                let message = format!("{}", NetworkError::UnknownNode(node.clone()));
                self.report(&format!("{}.node", path(at)), message, fix);
                continue;
            };
            if let Err(error) = state_index(found, state) {
                self.report(&format!("{}.state", path(at)), format!("{error}"), error.fix());
            } else if outcomes[..at].contains(&outcomes[at]) {
                let message = format!("state {state:?} of {node:?} already stands for another band");
                self.report(&path(at), message, "Give each band a node or a state of its own.");
            }
        }
        if self.problems.len() > before {
            return;
        }
        for (at, Outcome { node, .. }) in outcomes.iter().enumerate() {
            let uses = |some: &[Outcome]| some.iter().filter(|it| it.node == *node).count();
            let spare = self.nodes[node.as_str()].states.len() - uses(outcomes);
            let covers_all = uses(outcomes) == outcomes.len() && outcomes.len() > 1;
            if uses(&outcomes[..at]) == 0 && spare != 1 && !(covers_all && spare == 0) {
                let message =
                    format!("{node:?} has {spare} states for when this doesn't happen, and needs one");
                let fix = "Use a node with two states, or one node with a state for each damage band.";
                self.report(&format!("{}.node", path(at)), message, fix);
            }
        }
    }
}
