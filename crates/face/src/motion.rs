//! Small movements that keep a face alive. Each is a pure function of time, so a replay shows the same.

use std::f64::consts::TAU;

use crate::pose::{Pose, smoothstep};

const BREATH_MS: f64 = 4200.0;
const BLINK_MS: f64 = 190.0;
/// Each stretch of this length holds one blink.
const BLINK_WINDOW_MS: f64 = 4300.0;

impl Pose {
    /// This pose with the blinks and breaths that every face has. People with different `individual` numbers
    /// are out of step with each other. The eyes are open at time 0.
    #[must_use]
    pub fn with_idle(self, time_ms: f64, individual: u32) -> Self {
        self.with_idle_until(time_ms, individual, f64::INFINITY)
    }

    /// The same for a clock that will wait at `halt_ms`, as for a choice. A blink that would be under way then
    /// is left out, so that nobody waits with their eyes shut.
    #[must_use]
    pub fn with_idle_until(mut self, time_ms: f64, individual: u32, halt_ms: f64) -> Self {
        let time_ms = finite(time_ms);
        let window = (time_ms / BLINK_WINDOW_MS).floor();
        let phase = scatter(f64::from(individual));
        let blink_at = (window + 0.1 + 0.8 * scatter(window + f64::from(individual))) * BLINK_WINDOW_MS;
        if !(blink_at..blink_at + BLINK_MS).contains(&halt_ms) {
            self.eyes_closed += (1.0 - self.eyes_closed) * pulse(time_ms - blink_at, BLINK_MS);
        }
        self.shoulders += 0.08 * wave(time_ms + phase * BREATH_MS, BREATH_MS);
        self
    }
}

pub(crate) fn finite(time_ms: f64) -> f64 {
    if time_ms.is_finite() { time_ms } else { 0.0 }
}

pub(crate) fn wave(time_ms: f64, period_ms: f64) -> f64 {
    libm::sin(TAU * (time_ms % period_ms) / period_ms)
}

/// Rises from 0 to 1 and falls back within `length_ms`; 0 before and after.
pub(crate) fn pulse(time_ms: f64, length_ms: f64) -> f64 {
    smoothstep(1.0 - (2.0 * time_ms / length_ms - 1.0).abs())
}

/// Spreads successive numbers evenly over 0..1, by the golden ratio.
fn scatter(n: f64) -> f64 {
    (n * 0.618_033_988_749_895).rem_euclid(1.0)
}
