//! Lips, teeth, the folds around them, and the moustache that moves with them.

use super::{
    palette::{INK, WHITE, darker},
    pen::Pen,
    rig::{Rig, SIDES},
};
use crate::path::{Path, Point, mirrored, on};
use crate::{Beard, Colour};

/// Where the lips are sampled, from the middle (0) to a corner (1).
const ALONG: [f64; 7] = [0.0, 0.22, 0.46, 0.68, 0.85, 0.96, 1.0];
const THROAT: Colour = Colour::hex(0x3d1219);
const TONGUE: Colour = Colour::hex(0xc4585c);

/// The opening between the lips.
pub(super) struct Mouth {
    pub half_width: f64,
    top: f64,
    /// How far the corners lie below the middle of the upper lip.
    droop: f64,
    gap: f64,
    /// From 0 for an almond-shaped opening to 1 for a squared one.
    square: f64,
    smirk: f64,
}

impl Mouth {
    pub fn new(rig: &Rig) -> Self {
        let pose = &rig.pose;
        let rest = 15.5 + 2.0 * rig.look.face_width.get() + 1.5 * rig.look.lips.get();
        let clench = pose.lip_tighten * pose.lips_part;
        let gap = 4.5 * pose.lips_part
            + 14.0 * pose.jaw_drop
            + 5.0 * pose.smile * pose.lips_part * (1.0 - pose.lip_pucker)
            + 6.0 * pose.upper_lip_raise
            + 6.5 * clench;
        Self {
            half_width: (rest
                + 9.0 * pose.smile
                + 7.5 * pose.lip_stretch
                + pose.lip_corner_depress
                + 4.5 * clench
                - 4.5 * pose.lip_press)
                * (1.0 - 0.55 * pose.lip_pucker),
            top: rig.mouth_y - 0.18 * gap - 1.0 * pose.chin_raise + 2.2 * pose.smile * (1.0 - pose.lips_part)
                - 4.0 * pose.upper_lip_raise,
            droop: -0.7 - (13.0 - 7.0 * pose.lips_part) * pose.smile * (1.0 - pose.lip_pucker.powi(2))
                + 9.0 * pose.lip_corner_depress
                + 12.5 * pose.lip_stretch
                + 3.0 * pose.upper_lip_raise
                + 5.0 * clench
                + 0.35
                    * gap
                    * (1.0 - 1.6 * pose.smile * (1.0 - pose.lip_pucker.powi(2))).max(0.0)
                    * (1.0 - pose.lip_stretch),
            gap,
            square: pose.lip_stretch.max(clench).max(0.7 * pose.upper_lip_raise),
            smirk: pose.smirk,
        }
    }

    pub fn upper(&self, along: f64) -> f64 {
        let bend = along * along;
        self.top + self.droop * bend * (1.0 - 0.6 * self.square * (1.0 - bend))
    }

    pub fn lower(&self, along: f64) -> f64 {
        let bend = along * along;
        let almond = 0.45 * (1.0 - bend) + 0.55 * (1.0 - bend).sqrt();
        let squared = (1.0 - bend * bend).sqrt() * (1.0 - 0.3 * bend);
        self.upper(along) + self.gap * (almond + (squared - almond) * self.square)
    }

    fn trace(&self, reach: f64, height: impl Fn(f64) -> f64) -> Vec<Point> {
        self.across(&ALONG.map(|along| (along * reach * self.half_width, height(along * reach))))
    }

    /// Where a smirk drags a point on or near the lips.
    fn dragged(&self, (x, y): Point) -> Point {
        let along = (x / self.half_width).clamp(-1.0, 1.0);
        let near = along.max(0.0);
        (x + self.smirk * (3.0 + 2.0 * near), y - self.smirk * (8.0 * near * near + 1.2 * along))
    }

    /// A line across the mouth, from its right half.
    pub fn across(&self, half: &[Point]) -> Vec<Point> {
        mirrored(half).into_iter().map(|point| self.dragged(point)).collect()
    }
}

