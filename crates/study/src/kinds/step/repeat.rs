//! The steps of a trial. It is never a page itself: [`Study::pages`](crate::format::Study::pages) unrolls it.

use super::{Flow, Kind};

/// It has none.
pub type Input = super::NoInput;

/// See [`StepKind::Repeat`](super::StepKind::Repeat).
pub struct Repeat;

impl Kind for Repeat {
    fn flow(&self) -> Flow {
        Flow::Answer
    }
}
