//! Hairstyles and head coverings, drawn for an average head. Every hairline stays above the highest brow.

use std::f64::consts::TAU;

use super::{
    palette::{INK, WHITE, darker},
    pen::Pen,
    rig::{Rig, SIDES},
};
use crate::path::{Path, Point, oval};
use crate::{Colour, Hair};

/// A style's outlines, as SVG path data.
#[derive(Default)]
struct Cut {
    behind: &'static str,
    in_front: &'static str,
    strands: &'static str,
}

fn cut(hair: Hair) -> Cut {
    let (behind, in_front, strands) = match hair {
        Hair::Bald | Hair::Curls | Hair::Afro => return Cut::default(),
        Hair::Receding => (
            "",
            "M-51 5C-60-6-64-28-56-42Q-52-53-42-57C-47-44-44-34-47-22Q-47-8-48 4ZM51 5C60-6 64-28 56-42Q52-53 42-57C47-44 44-34 47-22Q47-8 48 4Z",
            "M-50-42Q-56-32-56-22M-50-26Q-54-18-53-8M50-42Q56-32 56-22M50-26Q54-18 53-8",
        ),
        Hair::Buzz => (
            "",
            "M-53 0C-57-20-57-44-45-60C-28-82 28-82 45-60C57-44 57-20 53 0H50C49-12 49-22 44-30Q44-44 38-51Q0-46-38-51Q-44-44-44-30C-49-22-49-12-50 0Z",
            "M-30-60l-1-4M-18-57l-1-4M-6-57v-4M6-57v-4M18-57l1-4M30-60l1-4M-23-66l-1-3M-11-67v-4M1-67v-4M13-67l1-4",
        ),
        Hair::Parted => (
            "",
            "M-52 4C-58-10-63-34-56-52Q-51-67-37-70C-24-86 14-87 34-76C57-66 63-36 52 4L49 2C48-14 48-28 41-42C20-43-8-46-28-56C-38-51-44-42-46-30Q-47-14-49 2Z",
            "M-30-63C-12-76 20-74 42-58M-20-58C0-62 24-60 46-46M-22-73Q0-82 22-76M-38-61Q-52-50-53-30",
        ),
        Hair::Quiff => (
            "",
            "M-52 6C-57-12-60-36-54-54Q-50-72-34-77C-22-88 4-89 22-85Q36-83 44-86Q49-79 46-70C61-58 59-24 52 6H48C47-12 49-24 44-32Q43-46 35-52C16-46-14-46-35-52Q-43-46-44-32C-49-24-47-12-48 6Z",
            "M-32-58C-32-72-18-80-2-81M-16-54C-14-68 2-77 24-79M2-53C6-64 20-72 38-75M20-55Q26-64 40-66",
        ),
        Hair::Tousled => (
            "",
            "M-52 6Q-60-10-59-26L-65-27Q-59-36-59-47L-64-52Q-54-56-49-66L-51-73Q-40-72-31-79Q-18-86-3-83L2-89Q8-83 18-83Q32-82 40-74L50-75L49-66Q60-56 60-42L66-36L59-32Q60-12 52 6L48 0Q50-20 43-36L40-31Q37-43 28-49L27-40Q18-44 10-52L7-41Q-4-45-10-54Q-14-45-25-40L-25-49Q-36-44-43-32Q-49-20-48 0Z",
            "M-8-74Q-24-70-34-56M0-74Q-4-66-2-56M10-74Q22-68 26-58M26-73Q44-62 48-46M-36-68Q-50-56-52-42",
        ),
        Hair::Pixie => (
            "M-54-20Q-60 14-44 36H44Q60 14 54-20Z",
            "M-51 10C-62-8-66-38-55-57C-42-82-4-87 20-78C50-78 68-44 52 10C48-8 49-34 27-55C14-44-14-40-33-41L-28-46Q-40-40-45-30Q-49-12-51 10Z",
            "M22-66C4-56-24-52-44-46M16-73C-8-72-36-66-52-42M8-78Q-20-80-38-66M32-66Q52-52 54-24M-52-34Q-56-22-54-10",
        ),
        Hair::Bob => (
            "M-58-30C-66 0-70 34-62 54Q-50 64-24 60H24Q50 64 62 54C70 34 66 0 58-30Z",
            "M-46 56Q-58 60-63 53C-70 30-68-14-62-40C-54-72-26-82 0-82S54-72 62-40C68-14 70 30 63 53Q58 60 46 56C54 30 51-12 44-40Q0-49-44-40C-51-12-54 30-46 56Z",
            "M-14-73C-40-70-54-48-58-12M-8-70Q-22-62-26-50M14-73C40-70 54-48 58-12M6-70Q22-64 28-50M-60 6Q-61 30-57 46M60 6Q61 30 57 46",
        ),
        Hair::Long => (
            "M-58-30C-68 10-68 60-72 100H72C68 60 68 10 58-30Z",
            "M0-77C-30-88-58-68-62-34Q-65-8-65 14Q-54 6-50-10C-46-36-22-44 0-59C22-44 46-36 50-10Q54 6 65 14Q65-8 62-34C58-68 30-88 0-77Z",
            "M-6-68C-30-64-52-48-58-14M-12-75Q-40-76-52-52M6-68C30-64 52-48 58-14M12-75Q40-76 52-52M-62 34Q-62 56-64 70M62 34Q62 56 64 70",
        ),
        Hair::Waves => (
            "M-58-36C-76-14-64 4-74 22S-68 52-78 68Q-82 84-70 100H70Q82 84 78 68C68 52 84 40 74 22S76-14 58-36Z",
            "M-18-77C-46-82-64-58-65-36C-66-22-72-14-68 8Q-56 4-51-8C-46-24-42-44-20-56C-6-42 22-46 38-36C50-28 46-6 68 10C72-12 68-22 66-38C62-76 14-94-18-77Z",
            "M-12-65C8-54 36-60 50-40S56-14 63-4M-8-74C20-78 48-66 58-40M-26-67C-48-60-52-40-59-16M-66 24C-72 38-58 50-68 66M66 24C72 38 58 50 68 66M-54 42Q-48 56-56 68M54 42Q48 56 56 68",
        ),
        Hair::Bun => (
            "M-24-68C-34-98 34-98 24-68Z",
            "M-53-2C-62-24-60-50-44-64C-24-80 24-80 44-64C60-50 62-24 53-2C48-14 48-32 36-43C20-54-20-54-36-43C-48-32-48-14-53-2Z",
            "M-50-30Q-48-56-22-69M-34-51Q-26-64-12-70M-12-56Q-10-64-5-70M50-30Q48-56 22-69M34-51Q26-64 12-70M12-56Q10-64 5-70",
        ),
        Hair::Ponytail => (
            "M26-70C44-94 78-80 78-44C78-16 70 2 80 30Q78 46 66 58Q68 44 60 30C50 10 50-30 26-70Z",
            "M-53 0C-62-22-61-50-45-65C-24-83 24-83 45-65C61-50 62-22 53 0C48-18 44-42 14-56C0-42-26-44-40-34Q-49-22-53 0Z",
            "M10-65C-10-54-36-56-51-32M8-73Q-26-74-44-54M22-65Q44-56 52-32M62-66Q73-46 68-12M64 4Q66 20 72 34",
        ),
        Hair::Braids => (
            "M-56-20Q-62 16-50 40H50Q62 16 56-20Z",
            "M0-76C-30-84-56-66-59-34Q-61-14-55 4C-48-8-48-28-36-39Q-18-50 0-56Q18-50 36-39C48-28 48-8 55 4Q61-14 59-34C56-66 30-84 0-76Z",
            "M-6-63C-28-58-48-48-54-20M-8-71Q-36-72-50-48M6-63C28-58 48-48 54-20M8-71Q36-72 50-48",
        ),
        Hair::Locs => (
            "M-56-36Q-66 4-58 36H58Q66 4 56-36Z",
            "M-53-4C-62-30-56-62-34-72Q0-86 34-72C56-62 62-30 53-4Q48-34 36-44Q0-56-36-44Q-48-34-53-4Z",
            "",
        ),
        Hair::Headscarf => (
            "M0-82C-40-82-65-56-66-14C-67 20-60 46-50 62Q-62 72-60 84Q-30 104 0 104T60 84Q62 72 50 62C60 46 67 20 66-14C65-56 40-82 0-82Z",
            "M0-82C-40-82-65-56-66-14Q-66 16-48 40C-54 4-50-38-20-49Q0-56 20-49C50-38 54 4 48 40Q66 16 66-14C65-56 40-82 0-82Z",
            "M-57 0C-58-40-34-64 6-63M58-8Q56-52 14-71M-48 56Q-20 92 34 76M52 50Q40 70 20 76M-48 76Q-20 98 44 84",
        ),
        Hair::Turban => (
            "",
            "M-53 8C-66-8-70-44-58-64C-46-84-18-92 0-91C18-92 46-84 58-64C70-44 66-8 53 8C50-22 36-40 0-55C-36-40-50-22-53 8Z",
            "M0-55Q26-70 44-76M-59-14C-52-44-16-60 28-83M-62-34C-50-58-20-72 10-88M-58-56Q-40-76-12-86M59-14Q50-46 12-61M62-36Q52-58 26-68",
        ),
    };
    Cut { behind, in_front, strands }
}

