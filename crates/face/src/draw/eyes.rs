//! Eyes, brows and spectacles.

use std::f64::consts::TAU;

use super::{
    palette::{INK, WHITE},
    pen::Pen,
    rig::{Rig, SIDES},
};
use crate::path::{Path, Point, on, oval};
use crate::{Colour, Glasses, pose::smoothstep};

/// Where the lids are sampled, from the inner corner (−1) to the outer (1).
const ALONG: [f64; 7] = [-1.0, -0.8, -0.45, 0.0, 0.45, 0.8, 1.0];

/// The opening between one eye's lids.
struct Eye {
    side: f64,
    centre: f64,
    half_width: f64,
    /// How far the outer corner lies above the middle.
    slant: f64,
    rise: f64,
    fall: f64,
    /// How far the upper lid's peak is pulled inward, as by a grieving brow, or outward by a scowl.
    skew: f64,
    closed: f64,
}

impl Eye {
    fn new(rig: &Rig, side: f64) -> Self {
        let (look, pose) = (rig.look, &rig.pose);
        let size = look.eye_size.get();
        let grief = pose.grief();
        // Lids that hang half-way look drowsy or smug, so they pass quickly from lowered to shut.
        let lowered = 0.45 * pose.eyes_closed;
        let closed = lowered + (1.0 - lowered) * smoothstep((pose.eyes_closed - 0.45) / 0.2);
        Self {
            side,
            centre: rig.eye_x,
            half_width: 11.2 + 1.3 * size,
            slant: 1.3
                - 1.2 * look.eye_crease.get()
                - 0.7 * rig.aged
                - 1.2 * grief
                - 1.1 * pose.cheek_raise
                - 1.2 * pose.eyes_closed * pose.inner_brow_raise
                + 1.5 * pose.scowl,
            rise: 5.3 + 2.0 * size + 5.2 * pose.upper_lid_raise + 0.9 * pose.cheek_raise
                - 0.9 * pose.gaze_y
                - 3.0 * pose.scowl
                - 1.2 * pose.nose_wrinkle,
            fall: (3.9 + 1.4 * size) * (1.0 - 1.1 * pose.cheek_raise - 0.3 * pose.lid_tighten)
                + 2.6 * pose.upper_lid_raise,
            skew: 0.08 + 0.25 * grief - 0.75 * pose.scowl,
            closed,
        }
    }

    fn arch(along: f64) -> f64 {
        let parabola = (1.0 - along * along).max(0.0);
        0.65 * parabola + 0.35 * parabola.sqrt()
    }

    fn lower(&self, along: f64) -> f64 {
        0.8 - self.slant * along + self.fall * Self::arch(along)
    }

    fn open_upper(&self, along: f64) -> f64 {
        0.8 - self.slant * along - (self.rise + 0.8) * Self::arch(along) * (1.0 - self.skew * along)
    }

    fn upper(&self, along: f64) -> f64 {
        self.open_upper(along) * (1.0 - self.closed) + self.lower(along) * self.closed
    }

    fn trace(&self, height: impl Fn(f64) -> f64) -> [Point; 7] {
        on(self.side, ALONG.map(|along| (self.centre + along * self.half_width, height(along))))
    }

    /// The part of a disc that shows between the lids.
    fn disc(&self, (x, y): Point, radius: f64) -> Path {
        let rim: [Point; 14] = std::array::from_fn(|i| {
            let (sin, cos) = libm::sincos(TAU * i as f64 / 14.0);
            let x = x + radius * cos;
            let along = (self.side * x - self.centre) / self.half_width;
            (x, (y + radius * sin).max(self.upper(along)).min(self.lower(along)))
        });
        Path::round(&rim)
    }
}

pub(super) fn draw(pen: &mut Pen, rig: &Rig) {
    for side in SIDES {
        let eye = Eye::new(rig, side);
        surround(pen, rig, &eye);
        let (upper, lower) = (eye.trace(|at| eye.upper(at)), eye.trace(|at| eye.lower(at)));
        pen.only_if(eye.closed < 0.96, |pen| {
            pen.fill(Path::between(&upper, &lower), WHITE);
            iris(pen, rig, &eye);
        });
        pen.brush(&lower, rig.palette.crease, 1.2, 0.9);
        let weight = if rig.look.lashes { 2.9 } else { 2.3 };
        let lashes = eye.trace(|at| eye.upper(at) - 0.4);
        pen.brush(&lashes, INK, weight + 0.4 * eye.closed, 1.0);
        if rig.look.lashes {
            let (x, y) = lashes[6];
            pen.brush(
                &[lashes[5], (x, y - 0.6), (x + side * 3.6, y - 2.6 + 2.0 * eye.closed)],
                INK,
                2.2,
                1.0,
            );
        }
    }
}

/// The lid's fold, the pouch beneath and the crow's feet.
fn surround(pen: &mut Pen, rig: &Rig, eye: &Eye) {
    let (pose, palette) = (&rig.pose, &rig.palette);
    let crease = rig.look.eye_crease.get();
    let fold = eye.trace(|at| eye.open_upper(at) - 1.8 - 1.8 * crease + 2.5 * eye.closed * Eye::arch(at));
    let lid = Path::between(&fold, &eye.trace(|at| eye.lower(at)));
    // On dark skin a lit lid sets off the lashes, which are all that shows of a closed eye.
    pen.wash(lid, palette.shade.mix(palette.light, palette.depth), 0.55);
    pen.brush(&fold[1..], palette.crease, 1.1, 0.75 * crease.sqrt());

    let pouch = eye.trace(|at| eye.lower(at) + 3.6 + 0.8 * at);
    pen.brush(
        &pouch[1..],
        palette.crease,
        1.2,
        0.4 * rig.aged + 0.45 * pose.cheek_raise + 0.3 * pose.lid_tighten,
    );
    let (x, y) = (eye.centre + eye.half_width + 2.5, 1.0 - eye.slant);
    let feet = Path::through(&on(eye.side, [(x + 0.5, y), (x + 5.5, y - 1.0)]))
        .and(&on(eye.side, [(x, y + 2.6), (x + 4.5, y + 5.0)]));
    pen.line(feet, palette.crease, 1.0, 0.3 * rig.aged + 0.5 * pose.cheek_raise);
}

