//! Exact inference by one pass over a bucket tree.
//!
//! Everything that depends only on the structure is worked out once. Each bucket's own node varies
//! slowest in its table, so entering evidence, summing the node out and reading its posterior all work
//! on whole blocks, and a question is a few loops over one flat array.

use std::ops::Range;

use super::Node;
use super::elimination::Bucket;
use super::graph::Graph;

/// Evidence less likely than this is worked again in logarithms. Every factor is at most 1, so above it
/// the terms lost to underflow are a hundred orders of magnitude too small to matter.
const UNDERFLOW_RISK: f64 = 1e-200;

/// A node and its observed state, as indices.
pub(super) type Finding = (usize, usize);

/// The layout of the tables. The last bucket is a root of one cell, which joins unconnected parts.
#[derive(Debug)]
pub(super) struct Tree {
    buckets: Vec<Layout>,
    /// The bucket in which each node is summed out.
    own: Vec<usize>,
    /// The bucket that holds each node's table.
    home: Vec<usize>,
    widest_message: usize,
}

#[derive(Debug, Default)]
struct Layout {
    scope: Vec<usize>,
    cells: Range<usize>,
    /// The cells for one state of the bucket's node, which is also the size of its message.
    block: usize,
    parent: usize,
    /// For each cell of the parent, the cell of the message that it matches.
    link: Vec<u32>,
    /// The nodes whose tables it holds.
    held: Vec<usize>,
}

/// How probabilities are written.
trait Scale {
    const ZERO: f64;
    const ONE: f64;
    fn of(probability: f64) -> f64;
    fn times(a: f64, b: f64) -> f64;
    fn plus(a: f64, b: f64) -> f64;
}

struct Plain;

impl Scale for Plain {
    const ZERO: f64 = 0.0;
    const ONE: f64 = 1.0;

    fn of(probability: f64) -> f64 {
        probability
    }

    fn times(a: f64, b: f64) -> f64 {
        a * b
    }

    fn plus(a: f64, b: f64) -> f64 {
        a + b
    }
}

struct Logarithm;

impl Scale for Logarithm {
    const ZERO: f64 = f64::NEG_INFINITY;
    const ONE: f64 = 0.0;

    fn of(probability: f64) -> f64 {
        libm::log(probability)
    }

    fn times(a: f64, b: f64) -> f64 {
        a + b
    }

    fn plus(a: f64, b: f64) -> f64 {
        let (low, high) = (a.min(b), a.max(b));
        if low == Self::ZERO { high } else { high + libm::log1p(libm::exp(low - high)) }
    }
}

/// For each cell of a table over `scope`, the matching cell of a table over `part` of it.
fn project(graph: &Graph, scope: &[usize], part: &[usize]) -> Vec<u32> {
    let mut indices = vec![0];
    for node in scope {
        let stride: usize = (part.iter().position(|member| member == node))
            .map_or(0, |at| part[at + 1..].iter().map(|&later| graph.states[later]).product());
        let offsets = (0..graph.states[*node]).map(|state| (state * stride) as u32);
        indices = indices.iter().flat_map(|base| offsets.clone().map(move |offset| base + offset)).collect();
    }
    indices
}

impl Tree {
    pub fn new(graph: &Graph, plan: &[Bucket]) -> Self {
        let mut buckets = Vec::with_capacity(plan.len() + 1);
        let mut own = vec![0; plan.len()];
        let mut end = 0;
        for (step, Bucket { scope, size, parent }) in plan.iter().enumerate() {
            own[scope[0]] = step;
            let parent_scope = plan.get(*parent).map_or(&[][..], |parent| &parent.scope);
            buckets.push(Layout {
                scope: scope.clone(),
                cells: end..end + size,
                block: size / graph.states[scope[0]],
                parent: *parent,
                link: project(graph, parent_scope, &scope[1..]),
                held: Vec::new(),
            });
            end += size;
        }
        buckets.push(Layout { cells: end..end + 1, ..Layout::default() });
        let mut home = Vec::new();
        for (node, parents) in graph.parents.iter().enumerate() {
            let first = parents.iter().fold(own[node], |first, &parent| first.min(own[parent]));
            buckets[first].held.push(node);
            home.push(first);
        }
        let widest_message = buckets.iter().map(|bucket| bucket.block).max().unwrap_or(0);
        Self { buckets, own, home, widest_message }
    }

    /// Every bucket's product of the tables that it holds.
    pub fn potentials(&self, graph: &Graph, nodes: &[Node]) -> Vec<f64> {
        self.potentials_in::<Plain>(graph, nodes)
    }

    /// Brings `potentials` up to date after one node's table has changed.
    pub fn refresh(&self, graph: &Graph, nodes: &[Node], changed: usize, potentials: &mut [f64]) {
        self.buckets[self.home[changed]].fill::<Plain>(graph, nodes, potentials);
    }

