//! The last page.

use super::{Flow, Kind, Placement};

/// It has none.
pub type Input = super::NoInput;

/// See [`StepKind::Done`](super::StepKind::Done).
pub struct Done;

impl Kind for Done {
    fn flow(&self) -> Flow {
        Flow::End
    }

    fn placement(&self) -> Placement {
        Placement::Last
    }
}
