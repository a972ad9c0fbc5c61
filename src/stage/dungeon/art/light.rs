//! Darkness, lifted wherever the hero can see and around fires.

use std::f64::consts::TAU;

use affectarium_scenes::dungeon::{Feature, Game, Point};

use super::pen::{Pen, TILE, Waves};
use super::terrain::between;
use super::{Moment, Viewport};

/// The darkness is drawn this coarsely and stretched, which is quick and softens its shadows.
const PIXELS_PER_TILE: f64 = 7.0;
const RAYS: u32 = 150;

/// Draws the darkness on `veil`, and lays that over the picture.
pub fn darken(pen: &Pen, veil: &Pen, view: &Viewport, moment: &Moment) {
    // Whole tiles, so that the coarse pixels stay put as the camera moves.
    let (first, last) = view.tiles(0);
    let corner = Point::new(first.x.into(), first.y.into());
    let size = Point::new((view.size.x + 1.0).ceil(), (view.size.y + 1.0).ceil());
    let pixels = ((size.x * PIXELS_PER_TILE) as u32, (size.y * PIXELS_PER_TILE) as u32);
    let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|tiles| tiles * TILE);
    veil.frame(pixels, PIXELS_PER_TILE / TILE, corner * PIXELS_PER_TILE);
    veil.context.clear_rect(x, y, width, height);
    veil.at(0.0, 0.0, || {
        veil.fade(moment.show.gloom);
        veil.rect(x, y, width, height, "#0b0a22");
    });
    veil.at(0.0, 0.0, || {
        veil.blend("destination-out");
        let lamp = |at: Point, tiles: f64, strength| {
            veil.glow(at.x * TILE, at.y * TILE, tiles * TILE, "#000000", strength)
        };
        for tile in between(first.offset(-3, -3), last.offset(3, 3)) {
            match moment.game.map().feature(tile) {
                Feature::Brazier => {
                    lamp(tile.centre(), 3.6 + 0.15 * (moment.ambient() * 0.2 + f64::from(tile.x)).sine(), 0.9)
                }
                Feature::Exit | Feature::Checkpoint => lamp(tile.centre(), 2.8, 0.7),
                _ => {}
            }
        }
        for bolt in moment.game.bolts() {
            lamp(bolt.at, 1.8, 0.8);
        }
        for seen in moment.game.sightings() {
            lamp(seen.at + Point::new(0.0, -0.5), 2.0, 0.7);
        }
        let eye = moment.hero_at();
        lamp(eye, 2.6, 0.8);
        veil.context.begin_path();
        for ray in 0..RAYS {
            let end = sight_ends(moment.game, eye, f64::from(ray) * TAU / f64::from(RAYS));
            veil.context.line_to(end.x * TILE, end.y * TILE);
        }
        veil.context.clip();
        for reach in [1.25, 1.5] {
            lamp(eye, moment.game.sight_range() * reach, 0.9);
        }
    });
    pen.stamp(veil, x, y, width, height);
}

/// Where a ray of sight ends: a little way into the first obstacle, so that its near face is lit.
fn sight_ends(game: &Game, eye: Point, angle: f64) -> Point {
    const STEP: f64 = 0.1;
    let direction = Point::new(angle.cosine(), angle.sine());
    let mut reach = 0.0;
    while reach < game.sight_range() * 1.5 && !game.blocks_sight((eye + direction * reach).tile()) {
        reach += STEP;
    }
    eye + direction * (reach + 0.75)
}
