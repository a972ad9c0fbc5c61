//! Any model in any scene: a scene's [`Plot`](affectarium_scenes::plot::Plot) goes in, and [`Cue`](crate::log::Cue)s
//! come out. A scene never knows which model watches it.

mod answer;
mod built_in;
mod events;
mod feeler;
mod performer;
mod script;
mod shuffle;
mod social;
mod source;
mod take;
mod timeline;
mod track;

pub(crate) use feeler::Feeler;
pub use performer::{Part, Performer};
pub use script::{Engine, MAX_SCRIPT_BYTES, NoEngine, Reply, Request, SECONDS_A_REQUEST, Start};
pub(crate) use shuffle::{Round, Shuffle};
pub(crate) use source::{Casting, Source};
pub use take::{Scene, Staging, Take};
pub use timeline::{Showing, Timeline};
pub(crate) use track::{At, Row, read_track};
