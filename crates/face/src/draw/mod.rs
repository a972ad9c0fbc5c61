//! Draws a look in a pose.
//!
//! The origin lies between the eyes and y grows downward. An average head is 106 units wide, with its crown at
//! −70 and its chin at 69. Light falls from the upper left.

mod body;
mod eyes;
mod hair;
mod head;
mod mouth;
mod palette;
mod pen;
mod rig;

use crate::{Hair, Look, Pose, Shape};
use pen::Pen;
use rig::Rig;

/// The half-width of the head for which hairstyles are drawn.
const AVERAGE_HALF_WIDTH: f64 = 53.0;

/// A standalone square SVG portrait with a transparent background. It holds no ids, so a page may show many.
pub fn svg(look: &Look, pose: &Pose) -> String {
    let mut text = String::with_capacity(24_000);
    shapes(look, pose).write(&mut text);
    text
}

/// The same portrait as [`svg`] gives, as a tree of shapes: for keeping an animated one up to date.
pub fn shapes(look: &Look, pose: &Pose) -> Shape {
    let rig = &Rig::new(look, pose);
    let pose = &rig.pose;
    let with_head = |pen: &mut Pen, draw: &dyn Fn(&mut Pen)| {
        pen.placed(1.0, (0.0, 1.5 * pose.head_nod - 7.0 * pose.bearing.min(0.0)), |pen| {
            pen.turned(9.0 * pose.head_tilt, (0.0, 40.0), draw)
        });
    };
    let stretch = rig.half_width / AVERAGE_HALF_WIDTH;
    let hair_behind =
        |pen: &mut Pen| with_head(pen, &|pen| pen.placed(stretch, (0.0, 0.0), |pen| hair::behind(pen, rig)));

    let mut pen = Pen::default();
    // Hair falls behind the shoulders, but a scarf lies on them.
    if look.hair == Hair::Headscarf {
        body::draw(&mut pen, rig);
        hair_behind(&mut pen);
    } else {
        hair_behind(&mut pen);
        body::draw(&mut pen, rig);
    }
    with_head(&mut pen, &|pen| {
        head::draw(pen, rig);
        pen.placed(1.0, rig.turn, |pen| {
            head::complexion(pen, rig);
            mouth::draw(pen, rig);
            head::nose(pen, rig);
            eyes::draw(pen, rig);
        });
        pen.placed(stretch, (0.0, 0.0), |pen| hair::in_front(pen, rig));
        pen.placed(1.0, rig.turn, |pen| {
            eyes::glasses(pen, rig);
            eyes::brows(pen, rig);
        });
    });
    pen.finish()
}
