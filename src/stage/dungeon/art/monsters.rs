//! Rat assassins and beholders, their telegraphs and their bolts.

use std::f64::consts::TAU;

use affectarium_scenes::dungeon::{Attack, Bolt, Conduct, Enemy, Species};

use super::effects;
use super::moment::Moment;
use super::pen::{INK, Pen, TILE, Waves, heading};
use crate::stage::easing::ease;

const DANGER: &str = "#ff4d3d";
/// Ticks for which a defeated enemy fades.
pub const FADES_FOR: f64 = 40.0;

/// How far a wind-up has come, from 0 to 1.
fn charge(enemy: &Enemy, moment: &Moment) -> f64 {
    match enemy.conduct {
        Conduct::WindingUp(_) => (moment.since(enemy.since) / f64::from(enemy.until - enemy.since)).min(1.0),
        _ => 0.0,
    }
}

/// The ground that an attack is about to hit. It fills up as the moment nears.
pub fn telegraph(pen: &Pen, enemy: &Enemy, moment: &Moment) {
    let Conduct::WindingUp(attack) = enemy.conduct else { return };
    let charge = charge(enemy, moment);
    pen.fade(0.3 + 3.0 * charge);
    if attack == Attack::Swirl {
        let reach = enemy.swirl_reach() * TILE;
        pen.oval(0.0, 0.0, reach, reach, "#ff4d3d28");
        pen.oval(0.0, 0.0, reach * charge, reach * charge, "#ff4d3d48");
        return pen.arc(reach, 0.0, TAU, DANGER, 1.6);
    }
    pen.turn(heading(enemy.facing));
    if attack == Attack::Stab {
        pen.scale(Enemy::STAB_REACH * TILE / 84.0, 1.0);
        let lane = "M0-12H68L84 0 68 12H0z";
        pen.fill(lane, "#ff4d3d28");
        pen.line(lane, DANGER, 1.6);
        pen.scale(charge, 1.0);
        pen.fill(lane, "#ff4d3d58");
    } else {
        for step in (1..=7).map(f64::from).filter(|step| step / 9.0 < charge) {
            pen.at(14.0 + 20.0 * step, 0.0, || pen.line("M-4-6L3 0-4 6", DANGER, 2.6));
        }
    }
}

pub fn enemy(pen: &Pen, enemy: &Enemy, moment: &Moment) {
    let age = moment.since(enemy.since);
    let size = enemy.radius() / if enemy.species == Species::Rat { 0.33 } else { 0.42 };
    pen.at(0.0, 0.0, || {
        pen.scale(size, size);
        pen.shadow(13.0);
        if !enemy.is_alive() {
            pen.fade(1.0 - age / FADES_FOR);
            pen.scale(1.0 + age / 90.0, 1.0 - 0.7 * ease(age, 0.0, FADES_FOR));
        }
        match enemy.species {
            Species::Rat => rat(pen, enemy, moment),
            Species::Beholder => beholder(pen, enemy, moment),
        }
        effects::hurt(pen, enemy.hurt, "#fff0d0", moment);
    });
    pen.shift(0.0, -size * if enemy.species == Species::Rat { 50.0 } else { 70.0 });
    match enemy.conduct {
        Conduct::Dead => return,
        Conduct::Startled => pen.at(0.0, -6.0 - 6.0 * ease(age, 0.0, 8.0), || {
            pen.shape("M-3-14h6l-1.5 11h-3z", "#ffd84d");
            pen.ball(0.0, 1.5, 2.2, 2.2, "#ffd84d");
        }),
        Conduct::Staggered => {
            for angle in [0.0, 2.1, 4.2].map(|phase| phase + moment.time * 0.15) {
                pen.at(11.0 * angle.cosine(), 8.0 + 3.0 * angle.sine(), || {
                    pen.fill(effects::STAR, "#ffe27a")
                });
            }
        }
        _ => {}
    }
    if enemy.health < 1.0 {
        let half = 14.0 * size;
        pen.rect(-half - 1.0, -3.0, 2.0 * half + 2.0, 5.5, INK);
        pen.rect(-half, -2.0, 2.0 * half * enemy.health, 3.5, "#f0604d");
    }
}

