//! The dungeon on the page: the playable scene, its replay and its list of controls.
//!
//! `clock`, `input`, `keys`, `animation` and `coach` are plain state, tested without a browser. `art` and `screen` draw that
//! state, and `driver` joins it all to the browser's frames and events.

mod animation;
mod art;
mod clock;
mod coach;
mod controls;
mod devices;
mod driver;
mod input;
mod keys;
mod live_model;
mod overlay;
mod replay;
mod scene;
mod screen;
mod sound;
mod theme;

pub use controls::{Controls, ControlsProps};
pub use keys::Keys;
pub use live_model::LiveModel;
pub use replay::{DungeonReplay, DungeonReplayProps};
pub use scene::{DungeonScene, DungeonSceneProps};
