//! Exact inference and learning, against plain enumeration of every world.

use affectarium_emotion::network::{Network, NetworkError, Node, Row};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

type Evidence<'a> = Vec<(&'a str, &'a str)>;

fn below(random: &mut Pcg32, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

fn shuffle<T>(random: &mut Pcg32, items: &mut [T]) {
    (1..items.len()).for_each(|at| items.swap(at, below(random, at + 1)));
}

/// Every way to pick one state of each node.
fn worlds<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Vec<Vec<&'a str>> {
    nodes.into_iter().fold(vec![vec![]], |worlds, node| {
        let extended = |state: &'a String| worlds.iter().map(|world| [world, &[state.as_str()][..]].concat());
        node.states.iter().flat_map(extended).collect()
    })
}

/// Up to seven nodes of two to four states, with some zeros, in no useful order.
fn random_nodes(random: &mut Pcg32) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    let density = 1 + below(random, 4);
    for at in 0..1 + below(random, 7) {
        let states = &["a", "b", "c", "d"][..[2, 2, 3, 4][below(random, 4)]];
        let mut parents: Vec<&Node> = nodes.iter().filter(|_| below(random, 6) < density).collect();
        shuffle(random, &mut parents);
        let mut rows = Vec::new();
        for given in worlds(parents.iter().copied()) {
            let mut weights: Vec<f64> = states.iter().map(|_| below(random, 5) as f64).collect();
            weights[below(random, states.len())] += 1.0;
            let total: f64 = weights.iter().sum();
            rows.push(Row::new(&given, &Vec::from_iter(weights.iter().map(|weight| weight / total))));
        }
        shuffle(random, &mut rows);
        let parents: Vec<&str> = parents.iter().map(|parent| parent.name.as_str()).collect();
        nodes.push(Node::new(&format!("n{at}"), states, &parents, rows));
    }
    shuffle(random, &mut nodes);
    nodes
}

fn random_evidence<'a>(random: &mut Pcg32, nodes: &'a [Node]) -> Evidence<'a> {
    let pick = |node: &'a Node| {
        let state = &node.states[below(random, node.states.len())];
        (below(random, 5) < 2).then_some((node.name.as_str(), state.as_str()))
    };
    nodes.iter().filter_map(pick).collect()
}

/// The chance that all of `facts` hold.
fn enumerate(nodes: &[Node], facts: &[(&str, &str)]) -> f64 {
    let mut total = 0.0;
    for world in worlds(nodes) {
        let state = |name: &str| world[nodes.iter().position(|node| node.name == name).unwrap()];
        let chance = |node: &Node| {
            let applies =
                |row: &&Row| node.parents.iter().zip(&row.given).all(|(p, given)| state(p) == given);
            let column = node.states.iter().position(|it| it == state(&node.name)).unwrap();
            node.rows.iter().find(applies).unwrap().probabilities[column]
        };
        if facts.iter().all(|&(node, wanted)| state(node) == wanted) {
            total += nodes.iter().map(chance).product::<f64>();
        }
    }
    total
}

#[test]
fn posteriors_match_enumeration_before_and_after_learning() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut impossible = 0;
    for _ in 0..300 {
        let nodes = random_nodes(&mut random);
        let mut network = Network::new(nodes.clone()).unwrap();
        for _ in 0..3 {
            let evidence = random_evidence(&mut random, &nodes);
            let target = &nodes[below(&mut random, nodes.len())];
            let posterior = network.posterior(&target.name, &evidence);
            let total = enumerate(network.nodes(), &evidence);
            if total == 0.0 {
                assert!(matches!(posterior, Err(NetworkError::ImpossibleEvidence(_))), "{posterior:?}");
                impossible += 1;
            } else {
                let posterior = posterior.unwrap();
                assert_eq!(posterior.len(), target.states.len());
                for (state, found) in target.states.iter().zip(posterior) {
                    let facts = [&evidence[..], &[(&target.name, state)]].concat();
                    let expected = enumerate(network.nodes(), &facts) / total;
                    assert!((found - expected).abs() < 1e-12, "{found} is not {expected} in {nodes:?}");
                }
            }
            network.learn(&evidence).unwrap();
            assert_eq!(Network::problems(network.nodes()), []);
        }
    }
    assert!((20..450).contains(&impossible), "both outcomes must be exercised: {impossible}");
}

#[test]
fn rows_share_an_observation_by_their_posterior() {
    let mut random = Pcg32::seed_from_u64(2);
    let mut shared = 0;
    for _ in 0..100 {
        let mut nodes = random_nodes(&mut random);
        nodes.iter_mut().flat_map(|node| &mut node.rows).for_each(|row| row.fading = 1.0);
        let case = random_evidence(&mut random, &nodes);
        let total = enumerate(&nodes, &case);
        if total == 0.0 {
            continue;
        }
        let mut network = Network::new(nodes.clone()).unwrap();
        network.learn(&case).unwrap();
        for node in network.nodes() {
            let observed = case.iter().any(|(name, _)| *name == node.name);
            for row in &node.rows {
                let given =
                    node.parents.iter().zip(&row.given).map(|(p, state)| (p.as_str(), state.as_str()));
                let facts: Evidence = case.iter().copied().chain(given).collect();
                let share = if observed { enumerate(&nodes, &facts) / total } else { 0.0 };
                assert!((row.experience - 1.0 - share).abs() < 1e-12);
                shared += usize::from(share > 0.0 && share < 0.99);
            }
        }
    }
    assert!(shared > 50, "{shared}");
}

#[test]
fn evidence_too_unlikely_for_a_float_is_still_exact() {
    let names: Vec<String> = (0..801).map(|at| format!("witness{at}")).collect();
    let rows = || vec![Row::new(&["yes"], &[0.9, 0.1]), Row::new(&["no"], &[0.1, 0.9])];
    let mut nodes = vec![Node::root("guilty", &["yes", "no"], &[0.5, 0.5])];
    nodes.extend(names.iter().map(|name| Node::new(name, &["yes", "no"], &["guilty"], rows())));
    // All but one witness cancel out, after the odds have passed 1e381 on the way.
    let evidence: Evidence =
        names.iter().enumerate().map(|(at, name)| (name.as_str(), ["yes", "no"][at / 401])).collect();
    let posterior = Network::new(nodes).unwrap().posterior("guilty", &evidence).unwrap();
    assert!((posterior[0] - 0.9).abs() < 1e-9, "{posterior:?}");
}
