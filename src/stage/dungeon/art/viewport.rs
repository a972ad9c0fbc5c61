//! Which tiles are in view.

use affectarium_scenes::dungeon::{Point, Tile};

/// The part of the map in view, in tiles.
pub struct Viewport {
    pub corner: Point,
    pub size: Point,
}

impl Viewport {
    /// The first and last tile in view, with a margin.
    pub fn tiles(&self, margin: i32) -> (Tile, Tile) {
        (self.corner.tile().offset(-margin, -margin), (self.corner + self.size).tile().offset(margin, margin))
    }
}

/// The tiles of a rectangle, in reading order.
pub fn between(first: Tile, last: Tile) -> impl Iterator<Item = Tile> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile { x, y }))
}
