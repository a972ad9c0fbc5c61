/// What a face is doing: action units (AU) of the Facial Action Coding System from 0 to 1, then gaze and posture.
///
/// The default is the neutral face. A drawing clamps each value to its range and reads NaN as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// AU 1: the inner ends of the brows rise.
    pub inner_brow_raise: f64,
    /// AU 2: the outer ends of the brows rise.
    pub outer_brow_raise: f64,
    /// AU 4: the brows draw down and together.
    pub brow_lower: f64,
    /// AU 5: the upper lids rise and bare the whites.
    pub upper_lid_raise: f64,
    /// AU 6: the cheeks rise and narrow the eyes.
    pub cheek_raise: f64,
    /// AU 7: the lower lids tighten.
    pub lid_tighten: f64,
    /// AU 9: the nose wrinkles.
    pub nose_wrinkle: f64,
    /// AU 10: the upper lip rises.
    pub upper_lip_raise: f64,
    /// AU 12: the lip corners pull up.
    pub smile: f64,
    /// AU 14, on the viewer's right alone: that lip corner tightens and lifts, and the brow above it too.
    pub smirk: f64,
    /// AU 15: the lip corners pull down.
    pub lip_corner_depress: f64,
    /// AU 17: the chin pushes the lower lip up.
    pub chin_raise: f64,
    /// AU 18: the lips purse, as in blowing.
    pub lip_pucker: f64,
    /// AU 19: the tongue shows, if the lips are parted.
    pub tongue_show: f64,
    /// AU 20: the lips stretch sideways.
    pub lip_stretch: f64,
    /// AU 23: the lips tighten. Parted, they bare clenched teeth.
    pub lip_tighten: f64,
    /// AU 24: the lips press together.
    pub lip_press: f64,
    /// AU 25: the lips part.
    pub lips_part: f64,
    /// AU 26: the jaw drops.
    pub jaw_drop: f64,
    /// AU 43: the upper lids fall.
    pub eyes_closed: f64,
    /// The inner ends of the brows bear down on the lids, as when AU 4 acts without AU 1.
    pub scowl: f64,
    /// The brows arch, as when AU 1 and 2 act without AU 4.
    pub brow_arch: f64,
    /// The cheeks redden.
    pub blush: f64,
    /// Gaze, from −1 (the viewer's left) to 1.
    pub gaze_x: f64,
    /// Gaze, from −1 (up) to 1 (down), as on a screen.
    pub gaze_y: f64,
    /// The head's lean, from −1 (to the viewer's left) to 1.
    pub head_tilt: f64,
    /// How far the head is turned, from −1 (to the viewer's left) to 1.
    pub head_turn: f64,
    /// The head's pitch, from −1 (chin up) to 1 (bowed).
    pub head_nod: f64,
    /// The shoulders, from −1 (dropped) to 1 (hunched).
    pub shoulders: f64,
    /// The whole bearing, from −1 (shrinking, with the head sunk) to 1 (chest out and head high).
    pub bearing: f64,
}

impl Pose {
    /// The pose a share `t`, from 0 to 1, of the way to `other`.
    #[must_use]
    pub fn lerp(&self, other: &Self, t: f64) -> Self {
        let t = unit(t);
        self.zip(other, |from, to| from * (1.0 - t) + to * t)
    }

    /// This pose, looking elsewhere. Both values run from −1 to 1; x grows to the viewer's right and y downward.
    #[must_use]
    pub fn with_gaze(self, x: f64, y: f64) -> Self {
        Self { gaze_x: signed(x), gaze_y: signed(y), ..self }
    }

    /// This pose, turned toward someone at the viewer's left (−1) or right (1). An expression's own glance remains.
    #[must_use]
    pub fn turned(self, side: f64) -> Self {
        let side = signed(side);
        Self { head_turn: side, gaze_x: signed(self.gaze_x + 0.6 * side), ..self }
    }

    /// This pose with each value rounded to a step that is too fine to see: about a tenth of a pixel, in a portrait
    /// 180 px wide. A slow movement then gives the same pose for several frames, and needn't be drawn in each.
    #[must_use]
    pub fn rounded(&self) -> Self {
        const STEPS: f64 = 128.0;
        self.zip(self, |value, _| (value * STEPS).round() / STEPS)
    }

