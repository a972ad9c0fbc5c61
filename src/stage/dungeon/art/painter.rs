//! Puts a frame together, from the ground up.

use affectarium_scenes::dungeon::{Bolt, Enemy, Event, Feature, Point, Prop, Stance, Tile};
use web_sys::HtmlCanvasElement;

use super::darkness::Darkness;
use super::moment::Moment;
use super::pen::{FOOTING, Pen, TILE};
use super::terrain_cache::TerrainCache;
use super::viewport::{Viewport, between};
use super::{effects, monsters, people, scenery};
use crate::stage::dungeon::theme::theme;
use crate::stage::easing::ease;

/// More pixels than this cost frames on a weak machine, and add little.
const MAX_PIXELS: f64 = 2_100_000.0;

enum Figure<'a> {
    Scenery(Tile),
    Prop(&'a Prop),
    Enemy(&'a Enemy, f64),
    Bolt(&'a Bolt),
    Hero,
}

/// Paints the frames of one map on one canvas.
pub struct Painter {
    pen: Pen,
    darkness: Darkness,
    terrain: TerrainCache,
    /// The canvas's size in pixels.
    pixels: Point,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            pen: Pen::new(canvas)?,
            darkness: Darkness::new()?,
            terrain: TerrainCache::default(),
            pixels: Point::default(),
        })
    }

    pub fn measure(&mut self) {
        let element = &self.pen.canvas.element;
        let css = Point::new(element.client_width().into(), element.client_height().into());
        let density = gloo::utils::window().device_pixel_ratio().min((MAX_PIXELS / (css.x * css.y)).sqrt());
        self.pixels = Point::new((css.x * density).round(), (css.y * density).round());
    }

    pub fn paint(&mut self, moment: &Moment) {
        let (pen, pixels) = (&self.pen, self.pixels);
        if pixels.x < 1.0 || pixels.y < 1.0 {
            return;
        }
        // Whatever moves the hero must be on the screen, or his face would seem to have no cause.
        let tile_px =
            (pixels.x.min(pixels.y) / (2.0 * moment.game.sight_range().max(5.0) + 0.4)).floor().max(4.0);
        let centre = moment.between(moment.animation.camera_was, moment.animation.camera) + recoil(moment);
        // On an upright phone the hero stands high: near the portrait, and clear of the thumbs.
        let origin = centre * tile_px - Point::new(pixels.x, pixels.y.min(1.15 * pixels.x)) * 0.5;
        let origin = Point::new(origin.x.round(), origin.y.round());
        let view = Viewport { corner: origin * (1.0 / tile_px), size: pixels * (1.0 / tile_px) };

        pen.frame((pixels.x as u32, pixels.y as u32), tile_px / TILE, origin);
        self.terrain.draw(pen, moment, tile_px as u32, view.tiles(0));

        for enemy in moment.game.enemies() {
            pen.on(moment.between(enemy.was, enemy.at), || monsters::telegraph(pen, enemy, moment));
        }
        for (_, at, figure) in figures(&view, moment) {
            pen.on(at + FOOTING, || draw_figure(pen, &figure, moment));
        }
        self.darkness.draw(pen, &view, moment);
        overlay(pen, &view, moment);
    }
}

fn recoil(moment: &Moment) -> Point {
    let jolt = |event| {
        matches!(event, Event::HeroHit { .. } | Event::EnemyDefeated { .. } | Event::DoorOpened { .. })
    };
    // One push and back. Shaking to and fro would make every edge flicker.
    let push = |age| ease(age, 0.0, 2.0) - ease(age, 2.0, 14.0);
    Point::new(0.05, 0.09) * moment.age(jolt).filter(|_| !moment.calm).map_or(0.0, push)
}

