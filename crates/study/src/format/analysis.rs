use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Score, Test, TestKind};

/// The tests and exclusions, declared before any data is collected. Anything else is exploratory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Analysis {
    /// The primary tests.
    #[schemars(length(max = 100))]
    pub primary: Vec<PlannedTest>,
    /// Scales made of the study's own questions. An instrument carries its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 50))]
    pub scales: Vec<Score>,
    /// How many participants are to finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 2, max = 100_000))]
    pub participants: Option<u32>,
    /// How the primary tests' p values are corrected for their number.
    pub correction: Correction,
    /// The significance level.
    #[schemars(range(min = 0.0001, max = 0.2))]
    pub alpha: f64,
    /// The smallest effect of interest, as dz within subjects or d between them. It bounds the equivalence test.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0.01, max = 5))]
    pub smallest_effect: Option<f64>,
    /// Who is left out.
    pub exclude: Exclusions,
    /// The paper whose results a report shows beside these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replicates: Option<Paper>,
}

impl Default for Analysis {
    fn default() -> Self {
        Self {
            primary: Vec::new(),
            scales: Vec::new(),
            participants: None,
            correction: Correction::Holm,
            alpha: 0.05,
            smallest_effect: None,
            exclude: Exclusions::default(),
            replicates: None,
        }
    }
}

/// One test of one question.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(from = "WrittenTest", into = "WrittenTest")]
#[non_exhaustive]
pub struct PlannedTest {
    /// The id of a rating, a number or a scale inside the repeat.
    pub item: String,
    /// The test, or the nearest to it that [`Test`] has. Assigning another replaces the test.
    pub test: Test,
    /// The conditions or levels compared; all conditions of them by default. A difference is the first minus the second.
    pub conditions: Vec<String>,
    /// For a factorial ANOVA: a factor's id for its main effect, or several joined by ":" for their interaction.
    pub effect: String,
    /// For a contrast: a weight for some conditions or levels.
    pub weights: BTreeMap<String, f64>,
    /// The test that the file named.
    written: TestKind,
}

impl PlannedTest {
    #[doc(hidden)]
    pub fn new(item: String, test: TestKind, conditions: Vec<String>) -> Self {
        Self {
            item,
            test: test.nearest(),
            conditions,
            effect: String::new(),
            weights: BTreeMap::new(),
            written: test,
        }
    }

    /// The test to run: the file's, unless another has since been assigned to `test`.
    #[doc(hidden)]
    pub fn kind(&self) -> TestKind {
        if self.test == self.written.nearest() { self.written } else { self.test.kind() }
    }
}

/// By the test to run, so that an assigned test equals the same one read from a file.
impl PartialEq for PlannedTest {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item
            && self.kind() == other.kind()
            && self.conditions == other.conditions
            && self.effect == other.effect
            && self.weights == other.weights
    }
}

// JSON has no NaN.
impl Eq for PlannedTest {}

// A `PlannedTest` as a file has it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename = "PlannedTest")]
#[schemars(deny_unknown_fields, inline)]
struct WrittenTest {
    /// The id of a rating, a number or a scale inside the repeat.
    item: String,
    /// The test.
    test: TestKind,
    /// The conditions or levels compared; all conditions of them by default. A difference is the first minus the second.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<String>,
    /// For a factorial ANOVA: a factor's id for its main effect, or several joined by ":" for their interaction.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    effect: String,
    /// For a contrast: a weight for some conditions or levels. They sum to 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    weights: BTreeMap<String, f64>,
}

impl From<WrittenTest> for PlannedTest {
    fn from(written: WrittenTest) -> Self {
        Self {
            effect: written.effect,
            weights: written.weights,
            ..Self::new(written.item, written.test, written.conditions)
        }
    }
}

impl From<PlannedTest> for WrittenTest {
    fn from(planned: PlannedTest) -> Self {
        Self {
            test: planned.kind(),
            item: planned.item,
            conditions: planned.conditions,
            effect: planned.effect,
            weights: planned.weights,
        }
    }
}

/// A correction for the number of tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    /// No correction.
    None,
    /// Bonferroni's.
    Bonferroni,
    /// Holm's step-down method.
    Holm,
}

/// Who is left out of the analysis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Exclusions {
    /// Those who did not finish.
    pub incomplete: bool,
    /// Those who failed an attention check.
    pub attention: bool,
    /// Those who rated an expression's valence on the wrong side of the scale's middle.
    pub valence: bool,
    /// Those who took fewer seconds than this, from consent to the last answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0))]
    pub faster_than_seconds: Option<f64>,
    /// Those whose tab was hidden for more seconds than this in all, up to their last answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0))]
    pub hidden_longer_than_seconds: Option<f64>,
}

impl Default for Exclusions {
    fn default() -> Self {
        Self {
            incomplete: true,
            attention: true,
            valence: false,
            faster_than_seconds: None,
            hidden_longer_than_seconds: None,
        }
    }
}

/// The papers that the shipped studies repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Paper {
    /// Manavalan, Bulitko and Spetch (2015): the purchase line.
    #[serde(rename = "manavalan-2015")]
    Manavalan2015,
    /// Vieira (2021): the dungeon.
    #[serde(rename = "vieira-2021")]
    Vieira2021,
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_planned_test_is_written_as_it_was_read_until_another_is_assigned() {
        for test in TestKind::ALL {
            let written = json!({ "item": "x", "test": test.name() });
            let mut planned = PlannedTest::deserialize(&written).unwrap();
            assert_eq!(json!(planned), written);

            planned.test = if planned.test == Test::Anova { Test::WelchT } else { Test::Anova };
            let assigned = json!({ "item": "x", "test": planned.test });
            assert_eq!(json!(planned), assigned);
            assert_eq!(planned, PlannedTest::deserialize(&assigned).unwrap());
        }
    }
}
