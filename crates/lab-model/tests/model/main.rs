//! The lab's model, used as the page uses it.

mod chances;
mod clips;
mod designs;
mod endings;
mod file_kind;
mod holdings;
mod instruments;
mod kinds;
mod models;
mod photographs;
mod playing;
mod pools;
mod society;
mod stories;
mod support;
mod translations;
