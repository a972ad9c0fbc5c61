//! The lab's model, used as the page uses it.

mod holdings;
mod support;
