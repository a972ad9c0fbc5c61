//! Watching a trial again, with the reason for each face.

mod clip;
mod comparison;
mod cues;
mod dungeon;
mod line;
mod moment;
mod mood;
mod photographs;
mod preferences;
mod scene;
mod stage;
mod story;
mod tab;
mod transport;

pub use clip::player;
pub use comparison::{Comparison, Pair};
pub use cues::{cues, fault};
pub use line::{beat_title, deed};
pub use mood::mood_table;
pub use stage::{Dressing, stage};
pub use tab::ReplayTab;
pub use transport::face_label;
