//! BIF in and out. `tests/fixtures/bif` holds one network of ours, as written by pgmpy 1.1.2, pyAgrum 3.3.1 and
//! bnlearn 5.1.
#![cfg(not(target_arch = "wasm32"))]

use affectarium_emotion::network::{BifError, MAX_BIF_BYTES, Network, NetworkError, Node, Row};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PGMPY: &str = include_str!("../../../tests/fixtures/bif/pgmpy.bif");
const PYAGRUM: &str = include_str!("../../../tests/fixtures/bif/pyagrum.bif");
const BNLEARN: &str = include_str!("../../../tests/fixtures/bif/bnlearn.bif");
const JAVABAYES: &str = r#"
network "Fight" { //3 variables
	property "credal-set constant-density-bounded 1.1" ;
	property source = https://example.org/fight ;
}
/* Names are quoted,
   and lists have no commas. */
variable "sword" { type discrete[2] { "yes" "no" }; property "position = (1, 2); {" ; }
variable "wounds" { type discrete[3] { "none" "light" "very deep" }; }
variable "fight" { type discrete[2] { "won" "lost" }; }
probability ( "sword" ) { table .25 .75 ; }
probability ( "wounds" ) { default 0.5 0.3 0.2 ; }
probability ( "fight" "sword" "wounds" ) { table 0.9 0.8 0.6 0.5 0.3 1E-5 0.1 0.2 0.4 0.5 0.7 0.99999 ; }
"#;

#[test]
fn every_dialect_gives_the_same_posterior_however_it_was_saved() {
    let armed = 0.25 * (0.5 * 0.9 + 0.3 * 0.8 + 0.2 * 0.6);
    let unarmed = 0.75 * (0.5 * 0.5 + 0.3 * 0.3 + 0.2 * 0.00001);
    for text in [PGMPY, PYAGRUM, BNLEARN, JAVABAYES] {
        let shouted = text.replace("variable", "VARIABLE").replace("table", "Table");
        for text in [
            text.into(),
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            shouted,
        ] {
            let posterior =
                Network::from_bif(&text).unwrap().posterior("sword", &[("fight", "won")]).unwrap();
            assert!((posterior[0] - armed / (armed + unarmed)).abs() < 1e-12, "{text}");
        }
    }
}

#[test]
fn what_bnlearn_wrote_is_written_back_in_its_layout() {
    let written = Network::from_bif(BNLEARN).unwrap().to_bif().unwrap();
    assert_eq!(written, BNLEARN.replace("very deep", "\"very deep\"").replace("0.00001", "1e-5"));
}

#[test]
fn a_variable_may_have_one_state() {
    let network = Network::from_bif(
        "variable world { type discrete [ 1 ] { dungeon }; }
         variable sword { type discrete [ 2 ] { yes, no }; }
         variable fight { type discrete [ 2 ] { won, lost }; }
         variable end { type discrete[1] {0}; }
         probability ( world ) { table 1.0 ; }
         probability ( sword | world ) { ( dungeon ) 0.25, 0.75; }
         probability ( fight | world, sword ) { (dungeon, yes) 0.9, 0.1; (dungeon, no) 0.5, 0.5; }
         probability ( end | fight ) { (won) 1; (lost) 1; }",
    )
    .unwrap();
    assert_eq!(network.posterior("world", &[("fight", "won")]).unwrap(), [1.0]);
    let armed = network.posterior("sword", &[("fight", "won"), ("end", "0"), ("world", "dungeon")]).unwrap();
    assert!((armed[0] - 0.375).abs() < 1e-12, "{armed:?}");
    assert_eq!(Network::from_bif(&network.to_bif().unwrap()).unwrap(), network);

    let crowded = with_default_rows(100, |at| if at == 99 { (0..99).collect() } else { vec![] });
    let crowded = crowded.replace("[2] {a, b}", "[1] {a}").replace("1, 0", "1");
    assert!(
        Network::from_bif(&crowded).unwrap_err().to_string().contains(&NetworkError::TooLarge.to_string())
    );
}

