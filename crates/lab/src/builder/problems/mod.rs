//! The checker's problems, as the builder shows them.

pub mod location;
pub mod summary;
pub mod wording;
