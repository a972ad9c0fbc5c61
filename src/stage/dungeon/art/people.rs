//! The hero, his friends and the fallen soldiers. A figure's origin is between its feet.

use std::f64::consts::{FRAC_PI_2, PI};

use affectarium_face::Pose;
use affectarium_scenes::dungeon::{Hero, Stance, Sword};

use super::effects;
use super::moment::Moment;
use super::pen::{INK, Pen, Waves, heading};
use super::weapons::{shield, sword};
use crate::stage::easing::ease;

struct Dress {
    skin: &'static str,
    hair: &'static str,
    tunic: &'static str,
    cloak: &'static str,
}

/// The colours of the portrait's `Look::hero`.
const HERO: Dress = Dress { skin: "#e6b088", hair: "#6b3a1f", tunic: "#4c8562", cloak: "#2f5840" };
const FRIENDS: [Dress; 3] = [
    Dress { skin: "#f0c6a0", hair: "#d9a441", tunic: "#b8524a", cloak: "#843832" },
    Dress { skin: "#8d5a3b", hair: "#231a1c", tunic: "#d9ac4c", cloak: "#a07a30" },
    Dress { skin: "#d19a70", hair: "#a8432a", tunic: "#5a7fc0", cloak: "#3d5890" },
];
const SOLDIER: Dress = Dress { skin: "#b9a998", hair: "#8d96a3", tunic: "#a5aeb9", cloak: "#7a2b38" };

fn body(pen: &Pen, dress: &Dress, stride: f64, from_behind: bool) {
    for side in [-1.0, 1.0] {
        pen.at(4.0 * side + 4.5 * stride * side, -(2.5 * stride * side).max(0.0), || {
            pen.shape("M-3-11h6v6q3 1 3 5h-9z", "#54372a");
        });
    }
    let cloak = || {
        pen.at(0.0, -26.0, || {
            pen.turn(0.12 * stride.abs());
            pen.shape("M-8 0Q-14 12-13 21Q-1 24 11 20Q12 10 8 0z", dress.cloak);
        });
    };
    cloak();
    if from_behind {
        pen.line("M-4-21l-2 14M4-21l1 14", "#00000030", 1.2);
    } else {
        pen.shape("M-7-26H7l2 17Q0-6-8-9z", dress.tunic);
        pen.line("M-7-14Q0-12 8-14", "#54372a", 2.6);
        pen.oval(1.5, -13.0, 1.7, 1.7, "#f2c14e");
    }
}

/// A head around the origin, whose few lines follow the portrait's pose.
fn head(pen: &Pen, dress: &Dress, pose: &Pose, from_behind: bool) {
    pen.ball(0.0, 0.0, 11.5, 10.5, if from_behind { dress.hair } else { dress.skin });
    if from_behind {
        pen.shape("M-12 2Q-15-8-8-11l-1-4 6 2 4-4 2 4 6-1-1 3Q15-7 12 2l-4 5-3-3-5 5-4-5-4 3z", dress.hair);
        return;
    }
    pen.shape("M-11 4Q-16-7-8-11l-1-4 6 2 4-4 2 4 6-1-1 3Q14-8 12-2L7-6 4-4 1-7-4-4-6-5-8 0z", dress.hair);
    for (x, side) in [(-1.5, -1.0), (6.5, 1.0)] {
        pen.at(x, 1.0, || {
            if pose.eyes_closed > 0.7 {
                pen.line("M-2 0q2 2 4 0", INK, 1.1);
            } else {
                pen.oval(0.0, 0.0, 2.9 * pose.upper_lid_raise, 3.2 * pose.upper_lid_raise, "#ffffff");
                pen.oval(
                    0.0,
                    0.0,
                    1.4,
                    2.1 * (1.0 - 0.6 * pose.eyes_closed) - 0.6 * pose.upper_lid_raise,
                    INK,
                );
            }
            pen.shift(0.0, -3.6);
            pen.turn(0.45 * side * pose.inner_brow_raise);
            pen.line("M-2 0h4", dress.hair, 1.1);
        });
    }
    pen.at(2.7, 6.2, || {
        pen.oval(0.0, 0.0, 2.0 + pose.lip_stretch, 3.2 * pose.jaw_drop.max(0.0), "#6e2430");
        let curve = 2.0 * pose.smile - pose.lip_corner_depress;
        let mouth = match curve {
            ..-0.3 => "M-2.5 1q2.5-2.5 5 0",
            0.3.. => "M-2.5-.5q2.5 2.5 5 0",
            _ => "M-1.5 0h3",
        };
        pen.line(mouth, "#6e2430", 1.1);
    });
}

/// Someone who has toppled by a share from 0 to 1.
fn fallen(pen: &Pen, dress: &Dress, share: f64, hat: impl FnOnce()) {
    let mut pose = Pose::default();
    pose.eyes_closed = if share > 0.0 { 1.0 } else { 0.0 };
    pen.shadow(12.0 + 10.0 * share);
    pen.shift(19.0 * share, -6.0 * share);
    pen.turn(-FRAC_PI_2 * share * share);
    body(pen, dress, 0.4 * share, false);
    pen.ball(9.0, -15.0, 2.8, 2.8, dress.skin);
    pen.shift(0.0, -35.0);
    head(pen, dress, &pose, false);
    hat();
}