pub(super) fn draw(pen: &mut Pen, rig: &Rig) {
    let (pose, palette) = (&rig.pose, &rig.palette);
    let mouth = Mouth::new(rig);
    pen.glow((0.0, rig.mouth_y + 3.0), (31.0, 18.0), palette.light, 0.2 * palette.depth);
    folds(pen, rig, &mouth);

    let full = (2.6 + 3.6 * rig.look.lips.get())
        * (1.0 - 0.3 * pose.smile - 0.35 * pose.lip_stretch + 0.25 * pose.lip_pucker)
        * (1.0 - 0.45 * pose.lip_tighten.max(pose.lip_press));
    let (upper, lower) = (mouth.trace(1.0, |at| mouth.upper(at)), mouth.trace(1.0, |at| mouth.lower(at)));
    let swell = |at: f64| 0.7 * (1.0 - at * at) + 0.3 * (1.0 - at * at).sqrt();
    let bow = |at: f64| if at == 0.0 { 0.72 } else { swell(at) };
    let pout = full * (1.2 + 0.25 * pose.chin_raise);
    pen.fill(
        Path::between(&upper, &mouth.trace(1.0, |at| mouth.lower(at) + pout * swell(at))),
        palette.lower_lip,
    );
    pen.fill(
        Path::between(&mouth.trace(1.0, |at| mouth.upper(at) - 0.9 * full * bow(at)), &upper),
        palette.upper_lip,
    );
    pen.brush(&mouth.trace(0.35, |at| mouth.lower(at) + 0.5 * pout), WHITE, 0.28 * full, 0.22);

    let opening = Path::between(&upper, &lower);
    pen.fill(opening.clone(), THROAT);
    pen.only_if(mouth.gap > 1.0, |pen| inside(pen, rig, &mouth));
    pen.line(
        opening,
        THROAT.mix(INK, palette.depth),
        1.8 + 0.4 * palette.depth - (0.1 * mouth.gap).min(0.7),
        1.0,
    );

    let below = mouth.lower(0.0) + pout + 3.2;
    let dimple = mouth.across(&[
        (0.0, below),
        (7.5 + 3.0 * pose.chin_raise, below + 0.6 + 2.6 * pose.chin_raise - 1.8 * pose.smile),
    ]);
    pen.brush(&dimple, palette.crease, 1.9, 0.3 + 0.4 * pose.chin_raise);
    pen.only_if(pose.tongue_show * mouth.gap > 1.0, |pen| tongue(pen, rig, &mouth));
    if matches!(rig.look.beard, Beard::Moustache | Beard::Goatee | Beard::Full) {
        moustache(pen, rig, &mouth, full);
    }
}

fn inside(pen: &mut Pen, rig: &Rig, mouth: &Mouth) {
    let pose = &rig.pose;
    let within = |at: f64, y: f64| y.max(mouth.upper(at)).min(mouth.lower(at));
    let tongue =
        mouth.trace(0.55, |at| within(at, mouth.lower(at) - 0.3 * mouth.gap * (1.0 - at * at / 0.3)));
    pen.wash(
        Path::between(&tongue, &mouth.trace(0.55, |at| mouth.lower(at))),
        TONGUE,
        1.0 - pose.lip_stretch - pose.lip_tighten,
    );
    // Pursed lips cover the teeth; stretched ones bare the lower row too.
    let bared = (1.0 - 2.6 * pose.lip_pucker).max(0.0);
    let top_row = mouth.trace(0.86, |at| {
        within(at, mouth.upper(at) + bared * (4.2 + 3.0 * pose.smile) * (1.0 - 0.5 * at * at))
    });
    pen.fill(Path::between(&mouth.trace(0.86, |at| mouth.upper(at)), &top_row), WHITE);
    let reach = 0.72 + 0.16 * pose.lip_tighten;
    let height =
        |at: f64| 3.2 * pose.lip_stretch * (1.0 - at * at) + 5.6 * pose.lip_tighten * (1.0 - 0.75 * at * at);
    let bottom_row = mouth.trace(reach, |at| within(at, mouth.lower(at) - height(at)));
    pen.wash(
        Path::between(&bottom_row, &mouth.trace(reach, |at| mouth.lower(at))),
        WHITE,
        (3.0 * (pose.lip_stretch + pose.lip_tighten)).min(0.92),
    );
}

