//! How a portrait's frame shows reputation.

/// A frame drains like a dial as reputation falls, besides turning from blue through amber to red.
pub(super) fn frame_style(reputation: f64) -> String {
    const STOPS: [(f64, [f64; 3]); 4] = [
        (0.2, [190.0, 40.0, 35.0]),
        (0.6, [226.0, 146.0, 16.0]),
        (0.8, [58.0, 140.0, 140.0]),
        (1.0, [26.0, 84.0, 140.0]),
    ];
    let upper = STOPS.iter().position(|stop| reputation <= stop.0).unwrap_or(3).max(1);
    let ((from, low), (to, high)) = (STOPS[upper - 1], STOPS[upper]);
    let share = ((reputation - from) / (to - from)).clamp(0.0, 1.0);
    let [r, g, b] = [0, 1, 2].map(|i| low[i] + (high[i] - low[i]) * share);
    format!("--tone:rgb({r:.0} {g:.0} {b:.0});--level:{reputation:.3}turn")
}
