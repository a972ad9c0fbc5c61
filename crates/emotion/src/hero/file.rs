//! The mind file: a model's settings and starting memories.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Attention, Feeling, Mood, Personality, ROUNDING, attention};
use crate::network::{Network, NetworkError, Node};
use crate::{Expression, Unit};

/// The version of the mind file that this crate writes.
pub(super) const VERSION: u32 = 1;

/// The way that a mind turns stimuli into feelings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Learns what to expect, and feels what it expects and what surprises it.
    Anticipatory,
    /// Has no memory, and gives each event a fixed response.
    Reactive,
    /// Learns too, but puts what is in focus first, and minds its sword and its wounds.
    Attentive,
}

impl Model {
    /// The name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Anticipatory => "anticipatory",
            Self::Reactive => "reactive",
            Self::Attentive => "attentive",
        }
    }
}

/// A hero's mind before anything has happened. A setting that is left out takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MindFile {
    /// Where an editor finds this format's JSON Schema.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of this format: 1.
    pub version: u32,
    /// How stimuli become feelings.
    pub model: Model,
    /// How long an active emotion stays on the face.
    #[serde(default = "hold_seconds")]
    pub hold_seconds: f64,
    /// Where one face label ends and the next begins.
    #[serde(default)]
    pub face: FaceThresholds,
    /// The anticipatory model's settings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anticipation: Option<Anticipation>,
    /// The reactive model's settings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reactions: Option<Reactions>,
    /// The attentive model's settings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attention: Option<Attention>,
    /// An attentive hero's past, learning speed and bias.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub personality: Option<Personality>,
    /// The Bayesian network of a model that learns. Its tables are the hero's starting memories.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<Vec<Node>>,
}

fn hold_seconds() -> f64 {
    2.0
}

/// Where one face label ends and the next begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FaceThresholds {
    /// A mood nearer to 0 than this is neutral.
    pub mood: Unit,
    /// From this magnitude up, relief becomes hope and distress becomes fear.
    pub magnitude: Unit,
}

impl Default for FaceThresholds {
    fn default() -> Self {
        Self { mood: Unit::clamped(0.1), magnitude: Unit::clamped(0.5) }
    }
}

impl FaceThresholds {
    /// The label of a mood and a magnitude.
    pub fn label(&self, mood: Mood, magnitude: Unit) -> Expression {
        if mood.get() == 0.0 || mood.get().abs() < self.mood.get() - ROUNDING {
            return Expression::Neutral;
        }
        match (mood.get() > 0.0, magnitude.get() >= self.magnitude.get() - ROUNDING) {
            (true, true) => Expression::Hope,
            (true, false) => Expression::Relief,
            (false, true) => Expression::Fear,
            (false, false) => Expression::Distress,
        }
    }

    pub(super) fn feeling(&self, source: u32, Response { mood, magnitude }: Response) -> Feeling {
        Feeling { source, mood, magnitude, face: self.label(mood, magnitude) }
    }
}

/// The anticipatory model's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Anticipation {
    /// How much more confidence a farther thing needs to take the focus from a nearer one.
    pub focus_margin: Unit,
    /// The extra damage expected of a stronger variant, as a share of full health.
    pub stronger_bias: Unit,
    /// The upper edge of each band of damage taken in a fight, rising to 1.
    pub damage_bands: Vec<Unit>,
    /// The state of the network that says that a chest holds a good item.
    pub chest: Outcome,
    /// For each kind of enemy and each band, the state that says that a fight costs that much.
    pub enemies: BTreeMap<String, Vec<Outcome>>,
}

/// A state of a node of the network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// The node's name.
    pub node: String,
    /// The state's name.
    pub state: String,
}

/// The state of each of the outcomes' nodes when one of the outcomes happens, or none.
pub(super) fn case(
    network: &Network,
    outcomes: &[Outcome],
    happened: Option<&Outcome>,
) -> Result<Vec<(String, String)>, NetworkError> {
    let mut case = Vec::new();
    for Outcome { node, .. } in outcomes {
        let spare = |state: &&String| !outcomes.iter().any(|it| it.node == *node && it.state == **state);
        let state = match happened {
            Some(outcome) if outcome.node == *node => Some(&outcome.state),
            _ => network.node(node)?.states.iter().find(spare),
        };
        case.extend(state.map(|state| (node.clone(), state.clone())));
    }
    Ok(case)
}

