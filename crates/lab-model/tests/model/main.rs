//! The lab's model, used as the page uses it.

mod chances;
mod file_kind;
mod holdings;
mod photographs;
mod support;
mod translations;
