//! Views of faces and scenes. They draw state and report events; the rules live in the core crates.

#[cfg(feature = "dungeon")]
pub mod dungeon;
mod easel;
pub mod face;
#[cfg(feature = "line")]
pub mod line;