fn colour(rig: &Rig) -> Colour {
    match rig.look.hair {
        Hair::Headscarf | Hair::Turban => rig.look.accent_colour,
        _ => rig.look.hair_colour,
    }
}

/// Strands are highlights on dark hair and shadows on fair hair.
fn sheen(colour: Colour) -> Colour {
    if colour.lightness() > 0.5 { colour.mix(INK, 0.22) } else { colour.mix(WHITE, 0.2) }
}

/// Points on part of an ellipse, clockwise between two shares of a turn from its top.
fn arc(centre: Point, radii: Point, turns: (f64, f64), count: u8) -> impl Iterator<Item = Point> {
    (0..count).map(move |i| {
        let (sin, cos) =
            libm::sincos(TAU * (turns.0 + (turns.1 - turns.0) * f64::from(i) / f64::from(count - 1)));
        (centre.0 + radii.0 * sin, centre.1 - radii.1 * cos)
    })
}

pub(super) fn behind(pen: &mut Pen, rig: &Rig) {
    let colour = colour(rig);
    pen.shape(cut(rig.look.hair).behind, colour.mix(INK, 0.14), darker(colour));
    match rig.look.hair {
        Hair::Afro => {
            let rim: Vec<Point> = arc((0.0, -22.0), (77.0, 65.0), (0.0, 0.967), 30).collect();
            pen.shape(Path::scalloped(&rim, 0.22), colour, darker(colour));
        }
        Hair::Curls => {
            let rim: Vec<Point> = arc((0.0, -14.0), (62.0, 52.0), (0.0, 0.95), 20).collect();
            pen.shape(Path::scalloped(&rim, 0.35), colour.mix(INK, 0.14), darker(colour));
        }
        _ => {}
    }
}

