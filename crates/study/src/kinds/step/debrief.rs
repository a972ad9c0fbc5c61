//! What the study was about.

use super::{Flow, Kind};

/// It has none.
pub type Input = super::NoInput;

/// See [`StepKind::Debrief`](super::StepKind::Debrief).
pub struct Debrief;

impl Kind for Debrief {
    fn flow(&self) -> Flow {
        Flow::Read
    }
}
