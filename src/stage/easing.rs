//! The one curve by which everything on the stage starts and stops.

/// Rises smoothly from 0 to 1 while `t` goes from `start` to `end`.
pub fn ease(t: f64, start: f64, end: f64) -> f64 {
    let t = ((t - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
