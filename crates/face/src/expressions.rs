//! How each expression looks and moves. A new one is one more arm in [`acting`].

use affectarium_emotion::{Expression, Face};

use crate::motion::{finite, pulse, wave};
use crate::pose::{Pose, signed, smoothstep, unit};

/// When relief begins to settle, which is as its breath runs out, and how long that takes.
const SIGH_MS: f64 = 1200.0;
const SETTLING_MS: f64 = 900.0;

/// All that the rig knows of an expression.
struct Acting {
    /// The still face, at full strength.
    peak: Pose,
    /// Adds its movement to a pose, by an amount from 0 to 1, so many milliseconds after it began.
    movement: fn(&mut Pose, f64, f64),
}

fn acting(face: Face) -> Acting {
    let rest = Pose::default();
    match face {
        Face::Joy => Acting {
            peak: Pose {
                cheek_raise: 1.0,
                smile: 1.0,
                lips_part: 1.0,
                jaw_drop: 0.4,
                head_tilt: -0.3,
                head_nod: -0.15,
                shoulders: 0.2,
                ..rest
            },
            movement: |pose, amount, t| {
                let chuckle = amount * wave(t, 310.0) * pulse(t % 3400.0, 1500.0);
                pose.jaw_drop += 0.13 * chuckle;
                pose.head_nod -= 0.16 * chuckle;
                pose.shoulders += 0.22 * chuckle;
            },
        },
        Face::Hope => Acting {
            peak: Pose {
                inner_brow_raise: 1.0,
                outer_brow_raise: 0.45,
                upper_lid_raise: 0.35,
                smile: 0.58,
                gaze_x: 0.3,
                gaze_y: -0.8,
                head_tilt: 0.75,
                head_nod: -0.7,
                shoulders: 0.3,
                ..rest
            },
            movement: |pose, amount, t| {
                pose.head_tilt += 0.14 * amount * wave(t, 3000.0);
                pose.head_nod -= 0.25 * amount * pulse(t % 3000.0, 3000.0);
            },
        },
        Face::Fear => Acting {
            peak: Pose {
                inner_brow_raise: 1.0,
                outer_brow_raise: 0.6,
                brow_lower: 0.75,
                upper_lid_raise: 1.0,
                lid_tighten: 0.3,
                lip_stretch: 1.0,
                lips_part: 1.0,
                jaw_drop: 0.75,
                shoulders: 1.0,
                ..rest
            },
            movement: |pose, amount, t| {
                pose.head_tilt += amount * (0.06 * wave(t, 130.0) + 0.03 * wave(t, 210.0));
                pose.jaw_drop += 0.05 * amount * wave(t, 160.0);
                pose.gaze_x += 0.22 * amount * (4.0 * wave(t, 1300.0)).clamp(-1.0, 1.0);
            },
        },
        Face::Distress => Acting {
            peak: Pose {
                inner_brow_raise: 0.9,
                brow_lower: 1.0,
                lid_tighten: 0.2,
                lip_corner_depress: 1.0,
                chin_raise: 0.7,
                eyes_closed: 0.25,
                gaze_y: 0.35,
                head_tilt: -0.35,
                head_nod: 0.75,
                shoulders: -0.4,
                ..rest
            },
            movement: |pose, amount, t| {
                let sink = amount * smoothstep(t / 1400.0);
                pose.head_nod += 0.2 * sink;
                pose.shoulders -= 0.3 * sink;
                pose.chin_raise += 0.2 * amount * wave(t, 240.0) * pulse(t % 2800.0, 1200.0);
            },
        },
        Face::Relief => Acting {
            peak: Pose {
                inner_brow_raise: 0.75,
                brow_lower: 0.1,
                eyes_closed: 1.0,
                smile: 0.45,
                lip_pucker: 0.45,
                lips_part: 0.5,
                jaw_drop: 0.16,
                head_tilt: -0.8,
                head_nod: -0.7,
                shoulders: -1.0,
                ..rest
            },
            movement: |pose, amount, t| {
                let breath_in = amount * pulse(t, 800.0);
                let breath_out = amount * pulse(t - 400.0, 1500.0);
                pose.shoulders += 1.5 * breath_in;
                pose.head_nod += 0.5 * breath_out - 0.3 * breath_in;
                pose.lip_pucker += 0.4 * breath_out;
                pose.jaw_drop += 0.1 * breath_out - 0.25 * breath_in;
            },
        },
        Face::Anger => Acting {
            peak: Pose {
                brow_lower: 1.0,
                upper_lid_raise: 0.45,
                lid_tighten: 1.0,
                lip_tighten: 1.0,
                lips_part: 1.0,
                scowl: 1.0,
                blush: 0.2,
                gaze_y: -0.1,
                head_nod: 0.5,
                shoulders: 0.6,
                ..rest
            },
            movement: |pose, amount, t| {
                let heave = amount * pulse(t % 1300.0, 1300.0);
                pose.shoulders += 0.35 * heave;
                pose.head_nod += 0.2 * heave;
                pose.nose_wrinkle += 0.25 * heave;
            },
        },
        Face::Surprise => Acting {
            peak: Pose {
                inner_brow_raise: 1.0,
                outer_brow_raise: 1.0,
                upper_lid_raise: 0.9,
                brow_arch: 1.0,
                lip_pucker: 0.62,
                lips_part: 1.0,
                jaw_drop: 0.95,
                head_nod: -0.15,
                shoulders: 0.2,
                ..rest
            },
            movement: |pose, amount, t| {
                let start = amount * pulse(t, 600.0);
                pose.head_nod -= 0.55 * start;
                pose.shoulders += 0.6 * start;
                pose.head_tilt += 0.15 * amount * pulse(t % 3600.0 - 1200.0, 2400.0);
            },
        },
        Face::Disgust => Acting {
            peak: Pose {
                brow_lower: 0.7,
                cheek_raise: 0.55,
                lid_tighten: 0.8,
                nose_wrinkle: 1.0,
                scowl: 0.3,
                upper_lip_raise: 1.0,
                lip_corner_depress: 0.55,
                tongue_show: 1.0,
                lips_part: 0.7,
                eyes_closed: 0.42,
                gaze_x: 0.5,
                head_tilt: -0.65,
                head_nod: -0.3,
                shoulders: 0.5,
                ..rest
            },
            movement: |pose, amount, t| {
                let recoil = amount * pulse(t % 3200.0, 1100.0);
                pose.head_tilt += recoil * (0.1 * wave(t, 220.0) - 0.2);
                pose.shoulders += 0.35 * recoil;
                pose.jaw_drop += 0.12 * recoil;
            },
        },
        Face::Contempt => Acting {
            peak: Pose {
                brow_lower: 0.2,
                smirk: 1.0,
                lip_corner_depress: 0.2,
                lip_press: 0.3,
                eyes_closed: 0.5,
                gaze_x: -0.8,
                gaze_y: 0.15,
                head_tilt: 0.4,
                head_nod: -0.45,
                ..rest
            },
            movement: |pose, amount, t| {
                let scoff = amount * pulse(t % 3800.0 - 250.0, 500.0);
                pose.head_nod -= 0.3 * scoff;
                pose.shoulders += 0.3 * scoff;
                pose.gaze_y += 0.4 * amount * pulse(t % 3800.0 - 1400.0, 1600.0);
            },
        },
        Face::Shame => Acting {
            peak: Pose {
                inner_brow_raise: 0.55,
                brow_lower: 0.2,
                lip_corner_depress: 0.25,
                lip_press: 1.0,
                eyes_closed: 0.49,
                blush: 1.0,
                gaze_x: -0.75,
                gaze_y: 0.9,
                head_tilt: 0.55,
                head_nod: 1.0,
                shoulders: 0.6,
                bearing: -0.85,
                ..rest
            },
            movement: |pose, amount, t| {
                let peek = amount * pulse(t % 4200.0 - 2200.0, 1100.0);
                pose.bearing -= 0.15 * amount * smoothstep(t / 1200.0);
                pose.gaze_x += 0.5 * peek;
                pose.gaze_y -= 0.6 * peek;
            },
        },
        Face::Pride => Acting {
            peak: Pose {
                outer_brow_raise: 0.35,
                cheek_raise: 0.3,
                smile: 0.72,
                chin_raise: 0.45,
                eyes_closed: 0.49,
                scowl: 0.1,
                gaze_y: 0.4,
                head_nod: -1.0,
                bearing: 0.85,
                ..rest
            },
            movement: |pose, amount, t| {
                pose.bearing += 0.15 * amount * smoothstep(t / 900.0);
                pose.shoulders += 0.4 * amount * pulse(t % 4000.0, 2200.0);
                pose.head_tilt += 0.12 * amount * wave(t, 4000.0);
            },
        },
        // Neutral. `Face` may grow, and a test tells when one has no arm.
        _ => Acting { peak: rest, movement: |_, _, _| {} },
    }
}

