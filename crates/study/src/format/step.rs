use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Pooled, StepKind};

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
    /// Inside a repeat: show this step only in these conditions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// For a scene: a fixed pool of stimuli, which are dealt evenly over conditions and participants. Without one, each
    /// trial has a story of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100))]
    pub stimuli: Vec<Pooled>,
    /// What else the page holds.
    #[serde(flatten)]
    pub kind: StepKind,
}

impl Step {
    /// Whether `only` lets a trial of this condition show it.
    pub fn is_shown_in(&self, condition: &Condition) -> bool {
        self.only.is_empty() || self.only.contains(&condition.id)
    }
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
