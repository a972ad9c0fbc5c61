//! Time in which the participant wasn't looking.

use super::Run;
use crate::log::{Pause, PauseReason, Status};

impl Run {
    /// Whether the tab is hidden, a menu is open, or the device lacks what the study requires.
    pub fn is_paused(&self) -> bool {
        self.reason().is_some()
    }

    /// Whether there is more to answer, and the device no longer has what the study requires. A bot needs nothing.
    pub fn lacks_equipment(&self) -> bool {
        let is_bot = self.log.simulated || self.log.pilot.is_some_and(|pilot| pilot.autoplay);
        let lacks = self.equipment.as_ref().is_some_and(|has| !self.log.as_run.study.requires.fits(has));
        lacks && !is_bot && self.log.status == Status::InProgress
    }

    fn reason(&self) -> Option<PauseReason> {
        let is_in_dialog = self.menu || self.lacks_equipment();
        self.hidden.then_some(PauseReason::Hidden).or(is_in_dialog.then_some(PauseReason::Menu))
    }

    pub(super) fn set_paused(&mut self, reason: PauseReason, paused: bool) {
        self.change_pause(|run| match reason {
            PauseReason::Hidden => run.hidden = paused,
            PauseReason::Menu => run.menu = paused,
            PauseReason::Reload => {}
        });
    }

    /// Makes a change, and logs the pause that it begins or ends.
    pub(super) fn change_pause(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.reason();
        change(self);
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