#[test]
fn a_rounded_row_is_scaled() {
    let network = Network::from_bif(&PGMPY.replace("0.5, 0.3, 0.2", "0.33, 0.33, 0.33")).unwrap();
    assert!((network.node("wounds").unwrap().rows[0].probabilities[0] - 1.0 / 3.0).abs() < 1e-15);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (from, to, message) in [
        (
            "network",
            "<?xml",
            "line 1: expected network, variable or probability, not \"<?xml unknown {\"; save",
        ),
        ("[ 2 ] { won", "[ 3 ] { won", "line 4: \"fight\" lists 2 states, but declares \"[ 3 ]\""),
        ("discrete [ 2 ] { won, lost }", "continuous", "line 3: \"fight\" has no \"type discrete\""),
        ("won, lost", "won, won", "line 4: \"won\" is listed twice"),
        ("variable sword", "variable fight", "line 6: \"fight\" is listed twice"),
        ("| sword", "| swrod", "line 12: there is no node named \"swrod\""),
        ("(no, [0_1])", "(nope, [0_1])", "line 14: \"sword\" has no state \"nope\""),
        ("(no, [0_1])", "(yes, [0_1])", "line 14: \"fight\" has two rows"),
        ("(no, [0_1]) 0.5, 0.5;", "", "line 12: \"fight\" has no row given \"no\", \"[0_1]\""),
        ("0.9, 0.1;", "0.9, 0.1", "line 13: a semicolon is missing"),
        ("0.9, 0.1", "0.9, 0.3", "line 13: a row of \"fight\" sums to 1.2"),
        ("0.9, 0.1", "0,9, 0,1", "line 13: expected 2 numbers with decimal points, but there are 4"),
        ("0.9, 0.1", "NaN, 0.1", "line 13: expected a number"),
        ("0.9, 0.1", "1.1, -0.1", "line 13: a row of \"fight\" has the probability 1.1"),
        ("0.2;\n}\n", "0.2;", "line 23: the block \"probability ( wounds )\" has no closing }"),
        ("( sword )", "( wounds )", "line 23: \"wounds\" has a second probability block"),
        (
            "( sword ) {\n  table 0.25, 0.75",
            "( sword | fight ) {\n  default 0.25, 0.75",
            "the edges form a cycle",
        ),
    ] {
        let error = Network::from_bif(&BNLEARN.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(Network::from_bif("// nothing").unwrap_err().to_string(), "line 1: the file has no variables");
}

/// Binary nodes whose tables are a line each, however many rows that stands for.
fn with_default_rows(count: usize, parents: impl Fn(usize) -> Vec<usize>) -> String {
    let node = |at| {
        let parents: String = parents(at).iter().map(|parent| format!(" n{parent}")).collect();
        format!(
            "variable n{at} {{ type discrete [2] {{a, b}}; }} probability (n{at}{parents}) {{ default 1, 0; }}"
        )
    };
    (0..count).map(node).collect()
}

#[test]
fn a_network_too_large_is_refused_before_its_tables_are_read() {
    let grid = with_default_rows(900, |at| {
        [at.checked_sub(30), (at % 30 > 0).then(|| at - 1)].into_iter().flatten().collect()
    });
    let many_rows = with_default_rows(22, |at| if at == 21 { (0..21).collect() } else { vec![] });
    for text in [grid, many_rows] {
        // Reading any table would fail in another way.
        let error = Network::from_bif(&text.replace("default 1, 0", "unreadable")).unwrap_err();
        assert_eq!(error, BifError::Network(NetworkError::TooLarge));
    }
    let overflowing = with_default_rows(100, |at| (0..at).collect());
    assert!(
        Network::from_bif(&overflowing).unwrap_err().to_string().contains("too large for exact inference")
    );
    assert!(
        Network::from_bif(&with_default_rows(5000, |_| vec![]))
            .unwrap_err()
            .to_string()
            .contains("4096 nodes")
    );
    assert_eq!(Network::from_bif(&" ".repeat(MAX_BIF_BYTES + 1)), Err(BifError::TooLong));
}

#[test]
fn a_name_that_bif_cannot_hold_is_refused() {
    let network = Network::new(vec![Node::root("a \"b\"", &["yes", "no"], &[0.5, 0.5])]).unwrap();
    assert_eq!(network.to_bif(), Err(BifError::Name("a \"b\"".into())));
}

/// Up to five nodes with awkward names, each with any of the earlier ones as parents.
fn networks() -> impl Strategy<Value = Network> {
    let name = "[a-bé/*:;,|(){}<=. \\[\\]-]{0,5}";
    let node = (name, prop::collection::vec(name, 2..4), any::<u8>(), 0.0..=1.0, 0.01..=1.0);
    prop::collection::vec(node, 1..6).prop_map(|drawn| {
        let mut nodes: Vec<Node> = Vec::new();
        for (at, (name, states, edges, chance, fading)) in drawn.into_iter().enumerate() {
            let states: Vec<_> =
                states.iter().enumerate().map(|(at, state)| format!("{state}{at}")).collect();
            let (mut parents, mut givens) = (Vec::new(), vec![Vec::new()]);
            for (_, parent) in nodes.iter().enumerate().filter(|(bit, _)| edges >> bit & 1 == 1) {
                parents.push(parent.name.clone());
                let longer = |given: Vec<String>| {
                    parent.states.iter().map(move |it| [given.clone(), vec![it.clone()]].concat())
                };
                givens = givens.into_iter().flat_map(longer).collect();
            }
            let rows = (0_u32..).zip(givens).map(|(row, given)| {
                let first = chance / f64::from(row + 1);
                let probabilities = [first, 1.0 - first, 0.0][..states.len()].to_vec();
                Row { given, probabilities, experience: row.into(), fading }
            });
            nodes.push(Node { name: format!("{at}{name}"), rows: rows.collect(), states, parents });
        }
        Network::new(nodes).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back_bit_for_bit(network in networks()) {
        prop_assert_eq!(Network::from_bif(&network.to_bif().unwrap()), Ok(network));
    }

    #[test]
    fn a_damaged_file_gives_an_error_or_a_sound_network(
        file in prop::sample::select(&[PGMPY, PYAGRUM, BNLEARN, JAVABAYES][..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, "[é\u{2003}\"/*;,|(){}0-9e. \n\\[\\]-]{0,3}"), 1..4),
    ) {
        let mut text: Vec<char> = file.chars().collect();
        for (at, length, insert) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + length).min(text.len()), insert.chars());
        }
        let text = String::from_iter(text);
        match Network::from_bif(&text) {
            Ok(network) => {
                let total: f64 = network.posterior(&network.nodes()[0].name, &[]).unwrap().iter().sum();
                prop_assert!((total - 1.0).abs() < 1e-9);
            }
            Err(BifError::Line { line, .. }) => prop_assert!((1..=text.split('\n').count()).contains(&line)),
            Err(error) => prop_assert!(matches!(error, BifError::Network(_))),
        }
    }
}
