//! The terrain never changes, so it is painted once, in patches, a little in each frame before it comes into view.

use affectarium_scenes::dungeon::{Map, Point, Tile};

use super::moment::Moment;
use super::pen::{Pen, TILE};
use super::terrain::{self, LAYER_COUNT};
use super::viewport::between;

/// Tiles along a patch's side.
const PATCH: i32 = 6;
/// A patch is painted one tile beyond its edges, since strokes spill over their tile.
const ROWS: i32 = PATCH + 2;
/// A stroke is one layer of one row.
const STROKES: i32 = ROWS * LAYER_COUNT;
/// The shapes that a frame may paint ahead of need.
const SHAPES_A_FRAME: u32 = 50;

struct Patch {
    at: Tile,
    pen: Pen,
    strokes: i32,
}

impl Patch {
    fn stroke(&mut self, map: &Map) {
        let (layer, row) = (self.strokes / ROWS, self.strokes % ROWS);
        let first = Tile { x: self.at.x * PATCH - 1, y: self.at.y * PATCH - 1 + row };
        between(first, first.offset(ROWS - 1, 0))
            .for_each(|tile| terrain::paint(&self.pen, map, layer, tile));
        self.strokes += 1;
    }
}

/// The patches in view, and those around them.
#[derive(Default)]
pub struct TerrainCache {
    tile_px: u32,
    patches: Vec<Patch>,
}

impl TerrainCache {
    /// Draws the tiles between two corners, at a whole number of pixels to the tile so that no seams show.
    pub fn draw(&mut self, pen: &Pen, moment: &Moment, tile_px: u32, (first, last): (Tile, Tile)) {
        let map = moment.game.map();
        let around = |margin: i32| {
            let patch = |tile: Tile| Tile { x: tile.x.div_euclid(PATCH), y: tile.y.div_euclid(PATCH) };
            between(patch(first.offset(-margin, -margin)), patch(last.offset(margin, margin)))
                .collect::<Vec<_>>()
        };
        if std::mem::replace(&mut self.tile_px, tile_px) != tile_px {
            self.patches.clear();
        }
        let (shown, near) = (around(0), around(4));
        let unfinished = |at: &&Tile| !self.patches.iter().any(|it| it.at == **at && it.strokes == STROKES);
        let next =
            around(2).iter().chain(&near).find(unfinished).copied().filter(|_| moment.live && !moment.saving);
        if let Some(patch) = next.and_then(|at| self.patch(at, &near)) {
            let before = patch.pen.canvas.shapes.get();
            while patch.strokes < STROKES
                && patch.pen.canvas.shapes.get().wrapping_sub(before) < SHAPES_A_FRAME
            {
                patch.stroke(map);
            }
            // A browser puts off the painting until the canvas is used, and would then do it all in one frame.
            // What is stamped here lies under the patches in view.
            pen.stamp(&patch.pen, f64::from(first.x + 1) * TILE, f64::from(first.y + 1) * TILE, 1.0, 1.0);
        }
        for at in shown {
            if let Some(patch) = self.patch(at, &near) {
                (patch.strokes..STROKES).for_each(|_| patch.stroke(map));
                let side = f64::from(PATCH) * TILE;
                pen.stamp(&patch.pen, f64::from(at.x) * side, f64::from(at.y) * side, side, side);
            }
        }
    }

    /// A new one takes the canvas of one that is no longer `near`, so that memory stays the same.
    fn patch(&mut self, at: Tile, near: &[Tile]) -> Option<&mut Patch> {
        let index = match self.patches.iter().position(|patch| patch.at == at) {
            Some(index) => index,
            None => {
                let spare = self.patches.iter().position(|patch| !near.contains(&patch.at));
                let pen = spare.map(|index| self.patches.remove(index).pen).or_else(Pen::offscreen)?;
                let side = self.tile_px * PATCH as u32;
                let origin = Point::new(at.x.into(), at.y.into()) * f64::from(side);
                pen.frame((side, side), f64::from(self.tile_px) / TILE, origin);
                self.patches.push(Patch { at, pen, strokes: 0 });
                self.patches.len() - 1
            }
        };
        self.patches.get_mut(index)
    }
}
