//! Learning, confidence and errors of Bayesian networks.

use affectarium_emotion::network::{MAX_NODES, Network, NetworkError, Node, Row};

const YES_NO: &[&str] = &["yes", "no"];

fn coin(name: &str, p: f64) -> Node {
    Node::root(name, YES_NO, &[p, 1.0 - p])
}

/// A binary node whose chance of `yes` is listed for each combination of binary parents, `yes` first.
fn child(name: &str, parents: &[&str], chances: &[f64]) -> Node {
    let row = |(at, &p): (usize, &f64)| {
        let given: Vec<_> = (0..parents.len()).rev().map(|bit| YES_NO[at >> bit & 1]).collect();
        Row::new(&given, &[p, 1.0 - p])
    };
    Node::new(name, YES_NO, parents, chances.iter().enumerate().map(row).collect())
}

fn fight() -> Vec<Node> {
    vec![
        coin("sword", 0.9),
        coin("wounded", 0.4),
        child("win", &["sword", "wounded"], &[0.6, 0.95, 0.0, 0.3]),
    ]
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 5e-7, "{found} is not {expected}");
}

fn learner(p: f64, experience: f64, fading: f64) -> Network {
    let row = Row { experience, fading, ..Row::new(&[], &[p, 1.0 - p]) };
    Network::new(vec![Node::new("x", YES_NO, &[], vec![row])]).unwrap()
}

fn observe(network: &mut Network, state: &str) -> f64 {
    network.learn(&[("x", state)]).unwrap();
    network.posterior("x", &[]).unwrap()[0]
}

#[test]
fn a_row_fades_then_adds() {
    let mut network = learner(0.15, 1.0, 0.7);
    for (state, expected) in [("yes", 0.65), ("yes", 0.809817), ("yes", 0.884899), ("no", 0.565798)] {
        assert_near(observe(&mut network, state), expected);
    }
}

#[test]
fn without_fading_a_row_counts() {
    let mut network = learner(0.5, 10.0, 1.0);
    let chances = ["yes"; 5].map(|state| observe(&mut network, state));
    assert_near(chances[4], 2.0 / 3.0);
    assert_eq!(network.nodes()[0].rows[0].experience, 15.0);
}

#[test]
fn no_experience_freezes_a_row() {
    let mut network = learner(0.25, 0.0, 0.7);
    observe(&mut network, "yes");
    assert_eq!(network, learner(0.25, 0.0, 0.7));
}

#[test]
fn what_was_held_impossible_is_learnt() {
    assert_near(observe(&mut learner(0.0, 1.0, 0.7), "yes"), 1.0 / 1.7);
    let mut network = Network::new(vec![coin("a", 0.2), child("x", &["a"], &[0.0, 0.0])]).unwrap();
    assert_near(observe(&mut network, "yes"), 0.8 / 1.7);
}

#[test]
fn path_confidence_is_the_theses_example() {
    let network = Network::new(fight()).unwrap();
    let win = network.predict("win", &[]).unwrap();
    assert_eq!((win.likeliest(), win.probabilities()[0]), (0, 0.95));
    assert_near(win.confidence(), (0.1 + 0.4 + 0.45) / 3.0);
    let unarmed = network.predict("win", &[("sword", "no")]).unwrap();
    assert_eq!(unarmed.likeliest(), 1);
    assert_near(unarmed.confidence(), (0.5 + 0.1 + 0.2) / 3.0);
}

#[test]
fn confidence_counts_each_ancestor_once_and_is_never_negative() {
    let network = Network::new(vec![
        child("bottom", &["left", "right"], &[0.5, 1.0, 0.5, 0.5]),
        child("left", &["top"], &[0.5, 0.7]),
        child("right", &["top"], &[0.5, 0.4]),
        coin("top", 0.1),
        Node::root("die", &["a", "b", "c"], &[0.2, 0.4, 0.4]),
    ])
    .unwrap();
    assert_near(network.predict("bottom", &[]).unwrap().confidence(), (0.4 + 0.2 + 0.1 + 0.5) / 4.0);
    let die = network.predict("die", &[]).unwrap();
    assert_eq!((die.likeliest(), die.confidence()), (1, 0.0));
}

