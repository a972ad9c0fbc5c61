//! Darkness, lifted wherever the hero can see and around fires.
//!
//! It is worked out here, coarsely, and stretched over the picture, which softens its shadows. Without a graphics
//! processor, a canvas is far slower to clip and blend the same.

use affectarium_scenes::dungeon::{Feature, Game, Point};
use wasm_bindgen::Clamped;
use web_sys::ImageData;

use super::moment::Moment;
use super::pen::{Pen, TILE, Waves};
use super::viewport::{Viewport, between};

const PIXELS_PER_TILE: f32 = 5.0;
/// Rays of sight in each quarter turn.
const RAYS: usize = 28;
const COLOUR: [u8; 3] = [0x0b, 0x0a, 0x22];

/// The darkness, on a canvas of its own.
pub struct Darkness {
    pen: Pen,
    /// The pair of ticks in which it was last drawn, its corner and its size in tiles.
    drawn: Option<(u32, Point, Point)>,
    shade: Shade,
    pixels: Vec<u8>,
}

impl Darkness {
    pub fn new() -> Option<Self> {
        Some(Self { pen: Pen::offscreen()?, drawn: None, shade: Shade::default(), pixels: Vec::new() })
    }

    /// Lays it over the picture. In play it is worked out anew in every other tick.
    pub fn draw(&mut self, pen: &Pen, view: &Viewport, moment: &Moment) {
        // Whole tiles, so that the coarse pixels stay put as the camera moves.
        let (first, turn) = (view.tiles(0).0, (moment.time as u32).div_ceil(2));
        let corner = Point::new(first.x.into(), first.y.into());
        let size = Point::new((view.size.x + 1.0).ceil(), (view.size.y + 1.0).ceil());
        let will_do = |drawn: (u32, Point, Point)| {
            (drawn.0 == turn || moment.saving) && (drawn.1, drawn.2) == (corner, size)
        };
        if !(moment.live && self.drawn.is_some_and(will_do)) {
            self.drawn = Some((turn, corner, size));
            self.shade.cast(view, (corner, size), moment);
            let [red, green, blue] = COLOUR;
            self.pixels.resize(4 * self.shade.cells.len(), 0);
            for (pixel, shade) in self.pixels.as_chunks_mut().0.iter_mut().zip(&self.shade.cells) {
                *pixel = [red, green, blue, (shade * 255.0) as u8];
            }
            if let Ok(image) =
                ImageData::new_with_u8_clamped_array(Clamped(&self.pixels), self.shade.width as u32)
            {
                self.pen.canvas.put(&image);
            }
        }
        pen.stamp(&self.pen, corner.x * TILE, corner.y * TILE, size.x * TILE, size.y * TILE);
    }
}

/// How dark each coarse pixel is, from 0 to 1.
#[derive(Default)]
struct Shade {
    corner: Point,
    width: usize,
    cells: Vec<f32>,
}

impl Shade {
    fn cast(&mut self, view: &Viewport, (corner, size): (Point, Point), moment: &Moment) {
        let (game, (first, last)) = (moment.game, view.tiles(3));
        let [width, height] = [size.x, size.y].map(|tiles| (tiles as f32 * PIXELS_PER_TILE) as usize);
        (self.corner, self.width) = (corner, width);
        self.cells.clear();
        self.cells.resize(width * height, moment.animation.gloom as f32);
        for tile in between(first, last) {
            let flicker = || 0.15 * (moment.ambient() * 0.2 + f64::from(tile.x)).sine();
            match game.map().feature(tile) {
                Feature::Brazier => self.lamp(tile.centre(), 3.2 + flicker(), 0.85, &[]),
                Feature::Exit | Feature::Checkpoint => self.lamp(tile.centre(), 2.5, 0.65, &[]),
                _ => {}
            }
        }
        game.bolts().iter().for_each(|bolt| self.lamp(bolt.at, 1.6, 0.75, &[]));
        game.sightings().iter().for_each(|seen| self.lamp(seen.at + Point::new(0.0, -0.5), 1.8, 0.65, &[]));
        let eye = moment.hero_at();
        self.lamp(eye, 2.3, 0.75, &[]);
        let rays: Vec<f32> = (0..4 * RAYS + 2).map(|ray| reach(game, eye, direction(ray))).collect();
        self.lamp(eye, 1.35 * game.sight_range(), 1.0, &rays);
    }

    /// Lifts the shade around a place. With `rays`, only as far as they reach.
    fn lamp(&mut self, at: Point, tiles: f64, strength: f32, rays: &[f32]) {
        let [x, y] =
            [at.x - self.corner.x, at.y - self.corner.y].map(|tiles| tiles as f32 * PIXELS_PER_TILE - 0.5);
        let radius = tiles as f32 * PIXELS_PER_TILE;
        let per_square = 1.0 / (radius * radius);
        let mut row = (y - radius).max(0.0) as usize;
        while (row as f32) < y + radius && (row + 1) * self.width <= self.cells.len() {
            let down = row as f32 - y;
            let half = (radius * radius - down * down).sqrt();
            let (mut column, end) = ((x - half + 1.0) as usize, self.width.min((x + half + 1.0) as usize));
            while column < end {
                let across = column as f32 - x;
                let square = across * across + down * down;
                let near = 1.0 - square * per_square;
                let seen = if rays.is_empty() { near } else { seen(rays, across, down, square.sqrt()) };
                self.cells[row * self.width + column] *= 1.0 - strength * near * near * seen;
                column += 1;
            }
            row += 1;
        }
    }
}

/// Rays are spaced evenly along a diamond, so that finding a pixel's takes no angle.
fn direction(ray: usize) -> Point {
    let (quarter, share) = (ray / RAYS % 4, (ray % RAYS) as f64 / RAYS as f64);
    let (x, y) =
        [(1.0 - share, share), (-share, 1.0 - share), (share - 1.0, -share), (share, share - 1.0)][quarter];
    Point::new(x, y).unit()
}

/// How much of a pixel the two rays beside it reach.
#[inline(always)]
fn seen(rays: &[f32], across: f32, down: f32, distance: f32) -> f32 {
    let slope = across / (across.abs() + down.abs() + 1e-6);
    let place = RAYS as f32 * if down < 0.0 { 3.0 + slope } else { 1.0 - slope };
    let (ray, share) = (place as usize, place - place.floor());
    let [before, after] = [rays[ray] - distance, rays[ray + 1] - distance];
    let lit = |beyond: f32| {
        if beyond > 2.0 {
            1.0
        } else if beyond > 0.0 {
            0.5 * beyond
        } else {
            0.0
        }
    };
    lit(before) * (1.0 - share) + lit(after) * share
}

/// How many pixels a ray of sight runs: a little way into the first obstacle, so that its near face is lit.
fn reach(game: &Game, eye: Point, direction: Point) -> f32 {
    // From one edge of a tile to the next.
    let (mut tile, mut gone) = (eye.tile(), 0.0);
    while gone < 1.35 * game.sight_range() && !game.blocks_sight(tile) {
        let edge =
            |tile: i32, from: f64, pace: f64| ((f64::from(tile + i32::from(pace > 0.0)) - from) / pace).abs();
        let (sideways, downwards) = (edge(tile.x, eye.x, direction.x), edge(tile.y, eye.y, direction.y));
        (tile, gone) = match sideways < downwards || downwards.is_nan() {
            true => (tile.offset(direction.x.signum() as i32, 0), sideways),
            false => (tile.offset(0, direction.y.signum() as i32), downwards),
        };
    }
    (gone as f32 + 1.0) * PIXELS_PER_TILE
}