const GOOD_ITEM: &str = "good_item";
const YES_OR_NO: [&str; 2] = ["yes", "no"];
/// Each default band's upper edge, in percent.
const BANDS: [u8; 4] = [25, 50, 75, 100];
/// Each default kind, with the band that the hero starts out expecting.
const ENEMIES: [(&str, u8); 2] = [("beholder", 50), ("rat", 25)];

fn band_node(kind: &str, band: u8) -> String {
    format!("{kind}_damage_{}_to_{band}", band - BANDS[0])
}

impl Default for Anticipation {
    fn default() -> Self {
        let yes = |node| Outcome { node, state: YES_OR_NO[0].into() };
        let bands = |kind| BANDS.map(|band| yes(band_node(kind, band))).into();
        Self {
            focus_margin: Unit::clamped(0.1),
            stronger_bias: Unit::clamped(0.25),
            damage_bands: BANDS.map(|band| Unit::clamped(f64::from(band) / 100.0)).into(),
            chest: yes(GOOD_ITEM.into()),
            enemies: super::by_kind(ENEMIES.map(|(kind, _)| (kind.into(), bands(kind)))),
        }
    }
}

fn default_network() -> Vec<Node> {
    let mut nodes = vec![Node::root(GOOD_ITEM, &YES_OR_NO, &[0.15, 0.85])];
    for (kind, expected) in ENEMIES {
        nodes.extend(BANDS.map(|band| {
            let chances = if band == expected { [0.85, 0.15] } else { [0.05, 0.95] };
            Node::root(&band_node(kind, band), &YES_OR_NO, &chances)
        }));
    }
    nodes
}

/// The reactive model's response to each event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Reactions {
    /// To a good item in a chest.
    pub good_item: Response,
    /// To a trap in a chest.
    pub trap: Response,
    /// To being hit.
    pub hit: Response,
    /// To defeating an enemy.
    pub defeat: Response,
    /// To being killed.
    pub killed: Response,
    /// Whether a pleasant response is labelled joy, in place of hope or relief.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub joy: bool,
}

/// A mood with a magnitude.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Response {
    /// How good it is, from −1 to 1.
    pub mood: Mood,
    /// How strong it is, from 0 to 1.
    pub magnitude: Unit,
}

impl Default for Reactions {
    fn default() -> Self {
        let [bad, good] =
            [-1.0, 1.0].map(|mood| Response { mood: Mood::clamped(mood), magnitude: Unit::ONE });
        Self { good_item: good, trap: bad, hit: bad, defeat: good, killed: bad, joy: false }
    }
}

impl MindFile {
    /// A model with every default written out.
    pub fn new(model: Model) -> Self {
        let bare = Self {
            schema: None,
            version: VERSION,
            model,
            hold_seconds: hold_seconds(),
            face: FaceThresholds::default(),
            anticipation: None,
            reactions: None,
            attention: None,
            personality: None,
            network: None,
        };
        bare.with_defaults()
    }

    /// The same mind, with every section of its model written out.
    #[must_use]
    pub fn with_defaults(mut self) -> Self {
        match self.model {
            Model::Reactive => self.reactions = Some(self.reactions.unwrap_or_default()),
            Model::Anticipatory => self.anticipation = Some(self.anticipation.unwrap_or_default()),
            Model::Attentive => {
                self.attention = Some(self.attention.unwrap_or_default());
                self.personality = Some(self.personality.unwrap_or_default());
            }
        }
        if self.model != Model::Reactive {
            self.network = Some(self.network_or_default());
        }
        self
    }

    /// The mind of Vieira (2021), which knows chests and the enemy kinds `rat` and `beholder`.
    pub fn anticipatory() -> Self {
        Self::new(Model::Anticipatory)
    }

    /// The baseline without memory.
    pub fn reactive() -> Self {
        Self::new(Model::Reactive)
    }

    /// A mind that puts what is in focus first. It knows the same kinds as the anticipatory one.
    pub fn attentive() -> Self {
        Self::new(Model::Attentive)
    }

    /// Whether a mind made from this file accepts stimuli about this kind of enemy.
    pub fn knows_enemy(&self, kind: &str) -> bool {
        match self.model {
            Model::Reactive => true,
            Model::Anticipatory => self.anticipation_or_default().enemies.contains_key(kind),
            Model::Attentive => self.attention.clone().unwrap_or_default().enemies.contains_key(kind),
        }
    }

    pub(super) fn anticipation_or_default(&self) -> Anticipation {
        self.anticipation.clone().unwrap_or_default()
    }

    pub(super) fn network_or_default(&self) -> Vec<Node> {
        let default =
            if self.model == Model::Attentive { attention::default_network } else { default_network };
        self.network.clone().unwrap_or_else(default)
    }
}