fn rat(pen: &Pen, enemy: &Enemy, moment: &Moment) {
    let (fur, belly, scarf, blade) = match enemy.stronger {
        false => ("#8b7d78", "#c4b5a8", "#d63a34", "#e2483d"),
        true => ("#4a4450", "#7d7480", "#f6f4ee", "#ffffff"),
    };
    let (age, charge) = (moment.since(enemy.since), charge(enemy, moment));
    let time = moment.time + f64::from(enemy.id % 97);
    let stride = if enemy.at.distance(enemy.was) > 0.01 { (time * 0.45).sine() } else { 0.0 };
    let mut side = if enemy.facing.x < 0.0 { -1.0 } else { 1.0 };
    if enemy.conduct == Conduct::Striking(Attack::Swirl) {
        side = (age * 0.8).cosine().signum();
        pen.at(0.0, -8.0, || {
            let reach = enemy.swirl_reach() * TILE * 0.33 / enemy.radius() - 6.0;
            for start in [0.0, TAU / 2.0].map(|start| start + age * 0.6) {
                pen.arc(reach, start, start + 2.0, "#fff3e6c0", 5.0);
                pen.arc(reach * 0.6, start + 0.8, start + 2.2, "#fff3e670", 3.0);
            }
        });
    }
    pen.scale(side, 1.0);
    let lunging = enemy.conduct == Conduct::Striking(Attack::Stab);
    pen.turn(if lunging { 0.45 } else { -0.3 * charge + 0.08 * stride.abs() });
    pen.scale(1.0, 1.0 - 0.14 * charge + 0.02 * (time * 0.12).sine());

    pen.at(-8.0, -7.0, || {
        pen.turn(0.25 * (time * 0.1).sine());
        pen.limb("M0 0C-10 4-17-2-14-9S-16-19-21-17", "#dd9a9a", 2.0);
    });
    for foot in [-1.0, 1.0] {
        pen.ball(1.0 + foot * (4.5 + 4.0 * stride), -1.5, 4.5, 2.2, "#dd9a9a");
    }
    pen.shape("M-10-6Q-13-22-2-27Q10-26 10-11Q10-2 0-2Q-8-2-10-6z", fur);
    pen.oval(3.5, -11.0, 4.8, 7.0, belly);
    pen.at(-6.0, -23.0, || {
        pen.turn(0.2 * (time * 0.2).sine() + 0.3 * stride.abs());
        pen.shape("M0-1L-14-4l3 4-5 5L0 3z", scarf);
    });
    pen.ball(-5.0, -38.0, 5.5, 6.0, fur);
    pen.oval(-5.0, -38.0, 3.2, 3.7, "#dd9a9a");
    pen.ball(5.0, -39.5, 4.5, 5.2, fur);
    pen.shape("M-7-29Q-6-38 4-37Q11-36 20-28Q13-22 2-22Q-7-23-7-29z", fur);
    pen.shape("M-8-26Q0-20 10-23L8-18Q0-15-8-21z", scarf);
    pen.ball(20.0, -28.5, 2.0, 1.8, "#e88a94");
    pen.fill("M12-24.5l3-1-.5 4z", "#fffbea");
    pen.line("M15-27l7 4M14-27l4 6", "#f1e9df", 0.6);
    pen.fill("M3-33.5l8 2.5q-5 4-8-2.5z", if enemy.stronger { "#ff4d3d" } else { "#ffd84d" });
    pen.line("M2-34.5l9.5 3", INK, 1.4);
    pen.at(if lunging { 15.0 } else { 10.0 - 7.0 * charge }, -13.0, || {
        pen.turn(if lunging { -0.4 } else { -0.5 - 0.7 * charge });
        pen.glow(12.0, 0.0, 16.0, "#fff3e6", charge * charge);
        pen.shape("M2-2.5Q11-4 18-3Q11 3 2 2.5z", blade);
        pen.limb("M2-4v8", "#54372a", 1.2);
        pen.ball(-1.0, 0.0, 2.6, 2.6, "#dd9a9a");
    });
}

