//! Small movements that keep a face alive. Each is a pure function of time, so a replay shows the same.

use std::f64::consts::TAU;

use affectarium_emotion::Expression;

use crate::{
    Pose,
    pose::{smoothstep, unit},
};

const BREATH_MS: f64 = 4200.0;
const BLINK_MS: f64 = 190.0;
/// Each stretch of this length holds one blink.
const BLINK_WINDOW_MS: f64 = 4300.0;

impl Pose {
    /// This pose with the blinks and breaths that every face has. People with different `individual` numbers
    /// are out of step with each other. The eyes are open at time 0.
    #[must_use]
    pub fn with_idle(mut self, time_ms: f64, individual: u32) -> Self {
        let time_ms = finite(time_ms);
        let window = (time_ms / BLINK_WINDOW_MS).floor();
        let phase = scatter(f64::from(individual));
        let blink_at = (window + 0.1 + 0.8 * scatter(window + f64::from(individual))) * BLINK_WINDOW_MS;
        self.eyes_closed += (1.0 - self.eyes_closed) * pulse(time_ms - blink_at, BLINK_MS);
        self.shoulders += 0.08 * wave(time_ms + phase * BREATH_MS, BREATH_MS);
        self
    }

    /// This pose with the movement of an expression that began `since_ms` ago, at an intensity from 0 to 1:
    /// joy chuckles, hope cranes upward, fear trembles, distress sinks, and relief breathes in and lets go.
    #[must_use]
    pub fn with_motion(mut self, expression: Expression, intensity: f64, since_ms: f64) -> Self {
        let (amount, t) = (unit(intensity), finite(since_ms).max(0.0));
        match expression {
            Expression::Neutral => {}
            Expression::Joy => {
                let chuckle = amount * wave(t, 310.0) * pulse(t % 3400.0, 1500.0);
                self.jaw_drop += 0.13 * chuckle;
                self.head_nod -= 0.16 * chuckle;
                self.shoulders += 0.22 * chuckle;
            }
            Expression::Hope => {
                self.head_tilt += 0.14 * amount * wave(t, 3000.0);
                self.head_nod -= 0.25 * amount * pulse(t % 3000.0, 3000.0);
            }
            Expression::Fear => {
                self.head_tilt += amount * (0.06 * wave(t, 130.0) + 0.03 * wave(t, 210.0));
                self.jaw_drop += 0.05 * amount * wave(t, 160.0);
                self.gaze_x += 0.22 * amount * (4.0 * wave(t, 1300.0)).clamp(-1.0, 1.0);
            }
            Expression::Distress => {
                let sink = amount * smoothstep(t / 1400.0);
                self.head_nod += 0.2 * sink;
                self.shoulders -= 0.3 * sink;
                self.chin_raise += 0.2 * amount * wave(t, 240.0) * pulse(t % 2800.0, 1200.0);
            }
            Expression::Relief => {
                let breath_in = amount * pulse(t, 800.0);
                let breath_out = amount * pulse(t - 400.0, 1500.0);
                self.shoulders += 1.5 * breath_in;
                self.head_nod += 0.5 * breath_out - 0.3 * breath_in;
                self.lip_pucker += 0.4 * breath_out;
                self.jaw_drop += 0.1 * breath_out - 0.25 * breath_in;
            }
        }
        self
    }
}

fn finite(time_ms: f64) -> f64 {
    if time_ms.is_finite() { time_ms } else { 0.0 }
}

fn wave(time_ms: f64, period_ms: f64) -> f64 {
    libm::sin(TAU * (time_ms % period_ms) / period_ms)
}

/// Rises from 0 to 1 and falls back within `length_ms`; 0 before and after.
fn pulse(time_ms: f64, length_ms: f64) -> f64 {
    smoothstep(1.0 - (2.0 * time_ms / length_ms - 1.0).abs())
}

/// Spreads successive numbers evenly over 0..1, by the golden ratio.
fn scatter(n: f64) -> f64 {
    (n * 0.618_033_988_749_895).rem_euclid(1.0)
}
