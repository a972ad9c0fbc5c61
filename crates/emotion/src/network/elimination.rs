//! Plans exact inference, and measures it before any table exists.

use std::collections::BTreeSet;

use super::graph::{Graph, cells};
use super::{MAX_CELLS, NetworkError};

/// The nodes that meet when one of them is summed out.
pub(super) struct Bucket {
    /// That node, then its neighbours at the time.
    pub scope: Vec<usize>,
    /// The size of a table over the scope.
    pub size: usize,
    /// The bucket that takes the sum: a later one, or the number of buckets if there is none.
    pub parent: usize,
}

/// One bucket for each node, in the order of elimination: fewest new edges first, then the smallest table.
pub(super) fn plan(graph: &Graph) -> Result<Vec<Bucket>, NetworkError> {
    let count = graph.states.len();
    let mut neighbours = vec![BTreeSet::new(); count];
    for (node, parents) in graph.parents.iter().enumerate() {
        connect(&mut neighbours, &[parents.as_slice(), &[node]].concat());
    }
    let mut costs: Vec<_> = (0..count).map(|node| cost(graph, &neighbours, node)).collect();
    let mut buckets = Vec::with_capacity(count);
    let mut step_of = vec![0; count];
    let mut total = 0;
    for step in 0..count {
        let ((fill, size), node) = (costs.iter().enumerate())
            .filter_map(|(node, cost)| Some(((*cost)?, node)))
            .min()
            .ok_or(NetworkError::TooLarge)?;
        total = within_limit(total + size)?;
        let around: Vec<usize> = std::mem::take(&mut neighbours[node]).into_iter().collect();
        connect(&mut neighbours, &around);
        let mut changed = BTreeSet::new();
        for &other in &around {
            neighbours[other].remove(&node);
            changed.insert(other);
            if fill > 0 {
                changed.extend(&neighbours[other]);
            }
        }
        for other in changed {
            costs[other] = cost(graph, &neighbours, other);
        }
        costs[node] = None;
        step_of[node] = step;
        buckets.push(Bucket { scope: [&[node], around.as_slice()].concat(), size, parent: count });
    }
    for step in 0..count {
        if let Some(parent) = buckets[step].scope[1..].iter().map(|&node| step_of[node]).min() {
            buckets[step].parent = parent;
            // Each link keeps an index for every cell of the parent.
            total = within_limit(total + buckets[parent].size)?;
        }
    }
    Ok(buckets)
}

fn within_limit(total: usize) -> Result<usize, NetworkError> {
    if total <= MAX_CELLS { Ok(total) } else { Err(NetworkError::TooLarge) }
}

fn connect(neighbours: &mut [BTreeSet<usize>], group: &[usize]) {
    for &node in group {
        neighbours[node].extend(group.iter().filter(|&&other| other != node));
    }
}

/// The edges that eliminating a node would add, and its table's size; nothing if that is too large.
fn cost(graph: &Graph, neighbours: &[BTreeSet<usize>], node: usize) -> Option<(usize, usize)> {
    let around = &neighbours[node];
    let size = cells(around.iter().chain([&node]).map(|&member| graph.states[member]))?;
    let unlinked = |&a: &usize| around.range(..a).filter(|b| !neighbours[a].contains(b)).count();
    Some((around.iter().map(unlinked).sum(), size))
}
