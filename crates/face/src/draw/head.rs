//! The head's outline, ears, beard, skin and nose.

use super::{
    mouth::Mouth,
    palette::{GOLD, WHITE, darker},
    pen::Pen,
    rig::{Rig, SIDES},
};
use crate::path::{Path, Point, mirrored, on, oval};
use crate::{Beard, Colour, Hair};

/// Red enough to show on every skin.
const FLUSH: Colour = Colour::hex(0xe8323c);

/// The right half of the outline, from the chin up to the crown.
fn outline(rig: &Rig) -> [Point; 8] {
    let (w, chin, jaw) = (rig.half_width, rig.chin_y, rig.look.jaw.get());
    let cheek = 1.5 * rig.pose.cheek_raise;
    [
        (0.0, chin),
        (w * (0.33 + 0.13 * jaw), chin - 5.0 + 1.5 * jaw + 1.5 * rig.aged),
        (w * (0.71 + 0.14 * jaw) + cheek, chin - 24.0 + 3.0 * jaw + 2.0 * rig.aged),
        (w * (0.94 + 0.04 * jaw) + cheek, 19.0),
        (w, -10.0),
        (w * 0.93, -41.0),
        (w * 0.58, -64.0),
        (0.0, -72.0),
    ]
}

pub(super) fn draw(pen: &mut Pen, rig: &Rig) {
    let (look, palette) = (rig.look, &rig.palette);
    if !matches!(look.hair, Hair::Headscarf | Hair::Bob) {
        ears(pen, rig);
    }
    let half = outline(rig);
    let whole = Path::round(&mirrored(&half)[1..]);
    pen.fill(whole.clone(), look.skin);
    let lit_edge: Vec<Point> = half
        .iter()
        .zip([0.0, 5.0, 9.0, 9.0, 6.0, 8.0, 6.0, 0.0])
        .map(|(&(x, y), inset)| (x - inset, y))
        .collect();
    pen.wash(Path::between(&half, &lit_edge), palette.shade, 0.6);
    pen.line(whole, palette.crease, 0.9, 0.55);
    // Dark skin is lit where the brows and the mouth move, so that they stand out as on pale skin.
    pen.glow((-2.0, 4.0), (rig.half_width - 5.0, 58.0), palette.light, 0.26 * palette.depth);
    pen.glow((-3.0, -26.0 + rig.turn.1), (42.0, 22.0), palette.light, 0.12 + 0.18 * palette.depth);
    beard(pen, rig, &half);
}

fn ears(pen: &mut Pen, rig: &Rig) {
    let palette = &rig.palette;
    for side in SIDES {
        pen.placed(side, (side * rig.half_width - 0.4 * rig.turn.0, -0.5 * rig.turn.1), |pen| {
            let skin = if side < 0.0 { rig.look.skin } else { palette.shade };
            pen.shape(
                "M-3 0C0-9 9-8 8 3C8 10 5 13 4 18C2 23-4 22-5 18Z",
                skin,
                palette.crease.mix(skin, 0.45),
            );
            pen.line("M1 2C3-3 6-1 5 4M1 6Q4 9 1 13", palette.crease, 1.1, 0.55);
            if rig.look.earrings && rig.aged > 0.3 {
                pen.shape(oval((1.0, 20.0), (3.0, 3.0)), WHITE, darker(WHITE));
            } else if rig.look.earrings {
                pen.line(oval((1.5, 27.5), (4.5, 7.5)), GOLD, 1.9, 1.0);
            }
        });
    }
}

fn beard(pen: &mut Pen, rig: &Rig, outline: &[Point; 8]) {
    let (w, chin, colour) = (rig.half_width, rig.chin_y, rig.palette.whiskers);
    let lip = rig.mouth_y + rig.turn.1;
    let lift = 3.0 * rig.pose.cheek_raise;
    match rig.look.beard {
        Beard::None | Beard::Moustache => {}
        Beard::Stubble => {
            let cheek =
                [(0.0, lip - 11.0), (17.0, lip - 10.0), (33.0, 34.0 - lift), (w - 7.0, 22.0), (w, -6.0)];
            pen.wash(Path::between(&mirrored(&cheek), &mirrored(&outline[..5])), colour, 0.2);
        }
        Beard::Goatee => {
            // A tuft with a point, since a dark crescent on the chin looks like a second mouth.
            let top = chin - 7.0 + 0.3 * rig.turn.1;
            let inner = [(0.0, top - 2.0), (6.0, top), (11.0, top + 3.0)];
            let outer = [(0.0, chin + 12.0), (6.0, chin + 7.0), (11.0, top + 3.0)];
            pen.fill(Path::between(&mirrored(&inner), &mirrored(&outer)), colour);
        }
        Beard::Full => {
            // The beard keeps clear of the mouth, whose outline must show against skin.
            let mouth = Mouth::new(rig);
            let clear = mouth.half_width.max(16.0) + 5.0;
            let corner = mouth.upper(1.0) + rig.turn.1;
            let below = mouth.lower(0.0) + rig.turn.1 + 9.0 + 3.0 * rig.look.lips.get();
            let inner = [
                (0.0, below),
                (clear * 0.68, below.max(corner + 9.0) - 2.5),
                (clear, corner + 4.0),
                (clear + 2.0, corner.min(lip) - 6.0),
                (w - 11.0, 27.0 - lift),
                (w - 5.0, 14.0),
                (w - 3.0, -4.0),
            ];
            let grown = [(0.0, 11.0), (3.0, 9.0), (4.0, 5.0), (2.5, 0.0), (0.5, 4.0)];
            let outer: Vec<Point> =
                outline.iter().zip(grown).map(|(p, by)| (p.0 + by.0, p.1 + by.1)).collect();
            pen.shape(Path::between(&mouth.across(&inner), &mirrored(&outer)), colour, darker(colour));
            let mut strands = Path::default();
            for side in SIDES {
                for (x, y) in [
                    (5.0, chin + 1.0),
                    (17.0, chin - 1.0),
                    (29.0, chin - 8.0),
                    (w - 12.0, chin - 20.0),
                    (w - 5.0, 32.0),
                ] {
                    strands = strands.and(&on(side, [(x, y), (x - 0.06 * x, y + 6.0)]));
                }
            }
            pen.line(strands, colour.mix(WHITE, 0.3), 1.2, 0.7);
        }
    }
}

