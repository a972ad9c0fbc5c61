//! Scenery and props. Each stands on its origin.

use std::f64::consts::{FRAC_PI_2, TAU};

use affectarium_scenes::dungeon::{Feature, Map, Prop, Sword, Tile};

use super::moment::Moment;
use super::pen::{INK, Pen, Scatter, TILE, Waves};
use super::{people, weapons};
use crate::stage::dungeon::theme::{CHECKPOINT_GREEN, DAYLIGHT, Theme, theme};
use crate::stage::easing::ease;

const WOOD: &str = "#9a6637";
const DARK_WOOD: &str = "#63402a";
const GOLD: &str = "#f2c14e";
const IRON: &str = "#4a4a58";

/// What the game never changes.
pub fn scenery(pen: &Pen, tile: Tile, moment: &Moment) {
    let map = moment.game.map();
    let (theme, mut scatter) = (theme(map, tile), Scatter::new(tile.x, tile.y));
    let time = moment.ambient() + scatter.between(0.0, 600.0);
    match map.feature(tile) {
        Feature::Rock => rock(pen, theme),
        Feature::Tree => tree(pen, theme, time),
        Feature::Brazier => brazier(pen, theme.flame, time),
        Feature::Table => table(pen, tile.x % 2 == 0),
        Feature::Water => {
            pen.shift(scatter.between(-7.0, 7.0) + 3.0 * (time * 0.02).sine(), scatter.between(-16.0, 2.0));
            if scatter.unit() < 0.22 {
                pen.shape("M0 0l7-2a7 4.5 0 1 0 0 3.5z", "#5fa45a");
            } else {
                pen.fade(0.45 + 0.35 * (time * 0.04).sine());
                pen.line("M-8 0q2.5-2.5 5 0t5 0 5 0", "#bfe6ff", 1.2);
            }
        }
        Feature::Exit => {
            for step in 0..5 {
                let colour = ["#fffbe8", "#fbeec4", "#e9d6a4", "#cdb98c", "#a89775"][step];
                pen.rect(-20.0, -27.0 + 8.0 * step as f64, TILE, 8.0, colour);
                pen.rect(-20.0, -20.0 + 8.0 * step as f64, TILE, 1.0, "#00000030");
            }
            pen.glow(0.0, -14.0, 70.0, DAYLIGHT, 0.55 + 0.1 * (time * 0.04).sine());
        }
        _ => {}
    }
}

/// What never moves, and so is painted with the terrain.
pub fn fixed(pen: &Pen, map: &Map, tile: Tile) {
    let log = |x, y| map.feature(tile.offset(x, y)) == Feature::Log;
    match map.feature(tile) {
        Feature::Log => self::log(pen, log(1, 0) || log(-1, 0), log(0, 1) || log(1, 0)),
        Feature::Soldier => people::soldier(pen, Scatter::new(tile.x, tile.y).unit() < 0.5),
        Feature::Brazier => {
            pen.at(0.0, 4.0, || pen.shadow(13.0));
            pen.limb("M-8 5l5-16M8 5L3-11M0 7v-18", IRON, 2.0);
        }
        _ => {
            pen.at(0.0, 7.5, || pen.shadow(23.0));
            rock(pen, theme(map, tile));
        }
    }
}

fn rock(pen: &Pen, theme: &Theme) {
    if theme.built { pillar(pen, theme) } else { boulder(pen, theme.stone) }
}

