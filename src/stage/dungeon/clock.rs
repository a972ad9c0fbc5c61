//! Turns the display's frames into the game's fixed ticks.

use affectarium_scenes::dungeon::TICKS_PER_SECOND;

pub const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;
/// After a longer stall the game slips, so that the hero isn't killed while the picture stands still.
const LONGEST_FRAME_MS: f64 = 250.0;
const MAX_SPEED: f64 = 100.0;

/// What one frame owes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub ticks: u32,
    /// The frames missed since the last one, against sixty a second.
    pub dropped: u32,
}

#[derive(Debug, Default)]
pub struct Clock {
    last_ms: Option<f64>,
    /// Time that is not yet a whole tick, in ticks.
    owed: f64,
    /// Time that frames have run late and that is not yet a whole dropped frame, in ticks.
    late: f64,
}

impl Clock {
    pub fn advance(&mut self, now_ms: f64, speed: f64) -> Frame {
        let Some(last_ms) = self.last_ms.replace(now_ms) else { return Frame::default() };
        let elapsed = (now_ms - last_ms).max(0.0);
        let speed = if speed > 0.0 { speed.min(MAX_SPEED) } else { 1.0 };
        self.owed += elapsed.min(LONGEST_FRAME_MS) * speed / TICK_MS;
        // Early frames make up for late ones a little, so that a coarse timer's jitter counts for nothing.
        self.late = (self.late + elapsed / TICK_MS - 1.0).max(self.late.min(-0.25));
        let frame = Frame { ticks: self.owed as u32, dropped: (self.late + 0.5) as u32 };
        self.owed -= f64::from(frame.ticks);
        self.late -= f64::from(frame.dropped);
        frame
    }

    /// The time until the next frame will not count.
    pub fn stop(&mut self) {
        self.last_ms = None;
    }

    /// How far the picture is from the tick before last to the last, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.owed
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::*;

    /// The ticks and dropped frames of ten seconds, on a timer that counts whole milliseconds.
    fn ten_seconds(hertz: u32, speed: f64) -> (u32, u32) {
        let mut clock = Clock::default();
        let times = (0..=10 * hertz).map(|frame| (f64::from(frame) * 1000.0 / f64::from(hertz)).round());
        let frames: Vec<Frame> = times.map(|now| clock.advance(now, speed)).collect();
        let ticks = f64::from(frames.iter().map(|it| it.ticks).sum::<u32>()) + clock.fraction();
        (ticks.round() as u32, frames.iter().map(|it| it.dropped).sum())
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn every_display_gives_sixty_ticks_a_second() {
        for (hertz, dropped) in [(20, 400), (30, 300), (50, 100), (60, 0), (75, 0), (144, 0), (240, 0)] {
            assert_eq!(ten_seconds(hertz, 1.0), (600, dropped), "{hertz} Hz");
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn speed_is_kept_within_bounds() {
        for (speed, ticks) in [(0.5, 300), (20.0, 12_000), (1e9, 60_000), (0.0, 600), (f64::NAN, 600)] {
            assert_eq!(ten_seconds(60, speed).0, ticks, "speed {speed}");
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_stall_is_logged_but_not_caught_up_and_a_pause_is_neither() {
        let mut clock = Clock::default();
        clock.advance(0.0, 1.0);
        let stall = clock.advance(5005.0, 1.0);
        assert!((14..=15).contains(&stall.ticks) && stall.dropped == 299, "{stall:?}");
        clock.stop();
        assert_eq!(clock.advance(60_000.0, 1.0), Frame::default());
    }
}
