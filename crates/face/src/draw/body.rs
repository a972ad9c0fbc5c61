//! Neck, shoulders and clothes.

use super::{
    palette::{GOLD, WHITE, darker},
    pen::Pen,
    rig::{Rig, SIDES},
};
use crate::Outfit;
use crate::path::{Path, mirrored, oval};

/// The half-width of the neck for which collars are drawn.
const AVERAGE_NECK: f64 = 24.0;

pub(super) fn draw(pen: &mut Pen, rig: &Rig) {
    let (look, palette) = (rig.look, &rig.palette);
    let (main, accent) = (look.outfit_colour, look.accent_colour);
    let neck = 18.0 + 9.0 * look.jaw.get() + 3.0 * look.face_width.get();
    let stretch = neck / AVERAGE_NECK;
    let (lift, chest) = (-rig.pose.shoulders, rig.pose.bearing);
    let collar = (0.0, 2.0 * lift);

    if matches!(look.outfit, Outfit::Hoodie | Outfit::Cloak) {
        pen.placed(stretch, collar, |pen| {
            pen.fill("M-50 78C-56 58-44 46-24 44H24C44 46 56 58 50 78Z", darker(main))
        });
    }
    let span = 76.0 + 12.0 * look.jaw.get() + 12.0 * chest;
    let slope = [
        (0.0, 62.0),
        (neck, 66.0 + 2.0 * lift),
        (0.64 * span, 73.5 + 6.5 * lift - 6.0 * chest.max(0.0)),
        (0.92 * span, 83.0 + 8.0 * lift - 10.0 * chest.max(0.0)),
        (span + 4.0, 106.0),
    ];
    pen.shape(Path::through(&mirrored(&slope)).closed(), main, darker(main));

    pen.placed(stretch, collar, |pen| {
        if look.outfit == Outfit::Jacket {
            pen.fill("M-29 66H29L24 96H-24Z", accent);
        }
        pen.fill(
            "M-24 30V62Q-24 68-27 70C-20 90 20 90 27 70Q24 68 24 62V30Z",
            palette.shade.mix(look.skin, 0.55),
        );
        let shadow = (rig.chin_y + 9.0).min(82.0);
        pen.fill(
            Path::through(&[(-24.0, 30.0)])
                .then(&[(-24.0, shadow - 18.0), (2.0, shadow), (24.0, shadow - 10.0)])
                .then(&[(24.0, 30.0)]),
            palette.shade.mix(palette.crease, 0.2),
        );
        match look.outfit {
            Outfit::Tee => pen.line("M-28 69C-21 91 21 91 28 69", darker(main), 3.5, 1.0),
            Outfit::Rollneck => {
                pen.shape("M-26 60Q0 82 26 60L29 78Q0 98-29 78Z", main, darker(main));
                pen.line("M-20 69v11M-10 74v11M0 76v11M10 74v11M20 69v11", darker(main), 1.0, 0.6);
            }
            Outfit::Shirt => both_sides(pen, |pen| {
                pen.shape("M25 61Q20 77 0 86L15 95Q30 84 33 69Z", main.mix(WHITE, 0.25), darker(main))
            }),
            Outfit::Jacket => both_sides(pen, |pen| {
                pen.shape("M25 62Q27 80 17 98H36L42 85L35 82L40 75Z", main.mix(WHITE, 0.12), darker(main))
            }),
            Outfit::Hoodie => {
                both_sides(pen, |pen| {
                    pen.shape(
                        "M26 60Q22 78-2 85Q14 96 34 86Q50 78 48 64Q38 68 26 60Z",
                        main.mix(WHITE, 0.12),
                        darker(main),
                    )
                });
                pen.line("M-14 87v8M14 87v8", accent, 2.0, 1.0);
            }
            Outfit::Cloak => {
                pen.fill("M-22 78Q0 86 22 78V96H-22Z", accent);
                both_sides(pen, |pen| {
                    pen.shape(
                        "M25 58Q22 76 0 83Q24 94 44 82Q54 74 50 62Q38 66 25 58Z",
                        main.mix(WHITE, 0.12),
                        darker(main),
                    )
                });
                pen.shape(oval((0.0, 83.5), (5.5, 5.0)), GOLD, darker(GOLD));
            }
        }
    });
}

fn both_sides(pen: &mut Pen, draw: impl Fn(&mut Pen)) {
    for side in SIDES {
        pen.placed(side, (0.0, 0.0), &draw);
    }
}
