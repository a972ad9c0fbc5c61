//! The picture of a game: a function of its state and the time. It changes nothing but its own caches.

mod canvas;
mod darkness;
mod effects;
mod moment;
mod monsters;
mod painter;
mod pen;
mod people;
mod scenery;
mod terrain;
mod terrain_cache;
mod viewport;
mod weapons;

pub use moment::Moment;
pub use painter::Painter;
