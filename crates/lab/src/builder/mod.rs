//! The study builder. Its addresses are `#build` for the drafts, `#build/new/JOB` to begin one, and `#build/ID/SECTION`
//! for a part of one.

mod archive;
mod clips;
mod described;
mod editor;
mod ethics_copy;
mod fields;
mod file_import;
mod focus;
mod form;
mod lists;
mod model_preview;
mod outline;
mod packing;
mod photo_import;
mod pictures;
mod problems;
pub mod rehearsal_page;
mod route;
pub mod runnable;
mod script_trial;
mod sections;
mod start_page;
mod store;
mod story_faces;
mod tab;
mod templates;
mod text_entry;
mod workspace;

pub use editor::guard_unsaved;
pub use file_import::dropped;
pub use packing::for_reviewers;
pub use tab::BuilderTab;
