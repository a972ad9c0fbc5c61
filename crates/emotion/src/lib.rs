//! Emotion engines for virtual characters.

pub mod acore;
pub mod hero;
pub mod network;

mod expression;
mod problem;
mod unit;

pub use expression::Expression;
pub use problem::Problem;
pub use unit::{OutOfRange, Unit};
