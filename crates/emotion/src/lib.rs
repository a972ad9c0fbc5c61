//! Emotion engines for virtual characters.

pub mod acore;

mod expression;
mod unit;

pub use expression::Expression;
pub use unit::{OutOfRange, Unit};