/// `fell` is the number of ticks since the friend fell.
pub fn friend(pen: &Pen, number: usize, fell: Option<f64>, time: f64) {
    pen.scale(if number % 3 == 1 { 0.95 } else { -0.95 }, 0.95);
    if fell.is_none() {
        pen.turn(0.09 * (time * 0.13 + number as f64 * 2.0).sine());
    }
    fallen(pen, &FRIENDS[number % FRIENDS.len()], fell.map_or(0.0, |age| (age / 24.0).min(1.0)), || {});
}

pub fn soldier(pen: &Pen, mirrored: bool) {
    pen.scale(if mirrored { -0.95 } else { 0.95 }, 0.95);
    pen.at(-10.0, 9.0, || {
        pen.turn(0.2);
        sword(pen, Sword::First);
    });
    fallen(pen, &SOLDIER, 1.0, || {
        pen.shape("M-2-16Q-10-25-17-14Q-10-16-6-11z", "#b23a48");
        pen.shape("M-13 6Q-16-16 0-17Q14-16 13-2H-5V7z", "#a5aeb9");
        pen.line("M-8-9q4-5 10-4", "#e4e9ef", 1.4);
    });
}

pub fn hero(pen: &Pen, moment: &Moment) {
    let hero = moment.game.hero();
    let age = moment.since(hero.since);
    let side = if hero.facing.x < -0.05 { -1.0 } else { 1.0 };
    if hero.stance == Stance::Fallen {
        pen.scale(side, 1.0);
        return fallen(pen, &HERO, (age / 22.0).min(1.0), || {});
    }
    let flight =
        hero.jumped.map_or(0.0, |start| (PI * moment.since(start) / f64::from(Hero::JUMP_TICKS)).sine());
    pen.shadow(12.0 - 4.0 * flight);
    pen.shift(0.0, -(30.0 * flight).max(if hero.on_log { 12.0 } else { 0.0 }));
    effects::hurt(pen, hero.hurt, "#ff6b5e", moment);
    let walking = hero.at.distance(hero.was) > 0.01;
    let stride = if walking { (moment.time * 0.3).sine() } else { 0.0 };
    let from_behind = hero.facing.y < -0.75;
    // Emotion moves him only while his arms are idle, so an attack or a block looks the same under any mind.
    let pose = if hero.stance == Stance::Ready { moment.pose } else { Pose::default() };

    if hero.facing.y < -0.3 {
        action(pen, hero, age, side);
    }
    pen.at(0.0, -1.5 * stride.abs(), || {
        pen.scale(side, 1.0);
        pen.shift(0.7 * pose.lip_stretch * (moment.ambient() * 1.4).sine(), 0.0);
        pen.turn(0.11 * pose.head_nod - 0.1 * pose.lip_stretch);
        pen.scale(
            1.0,
            1.0 - 0.07 * pose.head_nod - 0.08 * pose.lip_stretch + 0.012 * (moment.ambient() * 0.06).sine(),
        );
        let hands = -15.0 - 4.0 * pose.shoulders;
        let arms = || {
            if let Some(blade) = hero.sword.filter(|_| hero.stance != Stance::Swinging) {
                pen.at(11.0, hands, || {
                    pen.turn(-0.75 - 0.6 * pose.shoulders + 0.9 * pose.head_nod.max(0.0) + 0.15 * stride);
                    sword(pen, blade);
                });
            }
            pen.ball(10.5, hands, 2.8, 2.8, HERO.skin);
            if hero.stance != Stance::Blocking {
                pen.at(-9.0, hands, || shield(pen));
            }
        };
        if from_behind {
            arms();
        }
        body(pen, &HERO, stride, from_behind);
        pen.at(2.0 * pose.head_nod, -35.0 + 2.0 * pose.head_nod.max(pose.shoulders), || {
            pen.turn(0.3 * pose.head_nod);
            head(pen, &HERO, &pose, from_behind);
        });
        if !from_behind {
            arms();
        }
    });
    if hero.facing.y >= -0.3 {
        action(pen, hero, age, side);
    }
}

/// The swinging sword or the raised shield.
fn action(pen: &Pen, hero: &Hero, age: f64, side: f64) {
    pen.at(0.0, -16.0, || match (hero.stance, hero.sword) {
        (Stance::Swinging, Some(blade)) => {
            pen.turn(heading(hero.facing));
            pen.scale(1.0, side);
            let angle = -1.5 + 2.8 * ease(age, 0.0, 9.0) - 1.6 * ease(age, 15.0, 27.0);
            pen.at(0.0, 0.0, || {
                pen.fade(ease(age, 2.0, 5.0) - ease(age, 8.0, 16.0));
                let trail = if blade == Sword::Better { "#b5efff" } else { "#fffbea" };
                pen.fill("M10-40C62-30 62 30 14 41C42 22 44-18 10-40z", trail);
            });
            pen.turn(angle);
            pen.shift(14.0, 0.0);
            sword(pen, blade);
            pen.ball(-1.0, 0.0, 2.8, 2.8, HERO.skin);
        }
        (Stance::Blocking, _) => {
            let angle = heading(hero.facing);
            pen.arc(25.0, angle - 1.0, angle + 1.0, "#bfe6ff70", 4.0);
            pen.shift(14.0 * hero.facing.x, 9.0 * hero.facing.y - 1.0);
            let size = 1.0 + 0.4 * ease(age, 0.0, 4.0);
            pen.scale(size, size);
            shield(pen);
        }
        _ => {}
    });
}
