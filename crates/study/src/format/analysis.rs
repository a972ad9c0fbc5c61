use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The tests and exclusions, declared before any data is collected. Anything else is exploratory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Analysis {
    /// The primary tests.
    #[schemars(length(max = 100))]
    pub primary: Vec<PlannedTest>,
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
            correction: Correction::Holm,
            alpha: 0.05,
            smallest_effect: None,
            exclude: Exclusions::default(),
            replicates: None,
        }
    }
}

/// One test of one question.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlannedTest {
    /// The id of a Likert or number question inside the repeat.
    pub item: String,
    /// The test.
    pub test: Test,
    /// The conditions compared; all of them by default. A difference is the first minus the second.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
}

/// The tests that can be planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// Within subjects: repeated-measures ANOVA.
    Anova,
    /// Within subjects: Friedman's test.
    Friedman,
    /// Within subjects, two conditions: the paired t test.
    PairedT,
    /// Within subjects, two conditions: the Wilcoxon signed-rank test.
    Wilcoxon,
    /// Between subjects: Welch's ANOVA.
    WelchAnova,
    /// Between subjects: the Kruskal–Wallis test.
    KruskalWallis,
    /// Between subjects, two conditions: Welch's t test.
    WelchT,
    /// Between subjects, two conditions: the Mann–Whitney test.
    MannWhitney,
}

impl Test {
    /// Whether it needs everyone to have seen every condition compared.
    pub fn is_within(self) -> bool {
        matches!(self, Self::Anova | Self::Friedman | Self::PairedT | Self::Wilcoxon)
    }

    /// Whether it compares exactly two conditions.
    pub fn is_pairwise(self) -> bool {
        matches!(self, Self::PairedT | Self::Wilcoxon | Self::WelchT | Self::MannWhitney)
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
