//! The kinds of question. Each has a variant of [`QuestionKind`], a line in [`question_kinds`](crate::question_kinds),
//! an arm in [`QuestionKind::typed`], and a module that implements [`Kind`].

mod kind;
mod options;
mod values;

pub use kind::{Kind, Objection};
pub use values::{Scale, Values};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The ways to answer.
// The variants of the first release hold their settings as fields, which programs match on. A later kind keeps its
// settings in its own module. A variant's example is what the builder adds, and what the tests run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", tag = "kind", rename_all = "snake_case")]
#[schemars(rename = "QuestionKind")]
#[non_exhaustive]
pub enum QuestionKind {
    /// [`QuestionKind::AnyLikert`], numbered from 1. A question is read as this whenever it can be.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Likert {
        /// The scale's length.
        points: u32,
        /// Two labels for the ends, three for the ends and the middle, or one for each point.
        labels: Vec<String>,
    },
    /// A scale of numbered points.
    #[serde(rename = "likert")]
    #[schemars(title = "Rating scale")]
    #[schemars(extend("examples" = [{"kind": "likert", "points": 5, "labels": ["Strongly disagree", "Strongly agree"]}]))]
    #[non_exhaustive]
    AnyLikert {
        /// The scale's length.
        #[schemars(title = "Points", range(min = 2, max = 101))]
        points: u32,
        /// Two labels for the ends, three for the ends and the middle, or one for each point.
        #[schemars(title = "Labels")]
        labels: Vec<String>,
        /// The first point's number. With -3, seven points run to 3.
        #[serde(default = "likert::one")]
        #[schemars(title = "Numbered from", range(min = -100, max = 100))]
        from: i32,
    },
    /// One of the options.
    #[schemars(title = "One choice", extend("examples" = [{"kind": "single", "options": ["Yes", "No"]}]))]
    Single {
        /// The options, which are also the values in the log.
        #[schemars(title = "Options", length(min = 1, max = 100))]
        options: Vec<String>,
        /// Show them in a random order.
        #[serde(default)]
        #[schemars(title = "Shuffle the options")]
        shuffle: bool,
        /// The options run from least to most, so that the analysis may rank them.
        #[serde(default)]
        #[schemars(title = "The options are in order")]
        ordered: bool,
    },
    /// Any of the options.
    #[schemars(title = "Several choices")]
    #[schemars(extend("examples" = [{"kind": "multiple", "options": ["This", "That"]}]))]
    Multiple {
        /// The options, which are also the values in the log.
        #[schemars(title = "Options", length(min = 1, max = 100))]
        options: Vec<String>,
        /// Show them in a random order.
        #[serde(default)]
        #[schemars(title = "Shuffle the options")]
        shuffle: bool,
    },
    /// A number.
    #[schemars(title = "Number", extend("examples" = [{"kind": "number"}]))]
    Number {
        /// The least allowed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(title = "Least")]
        min: Option<f64>,
        /// The most allowed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(title = "Most")]
        max: Option<f64>,
        /// Allow whole numbers only.
        #[serde(default)]
        #[schemars(title = "Whole numbers only")]
        whole: bool,
    },
    /// One line of text.
    #[schemars(title = "Short text", extend("examples" = [{"kind": "short_text"}]))]
    ShortText,
    /// A box of text.
    #[schemars(title = "Long text", extend("examples" = [{"kind": "long_text"}]))]
    LongText,
    /// A visual analogue scale: a line that has no thumb until it is touched.
    #[schemars(title = "Slider")]
    #[schemars(extend("examples" = [{"kind": "slider", "labels": ["Not at all", "Completely"]}]))]
    Slider(slider::Slider),
    /// All of the options, put in order.
    #[schemars(title = "Ranking")]
    #[schemars(extend("examples" = [{"kind": "ranking", "options": ["Faces", "Words", "Deeds"]}]))]
    Ranking(ranking::Ranking),
    /// A row of drawn faces, from unpleasant to pleasant or from calm to excited.
    #[schemars(title = "Faces to choose from")]
    #[schemars(extend("examples" = [{"kind": "pictorial", "dimension": "valence"}]))]
    Pictorial(pictorial::Pictorial),
}

impl Serialize for QuestionKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for QuestionKind {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer).map(likert::narrowed)
    }
}

/// Gives the macro `$then` each kind of question: its module, its variant, and the type that implements [`Kind`].
/// The front-end declares a view for each from this list, so a kind without one doesn't compile.
#[doc(hidden)]
#[macro_export]
macro_rules! question_kinds {
    ($then:ident) => {
        $then! {
            likert: Likert(likert::Likert<'a>),
            single: Single(single::Single<'a>),
            multiple: Multiple(multiple::Multiple<'a>),
            number: Number(number::Number),
            short_text: ShortText(short_text::ShortText),
            long_text: LongText(long_text::LongText),
            slider: Slider(&'a slider::Slider),
            ranking: Ranking(&'a ranking::Ranking),
            pictorial: Pictorial(&'a pictorial::Pictorial),
        }
    };
}

impl QuestionKind {
    /// The kind's own type, which knows all that is particular to it.
    #[doc(hidden)]
    pub fn typed(&self) -> Typed<'_> {
        match self {
            Self::Likert { points, labels } => {
                Typed::Likert(likert::Likert { points: *points, labels, from: 1 })
            }
            Self::AnyLikert { points, labels, from } => {
                Typed::Likert(likert::Likert { points: *points, labels, from: *from })
            }
            Self::Single { options, shuffle, ordered } => {
                Typed::Single(single::Single { options, shuffle: *shuffle, ordered: *ordered })
            }
            Self::Multiple { options, shuffle } => {
                Typed::Multiple(multiple::Multiple { options, shuffle: *shuffle })
            }
            &Self::Number { min, max, whole } => Typed::Number(number::Number { min, max, whole }),
            Self::ShortText => Typed::ShortText(short_text::ShortText),
            Self::LongText => Typed::LongText(long_text::LongText),
            Self::Slider(slider) => Typed::Slider(slider),
            Self::Ranking(ranking) => Typed::Ranking(ranking),
            Self::Pictorial(pictorial) => Typed::Pictorial(pictorial),
        }
    }
}

macro_rules! declare {
    ($($name:ident: $variant:ident($type:ty),)*) => {
        $(pub mod $name;)*

        /// A question's kind as its own type. It derefs to [`Kind`].
        #[expect(missing_docs, reason = "QuestionKind describes each")]
        pub enum Typed<'a> {
            $($variant($type),)*
        }

        impl<'a> std::ops::Deref for Typed<'a> {
            type Target = dyn Kind<'a> + 'a;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$variant(kind) => kind,)*
                }
            }
        }
    };
}

question_kinds!(declare);
