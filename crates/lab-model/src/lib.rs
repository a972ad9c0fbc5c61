//! What the lab holds and decides. It knows no browser, so its tests run natively.

pub mod branches;
pub mod casts;
pub mod chances;
pub mod clips;
pub mod endings;
pub mod factors;
pub mod file_kind;
pub mod holdings;
pub mod instruments;
pub mod kinds;
pub mod models;
pub mod own_model;
pub mod photographs;
pub mod playing;
pub mod pools;
pub mod society;
pub mod stories;
pub mod storyboard;
pub mod translations;
