//! The study file. Doc comments here become the descriptions in its JSON Schema.

mod analysis;
mod design;
mod factor;
mod fieldwork;
mod front;
mod language;
mod model;
mod question;
mod requirements;
mod score;
mod step;
mod test;
mod when;

pub use analysis::{Analysis, Correction, Exclusions, Paper, PlannedTest};
pub use design::{Condition, Design, DesignKind, MAX_PERMUTED_CONDITIONS, Orders};
pub use factor::Factor;
pub(crate) use factor::MAX_CONDITIONS;
pub use fieldwork::{Assigner, AssignmentSettings, Codes, Delivery, Exit, Recruiter};
pub use front::{Front, Offer};
pub use language::{Language, Locale};
pub use model::{Model, Pooled};
pub use question::{Instrument, Measure, Question, Response, Stimulus};
pub use requirements::{Equipment, InputDevice, Need, Requirements};
pub use score::Score;
pub use step::{Markdown, Marking, MarkingKind, Retry, Step};
pub use test::{Test, TestKind};
pub use when::Clause;
pub(crate) use when::Past;

pub use crate::kinds::question::QuestionKind;
pub use crate::kinds::question::slider::Slider;
pub use crate::kinds::step::StepKind;

use std::collections::BTreeMap;

use affectarium_emotion::Face;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The version of the study file that this program reads and writes.
pub const VERSION: u32 = 1;

/// The most orders that a service balances.
pub(crate) const MAX_ORDERS: usize = 1000;

/// A study: what participants see, in which order, and where their data goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self")]
#[schemars(rename = "Study", deny_unknown_fields)]
#[non_exhaustive]
pub struct Study {
    /// Where an editor finds this file's schema.
    #[serde(rename = "$schema", default, skip_serializing)]
    #[schemars(!skip_serializing)]
    pub schema: Option<String>,
    /// The version of the file format: 1.
    #[schemars(range(min = 1, max = 1))]
    pub version: u32,
    /// A short name for logs and reports: letters, digits, "-" and "_".
    pub id: String,
    /// The title that participants see. It should not give the conditions away.
    pub title: String,
    /// The address at which participants can reach you.
    #[serde(default)]
    pub contact: String,
    /// The sources of quoted statements and remarks. Shown with the debrief.
    #[serde(default)]
    pub credit: String,
    /// The languages offered. The first is the one that this file is written in. With none, the interface is English.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 20))]
    pub languages: Vec<Language>,
    /// The window and the input device that a participant needs.
    #[serde(default, skip_serializing_if = "Requirements::is_empty")]
    pub requires: Requirements,
    /// What is compared. Leave it out if `factors` make the conditions.
    #[serde(default)]
    #[schemars(length(min = 1, max = 24))]
    pub conditions: Vec<Condition>,
    /// For a factorial design: what is varied, each within or between subjects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 4))]
    pub factors: Vec<Factor>,
    /// A face for each further emotion that your own models name, such as {"smug": "pride"}. Someone who has a
    /// photograph of that name shows the photograph.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub emotions: BTreeMap<String, Face>,
    /// Who sees which conditions, and in what order.
    #[serde(default)]
    pub design: Design,
    /// How a participant gets their order.
    #[serde(default)]
    pub assignment: AssignmentSettings,
    /// Where logs go.
    #[serde(default)]
    pub delivery: Delivery,
    /// What is taken from, and given back to, a service such as Prolific or SONA.
    #[serde(default)]
    pub recruiter: Recruiter,
    /// One computer serves participants in turn. `&lab=1` in the link does the same.
    #[serde(default)]
    pub lab_mode: bool,
    /// The pages, from consent to done.
    #[schemars(length(max = 200))]
    pub steps: Vec<Step>,
    /// The tests and exclusions, declared before any data is collected.
    #[serde(default)]
    pub analysis: Analysis,
}

impl Serialize for Study {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Study {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer).map(Self::completed)
    }
}

impl Study {
    /// Every step as the file has it, with its path, those inside a repeat too.
    #[doc(hidden)]
    pub fn written_steps(&self) -> Vec<(String, &Step)> {
        let mut all = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            all.push((format!("steps[{index}]"), step));
            if let StepKind::Repeat { steps } = &step.kind {
                let inner = steps.iter().enumerate();
                all.extend(inner.map(|(inner, step)| (format!("steps[{index}].steps[{inner}]"), step)));
            }
        }
        all
    }

    /// Every step with its path in the file, those inside a repeat too. One whose settings the conditions `set` is
    /// there once for each way that it is played.
    pub fn all_steps(&self) -> Vec<(String, &Step)> {
        let mut all = Vec::new();
        for (path, step) in self.written_steps() {
            all.extend(step.as_played().iter().map(|played| (path.clone(), played)));
        }
        all
    }

    /// Whether `step`, which is one of [`Study::all_steps`], stands inside the repeat.
    #[doc(hidden)]
    pub fn is_repeated(&self, step: &Step) -> bool {
        !self.steps.iter().any(|outer| std::ptr::eq(outer, step))
    }

    /// The condition of this id.
    pub fn condition(&self, id: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.id == id)
    }

    /// Every order of conditions that a participant may get, repeats included. With a pool of stimuli, the list comes
    /// round once for each way to deal those, so that whatever balances the orders balances the stimuli too.
    pub fn orders(&self) -> Vec<Vec<String>> {
        let name =
            |order: &Vec<usize>| order.iter().map(|&index| self.conditions[index].id.clone()).collect();
        let orders = self.index_orders();
        // One too many is enough for `check` to refuse.
        let count = (orders.len() * self.deals()).min(MAX_ORDERS + 1);
        orders.iter().cycle().take(count).map(name).collect()
    }
}

/// Whether `text` may be an id: 1 to 64 letters, digits, "-" and "_", the first a letter or digit.
pub fn is_id(text: &str) -> bool {
    text.len() <= 64
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || it == '-' || it == '_')
}

fn yes() -> bool {
    true
}