#[test]
fn each_fault_names_its_place_and_cause() {
    type Damage = fn(&mut Vec<Node>);
    let cases: [(Damage, &str, &str); 16] = [
        (|n| n[0] = child("sword", &["win"], &[0.5; 2]), "[2].parents", "cycle: sword → win → sword"),
        (|n| n[0] = child("sword", &["sword"], &[0.5; 2]), "[0].parents", "cycle: sword → sword"),
        (|n| n[2].rows[1].probabilities[1] = 0.15, "[2].rows[1].probabilities", "sums to 1.1, not 1"),
        (|n| n[0].rows[0].probabilities = vec![90.0, 10.0], "[0].rows[0].probabilities", "probability 90"),
        (|n| n[0].rows[0].probabilities[0] = f64::NAN, "[0].rows[0].probabilities", "probability NaN"),
        (|n| n[0].rows[0].probabilities.push(0.0), "[0].rows[0].probabilities", "3 probabilities"),
        (|n| n[0].rows[0].experience = -1.0, "[0].rows[0].experience", "experience -1"),
        (|n| n[0].rows[0].fading = 0.0, "[0].rows[0].fading", "fading 0"),
        (|n| drop(n[2].rows.remove(2)), "[2].rows", r#"no row given "no", "yes""#),
        (|n| n[2].rows[1] = n[2].rows[0].clone(), "[2].rows[1].given", "two rows"),
        (|n| n[2].rows[3].given[0] = "nope".into(), "[2].rows[3].given", r#"no state "nope""#),
        (|n| n[2].rows[3].given.clear(), "[2].rows[3].given", "2 parents"),
        (|n| n[2].parents[1] = "hurt".into(), "[2].parents[1]", r#"no node named "hurt""#),
        (|n| n.push(coin("sword", 0.5)), "[3].name", "listed twice"),
        (|n| n.push(coin(" ", 0.5)), "[3].name", "empty name"),
        (|n| n.push(Node::root("many", &["a"; 1025], &[1.0 / 1025.0; 1025])), "[3].states", "from 1 to"),
    ];
    for (damage, path, cause) in cases {
        let mut nodes = fight();
        damage(&mut nodes);
        let problems = Network::problems(&nodes);
        assert_eq!(Vec::from_iter(problems.iter().map(|it| &it.path)), [path]);
        assert!(problems[0].message.contains(cause), "{}", problems[0]);
        assert_eq!(Network::new(nodes).unwrap_err().to_string(), problems[0].message);
    }
}

#[test]
fn a_cycle_is_named_along_its_edges() {
    let ring = [("a", "c"), ("b", "a"), ("c", "b")].map(|(name, parent)| child(name, &[parent], &[0.5; 2]));
    assert_eq!(Network::new(ring.into()).unwrap_err().to_string(), "the edges form a cycle: a → b → c → a");
}

#[test]
fn bad_evidence_is_refused_and_changes_nothing() {
    let mut network = Network::new([fight(), vec![coin("rain", 0.5)]].concat()).unwrap();
    let before = network.clone();
    // Even where it has no bearing on the target.
    let error =
        network.posterior("rain", &[("sword", "no"), ("wounded", "yes"), ("win", "yes")]).unwrap_err();
    assert!(error.to_string().contains(r#"impossible: the network gives "sword=no", "#), "{error}");
    for bad in [("sword", "no"), ("shield", "yes"), ("win", "maybe")] {
        let evidence = [("sword", "yes"), bad];
        let error = network.learn(&evidence).unwrap_err();
        assert_eq!(network.posterior("win", &evidence), Err(error.clone()));
        assert_eq!(network.predict("win", &evidence), Err(error));
    }
    assert_eq!(network, before);
}

/// Small tables, but inference must carry a whole side of the grid at once.
fn grid(side: usize) -> Vec<Node> {
    let node = |at: usize| {
        let above_and_left = [at.checked_sub(side), (!at.is_multiple_of(side)).then(|| at - 1)];
        let parents: Vec<String> = above_and_left.iter().flatten().map(usize::to_string).collect();
        let parents: Vec<&str> = parents.iter().map(String::as_str).collect();
        child(&at.to_string(), &parents, &vec![0.25; 1 << parents.len()])
    };
    (0..side * side).map(node).collect()
}

#[test]
fn a_network_too_large_for_exact_inference_is_refused() {
    assert_near(Network::new(grid(8)).unwrap().posterior("63", &[("0", "no")]).unwrap()[0], 0.25);
    assert_eq!(Network::new(grid(40)), Err(NetworkError::TooLarge));
    assert!(Network::problems(&grid(40))[0].message.contains("too large for exact inference"));

    let names: Vec<String> = (0..=MAX_NODES).map(|at| at.to_string()).collect();
    let mut nodes: Vec<Node> = names.iter().map(|name| coin(name, 0.5)).collect();
    assert_eq!(Network::new(nodes.clone()), Err(NetworkError::TooManyNodes(MAX_NODES + 1)));
    nodes.truncate(100);
    nodes[99].parents = names[..99].to_vec();
    assert_eq!(Network::new(nodes), Err(NetworkError::TooLarge));
}

#[test]
fn a_saved_network_is_checked_when_read() {
    let network = Network::new(fight()).unwrap();
    let saved = serde_json::to_string(&network).unwrap();
    assert_eq!(serde_json::from_str::<Network>(&saved).unwrap(), network);
    let error = serde_json::from_str::<Network>(&saved.replace("0.95", "0.5")).unwrap_err();
    assert!(error.to_string().contains("sums to 0.55"), "{error}");
}
