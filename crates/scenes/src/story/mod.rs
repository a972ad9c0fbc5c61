//! A scenario that the experimenter writes: a few people, and beats that the participant may choose between.

mod file;
mod plot;
mod routes;
mod telling;

pub use file::{Beat, Branch, Change, Role, StoryFile};
pub use routes::Routes;
pub use telling::{Decision, MAX_TOLD, StoryRecord, Telling, Told};

crate::rules::versions! {
    /// The first that had stories.
    V1 = 1,
}