fn iris(pen: &mut Pen, rig: &Rig, eye: &Eye) {
    let pose = &rig.pose;
    // A smaller iris in a wide eye leaves white all round it, the surest sign of fear at a small size.
    let radius =
        5.8 + 0.7 * rig.look.eye_size.get() - 1.2 * pose.upper_lid_raise.powi(2) - 0.7 * pose.gaze_y.min(0.0);
    let centre = (eye.side * (eye.centre - 0.4) + 4.4 * pose.gaze_x, -0.7 + 3.5 * pose.gaze_y);
    pen.fill(eye.disc(centre, radius), rig.look.eye_colour.mix(INK, 0.5));
    pen.fill(eye.disc(centre, radius - 0.9), rig.look.eye_colour);
    pen.fill(eye.disc(centre, radius * 0.58), INK);
    let glint = (centre.0 - 0.33 * radius, centre.1 - 0.3 * radius);
    pen.fill(eye.disc(glint, 1.35 + 0.5 * (-pose.gaze_y).max(0.0)), WHITE);
}

pub(super) fn brows(pen: &mut Pen, rig: &Rig) {
    let pose = &rig.pose;
    let (inner, outer, lower) = (pose.inner_brow_raise, pose.outer_brow_raise, pose.brow_lower);
    let weight = rig.look.brows.get();
    let arch = 3.8 - 1.6 * weight + 1.2 * pose.cheek_raise;
    // Raised and knitted at once, the inner ends hook upward: this tells fear from surprise.
    let hook = pose.grief();
    let y = -15.5 - rig.look.eye_size.get() - 1.0 * pose.upper_lid_raise - 2.5 * pose.cheek_raise;
    let x = rig.eye_x;
    let spine = [
        (x - 13.0 - 3.6 * lower, y - 1.0 - 9.5 * inner + 5.0 * lower - 5.0 * hook),
        (x - 5.0 - 2.2 * lower, y - 0.85 * arch - 6.0 * inner - 2.5 * outer + 4.0 * lower + 0.6 * hook),
        (x + 6.0 - 1.2 * lower, y - 0.85 * arch - 1.2 * inner - 5.5 * outer + 3.5 * lower + 0.5 * hook),
        (x + 16.0 - lower, y + 2.4 + 2.0 * inner - 7.0 * outer + 0.5 * lower + 1.5 * pose.cheek_raise),
    ];
    let thickness = 1.7 + 1.6 * weight;
    let edge = |side: f64, sign: f64| -> [Point; 4] {
        let cocked = pose.smirk * if side > 0.0 { 1.0 } else { -0.35 };
        std::array::from_fn(|i| {
            let reach = sign * thickness * [0.85, 1.0, 0.85, 0.15][i];
            let sink = pose.scowl * [5.5, 2.5, -3.0, -6.5][i] + pose.nose_wrinkle * [3.5, 2.0, 1.5, 2.0][i]
                - cocked * [1.5, 5.5, 7.5, 4.0][i]
                - pose.brow_arch * [-1.0, 3.5, 4.5, 0.0][i];
            (spine[i].0 - reach * if i < 2 { 0.55 * hook } else { 0.0 }, spine[i].1 + reach + sink)
        })
    };
    for side in SIDES {
        let brow = Path::between(&on(side, edge(side, -0.85)), &on(side, edge(side, 0.85)));
        pen.shape(brow, rig.palette.brow, rig.palette.brow);
    }
}

/// Frames are thin, large and paler than the brows, so that they neither hide the lids nor pass for brows.
pub(super) fn glasses(pen: &mut Pen, rig: &Rig) {
    let x = rig.eye_x + 0.5;
    let colour = match rig.look.glasses {
        Glasses::None => return,
        _ if rig.palette.depth > 0.6 => Colour::hex(0xc79a62),
        Glasses::Round => Colour::hex(0x9a6a3a),
        Glasses::Square => Colour::hex(0x4f6680),
    };
    for side in SIDES {
        let lens = if rig.look.glasses == Glasses::Round {
            oval((side * x, 1.0), (17.5, 15.5))
        } else {
            let corners = [
                (-17.0, -8.0),
                (-12.0, -13.0),
                (0.0, -13.5),
                (13.0, -13.0),
                (18.0, -8.0),
                (17.0, 7.0),
                (11.5, 13.0),
                (0.0, 13.7),
                (-10.5, 13.0),
                (-16.0, 6.0),
            ];
            Path::round(&on(side, corners.map(|(dx, y)| (x + dx, y))))
        };
        pen.wash(lens.clone(), WHITE, 0.1);
        let temple =
            [(side * (x + 17.8), -4.0), (side * rig.half_width - rig.turn.0, -5.0 - 0.7 * rig.turn.1)];
        pen.line(lens.and(&temple), colour, 1.6, 1.0);
    }
    pen.line(Path::through(&[(17.2 - x, -2.5), (0.0, -4.5), (x - 17.2, -2.5)]), colour, 1.6, 1.0);
}
