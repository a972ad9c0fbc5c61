//! The picture of a game: a function of its state and the time. It changes nothing but its own caches.

mod canvas;
mod effects;
mod light;
mod monsters;
mod patches;
mod pen;
mod people;
mod terrain;
mod things;

use affectarium_face::Pose;
use affectarium_scenes::dungeon::{Bolt, Enemy, Event, Feature, Game, Point, Prop, Stance, Tile};
use web_sys::HtmlCanvasElement;

use self::light::Veil;
use self::patches::Patches;
use self::pen::{Pen, TILE};
use self::terrain::between;
pub use self::terrain::theme;
use super::show::Show;
use crate::stage::face::ease;

/// More pixels than this cost frames on a weak machine, and add little.
const MAX_PIXELS: f64 = 2_100_000.0;
/// Figures stand this far below their place, so that their middle is on it.
const FOOTING: Point = Point::new(0.0, 0.18);

/// All that one frame shows.
pub struct Moment<'a> {
    pub game: &'a Game,
    pub show: &'a Show,
    /// In ticks. It lies between the game's last tick and the one before, except after the end.
    pub time: f64,
    /// The portrait's pose, which the hero's posture echoes.
    pub pose: Pose,
    /// The way onward, if it should be pointed out.
    pub trail: &'a [Point],
    /// The name of the interact button, if someone is playing.
    pub interact_label: Option<&'a str>,
    /// Whether to leave out jolts, sparks and the scenery's own movement.
    pub calm: bool,
    /// Whether another frame follows at once, so that work may be spread over several.
    pub live: bool,
    /// Whether this frame saves the game, and so leaves whatever can wait to the next.
    pub saving: bool,
}

impl Moment<'_> {
    /// The time by which scenery sways and flickers, and the hero breathes and trembles.
    fn ambient(&self) -> f64 {
        if self.calm { 0.0 } else { self.time }
    }

    /// Ticks since something that happened in a tick.
    fn since(&self, tick: u32) -> f64 {
        (self.time + 1.0 - f64::from(tick)).max(0.0)
    }

    fn between(&self, was: Point, at: Point) -> Point {
        was + (at - was) * self.since(self.game.tick()).min(1.0)
    }

    fn hero_at(&self) -> Point {
        self.between(self.game.hero().was, self.game.hero().at)
    }

    /// Ticks since the latest recent event of a kind.
    fn age(&self, wanted: impl Fn(Event) -> bool) -> Option<f64> {
        self.show.marks.iter().rev().find(|mark| wanted(mark.event)).map(|mark| self.since(mark.tick))
    }

    /// Ticks since a dummy was struck, or since its swing was due.
    fn age_of_blow(&self, dummy: u32) -> Option<f64> {
        let struck = self.show.marks.iter().filter(|mark| mark.event == Event::DummyHit { id: dummy });
        let ticks = struck.flat_map(|mark| [mark.tick, mark.tick + Prop::DUMMY_TICKS]);
        ticks.filter(|&tick| tick <= self.game.tick()).max().map(|tick| self.since(tick))
    }
}

/// The angle of a direction.
fn heading(direction: Point) -> f64 {
    libm::atan2(direction.y, direction.x)
}

/// The part of the map in view, in tiles.
struct Viewport {
    corner: Point,
    size: Point,
}

impl Viewport {
    /// The first and last tile in view, with a margin.
    fn tiles(&self, margin: i32) -> (Tile, Tile) {
        (self.corner.tile().offset(-margin, -margin), (self.corner + self.size).tile().offset(margin, margin))
    }
}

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
    veil: Veil,
    patches: Patches,
    /// The canvas's size in pixels.
    pixels: Point,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            pen: Pen::new(canvas)?,
            veil: Veil::new()?,
            patches: Patches::default(),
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
        let centre = moment.between(moment.show.camera_was, moment.show.camera) + recoil(moment);
        // On an upright phone the hero stands high: near the portrait, and clear of the thumbs.
        let origin = centre * tile_px - Point::new(pixels.x, pixels.y.min(1.15 * pixels.x)) * 0.5;
        let origin = Point::new(origin.x.round(), origin.y.round());
        let view = Viewport { corner: origin * (1.0 / tile_px), size: pixels * (1.0 / tile_px) };

        pen.frame((pixels.x as u32, pixels.y as u32), tile_px / TILE, origin);
        self.patches.draw(pen, moment, tile_px as u32, view.tiles(0));

        for enemy in moment.game.enemies() {
            pen.on(moment.between(enemy.was, enemy.at), || monsters::telegraph(pen, enemy, moment));
        }
        for (_, at, figure) in figures(&view, moment) {
            pen.on(at + FOOTING, || draw_figure(pen, &figure, moment));
        }
        self.veil.draw(pen, &view, moment);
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
    for (enemy, &opacity) in game.enemies().iter().zip(&moment.show.enemy_opacity) {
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
        Figure::Scenery(tile) => things::scenery(pen, tile, moment),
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
            things::prop(pen, prop, moment);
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
    for mark in &moment.show.marks {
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