    fn potentials_in<S: Scale>(&self, graph: &Graph, nodes: &[Node]) -> Vec<f64> {
        let mut potentials = vec![S::ONE; self.buckets.last().map_or(0, |root| root.cells.end)];
        self.buckets.iter().for_each(|bucket| bucket.fill::<S>(graph, nodes, &mut potentials));
        potentials
    }

    /// Sends every message towards `goal`. Its cells then hold the joint probability with the evidence.
    fn collect<S: Scale>(&self, mut tables: Vec<f64>, goal: usize, evidence: &[Finding]) -> Vec<f64> {
        for &(node, state) in evidence {
            let bucket = &self.buckets[self.own[node]];
            let table = &mut tables[bucket.cells.clone()];
            table[..state * bucket.block].fill(S::ZERO);
            table[(state + 1) * bucket.block..].fill(S::ZERO);
        }
        let mut buffer = vec![S::ZERO; self.widest_message];
        // Parents come later, so one sweep sends all that goes up and finds the way from the goal to the root.
        let (mut way, mut next) = (Vec::new(), goal);
        for (step, bucket) in self.buckets[..self.own.len()].iter().enumerate() {
            if step == next {
                way.push(bucket);
                next = bucket.parent;
                continue;
            }
            let message = &mut buffer[..bucket.block];
            let (first, rest) = tables[bucket.cells.clone()].split_at(bucket.block);
            message.copy_from_slice(first);
            for block in rest.chunks_exact(bucket.block) {
                message.iter_mut().zip(block).for_each(|(sum, &cell)| *sum = S::plus(*sum, cell));
            }
            let parent = &mut tables[self.buckets[bucket.parent].cells.clone()];
            for (cell, &at) in parent.iter_mut().zip(&bucket.link) {
                *cell = S::times(*cell, message[at as usize]);
            }
        }
        for bucket in way.into_iter().rev() {
            let message = &mut buffer[..bucket.block];
            message.fill(S::ZERO);
            for (&cell, &at) in tables[self.buckets[bucket.parent].cells.clone()].iter().zip(&bucket.link) {
                message[at as usize] = S::plus(message[at as usize], cell);
            }
            for block in tables[bucket.cells.clone()].chunks_exact_mut(bucket.block) {
                block.iter_mut().zip(&*message).for_each(|(cell, &factor)| *cell = S::times(*cell, factor));
            }
        }
        tables[self.buckets[goal].cells.clone()].to_vec()
    }
}

impl Layout {
    fn fill<S: Scale>(&self, graph: &Graph, nodes: &[Node], potentials: &mut [f64]) {
        let table = &mut potentials[self.cells.clone()];
        table.fill(S::ONE);
        for &node in &self.held {
            let rows = graph.rows[node].iter().map(|&row| &nodes[node].rows[row].probabilities);
            let factors: Vec<f64> = rows.flatten().map(|&p| S::of(p)).collect();
            let family = [graph.parents[node].as_slice(), &[node]].concat();
            for (cell, at) in table.iter_mut().zip(project(graph, &self.scope, &family)) {
                *cell = S::times(*cell, factors[at as usize]);
            }
        }
    }
}

/// A question to a network. Each answer is `None` if the evidence is impossible.
pub(super) struct Query<'a> {
    pub graph: &'a Graph,
    pub tree: &'a Tree,
    pub nodes: &'a [Node],
    pub potentials: &'a [f64],
    pub evidence: &'a [Finding],
}

impl Query<'_> {
    /// The posterior of a node's states.
    pub fn states(&self, node: usize) -> Option<Vec<f64>> {
        let goal = self.tree.own[node];
        let joint = self.joint(goal)?;
        Some(normalized(joint.chunks_exact(self.tree.buckets[goal].block).map(|b| b.iter().sum()).collect()))
    }

    /// The posterior of the combinations of a node's parents.
    pub fn combinations(&self, node: usize) -> Option<Vec<f64>> {
        let goal = self.tree.home[node];
        let indices = project(self.graph, &self.tree.buckets[goal].scope, &self.graph.parents[node]);
        let mut sums = vec![0.0; self.graph.rows[node].len()];
        for (cell, at) in self.joint(goal)?.into_iter().zip(indices) {
            sums[at as usize] += cell;
        }
        Some(normalized(sums))
    }

    /// A bucket's cells, in proportion to their posterior.
    fn joint(&self, goal: usize) -> Option<Vec<f64>> {
        let joint = self.tree.collect::<Plain>(self.potentials.to_vec(), goal, self.evidence);
        if joint.iter().any(|&cell| cell >= UNDERFLOW_RISK) {
            return Some(joint);
        }
        let potentials = self.tree.potentials_in::<Logarithm>(self.graph, self.nodes);
        let joint = self.tree.collect::<Logarithm>(potentials, goal, self.evidence);
        let highest = joint.iter().copied().fold(Logarithm::ZERO, f64::max);
        (highest > Logarithm::ZERO).then(|| joint.iter().map(|cell| libm::exp(cell - highest)).collect())
    }
}

fn normalized(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}