    /// How far the inner brows are raised and knitted at once, which hooks them upward.
    pub(crate) fn grief(&self) -> f64 {
        self.inner_brow_raise.min(self.brow_lower)
    }

    /// This pose with every value in its range.
    pub(crate) fn clamped(&self) -> Self {
        Self {
            inner_brow_raise: unit(self.inner_brow_raise),
            outer_brow_raise: unit(self.outer_brow_raise),
            brow_lower: unit(self.brow_lower),
            upper_lid_raise: unit(self.upper_lid_raise),
            cheek_raise: unit(self.cheek_raise),
            lid_tighten: unit(self.lid_tighten),
            smile: unit(self.smile),
            lip_corner_depress: unit(self.lip_corner_depress),
            chin_raise: unit(self.chin_raise),
            lip_pucker: unit(self.lip_pucker),
            lip_stretch: unit(self.lip_stretch),
            lips_part: unit(self.lips_part),
            jaw_drop: unit(self.jaw_drop),
            eyes_closed: unit(self.eyes_closed),
            nose_wrinkle: unit(self.nose_wrinkle),
            upper_lip_raise: unit(self.upper_lip_raise),
            smirk: unit(self.smirk),
            tongue_show: unit(self.tongue_show),
            lip_tighten: unit(self.lip_tighten),
            lip_press: unit(self.lip_press),
            scowl: unit(self.scowl),
            brow_arch: unit(self.brow_arch),
            blush: unit(self.blush),
            gaze_x: signed(self.gaze_x),
            gaze_y: signed(self.gaze_y),
            head_tilt: signed(self.head_tilt),
            head_turn: signed(self.head_turn),
            head_nod: signed(self.head_nod),
            shoulders: signed(self.shoulders),
            bearing: signed(self.bearing),
        }
    }

    pub(crate) fn zip(&self, other: &Self, f: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            inner_brow_raise: f(self.inner_brow_raise, other.inner_brow_raise),
            outer_brow_raise: f(self.outer_brow_raise, other.outer_brow_raise),
            brow_lower: f(self.brow_lower, other.brow_lower),
            upper_lid_raise: f(self.upper_lid_raise, other.upper_lid_raise),
            cheek_raise: f(self.cheek_raise, other.cheek_raise),
            lid_tighten: f(self.lid_tighten, other.lid_tighten),
            smile: f(self.smile, other.smile),
            lip_corner_depress: f(self.lip_corner_depress, other.lip_corner_depress),
            chin_raise: f(self.chin_raise, other.chin_raise),
            lip_pucker: f(self.lip_pucker, other.lip_pucker),
            lip_stretch: f(self.lip_stretch, other.lip_stretch),
            lips_part: f(self.lips_part, other.lips_part),
            jaw_drop: f(self.jaw_drop, other.jaw_drop),
            eyes_closed: f(self.eyes_closed, other.eyes_closed),
            nose_wrinkle: f(self.nose_wrinkle, other.nose_wrinkle),
            upper_lip_raise: f(self.upper_lip_raise, other.upper_lip_raise),
            smirk: f(self.smirk, other.smirk),
            tongue_show: f(self.tongue_show, other.tongue_show),
            lip_tighten: f(self.lip_tighten, other.lip_tighten),
            lip_press: f(self.lip_press, other.lip_press),
            scowl: f(self.scowl, other.scowl),
            brow_arch: f(self.brow_arch, other.brow_arch),
            blush: f(self.blush, other.blush),
            gaze_x: f(self.gaze_x, other.gaze_x),
            gaze_y: f(self.gaze_y, other.gaze_y),
            head_tilt: f(self.head_tilt, other.head_tilt),
            head_turn: f(self.head_turn, other.head_turn),
            head_nod: f(self.head_nod, other.head_nod),
            shoulders: f(self.shoulders, other.shoulders),
            bearing: f(self.bearing, other.bearing),
        }
    }
}

pub(crate) fn unit(value: f64) -> f64 {
    signed(value).max(0.0)
}

pub(crate) fn signed(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
}

/// Rises from 0 to 1 between those values of `t`, starting and ending at rest.
pub(crate) fn smoothstep(t: f64) -> f64 {
    let t = unit(t);
    t * t * (3.0 - 2.0 * t)
}
