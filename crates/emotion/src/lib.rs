//! Emotion engines for virtual characters.
//!
//! | Module | For |
//! |---|---|
//! | [`acore`] | A character who weighs resources, chooses an action, and feels what it promises or costs |
//! | [`crowd`] | The same for thousands of characters in one call |
//! | [`hero`] | A hero who learns what to expect of chests and enemies |
//! | [`social`] | Characters who care about each other, and learn what others value and how they act |
//! | [`network`] | The Bayesian networks that hold their memories, with exact inference and BIF |

pub mod acore;
pub mod crowd;
pub mod hero;
pub mod network;
pub mod social;

mod affect;
mod expression;
mod face;
mod problem;
mod unit;

pub use affect::Affect;
pub use expression::Expression;
pub use face::Face;
#[expect(deprecated, reason = "it is released")]
pub use problem::EXPLAINS;
pub use problem::Problem;
pub use unit::{OutOfRange, Unit};

/// The manual's example compiles and runs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/engine.md")]
struct Manual;