pub(super) fn in_front(pen: &mut Pen, rig: &Rig) {
    let (colour, cut) = (colour(rig), cut(rig.look.hair));
    pen.placed(0.96, (0.0, 3.0), |pen| pen.wash(cut.in_front, rig.palette.crease.mix(INK, 0.3), 0.16));
    pen.fill(cut.in_front, colour);
    if colour.lightness() > 0.5 {
        pen.line(cut.in_front, darker(colour), 0.9, 1.0);
    }
    pen.line(cut.strands, sheen(colour), 1.5, 0.85);
    match rig.look.hair {
        Hair::Bald => {
            pen.brush(&[(-34.0, -50.0), (-22.0, -61.0), (-4.0, -65.0)], rig.palette.light, 4.5, 0.5)
        }
        Hair::Afro => curls(pen, colour, (60.0, 68.0), 0.2, colour),
        Hair::Curls => curls(pen, colour, (61.0, 69.0), 0.36, darker(colour)),
        Hair::Bun => pen.line("M-21-75Q0-82 21-75", rig.look.accent_colour, 4.0, 1.0),
        Hair::Ponytail => pen.line("M36-74Q46-71 51-62", rig.look.accent_colour, 4.5, 1.0),
        Hair::Braids => braids(pen, colour, rig.look.accent_colour),
        Hair::Locs => locs(pen, colour),
        _ => {}
    }
}

fn curls(pen: &mut Pen, colour: Colour, radii: Point, bulge: f64, outline: Colour) {
    let centre = (0.0, -10.0);
    let rim: Vec<Point> =
        arc(centre, radii, (-0.26, 0.26), 12).chain(arc(centre, (52.0, 43.0), (0.25, -0.25), 11)).collect();
    pen.shape(Path::scalloped(&rim, bulge), colour, outline);
    let coils = arc(centre, (56.0, 58.0), (-0.21, 0.21), 11).zip([-2.0, 3.0].into_iter().cycle());
    let coils = coils.fold(Path::default(), |coils, ((x, y), shift)| {
        let y = y + shift;
        coils.and(&[(x - 3.5, y + 1.5), (x - 1.5, y - 2.5), (x + 2.5, y - 2.0), (x + 3.2, y + 1.0)])
    });
    pen.line(coils, sheen(colour), 1.3, 0.85);
}

fn braids(pen: &mut Pen, colour: Colour, band: Colour) {
    for side in SIDES {
        pen.placed(side, (0.0, 0.0), |pen| {
            pen.fill("M51 76Q44 88 47 98H59Q60 86 55 76Z", colour);
            for (link, sway) in (0..8).rev().map(f64::from).zip([-2.2, 2.2].into_iter().cycle()) {
                pen.shape(
                    oval((57.5 - 0.6 * link + sway, 14.0 + 8.0 * link), (6.0, 7.5)),
                    colour,
                    sheen(colour),
                );
            }
            pen.line("M48 78h8", band, 4.0, 1.0);
        });
    }
}

fn locs(pen: &mut Pen, colour: Colour) {
    const LOCS: [&str; 6] = [
        "M10-78C44-84 70-50 70 14",
        "M14-72C48-68 64-30 63 38",
        "M10-63C40-62 56-36 56 22",
        "M6-54Q40-56 48-26",
        "M4-72Q12-86 30-82",
        "M2-76Q8-64 3-52",
    ];
    for side in SIDES {
        pen.placed(side, (0.0, 1.5 * side), |pen| {
            for loc in LOCS {
                pen.line(loc, sheen(colour), 9.0, 1.0);
                pen.line(loc, colour, 7.2, 1.0);
            }
        });
    }
}
