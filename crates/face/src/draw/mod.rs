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

use crate::{Hair, Look, Pose};
use palette::Palette;
use pen::Pen;

const SIDES: [f64; 2] = [-1.0, 1.0];
/// The half-width of the head for which hairstyles are drawn.
const AVERAGE_HALF_WIDTH: f64 = 53.0;

/// A standalone square SVG portrait with a transparent background. It holds no ids, so a page may show many.
pub fn svg(look: &Look, pose: &Pose) -> String {
    let rig = &Rig::new(look, pose);
    let pose = &rig.pose;
    let with_head = |pen: &mut Pen, draw: &dyn Fn(&mut Pen)| {
        pen.placed(1.0, (0.0, 1.5 * pose.head_nod), |pen| {
            pen.turned(9.0 * pose.head_tilt, (0.0, 40.0), draw)
        });
    };
    let stretch = rig.half_width / AVERAGE_HALF_WIDTH;
    let hair_behind =
        |pen: &mut Pen| with_head(pen, &|pen| pen.placed(stretch, (0.0, 0.0), |pen| hair::behind(pen, rig)));

    let mut pen = Pen::new();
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

/// A look and a pose, with the landmarks and colours that the parts share.
struct Rig<'a> {
    look: &'a Look,
    pose: Pose,
    palette: Palette,
    half_width: f64,
    /// The distance of each pupil from the middle.
    eye_x: f64,
    /// The base of the nose.
    nose_y: f64,
    /// Where the lips meet at rest.
    mouth_y: f64,
    chin_y: f64,
    /// How far the features slide over the head as it turns and nods.
    turn: pen::Point,
    /// From 0 for smooth skin to 1 for the deepest lines.
    aged: f64,
}

impl<'a> Rig<'a> {
    fn new(look: &'a Look, pose: &Pose) -> Self {
        let pose = pose.clamped();
        let length = look.face_length.get();
        let nose_y = 20.0 + 5.0 * look.nose_length.get() + 2.0 * length;
        Self {
            look,
            pose,
            palette: Palette::of(look),
            half_width: 48.5 + 9.0 * look.face_width.get(),
            eye_x: 22.0 + 3.0 * look.face_width.get(),
            nose_y,
            mouth_y: nose_y + 15.0 + 2.5 * length + look.lips.get(),
            chin_y: 63.0 + 10.0 * length + 7.0 * pose.jaw_drop + 1.5 * pose.head_nod,
            turn: (2.5 * pose.gaze_x, 4.0 * pose.head_nod),
            aged: ((f64::from(look.age) - 35.0) / 40.0).clamp(0.0, 1.0),
        }
    }
}
