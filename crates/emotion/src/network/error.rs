use super::{MAX_CELLS, MAX_NODES, MAX_STATES};
use crate::problem::quoted;

/// Why a network could not be built, or refused a question. An existing network is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// More than [`MAX_NODES`] nodes.
    #[error("the network has {0} nodes, and the limit is {MAX_NODES}")]
    TooManyNodes(usize),
    /// Exact inference would need more than [`MAX_CELLS`] numbers.
    #[error("the network is too large for exact inference: it needs more than {MAX_CELLS} table cells")]
    TooLarge,
    /// The edges form a loop: each of these nodes is a parent of the next, and the last is the first.
    #[error("the edges form a cycle: {}", .0.join(" → "))]
    Cycle(Vec<String>),
    /// A name is blank.
    #[error("a node or a state has an empty name")]
    EmptyName,
    /// Two nodes, or two states or parents of one node, share a name.
    #[error("{0:?} is listed twice")]
    Repeated(String),
    /// A node has no states, or over [`MAX_STATES`].
    #[error("{node:?} needs from 1 to {MAX_STATES} states, not {found}")]
    StateCount {
        /// The node.
        node: String,
        /// How many it has.
        found: usize,
    },
    /// No node has this name.
    #[error("there is no node named {0:?}")]
    UnknownNode(String),
    /// A node has no state of this name.
    #[error("{node:?} has no state {state:?}; it has {}", quoted(.states))]
    UnknownState {
        /// The node.
        node: String,
        /// What was asked for.
        state: String,
        /// What it has.
        states: Vec<String>,
    },
    /// A row doesn't name one state for each parent.
    #[error("a row of {node:?} is given {found} states, but the node has {parents} parents")]
    GivenCount {
        /// The node.
        node: String,
        /// How many parents it has.
        parents: usize,
        /// How many states the row names.
        found: usize,
    },
    /// Two rows are for the same parents' states.
    #[error("{node:?} has two rows{}", given_clause(.given))]
    RepeatedRow {
        /// The node.
        node: String,
        /// The parents' states.
        given: Vec<String>,
    },
    /// A combination of the parents' states has no row.
    #[error("{node:?} has no row{}", given_clause(.given))]
    MissingRow {
        /// The node.
        node: String,
        /// The first combination that is missing.
        given: Vec<String>,
    },
    /// A row doesn't have one probability for each state.
    #[error("a row of {node:?} has {found} probabilities, but the node has {states} states")]
    RowLength {
        /// The node.
        node: String,
        /// How many states it has.
        states: usize,
        /// How many probabilities the row has.
        found: usize,
    },
    /// A probability is outside 0 to 1.
    #[error("a row of {node:?} has the probability {value}, which is not between 0 and 1")]
    Probability {
        /// The node.
        node: String,
        /// The number.
        value: f64,
    },
    /// A row's probabilities are further than a millionth from summing to 1.
    #[error("a row of {node:?} sums to {}, not 1", (.sum * 1e9).round() / 1e9)]
    RowSum {
        /// The node.
        node: String,
        /// The row's sum.
        sum: f64,
    },
    /// An experience is negative or not finite.
    #[error("a row of {node:?} has the experience {value}, which is not a finite number from 0 up")]
    Experience {
        /// The node.
        node: String,
        /// The number.
        value: f64,
    },
    /// A fading is not above 0 and at most 1.
    #[error("a row of {node:?} has the fading {value}, which must be above 0 and at most 1")]
    Fading {
        /// The node.
        node: String,
        /// The number.
        value: f64,
    },
    /// The evidence, written `node=state`, has probability 0.
    #[error("the evidence is impossible: the network gives {} a probability of 0", quoted(.0))]
    ImpossibleEvidence(Vec<String>),
}

fn given_clause(given: &[String]) -> String {
    if given.is_empty() { String::new() } else { format!(" given {}", quoted(given)) }
}

impl NetworkError {
    /// What would likely mend a file that has this fault.
    pub(crate) fn fix(&self) -> &'static str {
        match self {
            Self::TooManyNodes(_) => "Remove some nodes.",
            Self::TooLarge => "Remove some edges, or merge some states.",
            Self::Cycle(_) => "Remove one of these edges.",
            Self::EmptyName => "Give it a name.",
            Self::Repeated(_) => "Rename or remove one of the two.",
            Self::StateCount { .. } => "List its states, such as [\"yes\", \"no\"].",
            Self::UnknownNode(_) => "Check the spelling, or add that node to the network.",
            Self::UnknownState { .. } => "Use one of those states.",
            Self::GivenCount { .. } => "Name one state of each parent, in the order of \"parents\".",
            Self::RepeatedRow { .. } => "Remove one, or correct its \"given\".",
            Self::MissingRow { .. } => "Give every combination of the parents' states a row.",
            Self::RowLength { .. } => "Give one probability for each state, in the order of \"states\".",
            Self::Probability { .. } => "Write chances as fractions: 0.15 for 15%.",
            Self::RowSum { .. } => "Change the probabilities so that they add up to 1.",
            Self::Experience { .. } => "Use 1 to learn quickly, more to learn slowly, or 0 not to learn.",
            Self::Fading { .. } => "Use 0.7 to forget quickly, or 1 never to forget.",
            Self::ImpossibleEvidence(_) => "Leave out some of the evidence.",
        }
    }
}
