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
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionKind {
    /// A scale from 1 to `points`.
    #[schemars(title = "Rating scale")]
    #[schemars(extend("examples" = [{"kind": "likert", "points": 5, "labels": ["Strongly disagree", "Strongly agree"]}]))]
    Likert {
        /// The scale's length.
        #[schemars(title = "Points", range(min = 2, max = 101))]
        points: u32,
        /// Two labels for the ends, three for the ends and the middle, or one for each point.
        #[schemars(title = "Labels")]
        labels: Vec<String>,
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
        }
    };
}

impl QuestionKind {
    /// The kind's own type, which knows all that is particular to it.
    #[doc(hidden)]
    pub fn typed(&self) -> Typed<'_> {
        match self {
            Self::Likert { points, labels } => Typed::Likert(likert::Likert { points: *points, labels }),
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
