//! The end for someone whom the study is not for.

use super::{Flow, Kind, Placement, StepKind};
use crate::check::{Checker, Code};

/// It has none.
pub type Input = super::NoInput;

/// See [`StepKind::ScreenOut`].
pub struct ScreenOut;

impl Kind for ScreenOut {
    fn flow(&self) -> Flow {
        Flow::End
    }

    fn placement(&self) -> Placement {
        Placement::OutsideTrial
    }

    fn check(&self, checker: &mut Checker) {
        let Checker { bundle, step, path, .. } = *checker;
        let mut earlier = bundle.study.steps.iter().take_while(|other| !std::ptr::eq(*other, step));
        if earlier.any(|other| matches!(other.kind, StepKind::Repeat { .. })) {
            let fix = "Move it before the repeat, so that it takes no slot.";
            checker.problems.error(Code::MisplacedStep, path, "screening comes before the trials", fix);
        }
        if step.when.is_empty() {
            let fix = "Say which answers screen someone out.";
            checker.problems.error(Code::When, &format!("{path}.when"), "it would screen out everyone", fix);
        }
    }
}