fn boulder(pen: &Pen, [shade, stone, light]: [&'static str; 3]) {
    pen.shape("M-20 4l2-20 9-14 15-2 12 12 3 23-9 8h-23z", stone);
    pen.fill("M6-6l12-13 2.3 21.7-8.6 7.6H-10.7L-19 3.7z", shade);
    pen.fill("M-16-16l8-12.5 13-2 5 6-12 5z", light);
    pen.line("M-2-19l8 13-3 9M6-6l8-1", "#1c162270", 1.0);
}

fn pillar(pen: &Pen, theme: &Theme) {
    let [shade, stone, light] = theme.stone;
    pen.shape("M-18-3h36v14h-36z", shade);
    pen.shape("M-18-3l4-7h28l4 7z", stone);
    pen.shape("M-13-4v-36l7-6 6 4 7-7 6 5v40q-13 5-26 0z", stone);
    pen.fill("M-12.3-40l6.3-5 6 4 7-7 5.3 4.5Q4-33-12.3-40z", light);
    pen.line("M-7-35v31M0-34v31M7-36v32", shade, 1.8);
}

fn tree(pen: &Pen, theme: &Theme, time: f64) {
    let [shade, leaves, light] = theme.leaves;
    pen.at(0.0, 6.0, || pen.shadow(23.0));
    pen.shape("M-12 9Q-5 3-6-18H6Q5 3 12 9L4 7 0 10-4 7z", DARK_WOOD);
    pen.shift(0.0, -12.0);
    pen.turn(0.025 * (time * 0.03).sine());
    pen.shape("M-17 0a11 11 0 0 1-6-19a12 12 0 0 1 11-16a14 14 0 0 1 25 0a12 12 0 0 1 10 17a11 11 0 0 1-7 18a13 13 0 0 1-16 1a13 13 0 0 1-17-1z", leaves);
    pen.fill("M-17-1q-8-2-9-9q9 6 16 1q9 6 18-1q9 3 18-3q0 10-10 12q-8 6-16 1q-9 5-17-1z", shade);
    pen.fill("M-20-21q-1-11 10-12q6-11 17-6q4 3 3 7q-6-1-9 4q-7-2-10 5q-6-2-11 2z", light);
    pen.line("M7-20q4-3 8 0M-8-15q3-3 7-1", light, 1.6);
}

fn brazier(pen: &Pen, flame: &'static str, time: f64) {
    pen.glow(0.0, -22.0, 58.0 + 4.0 * (time * 0.2).sine(), flame, 0.3);
    pen.at(0.0, -17.0, || {
        pen.turn(0.1 * (time * 0.17).sine());
        pen.scale(1.0, 1.0 + 0.12 * (time * 0.31).sine() + 0.08 * (time * 0.53).sine());
        pen.fill("M-9 0Q-12-9-5-15Q-4-11-2-11Q-3-19 3-25Q3-17 8-12Q12-6 9 0z", flame);
        pen.fill("M-5 0Q-6-6 1-14Q1-8 5-5L5 0z", "#fff6d6");
    });
    pen.shape("M-12-18h24Q10-8 0-8T-12-18z", IRON);
    for ember in [0.0, 0.37, 0.71] {
        let rise = (time / 70.0 + ember) % 1.0;
        let (x, side) = (6.0 * (rise * 5.0 + ember * 20.0).sine(), 2.2 * (1.0 - rise));
        pen.rect(x, -30.0 - 28.0 * rise, side, side, flame);
    }
}

fn table(pen: &Pen, with_bread: bool) {
    pen.rect(-20.0, 2.0, TILE, 9.0, "#0a081440");
    pen.shape("M-16-4h5v13h-5zM11-4h5v13h-5z", DARK_WOOD);
    pen.shape("M-20-5h40v5h-40z", DARK_WOOD);
    pen.shape("M-20-28h40v23h-40z", WOOD);
    pen.line("M-19-20h38M-19-12h38", DARK_WOOD, 0.8);
    if with_bread {
        pen.ball(-3.0, -15.0, 11.0, 5.5, "#ece6d8");
        pen.ball(-3.0, -18.0, 7.0, 4.2, "#dba358");
        pen.line("M-6-20l1 3M-2-21l1 3", DARK_WOOD, 0.8);
    } else {
        pen.shape("M-11-13v-10q0-3 2.5-4v-6h3v6q2.5 1 2.5 4v10z", "#6b3f8f");
        pen.shape("M5-20h7v8H5z", "#c9ced6");
        pen.oval(11.0, -9.0, 6.0, 2.0, "#8f4fc0b0");
    }
}

/// A tile of a fallen trunk. Its cut end shows unless the trunk goes on.
fn log(pen: &Pen, across: bool, goes_on: bool) {
    pen.shift(0.0, -9.0);
    if across {
        pen.turn(-FRAC_PI_2);
    }
    pen.rect(-9.0, -20.0, 25.0, TILE, "#0a081440");
    pen.rect(-11.0, -20.5, 22.0, 41.0, "#7d5433");
    pen.rect(-8.0, -20.5, 6.0, 41.0, "#9a6b40");
    pen.line("M-11-20v40M11-20v40", INK, 1.3);
    pen.line("M3-16v13M7 2v14M-4 4v10M-6-17v8", DARK_WOOD, 1.1);
    pen.oval(-3.0, -4.0, 4.0, 6.0, "#5f8f45");
    if !goes_on {
        pen.ball(0.0, 18.0, 11.0, 8.0, "#dcb67c");
        pen.line("M-6 18a6 4 0 1 0 6-4M-2 18h3", WOOD, 1.0);
    }
}

/// What the hero can change.
pub fn prop(pen: &Pen, prop: &Prop, moment: &Moment) {
    let age = prop.used.map(|tick| moment.since(tick));
    let done = |ticks| age.map_or(0.0, |age| ease(age, 0.0, ticks));
    let stone = theme(moment.game.map(), prop.tile).stone;
    match prop.feature {
        Feature::Chest(_) => chest(pen, done(10.0), moment.ambient()),
        Feature::Checkpoint => checkpoint(pen, done(30.0), moment.ambient()),
        Feature::Dummy => dummy(pen, age, moment.age_of_blow(prop.id)),
        Feature::Friend => {
            let before =
                moment.game.props().iter().filter(|it| it.feature == Feature::Friend && it.id < prop.id);
            people::friend(pen, before.count(), age, moment.ambient());
        }
        Feature::Sword if age.is_none() => {
            pen.shadow(8.0);
            pen.glow(0.0, -14.0, 34.0, DAYLIGHT, 0.55 + 0.2 * (moment.ambient() * 0.08).sine());
            pen.shift(0.0, -34.0 + 2.5 * (moment.ambient() * 0.07).sine());
            pen.turn(FRAC_PI_2);
            pen.scale(1.25, 1.25);
            weapons::sword(pen, Sword::First);
        }
        Feature::Lever(_) => {
            pen.at(0.0, 4.0, || pen.shadow(16.0));
            pen.at(0.0, -3.0, || {
                pen.turn(-0.65 + 1.3 * done(14.0));
                pen.limb("M0 0v-23", "#c9ced6", 2.8);
                pen.ball(0.0, -25.0, 4.8, 4.8, if age.is_some() { CHECKPOINT_GREEN } else { "#e2483d" });
            });
            pen.shape("M-14 7l3-12Q0-12 11-5l3 12z", stone[1]);
            pen.ball(0.0, -1.0, 2.6, 2.6, GOLD);
        }
        Feature::Bramble if age.is_some() => pen.line("M-12 2l2-5M-2 7l-1-6M9 0l2-5M3-9l1-4", "#4a3050", 2.4),
        Feature::Bramble => {
            pen.at(0.0, 4.0, || pen.shadow(21.0));
            pen.oval(0.0, -10.0, 18.0, 19.0, "#2a1c30");
            pen.limb(
                "M-16 8C-26-20 4-38 10-18S-14-2-10-20M15 8C26-10 14-36-4-29M-4 10C-14-4 18-4 16-24",
                "#77507a",
                2.6,
            );
            pen.shape(
                "M-18-12l-6-3 7-1zM-8-27l-2-7 6 5zM17-14l7-1-6-4zM8-27l5-6-1 7zM0-3l2 6 2-7zM-14 1l-7 1 6 3z",
                "#ead9c0",
            );
            for (x, y) in [(-7.0, -12.0), (9.0, -6.0), (2.0, -22.0)] {
                pen.ball(x, y, 2.2, 2.2, "#e2483d");
            }
        }
        Feature::Door(_) if done(60.0) < 1.0 => {
            let sunk = done(60.0);
            pen.shift(if sunk > 0.0 { 1.5 * (moment.ambient() * 1.5).sine() } else { 0.0 }, 12.0);
            pen.scale(1.0, 1.0 - sunk);
            pen.shape("M-20 0v-42l6-9 16-2 13 3 5 8V0z", stone[1]);
            pen.fill("M-19-42l5.5-8 15.5-2 12.5 3 4.5 7-20 3z", stone[2]);
            pen.fill("M-19.3-.7V-9l22 2 16.6-8V-.7z", stone[0]);
            pen.line("M0-33l8 9-8 9-8-9zM0-27v6", "#e2483d", 2.0);
        }
        Feature::Gate => {
            pen.shift(0.0, 10.0);
            pen.rect(-20.0, -3.0, TILE, 5.0, IRON);
            pen.scale(1.0, 1.0 - 0.92 * done(50.0));
            pen.limb("M-15 0v-42M-5 0v-42M5 0v-42M15 0v-42", "#8d8fa3", 2.4);
            pen.shape("M-18-41l3-9 3 9zM-8-41l3-9 3 9zM2-41l3-9 3 9zM12-41l3-9 3 9z", "#c9ced6");
            pen.shape("M-20-34h40v4h-40zM-20-14h40v4h-40z", IRON);
        }
        _ => {}
    }
}

/// Every chest looks the same, whatever it holds.
fn chest(pen: &Pen, open: f64, time: f64) {
    pen.at(0.0, 6.0, || pen.shadow(21.0));
    if open == 0.0 {
        pen.glow(0.0, -8.0, 36.0, GOLD, 0.25 + 0.1 * (time * 0.07).sine());
    }
    pen.shape("M-16-9h32v16h-32z", WOOD);
    pen.line("M-15-1h30", DARK_WOOD, 0.9);
    pen.shape("M-13-9h4v16h-4zM9-9h4v16H9z", GOLD);
    pen.shape("M-16-9l2-8h28l2 8z", "#2a1a18");
    pen.shift(0.0, -9.0 - 8.0 * open);
    pen.shape("M-16 0v-7q0-9 7-9h18q7 0 7 9v7z", if open > 0.5 { DARK_WOOD } else { "#b57a42" });
    if open <= 0.5 {
        pen.shape("M-13 0v-14l4-2V0zM9 0v-16l4 2V0z", GOLD);
        pen.shape("M-3.5-4h7v7l-3.5 3-3.5-3z", GOLD);
        pen.oval(0.0, 0.5, 1.1, 1.7, INK);
    }
}

fn checkpoint(pen: &Pen, lit: f64, time: f64) {
    pen.ball(0.0, -2.0, 19.0, 12.0, "#59606b");
    pen.ball(0.0, -4.0, 19.0, 12.0, "#8a929b");
    let colour = if lit > 0.0 { CHECKPOINT_GREEN } else { "#5d7a70" };
    pen.at(0.0, -4.0, || {
        pen.scale(1.0, 0.6);
        for start in (0..4).map(|quarter| f64::from(quarter) * TAU / 4.0 + lit * time * 0.02) {
            pen.arc(13.0, start, start + 1.1, colour, 2.2);
        }
    });
    pen.shift(0.0, -18.0 - lit * (10.0 + 3.0 * (time * 0.06).sine()));
    pen.glow(0.0, 0.0, 46.0, CHECKPOINT_GREEN, 0.4 * lit);
    pen.shape("M0-14l7 12-7 13-7-13z", colour);
    pen.fill("M0-12.5l-5.8 10.5L0 1z", "#ffffff70");
}

/// `wound` counts the ticks of its wind-up, and `blow` those since it last struck or was struck.
fn dummy(pen: &Pen, wound: Option<f64>, blow: Option<f64>) {
    let charge = wound.map_or(0.0, |age| age / f64::from(Prop::DUMMY_TICKS));
    if wound.is_some() {
        let reach = Prop::DUMMY_REACH * TILE;
        pen.oval(0.0, 0.0, reach * charge, reach * charge, "#ffd84d38");
        pen.arc(reach, 0.0, TAU, "#ffd84da0", 1.6);
    }
    pen.at(0.0, 4.0, || pen.shadow(13.0));
    pen.turn(blow.map_or(0.0, |age| 0.3 * (age * 0.5).sine() * libm::exp(-age / 14.0)));
    pen.limb("M0 5v-30", DARK_WOOD, 4.0);
    pen.at(0.0, -27.0, || {
        let spin = blow.filter(|_| wound.is_none()).map_or(0.0, |age| 2.0 * TAU * ease(age, 0.0, 26.0));
        pen.turn(-0.7 * charge);
        pen.scale(spin.cosine(), 1.0);
        pen.limb("M-20 0h42", WOOD, 3.0);
        pen.ball(23.0, 3.0, 5.0, 6.5, "#b8524a");
    });
    pen.ball(0.0, -20.0, 11.0, 13.0, "#e0c078");
    for (radius, colour) in [(7.5, "#d63a34"), (5.0, "#fff3e6"), (2.5, "#d63a34")] {
        pen.oval(0.0, -20.0, radius, radius, colour);
    }
    pen.line("M-3-46l-3-5M0-47v-6M3-46l4-5", GOLD, 1.4);
    pen.ball(0.0, -39.0, 8.0, 8.0, "#d8c39a");
    pen.line("M-5-42l3 3m0-3l-3 3M2-42l3 3m0-3l-3 3M-3-35h6", INK, 0.9);
}
