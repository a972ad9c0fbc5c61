//! Discrete Bayesian networks, with exact inference and online learning.
//!
//! ```
//! use affectarium_emotion::network::{Network, Node, Row};
//!
//! let mut network = Network::new(vec![
//!     Node::root("sword", &["yes", "no"], &[0.5, 0.5]),
//!     Node::new("fight", &["won", "lost"], &["sword"], vec![
//!         Row::new(&["yes"], &[0.9, 0.1]),
//!         Row::new(&["no"], &[0.3, 0.7]),
//!     ]),
//! ])?;
//! let armed = network.posterior("sword", &[("fight", "won")])?[0];
//! assert!((armed - 0.75).abs() < 1e-12);
//!
//! network.learn(&[("sword", "no"), ("fight", "won")])?;
//! assert!(network.posterior("fight", &[("sword", "no")])?[0] > 0.7);
//! # Ok::<(), affectarium_emotion::network::NetworkError>(())
//! ```

mod bif;
mod elimination;
mod error;
mod graph;
mod node;
mod tree;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use bif::{BifError, MAX_BIF_BYTES};
pub use error::NetworkError;
use graph::Graph;
pub(crate) use graph::state_index;
pub(crate) use node::learn_row;
pub use node::{Node, Row};
use tree::{Finding, Query, Tree};

use crate::Problem;

/// The most nodes that a network may have.
pub const MAX_NODES: usize = 4096;
/// The most states that a node may have.
pub const MAX_STATES: usize = 1024;
/// The most numbers that a network's inference tables may hold.
pub const MAX_CELLS: usize = 1 << 24;

/// A checked network, ready for questions. It is saved as its list of nodes.
///
/// Evidence is a list of `(node, state)` names.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Node>")]
pub struct Network {
    nodes: Vec<Node>,
    graph: Arc<Graph>,
    tree: Arc<Tree>,
    potentials: Vec<f64>,
}

/// A node as it reads when each of its ancestors takes its own likeliest state.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    probabilities: Vec<f64>,
    ancestors: f64,
    ancestors_confidence: f64,
}

impl Prediction {
    /// The chance of each state.
    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// The index of the likeliest state. A tie goes to the first.
    pub fn likeliest(&self) -> usize {
        likeliest(&self.probabilities)
    }

    /// Path confidence, from 0 to 0.5: the mean, over the node and its ancestors, of how far the
    /// likeliest state's chance is above 0.5.
    pub fn confidence(&self) -> f64 {
        self.confidence_in(self.likeliest())
    }

    /// Path confidence in a state that may not be the likeliest.
    pub(crate) fn confidence_in(&self, state: usize) -> f64 {
        (above_even(self.probabilities[state]) + self.ancestors_confidence) / (self.ancestors + 1.0)
    }
}

fn above_even(probability: f64) -> f64 {
    (probability - 0.5).max(0.0)
}

/// The index of the highest chance. A tie goes to the first.
pub(crate) fn likeliest(chances: &[f64]) -> usize {
    (1..chances.len()).fold(0, |best, next| if chances[next] > chances[best] { next } else { best })
}

impl Network {
    /// Checks the nodes, which may come in any order, and prepares inference.
    pub fn new(nodes: Vec<Node>) -> Result<Self, NetworkError> {
        let graph = Graph::new(&nodes).map_err(|mut faults| faults.swap_remove(0).1)?;
        let tree = Tree::new(&graph, &elimination::plan(&graph)?);
        let potentials = tree.potentials(&graph, &nodes);
        Ok(Self { nodes, graph: Arc::new(graph), tree: Arc::new(tree), potentials })
    }

    /// Every reason that [`Network::new`] has to refuse these nodes. Paths start at the list: `[2].name`.
    pub fn problems(nodes: &[Node]) -> Vec<Problem> {
        let faults = match Graph::new(nodes) {
            Ok(graph) => Vec::from_iter(elimination::plan(&graph).err().map(|error| (String::new(), error))),
            Err(faults) => faults,
        };
        faults.into_iter().map(|(path, error)| Problem::new(path, format!("{error}"), error.fix())).collect()
    }

    /// The nodes in the order given, with all that they have learnt.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A node by its name.
    pub fn node(&self, name: &str) -> Result<&Node, NetworkError> {
        Ok(&self.nodes[self.index(name)?])
    }

    /// The exact chance of each state of `target`, given the evidence.
    pub fn posterior(&self, target: &str, evidence: &[(&str, &str)]) -> Result<Vec<f64>, NetworkError> {
        let target = self.index(target)?;
        self.query(&self.findings(evidence)?).states(target).ok_or_else(|| impossible(evidence))
    }

    /// Reads `target` at its parents' likeliest states. An observed node is certain of its state.
    ///
    /// Unlike a posterior, this follows one path forwards: evidence below the target plays no part.
    pub fn predict(&self, target: &str, evidence: &[(&str, &str)]) -> Result<Prediction, NetworkError> {
        let target = self.index(target)?;
        let observed = self.observed(evidence)?;
        let path = self.likeliest_path(&observed);
        let chance = |node: usize, state: usize| match observed[node] {
            Some(seen) => f64::from(seen == state),
            None => self.row(node, &path).probabilities[state],
        };
        let probabilities = (0..self.graph.states[target]).map(|state| chance(target, state)).collect();
        let mut prediction = Prediction { probabilities, ancestors: 0.0, ancestors_confidence: 0.0 };
        let mut on_path = vec![false; self.nodes.len()];
        for &node in self.graph.order.iter().rev() {
            if on_path[node] {
                prediction.ancestors += 1.0;
                prediction.ancestors_confidence += above_even(chance(node, path[node]));
            }
            if on_path[node] || node == target {
                self.graph.parents[node].iter().for_each(|&parent| on_path[parent] = true);
            }
        }
        Ok(prediction)
    }

