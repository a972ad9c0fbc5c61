//! Checks a list of nodes, and turns its names into indices.

use std::collections::{BTreeMap, BTreeSet};

use super::{MAX_CELLS, MAX_NODES, MAX_STATES, NetworkError, Node, Row};

/// Published networks round their tables to seven digits.
pub(super) const SUM_TOLERANCE: f64 = 1e-6;

/// Nodes of one state add no cells to a table, but planning takes longer with each.
const MAX_DIMENSIONS: usize = 32;

/// An error, with its JSON path from the list of nodes.
pub(crate) type Fault = (String, NetworkError);

/// The structure of a network, which learning never changes.
#[derive(Debug, Default)]
pub(super) struct Graph {
    pub index: BTreeMap<String, usize>,
    /// How many states each node has.
    pub states: Vec<usize>,
    pub parents: Vec<Vec<usize>>,
    /// For each node, where its rows stand in the file, with the last parent's state varying fastest.
    pub rows: Vec<Vec<usize>>,
    /// Every node, after its parents.
    pub order: Vec<usize>,
}

impl Graph {
    /// The graph, or all faults: at least one.
    pub fn new(nodes: &[Node]) -> Result<Self, Vec<Fault>> {
        if nodes.len() > MAX_NODES {
            return Err(vec![(String::new(), NetworkError::TooManyNodes(nodes.len()))]);
        }
        let mut check = Check { nodes, index: BTreeMap::new(), faults: Vec::new() };
        for (at, node) in nodes.iter().enumerate() {
            check.names(at, node);
        }
        let (mut parents, mut rows) = (Vec::new(), Vec::new());
        for (at, node) in nodes.iter().enumerate() {
            let found = check.parents(at, node);
            let resolved = found.len() == node.parents.len();
            rows.push(if resolved { check.combinations(at, node, &found) } else { Vec::new() });
            parents.push(found);
            for (position, row) in node.rows.iter().enumerate() {
                check.numbers(at, position, row);
            }
        }
        let order = check.order(&parents);
        if !check.faults.is_empty() {
            return Err(check.faults);
        }
        let states = nodes.iter().map(|node| node.states.len()).collect();
        Ok(Self { index: check.index, states, parents, rows, order })
    }

    /// The number of the combination that the node's parents take in `state_of`.
    pub fn combination(&self, node: usize, state_of: impl Fn(usize) -> usize) -> usize {
        self.parents[node].iter().fold(0, |sum, &parent| sum * self.states[parent] + state_of(parent))
    }
}

/// The index of a state by its name.
pub(crate) fn state_index(node: &Node, state: &str) -> Result<usize, NetworkError> {
    node.states.iter().position(|known| known == state).ok_or_else(|| NetworkError::UnknownState {
        node: node.name.clone(),
        state: state.into(),
        // A faulty file may have any number of states, and as many faults.
        states: node.states.iter().take(16).cloned().collect(),
    })
}

struct Check<'a> {
    nodes: &'a [Node],
    index: BTreeMap<String, usize>,
    faults: Vec<Fault>,
}

