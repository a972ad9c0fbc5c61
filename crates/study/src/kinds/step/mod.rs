//! The kinds of step. Each has a variant of [`StepKind`], a line in [`step_kinds`](crate::step_kinds), an arm in
//! [`StepKind::typed`], and a module that implements [`Kind`] and names its `Input`.

mod cast;
mod kind;
mod measures;
mod variables;

pub use kind::{Fault, Flow, Kind, NoInput, Outcome, Placement, Resumption, Turn};
pub use measures::{Face, Measures, Preference, Shown};

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonSettings;
use affectarium_scenes::line::LineSettings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::format::{Question, Step};

/// The kinds of step, each with its settings.
// The variants of the first release hold their settings as fields, which programs match on. A later kind keeps its
// settings in its own module. A variant's example is what the builder adds, and what the tests run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", tag = "kind", rename_all = "snake_case")]
#[schemars(rename = "StepKind")]
#[non_exhaustive]
pub enum StepKind {
    /// The briefing and consent. Always first: nothing is stored before it.
    #[schemars(title = "Consent")]
    #[schemars(extend("examples" = [{"kind": "consent"}]))]
    Consent {
        /// Statements that must each be ticked.
        #[serde(default)]
        #[schemars(length(max = 40))]
        #[schemars(title = "Statements to tick")]
        items: Vec<String>,
        /// Adds a statement that the participant is at least this old.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(range(min = 1, max = 120))]
        #[schemars(title = "Minimum age")]
        minimum_age: Option<u32>,
    },
    /// A page to read.
    #[schemars(title = "Text")]
    #[schemars(extend("examples" = [{"kind": "text", "text": "Write your text here."}]))]
    Text,
    /// A page of questions.
    #[schemars(title = "Questionnaire")]
    #[schemars(extend("examples" = [{
        "kind": "questionnaire",
        "questions": [{"id": "comment", "kind": "long_text", "text": "What did you notice?"}]
    }]))]
    Questionnaire {
        /// A file of questions to ask first, such as "instruments/believability.json".
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(title = "Ready-made questions")]
        instrument: Option<String>,
        /// What {subject} in a question stands for.
        #[serde(default = "questionnaire::the_character")]
        #[schemars(title = "Subject")]
        subject: String,
        /// The page's own questions.
        #[serde(default)]
        #[schemars(length(max = 200))]
        #[schemars(title = "Questions")]
        #[serde(deserialize_with = "crate::check::json::part")]
        questions: Vec<Question>,
        /// Ask them in a random order.
        #[serde(default)]
        #[schemars(title = "Shuffle the questions")]
        shuffle: bool,
    },
    /// The purchase line, with the faces of the trial's condition.
    #[schemars(title = "Purchase line")]
    #[schemars(extend("examples" = [{"kind": "line"}]))]
    Line {
        /// The file of people to draw from.
        #[serde(default = "cast::drawn")]
        #[schemars(title = "Cast")]
        cast: String,
        /// A line file, such as "lines/mine.json", whose table and weights replace those in `settings`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(title = "Line file")]
        file: Option<String>,
        /// How the line is drawn, played and shown.
        #[serde(default)]
        #[schemars(title = "Settings")]
        #[serde(deserialize_with = "crate::check::json::part")]
        settings: Box<LineSettings>,
    },
    /// The dungeon, with a fresh mind of the trial's condition.
    #[schemars(title = "Dungeon")]
    #[schemars(extend("examples" = [{"kind": "dungeon"}]))]
    Dungeon {
        /// The map, the portrait and the game's tuning.
        #[serde(default)]
        #[schemars(title = "Settings")]
        #[serde(deserialize_with = "crate::check::json::part")]
        settings: Box<DungeonSettings>,
        /// A recorded run for the participant to watch instead of playing. `affectarium record` writes one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(title = "Recording to watch")]
        watch: Option<String>,
    },
    /// [`StepKind::AnyFaces`], where each face is an [`Expression`]. A step is read as this whenever it can be.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Faces {
        /// The file of people to show.
        cast: String,
        /// The expressions shown, which are also the answers to choose from.
        expressions: Vec<Expression>,
        /// How many people a participant sees with each expression.
        people_each: u32,
        /// A face's width, in CSS pixels.
        size_px: u32,
    },
    /// Faces of a cast, one at a time, each to be named. It shows whether that cast's expressions can be read.
    #[serde(rename = "faces")]
    #[schemars(title = "Faces to name")]
    #[schemars(extend("examples" = [{"kind": "faces"}]))]
    #[non_exhaustive]
    AnyFaces {
        /// The file of people to show.
        #[serde(default = "cast::drawn")]
        #[schemars(title = "Cast")]
        cast: String,
        /// The expressions shown, which are also the answers to choose from.
        #[serde(default = "faces::every_expression")]
        #[schemars(length(min = 2, max = 12))]
        #[schemars(title = "Expressions")]
        #[serde(deserialize_with = "crate::check::json::part")]
        expressions: Vec<affectarium_emotion::Face>,
        /// How many people, drawn at random, a participant sees with each expression.
        #[serde(default = "faces::people_each")]
        #[schemars(range(min = 1, max = 100))]
        #[schemars(title = "People for each expression")]
        people_each: u32,
        /// A face's width, in CSS pixels.
        #[serde(default = "faces::smallest_face")]
        #[schemars(range(min = 96, max = 600))]
        #[schemars(title = "Width of a face")]
        size_px: u32,
    },
    /// Your own scenario, with the faces of the trial's condition.
    #[schemars(title = "Story")]
    #[schemars(extend("examples" = [{"kind": "story", "file": "stories/card-game.json"}]))]
    Story(Box<story::Story>),
    /// A video, a sound or a picture, which may be chosen by condition and stimulus.
    #[schemars(title = "Clip")]
    #[schemars(extend("examples" = [{"kind": "media", "file": "clips/prompt-gift.mp4"}]))]
    Media(Box<media::Media>),
    /// The game that the participant has just played, or some moments of it, to mark what seems wrong.
    #[schemars(title = "Review of the game")]
    #[schemars(extend("examples" = [{"kind": "review", "moments": 4}]))]
    Review(review::Review),
    /// The same story under two conditions, and a choice between them.
    #[schemars(title = "Which of two?")]
    #[schemars(extend("examples" = [{"kind": "comparison", "file": "stories/card-game.json"}]))]
    Comparison(Box<comparison::Comparison>),
    /// Ends the run for someone of whom its `when` holds, before they get an order.
    #[schemars(title = "Screening out")]
    #[schemars(extend("examples" = [{"kind": "screen_out"}]))]
    ScreenOut,
    /// Steps that are run once for each condition in the participant's order. Each time is a trial.
    #[schemars(title = "Repeated part")]
    #[schemars(extend("examples" = [{"kind": "repeat", "steps": [{"kind": "text"}]}]))]
    Repeat {
        /// The steps of one trial.
        #[schemars(length(min = 1, max = 40))]
        #[schemars(title = "Steps")]
        #[serde(deserialize_with = "crate::check::json::part")]
        steps: Vec<Step>,
    },
    /// What the study was about. Also shown to someone who withdraws.
    #[schemars(title = "Debrief")]
    #[schemars(extend("examples" = [{"kind": "debrief"}]))]
    Debrief,
    /// The last page, with the download.
    #[schemars(title = "Last page")]
    #[schemars(extend("examples" = [{"kind": "done"}]))]
    Done,
}

