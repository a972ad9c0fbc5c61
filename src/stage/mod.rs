//! Views of faces and scenes. They draw state and report events; the rules live in the core crates.

pub mod dungeon;
mod easing;
pub mod face;
pub mod line;
mod portrait;
pub mod story;
mod svg_patcher;
pub(crate) mod ui;
