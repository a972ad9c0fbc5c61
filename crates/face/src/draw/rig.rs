//! What every part of a drawing is placed by.

use super::palette::Palette;
use crate::path::Point;
use crate::{Look, Pose};

/// The viewer's left and right.
pub(super) const SIDES: [f64; 2] = [-1.0, 1.0];

/// A look and a pose, with the landmarks and colours that the parts share.
pub(super) struct Rig<'a> {
    pub look: &'a Look,
    pub pose: Pose,
    pub palette: Palette,
    pub half_width: f64,
    /// The distance of each pupil from the middle.
    pub eye_x: f64,
    /// The base of the nose.
    pub nose_y: f64,
    /// Where the lips meet at rest.
    pub mouth_y: f64,
    pub chin_y: f64,
    /// How far the features slide over the head as it turns and nods.
    pub turn: Point,
    /// From 0 for smooth skin to 1 for the deepest lines.
    pub aged: f64,
}

impl<'a> Rig<'a> {
    pub fn new(look: &'a Look, pose: &Pose) -> Self {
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
            chin_y: 63.0 + 10.0 * length + 7.0 * pose.jaw_drop + 1.5 * pose.head_nod
                - 3.0 * pose.bearing.abs(),
            turn: (2.5 * pose.gaze_x + 4.5 * pose.head_turn, 4.0 * pose.head_nod - 4.5 * pose.bearing),
            aged: ((f64::from(look.age) - 35.0) / 40.0).clamp(0.0, 1.0),
        }
    }
}