impl Pose {
    /// One expression at an intensity from 0 (neutral) to 1.
    pub fn of(expression: Expression, intensity: f64) -> Self {
        Self::blend(&[(expression, intensity)])
    }

    /// Several expressions at once. Intensities that add up to more than 1 are scaled down to share the face.
    pub fn blend(parts: &[(Expression, f64)]) -> Self {
        Self::of_faces(
            &parts.iter().map(|&(expression, intensity)| (expression.into(), intensity)).collect::<Vec<_>>(),
        )
    }

    /// [`Pose::blend`], of any faces.
    pub fn of_faces(parts: &[(Face, f64)]) -> Self {
        let total: f64 = parts.iter().map(|&(_, intensity)| unit(intensity)).sum();
        parts.iter().fold(Self::default(), |sum, &(expression, intensity)| {
            let share = unit(intensity) / total.max(1.0);
            sum.zip(&acting(expression).peak, |sum, peak| sum + peak * share)
        })
    }

    /// The face of a mood from −1 to 1 and a magnitude from 0 to 1. A good mood runs from relief to hope as the
    /// magnitude grows, and a bad one from distress to fear. Mood 0 is neutral, and magnitude 0 is not: it is full relief or
    /// distress.
    pub fn from_mood(mood: f64, magnitude: f64) -> Self {
        Self::of_faces(&mood_faces(mood, magnitude))
    }