impl Check<'_> {
    fn fault(&mut self, at: usize, field: impl std::fmt::Display, error: NetworkError) {
        self.faults.push((format!("[{at}].{field}"), error));
    }

    fn names(&mut self, at: usize, node: &Node) {
        if node.name.trim().is_empty() {
            self.fault(at, "name", NetworkError::EmptyName);
        } else if *self.index.entry(node.name.clone()).or_insert(at) != at {
            self.fault(at, "name", NetworkError::Repeated(node.name.clone()));
        }
        if !has_usable_states(node) {
            let error = NetworkError::StateCount { node: node.name.clone(), found: node.states.len() };
            return self.fault(at, "states", error);
        }
        let mut seen = BTreeSet::new();
        for (position, state) in node.states.iter().enumerate() {
            if state.trim().is_empty() {
                self.fault(at, format_args!("states[{position}]"), NetworkError::EmptyName);
            } else if !seen.insert(state.clone()) {
                self.fault(at, format_args!("states[{position}]"), NetworkError::Repeated(state.clone()));
            }
        }
    }

    /// The parents that exist, each once.
    fn parents(&mut self, at: usize, node: &Node) -> Vec<usize> {
        let mut found = Vec::new();
        for (position, name) in node.parents.iter().enumerate() {
            let error = match self.index.get(name) {
                None => NetworkError::UnknownNode(name.clone()),
                Some(parent) if found.contains(parent) => NetworkError::Repeated(name.clone()),
                Some(&parent) => {
                    found.push(parent);
                    continue;
                }
            };
            self.fault(at, format_args!("parents[{position}]"), error);
        }
        found
    }

    /// Finds the row of each combination of the parents' states.
    fn combinations(&mut self, at: usize, node: &Node, parents: &[usize]) -> Vec<usize> {
        let parents: Vec<&Node> = parents.iter().map(|&parent| &self.nodes[parent]).collect();
        if !parents.iter().all(|parent| has_usable_states(parent)) {
            return Vec::new();
        }
        let Some(count) = cells(parents.iter().map(|parent| parent.states.len())) else {
            self.fault(at, "parents", NetworkError::TooLarge);
            return Vec::new();
        };
        let faults_before = self.faults.len();
        let mut rows = BTreeMap::new();
        for (position, row) in node.rows.iter().enumerate() {
            let error = match combination_of(node, &parents, row) {
                Ok(combination) if rows.insert(combination, position).is_none() => continue,
                Ok(_) => NetworkError::RepeatedRow { node: node.name.clone(), given: row.given.clone() },
                Err(error) => error,
            };
            self.fault(at, format_args!("rows[{position}].given"), error);
        }
        // A misspelt row is probably the missing one, so it is reported once.
        if self.faults.len() == faults_before
            && let Some(mut missing) = (0..count).find(|combination| !rows.contains_key(combination))
        {
            let mut given = Vec::new();
            for parent in parents.iter().rev() {
                given.insert(0, parent.states[missing % parent.states.len()].clone());
                missing /= parent.states.len();
            }
            self.fault(at, "rows", NetworkError::MissingRow { node: node.name.clone(), given });
        }
        rows.values().copied().collect()
    }

    fn numbers(&mut self, at: usize, position: usize, row: &Row) {
        let owner = &self.nodes[at];
        let node = || owner.name.clone();
        let mut fault = |field, error| self.fault(at, format_args!("rows[{position}].{field}"), error);
        let (states, found) = (owner.states.len(), row.probabilities.len());
        let sum: f64 = row.probabilities.iter().sum();
        if found != states {
            fault("probabilities", NetworkError::RowLength { node: node(), states, found });
        } else if let Some(&value) = row.probabilities.iter().find(|p| !(0.0..=1.0).contains(*p)) {
            fault("probabilities", NetworkError::Probability { node: node(), value });
        } else if (sum - 1.0).abs() > SUM_TOLERANCE * 1.001 {
            fault("probabilities", NetworkError::RowSum { node: node(), sum });
        }
        if !(0.0..=f64::MAX).contains(&row.experience) {
            fault("experience", NetworkError::Experience { node: node(), value: row.experience });
        }
        if !(row.fading > 0.0 && row.fading <= 1.0) {
            fault("fading", NetworkError::Fading { node: node(), value: row.fading });
        }
    }

    /// Sorts parents before children by a depth-first walk, and reports the cycles that it meets.
    fn order(&mut self, parents: &[Vec<usize>]) -> Vec<usize> {
        let mut order = Vec::new();
        let (mut entered, mut open) = (vec![false; parents.len()], vec![false; parents.len()]);
        for start in 0..parents.len() {
            if std::mem::replace(&mut entered[start], true) {
                continue;
            }
            open[start] = true;
            let mut path = vec![(start, parents[start].iter())];
            while let Some((node, rest)) = path.last_mut() {
                let node = *node;
                match rest.next().copied() {
                    None => {
                        open[node] = false;
                        order.push(node);
                        path.pop();
                    }
                    Some(parent) if open[parent] => {
                        let around = path.iter().rev().map(|step| step.0).take_while(|&n| n != parent);
                        let cycle: Vec<_> = [parent].into_iter().chain(around).chain([parent]).collect();
                        // Cycles that share nodes can be countless: report each node in about one.
                        cycle.iter().for_each(|&member| open[member] = false);
                        let names = cycle.iter().map(|&member| self.nodes[member].name.clone()).collect();
                        self.fault(node, "parents", NetworkError::Cycle(names));
                    }
                    Some(parent) if !entered[parent] => {
                        (entered[parent], open[parent]) = (true, true);
                        path.push((parent, parents[parent].iter()));
                    }
                    Some(_) => {}
                }
            }
        }
        order
    }
}

fn has_usable_states(node: &Node) -> bool {
    (1..=MAX_STATES).contains(&node.states.len())
}

fn combination_of(node: &Node, parents: &[&Node], row: &Row) -> Result<usize, NetworkError> {
    if row.given.len() != parents.len() {
        let (parents, found) = (parents.len(), row.given.len());
        return Err(NetworkError::GivenCount { node: node.name.clone(), parents, found });
    }
    let mut pairs = parents.iter().zip(&row.given);
    pairs.try_fold(0, |sum, (parent, state)| Ok(sum * parent.states.len() + state_index(parent, state)?))
}

/// The size of a table with these dimensions, if it is within [`MAX_CELLS`].
pub(super) fn cells(dimensions: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut dimensions = dimensions.into_iter();
    let grown = |size: usize, next| size.checked_mul(next).filter(|&cells| cells <= MAX_CELLS);
    let size = dimensions.by_ref().take(MAX_DIMENSIONS).try_fold(1, grown)?;
    dimensions.next().is_none().then_some(size)
}
