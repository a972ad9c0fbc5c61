use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Clause, Condition, Pooled, StepKind};

/// One page of a study, or a block of pages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Step {
    /// Its name in logs. By default its kind, numbered if there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The page's heading. Like `text`, it may hold {trial}, {trials} and {contact}.
    #[serde(default)]
    pub title: String,
    /// What the page says, in Markdown.
    #[serde(default)]
    pub text: Markdown,
    /// Inside a repeat: show this step only in these conditions, or at these levels of a factor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// For a scene: a fixed pool of stimuli, which are dealt evenly over conditions and participants. Without one, each
    /// trial has a story of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100))]
    pub stimuli: Vec<Pooled>,
    /// Show it only if all of these hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 20))]
    pub when: Vec<Clause>,
    /// For a questionnaire: sends someone who misses an expected answer back to the instructions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry: Option<Retry>,
    /// For a questionnaire: ratings on the same scale stand as the rows of a grid, where the screen is wide enough.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub grid: bool,
    /// For a scene or a clip that is watched: the participant says, as it plays, when it seems wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marks: Option<Marking>,
    /// Itself as the conditions `set` it, each `only` for its own.
    #[serde(skip)]
    pub(crate) variants: Vec<Step>,
    /// What else the page holds.
    #[serde(flatten)]
    pub kind: StepKind,
}

impl Step {
    /// Whether `only` lets a trial of this condition show it.
    pub fn is_shown_in(&self, condition: &Condition) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| condition.is_named(name))
    }

    /// Each way that it is played.
    pub(crate) fn as_played(&self) -> &[Self] {
        if self.variants.is_empty() { std::slice::from_ref(self) } else { &self.variants }
    }
}

/// What follows a failed comprehension check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Retry {
    /// The id of the earlier step to go back to.
    pub from: String,
    /// How often someone is sent back at most. After that they go on, and the check counts as failed.
    #[serde(default = "once")]
    #[schemars(range(min = 1, max = 10))]
    pub times: u32,
}

fn once() -> u32 {
    1
}

/// How a participant marks moments.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Marking {
    /// What they use.
    #[schemars(title = "They mark with")]
    pub by: MarkingKind,
    /// What they are asked, in place of the usual sentence.
    #[schemars(title = "What they are asked")]
    pub prompt: String,
}

/// What a participant marks moments with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MarkingKind {
    /// A button, or the space bar.
    #[default]
    Press,
    /// A dial from 0, wrong, to 100, right.
    Dial,
}

/// Markdown. HTML in it is shown as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Markdown {
    /// All of it in one string.
    Whole(String),
    /// A string for each paragraph.
    Paragraphs(Vec<String>),
}

impl Default for Markdown {
    fn default() -> Self {
        Self::Whole(String::new())
    }
}

impl Markdown {
    /// As one string.
    pub fn source(&self) -> String {
        match self {
            Self::Whole(text) => text.clone(),
            Self::Paragraphs(paragraphs) => paragraphs.join("\n\n"),
        }
    }
}
