//! Watching a trial again, with the reason for each face.

mod dungeon;
mod line;
mod scene;
mod tab;
mod transport;

pub use line::{beat_title, deed};
pub use tab::ReplayTab;
pub use transport::face_label;