    /// Learns from one case. Each observed node's row fades, then takes in the observation:
    /// `p ← (q·s·p + x) / (q·s + 1)` and `s ← q·s + 1`, with experience `s` and fading `q`.
    ///
    /// If a parent is not observed, the rows share the observation by their posterior. A case that the
    /// network held impossible is learnt too, at the unobserved parents' likeliest states.
    pub fn learn(&mut self, case: &[(&str, &str)]) -> Result<(), NetworkError> {
        let observed = self.observed(case)?;
        let findings: Vec<Finding> =
            observed.iter().enumerate().filter_map(|(node, state)| Some((node, (*state)?))).collect();
        let path = self.likeliest_path(&observed);
        // All shares are taken before any table changes, so the order of the case doesn't matter.
        let shares: Vec<Option<Vec<f64>>> = (findings.iter())
            .map(|&(node, _)| {
                let hidden = self.graph.parents[node].iter().any(|&parent| observed[parent].is_none());
                hidden.then(|| self.query(&findings).combinations(node)).flatten()
            })
            .collect();
        for ((node, state), shares) in findings.into_iter().zip(shares) {
            let (rows, places) = (&mut self.nodes[node].rows, &self.graph.rows[node]);
            match shares {
                Some(shares) => {
                    places.iter().zip(shares).for_each(|(&at, share)| rows[at].learn(state, share))
                }
                None => rows[places[self.graph.combination(node, |parent| path[parent])]].learn(state, 1.0),
            }
            self.tree.refresh(&self.graph, &self.nodes, node, &mut self.potentials);
        }
        Ok(())
    }

    /// Learns `case` under the conditions `given`, whose own nodes learn nothing. Rows for other conditions take
    /// the share `carry_over` of what they would have learnt under theirs.
    pub(crate) fn learn_given(
        &mut self,
        case: &[(&str, &str)],
        given: &[(&str, &str)],
        carry_over: f64,
    ) -> Result<(), NetworkError> {
        let all = [case, given].concat();
        let (observed, findings) = (self.observed(&all)?, self.findings(&all)?);
        let (case, given) = findings.split_at(case.len());
        let path = self.likeliest_path(&observed);
        let mut lessons: Vec<(usize, (usize, Vec<f64>))> = Vec::new();
        for &(node, state) in case {
            let shares = self.query(&findings).combinations(node).unwrap_or_else(|| {
                let likeliest = self.graph.combination(node, |parent| path[parent]);
                (0..self.graph.rows[node].len()).map(|at| f64::from(at == likeliest)).collect()
            });
            lessons.retain(|lesson| lesson.0 != node);
            lessons.insert(lessons.partition_point(|lesson| lesson.0 < node), (node, (state, shares)));
        }
        for (node, (state, shares)) in lessons {
            for combination in 0..shares.len() {
                // The row that differs from this one only in having the conditions that held.
                let (mut rest, mut held, mut stride) = (combination, 0, 1);
                for &parent in self.graph.parents[node].iter().rev() {
                    let count = self.graph.states[parent];
                    held += stride * given.iter().find(|it| it.0 == parent).map_or(rest % count, |it| it.1);
                    (rest, stride) = (rest / count, stride * count);
                }
                let weight = shares[held] * if held == combination { 1.0 } else { carry_over };
                self.nodes[node].rows[self.graph.rows[node][combination]].learn(state, weight);
            }
            self.tree.refresh(&self.graph, &self.nodes, node, &mut self.potentials);
        }
        Ok(())
    }

    fn query<'a>(&'a self, evidence: &'a [Finding]) -> Query<'a> {
        let Self { nodes, graph, tree, potentials } = self;
        Query { graph, tree, nodes, potentials, evidence }
    }

    fn index(&self, name: &str) -> Result<usize, NetworkError> {
        self.graph.index.get(name).copied().ok_or_else(|| NetworkError::UnknownNode(name.into()))
    }

    fn findings(&self, evidence: &[(&str, &str)]) -> Result<Vec<Finding>, NetworkError> {
        let find = |&(node, state): &(&str, &str)| {
            let node = self.index(node)?;
            Ok((node, state_index(&self.nodes[node], state)?))
        };
        evidence.iter().map(find).collect()
    }

    /// Each node's observed state, if it has one.
    fn observed(&self, evidence: &[(&str, &str)]) -> Result<Vec<Option<usize>>, NetworkError> {
        let mut observed = vec![None; self.nodes.len()];
        for (node, state) in self.findings(evidence)? {
            if *observed[node].get_or_insert(state) != state {
                return Err(impossible(evidence));
            }
        }
        Ok(observed)
    }

    /// Each node's observed state, or else its likeliest one given those chosen for its parents.
    fn likeliest_path(&self, observed: &[Option<usize>]) -> Vec<usize> {
        let mut path = vec![0; self.nodes.len()];
        for &node in &self.graph.order {
            path[node] = observed[node].unwrap_or_else(|| likeliest(&self.row(node, &path).probabilities));
        }
        path
    }

    fn row(&self, node: usize, states: &[usize]) -> &Row {
        &self.nodes[node].rows[self.graph.rows[node][self.graph.combination(node, |parent| states[parent])]]
    }
}

fn impossible(evidence: &[(&str, &str)]) -> NetworkError {
    NetworkError::ImpossibleEvidence(evidence.iter().map(|(node, state)| format!("{node}={state}")).collect())
}

impl TryFrom<Vec<Node>> for Network {
    type Error = NetworkError;

    fn try_from(nodes: Vec<Node>) -> Result<Self, NetworkError> {
        Self::new(nodes)
    }
}

impl Serialize for Network {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.nodes.serialize(serializer)
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}
