//! The briefing and consent. The controller takes the consent itself, since no run exists before it.

use super::{Flow, Kind, Placement};
use crate::Bundle;
use crate::check::{Checker, Code, TEMPLATE_MARK};
use crate::controller::Controller;
use crate::format::Step;

/// It has none.
pub type Input = super::NoInput;

/// See [`StepKind::Consent`](super::StepKind::Consent).
pub struct Consent<'a> {
    /// Statements that must each be ticked.
    pub(super) items: &'a [String],
    /// The age that a further statement names.
    pub(super) minimum_age: Option<u32>,
}

impl Consent<'_> {
    /// What has to be ticked, as the participant reads it.
    pub fn worded(&self, controller: &Controller) -> Vec<String> {
        let wording = controller.wording();
        let age = self.minimum_age.map(|age| wording.fill("consent.age", &[("age", &age.to_string())]));
        age.into_iter()
            .chain(self.items.iter().map(|item| controller.fill(wording.translate(item))))
            .collect()
    }

    /// What has to be ticked, as the log holds it. That about age comes first.
    pub(crate) fn statements(&self) -> Vec<String> {
        let age = self.minimum_age.map(|age| format!("I am at least {age} years old."));
        age.into_iter().chain(self.items.iter().cloned()).collect()
    }
}

impl Kind for Consent<'_> {
    fn flow(&self) -> Flow {
        Flow::Answer
    }

    fn placement(&self) -> Placement {
        Placement::First
    }

    fn check(&self, checker: &mut Checker) {
        if checker.step.text.source().contains(TEMPLATE_MARK) {
            let message = "the consent text is still the unedited template";
            let fix = "Replace it with the text that your own ethics board approved, without the sentence that calls it a template.";
            checker.problems.warning(Code::TemplateConsent, &format!("{}.text", checker.path), message, fix);
        }
    }

    fn texts(&self, _: &Bundle, _: &Step) -> Vec<String> {
        self.items.to_vec()
    }
}