/// The colour of a beholder's eye and bolts.
pub fn eye_colour(stronger: bool) -> &'static str {
    if stronger { "#5dff7a" } else { "#4db8ff" }
}

fn beholder(pen: &Pen, enemy: &Enemy, moment: &Moment) {
    let (skin, light) = if enemy.stronger { ("#25222b", "#4b4658") } else { ("#8a4fc0", "#b07fe0") };
    let (eye, charge) = (eye_colour(enemy.stronger), charge(enemy, moment));
    let time = moment.time + f64::from(enemy.id % 89);
    let look = enemy.facing;
    pen.shift(0.8 * charge * (time * 1.7).sine(), -31.0 + 3.0 * (time * 0.06).sine());
    if enemy.stronger {
        pen.glow(0.0, 0.0, 40.0, eye, 0.35);
    }
    pen.scale(1.0 + 0.14 * charge, 1.0 + 0.14 * charge);
    for stalk in [-2.0, -1.0, 0.0, 1.0, 2.0] {
        pen.at(0.0, 0.0, || {
            pen.turn(stalk * (0.58 - 0.14 * charge) + 0.12 * (time * 0.08 + stalk * 1.7).sine());
            pen.limb("M0-14q-3-5 0-10", skin, 2.6);
            pen.ball(0.0, -25.5, 3.5, 3.5, "#fdf8ee");
            pen.oval(look.x, -25.5 + look.y, 1.7, 1.7, eye);
        });
    }
    for tendril in [-1.0, 0.0, 1.0] {
        pen.at(7.0 * tendril, 12.0, || {
            pen.turn(-0.3 * tendril + 0.3 * (time * 0.1 + tendril).sine());
            pen.shape("M-3 0Q-3 7 1 11Q1 5 3 0z", skin);
        });
    }
    if enemy.stronger {
        pen.shape("M-15-6Q-26-6-27-17Q-20-11-12-12zM15-6Q26-6 27-17Q20-11 12-12z", "#d9d2c0");
    }
    pen.ball(0.0, 0.0, 17.0, 16.0, skin);
    pen.line("M-13-5Q-10-13-2-13.5", light, 2.2);
    pen.shift(2.5 * look.x, 1.5 * look.y);
    pen.shape("M-9 7Q0 10 9 7Q6 14 0 14Q-6 14-9 7z", "#3a0f22");
    pen.fill("M-7.5 7.5l2 3.5 1.5-3 2 3.8 2-3.4 2 3.4 2-3.8 1.5 3 2-3.5Q0 9.5-7.5 7.5z", "#fffbea");
    pen.shift(0.0, -3.0);
    if time % 230.0 < 7.0 && charge == 0.0 {
        return pen.line("M-9 0Q0 5 9 0", INK, 1.5);
    }
    pen.ball(0.0, 0.0, 9.5, 8.0, "#fdf8ee");
    pen.oval(3.0 * look.x, 2.0 * look.y, 5.2, 5.2, eye);
    pen.oval(3.0 * look.x, 2.0 * look.y, 1.6 + 1.4 * charge, 3.8, INK);
    pen.oval(3.0 * look.x - 2.2, 2.0 * look.y - 1.6, 1.2, 1.2, "#ffffff");
    if enemy.conduct != Conduct::Lurking {
        pen.shape("M-11-5Q0-14 11-5L0-3.5z", skin);
    }
    pen.glow(3.0 * look.x, 2.0 * look.y, 26.0 * charge, eye, charge);
}

pub fn bolt(pen: &Pen, bolt: &Bolt) {
    let colour = if bolt.reflected { "#ffd84d" } else { eye_colour(bolt.stronger) };
    pen.shadow(5.0);
    pen.shift(0.0, -18.0);
    pen.turn(heading(bolt.velocity));
    pen.glow(0.0, 0.0, 22.0, colour, 0.8);
    pen.fill("M0-6.5a6.5 6.5 0 0 1 0 13L-24 0z", colour);
    pen.oval(0.0, 0.0, 4.0, 3.6, "#ffffff");
}