impl Serialize for StepKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for StepKind {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer).map(faces::narrowed)
    }
}

/// Gives the macro `$then` each kind of step: its module, its variant, and the type that implements [`Kind`].
/// The front-end declares a view for each from this list, so a kind without one doesn't compile.
#[doc(hidden)]
#[macro_export]
macro_rules! step_kinds {
    ($then:ident) => {
        $then! {
            consent: Consent(consent::Consent<'a>),
            text: Text(text::Text),
            questionnaire: Questionnaire(questionnaire::Questionnaire<'a>),
            line: Line(line::Line<'a>),
            // As runs in progress store its input.
            #[serde(rename = "chunk")]
            dungeon: Dungeon(dungeon::Dungeon<'a>),
            faces: Faces(faces::Faces<'a>),
            story: Story(&'a story::Story),
            media: Media(&'a media::Media),
            review: Review(&'a review::Review),
            comparison: Comparison(&'a comparison::Comparison),
            screen_out: ScreenOut(screen_out::ScreenOut),
            repeat: Repeat(repeat::Repeat),
            debrief: Debrief(debrief::Debrief),
            done: Done(done::Done),
        }
    };
}

impl StepKind {
    /// The kind's own type, which knows all that is particular to it.
    #[doc(hidden)]
    pub fn typed(&self) -> Typed<'_> {
        match self {
            Self::Consent { items, minimum_age } => {
                Typed::Consent(consent::Consent { items, minimum_age: *minimum_age })
            }
            Self::Text => Typed::Text(text::Text),
            Self::Questionnaire { instrument, subject, questions, shuffle } => {
                let (instrument, shuffle) = (instrument.as_deref(), *shuffle);
                Typed::Questionnaire(questionnaire::Questionnaire { instrument, subject, questions, shuffle })
            }
            Self::Line { cast, file, settings } => {
                Typed::Line(line::Line { cast, file: file.as_deref(), settings })
            }
            Self::Dungeon { settings, watch } => {
                Typed::Dungeon(dungeon::Dungeon { settings, watch: watch.as_deref() })
            }
            Self::Faces { cast, expressions, people_each, size_px } => {
                let expressions = expressions.iter().map(|&it| it.into()).collect();
                Typed::Faces(faces::Faces { cast, expressions, people_each: *people_each, size_px: *size_px })
            }
            Self::AnyFaces { cast, expressions, people_each, size_px } => {
                let expressions = expressions.clone();
                Typed::Faces(faces::Faces { cast, expressions, people_each: *people_each, size_px: *size_px })
            }
            Self::Story(story) => Typed::Story(story),
            Self::Media(media) => Typed::Media(media),
            Self::Review(review) => Typed::Review(review),
            Self::Comparison(comparison) => Typed::Comparison(comparison),
            Self::ScreenOut => Typed::ScreenOut(screen_out::ScreenOut),
            Self::Repeat { .. } => Typed::Repeat(repeat::Repeat),
            Self::Debrief => Typed::Debrief(debrief::Debrief),
            Self::Done => Typed::Done(done::Done),
        }
    }

    /// The name that files, logs and `data-step` use.
    pub fn name(&self) -> &'static str {
        self.typed().name()
    }

    /// Whether it is started by the participant and then runs to its end.
    pub fn is_scene(&self) -> bool {
        self.typed().flow().is_scene()
    }

    /// Whether a run that lacks this step lacks data.
    pub fn collects(&self) -> bool {
        self.typed().flow().collects()
    }
}

macro_rules! declare {
    ($($(#[$stored:meta])* $name:ident: $variant:ident($type:ty),)*) => {
        $(pub mod $name;)*

        /// A step's kind as its own type. It derefs to [`Kind`].
        #[expect(missing_docs, reason = "StepKind describes each")]
        pub enum Typed<'a> {
            $($variant($type),)*
        }

        impl Typed<'_> {
            fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => stringify!($name),)*
                }
            }
        }

        impl<'a> std::ops::Deref for Typed<'a> {
            type Target = dyn Kind + 'a;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$variant(kind) => kind,)*
                }
            }
        }

        /// What a participant does on a step, in the terms of that step's kind. The controller only passes it on.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[expect(missing_docs, reason = "each kind's module describes its own")]
        pub enum Input {
            $($(#[$stored])* $variant($name::Input),)*
            /// For any scene: more of what its model showed.
            Performed(crate::model::Part),
            /// For any scene: the participant's judgement of this moment.
            Mark(crate::log::Mark),
        }
    };
}

step_kinds!(declare);
