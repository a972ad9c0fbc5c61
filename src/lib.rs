//! The participant's front-end, and the views that the lab shares.

pub mod stage;
