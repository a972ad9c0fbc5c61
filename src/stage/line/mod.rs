//! The purchase line: a shop counter and its queue, drawn as a pure function of time.

mod faces;
mod layout;
mod person;
mod reputation;
mod shop;
mod story;
#[cfg(test)]
mod tests;
mod view;

pub use story::{LEAD_IN_MS, duration_ms};
pub use view::{Cramped, LineStage, LineStageProps};
