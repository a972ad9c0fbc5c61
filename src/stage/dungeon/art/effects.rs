//! Particles. Each burst is a function of an event and its age, so nothing is simulated and a replay looks the same.

use std::f64::consts::{FRAC_PI_2, TAU};

use affectarium_scenes::dungeon::{Content, Event, Point, Sword, Tile};

use super::moment::Moment;
use super::pen::{Pen, Scatter, Waves, heading};
use super::weapons;
use crate::stage::dungeon::animation::Mark;
use crate::stage::dungeon::theme::{CHECKPOINT_GREEN, DAYLIGHT};
use crate::stage::easing::ease;

pub const STAR: &str = "M0-4l1.2 2.8L4 0 1.2 1.2 0 4-1.2 1.2-4 0l2.8-1.2z";
const PUFF: &str = "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0";
const SHARD: &str = "M-3-1.5l6-1-2 4.5z";

/// Pieces that fly apart.
struct Burst {
    piece: &'static str,
    colours: &'static [&'static str],
    count: u32,
    reach: f64,
    /// How far they have fallen at the end; below 0 they rise.
    fall: f64,
    ticks: f64,
    size: f64,
}

const SPARKS: Burst = Burst {
    piece: STAR,
    colours: &["#fff6d6", "#ffd84d"],
    count: 8,
    reach: 34.0,
    fall: 8.0,
    ticks: 20.0,
    size: 1.3,
};
const DUST: Burst = Burst {
    piece: PUFF,
    colours: &["#d8d0bca0", "#b5ac98a0"],
    count: 8,
    reach: 26.0,
    fall: -8.0,
    ticks: 34.0,
    size: 1.5,
};
const CHIPS: Burst =
    Burst { piece: SHARD, colours: &["#e0c078", "#f2dca0"], fall: 24.0, ticks: 30.0, ..SPARKS };
const MOTES: Burst = Burst { count: 18, reach: 38.0, fall: -44.0, ticks: 70.0, ..SPARKS };

impl Burst {
    fn draw(&self, pen: &Pen, mark: &Mark, age: f64) {
        let share = age / self.ticks;
        if share >= 1.0 {
            return;
        }
        let mut scatter = Scatter::new(mark.tick as i32, self.count as i32 + (mark.at.x * 7.0) as i32);
        for _ in 0..self.count {
            let angle = scatter.between(0.0, TAU);
            let distance = self.reach * scatter.between(0.35, 1.0) * (1.0 - (1.0 - share).powi(3));
            let size = self.size * scatter.between(0.6, 1.2) * (1.0 - share * share);
            pen.at(
                distance * angle.cosine(),
                0.8 * distance * angle.sine() + self.fall * share * share,
                || {
                    pen.turn(angle + 4.0 * share);
                    pen.scale(size, size);
                    pen.fill(self.piece, scatter.pick(self.colours));
                },
            );
        }
    }
}

/// Lights up a figure that was hit. It fades more slowly than blows can land, so a fight never flickers.
pub fn hurt(pen: &Pen, tick: Option<u32>, colour: &'static str, moment: &Moment) {
    let left = tick.map_or(0.0, |tick| 1.0 - ease(moment.since(tick), 4.0, 34.0));
    if left > 0.0 && !moment.calm {
        pen.glow(0.0, -22.0, 36.0, colour, 0.75 * left);
    }
}

fn ring(pen: &Pen, age: f64, radius: f64, colour: &'static str) {
    if age < 22.0 {
        pen.arc(radius * ease(age, -8.0, 22.0), 0.0, TAU, colour, 4.0 * (1.0 - age / 22.0) + 0.01);
    }
}

/// Something found, which rises and fades.
fn prize(pen: &Pen, age: f64, draw: impl FnOnce()) {
    pen.at(0.0, -6.0 - 34.0 * ease(age, -10.0, 30.0), || {
        pen.fade(1.0 - ease(age, 70.0, 95.0));
        pen.glow(0.0, 0.0, 40.0, DAYLIGHT, 0.7);
        draw();
    });
}

