//! The attentive model's part of a mind file: its settings, its default network, and personalities.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Anticipation, Mood, Outcome};
use crate::Unit;
use crate::network::{Network, NetworkError, Node, Row};

/// The attentive model's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attention {
    /// The share of the mood that comes from what is in focus. All else that the hero knows shares the rest.
    pub focus_share: Unit,
    /// How much a fight teaches about fights with another sword or other wounds: 0 is nothing, 1 is as much.
    pub carry_over: Unit,
    /// The extra damage expected of a stronger variant, as a share of full health.
    pub stronger_bias: Unit,
    /// With less health than this, the hero is wounded.
    pub wounded_below: Unit,
    /// The upper edge of each band of damage taken in a fight, rising to 1.
    pub damage_bands: Vec<Unit>,
    /// The state of the network that says that the hero has the sword, or null if none does.
    pub armed: Option<Outcome>,
    /// The state that says that he is wounded as a fight begins, or null if none does.
    pub wounded: Option<Outcome>,
    /// The state that says that a chest holds a good item.
    pub chest: Outcome,
    /// For each kind of enemy and each band, the state that says that a fight costs that much.
    pub enemies: BTreeMap<String, Vec<Outcome>>,
}

/// What sets one attentive hero apart from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Personality {
    /// What he lived through before the game, oldest first. Each gives the states of some nodes.
    pub memories: Vec<BTreeMap<String, String>>,
    /// How much an event of the game counts: 1 as the network says, 2 double, 0 not at all.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10)))]
    pub learning_speed: f64,
    /// From −1, which sees the worst in whatever is uncertain, to 1, which sees the best.
    pub bias: Mood,
}

impl Default for Personality {
    fn default() -> Self {
        Self { memories: Vec::new(), learning_speed: 1.0, bias: Mood::default() }
    }
}

impl Personality {
    /// The network of someone who has these memories and learns at this speed.
    pub(super) fn shape(&self, nodes: Vec<Node>) -> Result<Network, NetworkError> {
        let mut network = Network::new(nodes)?;
        for memory in &self.memories {
            network
                .learn(&Vec::from_iter(memory.iter().map(|(node, state)| (node.as_str(), state.as_str()))))?;
        }
        let speed = self.learning_speed;
        if speed == 1.0 {
            return Ok(network);
        }
        let mut nodes = network.nodes().to_vec();
        for row in nodes.iter_mut().flat_map(|node| &mut node.rows) {
            row.experience = if speed == 0.0 { 0.0 } else { (row.experience / speed).min(f64::MAX) };
            row.fading = libm::pow(row.fading, speed).max(f64::MIN_POSITIVE);
        }
        Network::new(nodes)
    }

    /// What is left to say once [`Personality::shape`] has put the rest into the network.
    pub(super) fn beyond_network(&self) -> Self {
        Self { bias: self.bias, ..Self::default() }
    }
}

const SWORD: &str = "sword";
const WOUNDS: &str = "wounds";
const COSTS: [&str; 4] = ["light", "fair", "heavy", "deadly"];
/// The states of the sword and the wounds in each row of [`FIGHTS`].
const GIVEN: [[&str; 2]; 4] = [["yes", "yes"], ["yes", "no"], ["no", "yes"], ["no", "no"]];
const FIGHTS: [(&str, [[f64; 4]; 4]); 2] = [
    (
        "beholder",
        [[0.05, 0.4, 0.35, 0.2], [0.1, 0.5, 0.3, 0.1], [0.05, 0.2, 0.4, 0.35], [0.05, 0.3, 0.4, 0.25]],
    ),
    (
        "rat",
        [
            [0.75, 0.15, 0.05, 0.05],
            [0.85, 0.05, 0.05, 0.05],
            [0.5, 0.3, 0.15, 0.05],
            [0.65, 0.25, 0.05, 0.05],
        ],
    ),
];

impl Default for Attention {
    fn default() -> Self {
        let Anticipation { stronger_bias, damage_bands, chest, .. } = Anticipation::default();
        let outcome = |node: &str, state: &str| Outcome { node: node.into(), state: state.into() };
        let bands = |kind| COSTS.map(|cost| outcome(&format!("{kind}_fight"), cost)).into();
        Self {
            focus_share: Unit::clamped(0.8),
            carry_over: Unit::clamped(0.5),
            stronger_bias,
            wounded_below: Unit::clamped(0.6),
            damage_bands,
            armed: Some(outcome(SWORD, "yes")),
            wounded: Some(outcome(WOUNDS, "yes")),
            chest,
            enemies: super::by_kind(FIGHTS.map(|(kind, _)| (kind.into(), bands(kind)))),
        }
    }
}

pub(super) fn default_network() -> Vec<Node> {
    let root = |name, chances: [f64; 2]| Node::root(name, &["yes", "no"], &chances);
    let mut nodes = vec![root("good_item", [0.15, 0.85]), root(SWORD, [0.5, 0.5]), root(WOUNDS, [0.5, 0.5])];
    for (kind, table) in FIGHTS {
        let rows = GIVEN.iter().zip(table).map(|(given, chances)| Row::new(given, &chances));
        nodes.push(Node::new(&format!("{kind}_fight"), &COSTS, &[SWORD, WOUNDS], rows.collect()));
    }
    nodes
}
