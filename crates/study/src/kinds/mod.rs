//! One module for each kind of step and of question. docs/developing.md shows how to add one.
//!
//! This is for the workspace's own crates, which must match on every kind without a wildcard. So its enums are
//! exhaustive and grow, and it is no part of what a release promises.

pub mod question;
pub mod step;