pub fn mark(pen: &Pen, mark: &Mark, moment: &Moment) {
    let age = moment.since(mark.tick);
    let burst = |burst: Burst| {
        if !moment.calm {
            burst.draw(pen, mark, age);
        }
    };
    pen.shift(0.0, -14.0);
    match mark.event {
        Event::EnemyHit { .. } => burst(SPARKS),
        Event::HeroHit { .. } => burst(Burst { colours: &["#ff6b5e", "#ffd0c4"], count: 11, ..SPARKS }),
        Event::Blocked { .. } => {
            ring(pen, age, 34.0, "#bfe6ff");
            burst(Burst { colours: &["#ffffff", "#8fe3ff"], ..SPARKS });
        }
        Event::EnemyDefeated { id, .. } => {
            let size = moment.game.enemy(id).map_or(1.0, |enemy| enemy.radius() / 0.35);
            ring(pen, age, 50.0 * size, "#fff6d6");
            burst(Burst {
                colours: &["#5a4a70c0", "#8f80a8c0"],
                count: 14,
                reach: 36.0 * size,
                size: 2.2 * size,
                ticks: 46.0,
                ..DUST
            });
            burst(Burst { reach: 44.0 * size, ..MOTES });
        }
        Event::DummyHit { .. } => burst(CHIPS),
        Event::BrambleCut { .. } => {
            burst(Burst { colours: &["#77507a", "#4a3050", "#e2483d"], count: 18, size: 1.8, ..CHIPS })
        }
        Event::Jumped | Event::Shoved { .. } => {
            pen.at(0.0, 16.0, || burst(Burst { count: 5, reach: 16.0, size: 0.9, ..DUST }))
        }
        Event::FriendFell { .. } if age > 22.0 => pen.at(0.0, 14.0, || DUST.draw(pen, mark, age - 22.0)),
        Event::DoorOpened { .. } => {
            pen.at(0.0, 22.0, || burst(Burst { count: 14, ticks: 75.0, size: 2.0, ..DUST }))
        }
        Event::SwordTaken { .. } | Event::LeverPulled { .. } => {
            burst(Burst { count: 10, ticks: 40.0, ..MOTES })
        }
        Event::CheckpointReached { .. } | Event::Respawned => {
            ring(pen, age, 70.0, CHECKPOINT_GREEN);
            burst(Burst { colours: &[CHECKPOINT_GREEN, "#e6ffee"], ..MOTES });
        }
        Event::ChestOpened { content: Content::Trap, .. } => {
            burst(Burst {
                colours: &["#3a3038d0", "#5c4c50d0"],
                count: 13,
                reach: 44.0,
                fall: -34.0,
                size: 3.0,
                ticks: 75.0,
                ..DUST
            });
            burst(Burst {
                colours: &["#ff7a2e", "#ffd84d", "#e2483d"],
                count: 16,
                reach: 56.0,
                size: 2.6,
                ticks: 26.0,
                ..DUST
            });
            ring(pen, age, 75.0, "#ffb46b");
        }
        Event::ChestOpened { content, .. } => {
            burst(MOTES);
            prize(pen, age, || {
                if content == Content::Sword {
                    pen.turn(-FRAC_PI_2);
                    pen.shift(-14.0, 0.0);
                    weapons::sword(pen, Sword::Better);
                } else {
                    pen.shape("M-3-12h6v6a9 9 0 1 1-6 0z", "#e8f4f8");
                    pen.fill("M-7.5 0h15a7.7 7.7 0 1 1-15 0z", "#f0486a");
                    pen.shape("M-4-15h8v4h-8z", "#9a6637");
                }
            });
        }
        _ => {}
    }
}

/// Arrows that run along the way onward, for a player who seems lost.
pub fn trail(pen: &Pen, trail: &[Point], time: f64) {
    for (step, pair) in trail.windows(3).enumerate() {
        pen.on((pair[0] + pair[1] + pair[2]) * (1.0 / 3.0), || {
            pen.fade(0.75 + 0.25 * (time * 0.1 - step as f64 * 0.9).sine());
            pen.turn(heading(pair[2] - pair[0]));
            pen.shape("M-6-6L7 0-6 6-3 0z", DAYLIGHT);
        });
    }
}

/// A firefly or a speck of dust, over one tile in twenty.
pub fn mote(pen: &Pen, tile: Tile, colour: &'static str, time: f64) {
    let mut scatter = Scatter::new(tile.y, tile.x);
    if scatter.unit() < 0.05 {
        let time = time * 0.012 + scatter.between(0.0, 50.0);
        let (x, y, shine) = (30.0 * time.sine(), 22.0 * (time * 1.3).cosine(), (time * 2.3).sine().max(0.0));
        pen.on(tile.centre(), || {
            pen.glow(x, y, 7.0, colour, shine);
            pen.glow(x, y, 2.2, "#fffbe8", shine);
        });
    }
}

/// The name of the button to press, over the thing that it acts on.
pub fn key_cap(pen: &Pen, label: &str, time: f64) {
    pen.shift(0.0, -42.0 + 2.0 * (time * 0.12).sine());
    pen.at(0.0, 0.0, || {
        pen.scale(if label.chars().count() > 1 { 1.7 } else { 1.0 }, 1.0);
        pen.shape("M-6-9h12q3 0 3 3V6q0 3-3 3H3l-3 4-3-4h-3q-3 0-3-3V-6q0-3 3-3z", "#fffbea");
    });
    pen.text(label);
}