    /// How strongly a mood from −1 to 1 shows, from 0 to 1.
    pub fn strength_of_mood(mood: f64) -> f64 {
        1.0 - (1.0 - signed(mood).abs()).powi(4)
    }

    /// This pose with the movement of an expression that began `since_ms` ago, at an intensity from 0 to 1:
    /// joy chuckles, hope cranes upward, fear trembles, distress sinks, and relief breathes in and lets go.
    #[must_use]
    pub fn with_motion(self, expression: Expression, intensity: f64, since_ms: f64) -> Self {
        self.moved(expression.into(), intensity, since_ms)
    }

    /// [`Pose::with_motion`], of any face, for one that may be held: see [`Pose::settled`].
    #[must_use]
    pub fn with_motion_of(self, face: Face, intensity: f64, since_ms: f64) -> Self {
        self.settled(face, intensity, since_ms).moved(face, intensity, since_ms)
    }

    fn moved(mut self, face: Face, intensity: f64, since_ms: f64) -> Self {
        (acting(face).movement)(&mut self, unit(intensity), finite(since_ms).max(0.0));
        self
    }

    /// The part of [`Pose::with_motion_of`] that belongs under reduced motion too. Held, relief's shut eyes and open
    /// mouth would read as laughter, so after its sigh the eyes open and the lips close.
    #[must_use]
    pub fn settled(self, face: Face, intensity: f64, since_ms: f64) -> Self {
        if face != Face::Relief {
            return self;
        }
        let calm = Self {
            inner_brow_raise: 0.25,
            smile: 0.3,
            eyes_closed: 0.3,
            head_tilt: -0.25,
            head_nod: -0.1,
            shoulders: -0.7,
            ..Self::default()
        };
        // A pose that is still on its way to relief holds no more of it than its eyes are shut.
        let share = unit(intensity).min(unit(self.eyes_closed))
            * smoothstep((finite(since_ms) - SIGH_MS) / SETTLING_MS);
        self.zip(&calm.zip(&acting(face).peak, |calm, peak| calm - peak), |now, change| now + share * change)
    }
}

/// The blend that [`Pose::from_mood`] draws.
pub(crate) fn mood_faces(mood: f64, magnitude: f64) -> [(Face, f64); 2] {
    let mood = signed(mood);
    let (mild, strong) = if mood < 0.0 { (Face::Distress, Face::Fear) } else { (Face::Relief, Face::Hope) };
    // Both curves are steep where the label changes, so that the face mostly agrees with the label.
    let strength = Pose::strength_of_mood(mood);
    let share = smoothstep((unit(magnitude) - 0.3) / 0.4);
    [(mild, strength * (1.0 - share)), (strong, strength * share)]
}
