//! The lab's model, used as the page uses it.

mod chances;
mod endings;
mod file_kind;
mod holdings;
mod kinds;
mod models;
mod photographs;
mod playing;
mod pools;
mod support;
mod translations;
