//! A page to read.

use super::{Flow, Kind};

/// It has none.
pub type Input = super::NoInput;

/// See [`StepKind::Text`](super::StepKind::Text).
pub struct Text;

impl Kind for Text {
    fn flow(&self) -> Flow {
        Flow::Read
    }
}