/// The tongue, pushed out over the lower lip.
fn tongue(pen: &mut Pen, rig: &Rig, mouth: &Mouth) {
    let out = rig.pose.tongue_show * (mouth.gap / 8.0).min(1.0);
    let (x, lip) = (0.5 * mouth.half_width, mouth.lower(0.0));
    let (root, tip) = (lip - 3.5 * out, lip + 10.0 * out);
    let outline = mouth.across(&[
        (0.0, tip),
        (0.7 * x, tip - 2.5 * out),
        (x, lip + out),
        (0.7 * x, root),
        (0.0, root + out),
    ]);
    pen.shape(Path::round(&outline[1..]), TONGUE.mix(WHITE, 0.2), THROAT);
    pen.brush(&[root + out, lip + out, tip - 4.0 * out].map(|y| mouth.dragged((0.0, y))), THROAT, 1.2, 0.5);
}

/// The folds from nose to mouth, and the tucks at the lip corners.
fn folds(pen: &mut Pen, rig: &Rig, mouth: &Mouth) {
    let (pose, palette) = (&rig.pose, &rig.palette);
    let (x, y) = (mouth.half_width, mouth.upper(1.0));
    let wing = (10.5 + 6.0 * rig.look.nose_width.get(), rig.nose_y - 4.0 - 5.0 * pose.nose_wrinkle);
    let end = (x.max(19.0) + 4.5, y + 2.0 - 5.0 * pose.lip_corner_depress - 3.0 * pose.lip_stretch);
    let middle = (0.3 * wing.0 + 0.7 * end.0 + 2.5 * pose.upper_lip_raise, 0.55 * wing.1 + 0.45 * end.1);
    let depth = 0.45 * rig.aged
        + 0.55 * pose.cheek_raise
        + 0.4 * pose.lip_stretch
        + 0.25 * pose.lip_corner_depress
        + 0.5 * pose.upper_lip_raise
        + 0.3 * pose.lip_tighten;
    for side in SIDES {
        let smirk = pose.smirk * side.max(0.0);
        let [wing, middle, end] = on(side, [wing, middle, end]);
        let fold = [wing, (middle.0 + 4.0 * smirk, middle.1 - 4.0 * smirk), mouth.dragged(end)];
        pen.brush(&fold, palette.crease, 1.7 + pose.upper_lip_raise, (depth + 0.6 * smirk).min(0.8));
        // A tuck lies across the end of the lip line, and so turns with it.
        let slope = (mouth.droop / 9.0 - smirk).clamp(-1.0, 1.0);
        let tuck = [
            (x + 0.3 + 2.4 * slope, y - 2.4),
            (x + 1.3, y + 0.9 * slope),
            (x + 0.3 - 2.4 * slope, y + 2.4 + slope.max(0.0)),
        ];
        pen.brush(
            &on(side, tuck).map(|point| mouth.dragged(point)),
            palette.crease,
            1.6,
            0.2 + 0.65 * slope.abs(),
        );
    }
}

/// It follows the upper lip to the corners or the beard: one that drooped past them would look sad at rest.
fn moustache(pen: &mut Pen, rig: &Rig, mouth: &Mouth, lip: f64) {
    let colour = rig.palette.whiskers;
    let full = rig.look.beard == Beard::Full;
    let x = mouth.half_width.max(16.0) + if full { 8.0 } else { 2.5 };
    let hem = |at: f64| mouth.upper(at) - 0.75 * lip * (1.0 - at * at) - 2.2;
    let depth = if rig.look.beard == Beard::Goatee { 2.0 } else { 6.5 };
    let top = hem(0.0) - depth;
    let upper = [
        (0.0, top + 1.0),
        (0.22 * x, top),
        (0.65 * x, hem(0.7) - 0.85 * depth),
        (x, hem(1.0) - if full { 3.0 } else { 0.5 }),
    ];
    let lower = [
        (0.0, hem(0.0) - 0.6),
        (0.25 * x, hem(0.28)),
        (0.62 * x, hem(0.7)),
        (x, hem(1.0) + if full { 2.0 } else { 0.0 }),
    ];
    pen.shape(
        Path::between(&mouth.across(&upper), &mouth.across(&lower)),
        colour,
        if full { colour } else { darker(colour) },
    );
}
