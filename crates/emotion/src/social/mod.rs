//! Characters who care about each other: the 22 emotions of Ortony, Clore and Collins (1988), a slow mood, liking, and
//! a theory of mind. It knows no scene: a game tells it who did what to whom, and who saw it.
//!
//! ```
//! use affectarium_emotion::social::{Effect, Emotion, Event, Society};
//!
//! let mut town = Society::default();
//! let gold = town.resource("gold");
//! let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| town.add(name));
//! town.set_weight(ann, gold, 0.9)?;
//! town.set_liking(cy, ann, 0.5)?;
//! town.tell(Event::new(&[Effect::outcome(ann, gold, -0.5)]).by(bob).seen_by(&[cy]))?;
//! let anger = town.feelings(ann)?[0];
//! assert_eq!((anger.emotion, anger.toward), (Emotion::Anger, Some(bob)));
//! assert_eq!(town.explain(ann, &anger)?, "Ann is angry with Bob, who is to blame for a loss of gold.");
//! assert!(town.feelings(cy)?.iter().any(|feeling| feeling.emotion == Emotion::Pity));
//! # Ok::<(), affectarium_emotion::social::SocialError>(())
//! ```

mod appraisal;
mod character;
mod emotion;
mod event;
mod explanation;
mod mood;
mod saved;
mod settings;
mod society;
mod theory;

pub use emotion::{Emotion, Feeling};
pub use event::{Effect, Event, EventId, Resource, Who};
pub use mood::Mood;
pub use settings::Settings;
pub use society::{MAX_OPEN_PROSPECTS, Society};

/// Why a society refused a call. It is unchanged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SocialError {
    /// Nobody has this number.
    #[error("there is no character {0}")]
    Character(u32),
    /// No resource has this number.
    #[error("there is no resource {0}")]
    Resource(u32),
    /// An event settles one that has not been told.
    #[error("there has been no event {0} to settle")]
    Unsettleable(u32),
    /// A number is outside its range.
    #[error("{name} must be a number from {least} to {most}, not {value}")]
    Range {
        /// What it is.
        name: &'static str,
        /// What was given.
        value: f64,
        /// The least that it may be.
        least: f64,
        /// The most.
        most: f64,
    },
    /// Someone was to like themselves.
    #[error("liking is between two characters")]
    Oneself,
    /// Every number for an event has been used.
    #[error("a society can be told of at most {} events", u32::MAX)]
    Exhausted,
    /// A saved society is of a version that this crate doesn't know.
    #[error("this program reads version 1, not {0}")]
    Version(u32),
    /// A saved society is not as it was saved.
    #[error("the saved society is damaged: {0}")]
    Damaged(&'static str),
}

fn within(name: &'static str, value: f64, [least, most]: [f64; 2]) -> Result<f64, SocialError> {
    match (least..=most).contains(&value) {
        true => Ok(value),
        false => Err(SocialError::Range { name, value, least, most }),
    }
}

const UNIT: [f64; 2] = [0.0, 1.0];
const SIGNED: [f64; 2] = [-1.0, 1.0];
/// About 30 years.
const SECONDS: [f64; 2] = [0.0, 1e9];
