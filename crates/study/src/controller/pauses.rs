//! Time in which the participant wasn't looking.

use super::Run;
use crate::log::{Pause, PauseReason};

impl Run {
    /// Whether the tab is hidden or a menu is open.
    pub fn is_paused(&self) -> bool {
        self.reason().is_some()
    }

    fn reason(&self) -> Option<PauseReason> {
        [(self.hidden, PauseReason::Hidden), (self.menu, PauseReason::Menu)]
            .into_iter()
            .find(|it| it.0)
            .map(|it| it.1)
    }

    pub(super) fn set_paused(&mut self, reason: PauseReason, paused: bool) {
        let before = self.reason();
        match reason {
            PauseReason::Hidden => self.hidden = paused,
            PauseReason::Menu => self.menu = paused,
            PauseReason::Reload => {}
        }
        if self.reason() != before && !self.is_over() {
            self.close_pause();
            self.open_pause();
            self.changed_aside();
        }
    }

    pub(super) fn open_pause(&mut self) {
        if let Some(reason) = self.reason().filter(|_| !self.is_over()) {
            let pause =
                Pause { step: self.index() as u32, reason, at_ms: self.state.clock_ms, duration_ms: None };
            self.log.pauses.push(pause);
        }
    }

    pub(super) fn close_pause(&mut self) {
        let now = self.state.clock_ms;
        if let Some(pause) = self.log.pauses.last_mut().filter(|pause| pause.duration_ms.is_none()) {
            let duration = now.saturating_sub(pause.at_ms);
            pause.duration_ms = Some(duration);
            self.current().paused_ms += duration;
        }
    }

    /// How long the page on show has been in view.
    pub(super) fn active_ms(&self) -> u64 {
        let open = self.log.pauses.last().filter(|pause| pause.duration_ms.is_none());
        let until = open.map_or(self.state.clock_ms, |pause| pause.at_ms);
        self.log.steps.last().map_or(0, |step| until.saturating_sub(step.started_ms + step.paused_ms))
    }
}