/// Colour in the cheeks, freckles, and the lines of the forehead.
pub(super) fn complexion(pen: &mut Pen, rig: &Rig) {
    let (pose, palette) = (&rig.pose, &rig.palette);
    for side in SIDES {
        let cheek = (side * (rig.eye_x + 7.0), 21.0 - 4.0 * pose.cheek_raise);
        pen.glow(cheek, (13.0, 9.5), palette.blush, 0.2 + 0.25 * pose.cheek_raise);
        pen.glow(
            (cheek.0 - side * 4.0, 17.0),
            (21.0, 12.0),
            FLUSH,
            (0.42 - 0.12 * palette.depth) * pose.blush,
        );
        pen.glow((cheek.0 - side * 3.0, cheek.1 - 5.0), (11.0, 5.5), palette.light, 0.22 * palette.depth);
        if rig.look.freckles {
            let spots = [
                (-15.0, -6.0),
                (-9.0, -3.0),
                (-4.0, -7.0),
                (-2.0, 0.0),
                (3.0, -4.0),
                (8.0, -6.0),
                (7.0, 0.0),
            ];
            let dots = spots.iter().fold(Path::default(), |dots, (x, y)| {
                let spot = (cheek.0 + side * x, cheek.1 + y + side * 0.07 * x);
                dots.and(&[spot, (spot.0 + 0.1, spot.1)])
            });
            pen.line(dots, palette.crease, 1.5, 0.5);
        }
    }

    // The inner brow raiser alone folds only the middle of the forehead; with the outer one the folds run across.
    let (inner, outer) = (pose.inner_brow_raise, pose.outer_brow_raise);
    let strength = 0.25 * rig.aged + inner * (0.2 + 0.4 * pose.brow_lower) + 0.3 * pose.brow_arch;
    let peak = 3.5 * inner * (0.4 + pose.brow_lower) - 1.5 * outer;
    for (y, reach) in [(-31.0 - 3.0 * inner - 2.0 * outer, 1.0), (-37.5 - 2.0 * inner - 1.5 * outer, 0.8)] {
        let x = reach * (22.0 + 8.0 * outer);
        pen.brush(
            &mirrored(&[(0.0, y - 0.6 * peak), (0.5 * x, y), (x, y + 1.0 + 0.5 * peak)]),
            palette.crease,
            1.4,
            strength,
        );
    }
    for side in SIDES {
        let y = -13.0 - 6.0 * inner;
        let furrow = on(side, [(3.6, y - 9.0), (2.4, y - 3.0), (3.4, y + 4.0)]);
        pen.brush(&furrow, palette.crease, 1.6, 0.75 * pose.brow_lower);
    }
}

pub(super) fn nose(pen: &mut Pen, rig: &Rig) {
    let (palette, wrinkle) = (&rig.palette, rig.pose.nose_wrinkle);
    let w = 7.5 + 6.0 * rig.look.nose_width.get() + 1.2 * rig.pose.cheek_raise + 1.2 * wrinkle;
    let y = rig.nose_y - 4.0 * wrinkle;
    // The tip stands out from the face, so it travels further when the head turns.
    let (x, tip) = (0.4 * rig.turn.0, y + 0.25 * rig.turn.1 + 2.0 * wrinkle);
    let flank = Path::through(&[(5.5, -6.0), (5.0, 5.0), (w - 2.0, y - 8.0), (w, y - 2.0)])
        .then(&[(w - 2.0, y + 0.5), (x, tip + 3.5), (2.0 - w, y + 0.5)])
        .then(&[(2.0 - w, y - 0.5), (x, tip - 1.5), (x + 0.38 * w, tip - 6.0), (3.2, 6.0), (5.5, -6.0)]);
    pen.wash(flank, palette.shade, 0.9);
    let shine = [(-0.5, 0.0), (x - 1.0, 0.5 * y), (x - 1.0, tip - 6.0), (x - 1.0, tip - 3.0)];
    pen.brush(&shine, palette.light, 4.0, 0.3 + 0.25 * palette.depth);
    let base = [
        (2.0 - w, y + 0.3),
        (x - 0.42 * w, y - 0.4),
        (x, tip + 2.0),
        (x + 0.42 * w, y - 0.4),
        (w - 2.0, y + 0.3),
    ];
    pen.brush(&base, palette.crease, 1.9, 0.95);
    for side in SIDES {
        pen.brush(
            &on(side, [(w - 2.2, y - 8.0), (w + 0.4, y - 3.2), (w - 1.2, y + 0.5)]),
            palette.crease,
            1.5,
            0.8,
        );
    }
    for (y, reach) in [(-3.0, 5.5), (1.5, 7.5), (6.0, 9.5)] {
        pen.brush(
            &mirrored(&[(0.0, y), (0.6 * reach, y + 0.3), (reach, y + 3.0)]),
            palette.crease,
            1.7,
            0.85 * wrinkle,
        );
    }
}