/// Everything in view with its depth and place, from the back to the front.
fn figures<'a>(view: &Viewport, moment: &'a Moment) -> Vec<(f64, Point, Figure<'a>)> {
    // Things reach a tile to each side, and two upwards.
    let (game, first, last) = (moment.game, view.tiles(1).0, view.tiles(1).1.offset(0, 1));
    let in_view = |tile: Tile| (first.x..=last.x).contains(&tile.x) && (first.y..=last.y).contains(&tile.y);
    // What lies flat is behind whoever walks over it.
    let depth = |tile: Tile, flat: bool| tile.centre().y - if flat { 200.0 } else { 0.0 };
    // A rock is painted with the terrain, and again only to stand in front of someone.
    let hides = |rock: Tile| {
        let enemies = game.enemies().iter().map(|enemy| enemy.at);
        let mut movers = enemies.chain(game.bolts().iter().map(|bolt| bolt.at)).chain([moment.hero_at()]);
        movers.any(|at| at.y < rock.centre().y && at.distance(rock.centre()) < 2.2)
    };
    let mut figures = vec![(moment.hero_at().y, moment.hero_at(), Figure::Hero)];
    for tile in between(first, last) {
        use Feature::*;
        let feature = game.map().feature(tile);
        let flat = matches!(feature, Water | Exit);
        if flat || matches!(feature, Tree | Brazier | Table) || feature == Rock && hides(tile) {
            figures.push((depth(tile, flat), tile.centre(), Figure::Scenery(tile)));
        }
    }
    for prop in game.props().iter().filter(|prop| in_view(prop.tile)) {
        let spent =
            prop.used.is_some() && matches!(prop.feature, Feature::Bramble | Feature::Gate | Feature::Friend);
        let flat = spent || prop.feature == Feature::Checkpoint;
        figures.push((depth(prop.tile, flat), prop.tile.centre(), Figure::Prop(prop)));
    }
    for (enemy, &opacity) in game.enemies().iter().zip(&moment.animation.enemy_opacity) {
        if opacity > 0.01 && (enemy.is_alive() || moment.since(enemy.since) < monsters::FADES_FOR) {
            figures.push((enemy.at.y, moment.between(enemy.was, enemy.at), Figure::Enemy(enemy, opacity)));
        }
    }
    for bolt in game.bolts() {
        figures.push((bolt.at.y, moment.between(bolt.at - bolt.velocity, bolt.at), Figure::Bolt(bolt)));
    }
    figures.sort_by(|a, b| a.0.total_cmp(&b.0));
    figures
}

fn draw_figure(pen: &Pen, figure: &Figure, moment: &Moment) {
    match *figure {
        Figure::Scenery(tile) => scenery::scenery(pen, tile, moment),
        Figure::Prop(prop) => {
            // The player first sees a chest when the hero does.
            if matches!(prop.feature, Feature::Chest(_)) && prop.used.is_none() {
                let fresh = moment.age(|event| event == Event::ChestSeen { id: prop.id });
                pen.fade(if moment.game.has_seen(prop.id) {
                    fresh.map_or(1.0, |age| age / 12.0)
                } else {
                    0.0
                });
            }
            scenery::prop(pen, prop, moment);
        }
        Figure::Enemy(enemy, opacity) => {
            pen.fade(opacity);
            monsters::enemy(pen, enemy, moment);
        }
        Figure::Bolt(bolt) => monsters::bolt(pen, bolt),
        Figure::Hero => people::hero(pen, moment),
    }
}

/// What shines through the darkness, and the fades of death and of the end.
fn overlay(pen: &Pen, view: &Viewport, moment: &Moment) {
    let (game, (first, last)) = (moment.game, view.tiles(1));
    for tile in between(first, last).filter(|&tile| game.map().feature(tile) == Feature::Floor) {
        let theme = theme(game.map(), tile);
        effects::mote(pen, tile, if theme.built { theme.flame } else { "#e4ff8a" }, moment.ambient());
    }
    effects::trail(pen, moment.trail, moment.ambient());
    for mark in &moment.animation.marks {
        pen.on(mark.at, || effects::mark(pen, mark, moment));
    }
    if let (Some(label), Some(prop)) = (moment.interact_label, game.within_reach()) {
        pen.on(prop.tile.centre(), || effects::key_cap(pen, label, moment.ambient()));
    }
    let hero = game.hero();
    let black = match (hero.stance, game.ending()) {
        (_, Some(_)) => 0.75 * ease(moment.since(game.tick()), 1.0, 50.0),
        (Stance::Fallen, _) => ease(moment.since(hero.since), 80.0, 145.0),
        _ => moment.age(|event| event == Event::Respawned).map_or(0.0, |age| 1.0 - ease(age, 0.0, 30.0)),
    };
    if black > 0.0 {
        pen.on(view.corner, || {
            pen.fade(black);
            pen.rect(0.0, 0.0, view.size.x * TILE, view.size.y * TILE, "#0b0a16");
        });
    }
}
