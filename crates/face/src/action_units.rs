//! A pose's values by the numbers of the Facial Action Coding System.

use crate::pose::{Pose, unit};

type Field = fn(&mut Pose) -> &mut f64;

const UNITS: &[(u8, Field)] = &[
    (1, |pose| &mut pose.inner_brow_raise),
    (2, |pose| &mut pose.outer_brow_raise),
    (4, |pose| &mut pose.brow_lower),
    (5, |pose| &mut pose.upper_lid_raise),
    (6, |pose| &mut pose.cheek_raise),
    (7, |pose| &mut pose.lid_tighten),
    (9, |pose| &mut pose.nose_wrinkle),
    (10, |pose| &mut pose.upper_lip_raise),
    (12, |pose| &mut pose.smile),
    (14, |pose| &mut pose.smirk),
    (15, |pose| &mut pose.lip_corner_depress),
    (17, |pose| &mut pose.chin_raise),
    (18, |pose| &mut pose.lip_pucker),
    (19, |pose| &mut pose.tongue_show),
    (20, |pose| &mut pose.lip_stretch),
    (23, |pose| &mut pose.lip_tighten),
    (24, |pose| &mut pose.lip_press),
    (25, |pose| &mut pose.lips_part),
    (26, |pose| &mut pose.jaw_drop),
    (43, |pose| &mut pose.eyes_closed),
];

impl Pose {
    /// The numbers of the action units that the rig draws.
    pub fn action_units() -> impl Iterator<Item = u8> {
        UNITS.iter().map(|&(number, _)| number)
    }

    /// The value of an action unit that is named as "AU12", "au 01" or "12", if the rig draws it.
    pub fn action_unit(&mut self, name: &str) -> Option<&mut f64> {
        let wanted: u8 = name.trim_start_matches(['A', 'a', 'U', 'u', ' ', '_']).parse().ok()?;
        UNITS.iter().find(|&&(number, _)| number == wanted).map(|(_, field)| field(self))
    }

    /// These action units, with the shapes that the brows take from how theirs combine.
    pub(crate) fn combined(self) -> Self {
        let raised = self.inner_brow_raise.min(self.outer_brow_raise);
        Self {
            scowl: unit(self.brow_lower - 2.0 * self.inner_brow_raise),
            brow_arch: unit(raised - 2.0 * self.brow_lower),
            ..self
        }
    }

    /// The sum of the products of two poses' action units.
    pub(crate) fn overlap(mut self, mut other: Self) -> f64 {
        UNITS.iter().map(|(_, field)| *field(&mut self) * *field(&mut other)).sum()
    }
}
