use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonSettings;
use affectarium_scenes::line::LineSettings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Question;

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
    /// What else the page holds.
    #[serde(flatten)]
    pub kind: StepKind,
}

/// The kinds of step, each with its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// The briefing and consent. Always first: nothing is stored before it.
    Consent {
        /// Statements that must each be ticked.
        #[serde(default)]
        #[schemars(length(max = 40))]
        items: Vec<String>,
        /// Adds a statement that the participant is at least this old.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 120))]
        minimum_age: Option<u32>,
    },
    /// A page to read.
    Text,
    /// A page of questions.
    Questionnaire {
        /// A file of questions to ask first, such as "instruments/believability.json".
        #[serde(default, skip_serializing_if = "Option::is_none")]
        instrument: Option<String>,
        /// What {subject} in a question stands for.
        #[serde(default = "the_character")]
        subject: String,
        /// The page's own questions.
        #[serde(default)]
        #[schemars(length(max = 200))]
        questions: Vec<Question>,
        /// Ask them in a random order.
        #[serde(default)]
        shuffle: bool,
    },
    /// The purchase line, with the faces of the trial's condition.
    Line {
        /// The file of people to draw from.
        #[serde(default = "drawn_cast")]
        cast: String,
        /// A line file, such as "lines/mine.json", whose table and weights replace those in `settings`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        file: Option<String>,
        /// How the line is drawn, played and shown.
        #[serde(default)]
        settings: Box<LineSettings>,
    },
    /// The dungeon, with a fresh mind of the trial's condition.
    Dungeon {
        /// The map, the portrait and the game's tuning.
        #[serde(default)]
        settings: Box<DungeonSettings>,
        /// A recorded run for the participant to watch instead of playing. `affectarium record` writes one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        watch: Option<String>,
    },
    /// Faces of a cast, one at a time, each to be named. It shows whether that cast's expressions can be read.
    Faces {
        /// The file of people to show.
        #[serde(default = "drawn_cast")]
        cast: String,
        /// The expressions shown, which are also the answers to choose from.
        #[serde(default = "every_expression")]
        #[schemars(length(min = 2, max = 6))]
        expressions: Vec<Expression>,
        /// How many people, drawn at random, a participant sees with each expression.
        #[serde(default = "six")]
        #[schemars(range(min = 1, max = 100))]
        people_each: u32,
        /// A face's width, in CSS pixels.
        #[serde(default = "smallest_face")]
        #[schemars(range(min = 96, max = 600))]
        size_px: u32,
    },
    /// Steps that are run once for each condition in the participant's order. Each time is a trial.
    Repeat {
        /// The steps of one trial.
        #[schemars(length(min = 1, max = 40))]
        steps: Vec<Step>,
    },
    /// What the study was about. Also shown to someone who withdraws.
    Debrief,
    /// The last page, with the download.
    Done,
}

fn the_character() -> String {
    "the character".into()
}

fn every_expression() -> Vec<Expression> {
    Expression::ALL.into()
}

fn six() -> u32 {
    6
}

fn smallest_face() -> u32 {
    96
}

fn drawn_cast() -> String {
    "casts/drawn.json".into()
}

impl StepKind {
    /// The name that files, logs and `data-step` use.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Consent { .. } => "consent",
            Self::Text => "text",
            Self::Questionnaire { .. } => "questionnaire",
            Self::Line { .. } => "line",
            Self::Dungeon { .. } => "dungeon",
            Self::Faces { .. } => "faces",
            Self::Repeat { .. } => "repeat",
            Self::Debrief => "debrief",
            Self::Done => "done",
        }
    }

    /// Whether it is started by the participant and then runs to its end.
    pub fn is_scene(&self) -> bool {
        matches!(self, Self::Line { .. } | Self::Dungeon { .. })
    }

    /// Whether a run that lacks this step lacks data.
    pub fn collects(&self) -> bool {
        !matches!(self, Self::Text | Self::Debrief | Self::Done)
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
