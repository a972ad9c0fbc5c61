//! Watching a trial again, with the reason for each face.

mod dungeon;
mod line;
mod mood;
mod scene;
mod tab;
mod transport;

pub use line::{beat_title, deed};
pub use mood::mood_table;
pub use tab::ReplayTab;
pub use transport::face_label;
