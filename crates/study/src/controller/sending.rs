//! When a run's log is uploaded.

use super::ending::PATIENCE_MS;
use super::{Effect, Run};
use crate::delivery::{Failure, Route};

impl Run {
    /// How many uploads have been begun.
    pub fn attempts(&self) -> u32 {
        self.state.outbox.attempts
    }

    /// Whether JATOS has the final log, so that its run may be ended.
    pub fn is_final_at_jatos(&self) -> bool {
        self.state.ended
    }

    /// After a step: puts the log in the outbox, if its service wants it now.
    pub(super) fn post(&mut self, just_completed: bool) {
        if just_completed {
            self.state.outbox.complete = Some(self.log.revision);
        }
        let route = &self.state.key.route;
        if route.takes_revisions() || (just_completed && *route != Route::Download) {
            self.state.outbox.post(self.log.revision);
        }
        if self.is_over() {
            self.await_acknowledgement();
        }
    }

    /// Tries at once. Once the last page has given an upload up for lost, it is not waited for.
    pub(super) fn retry(&mut self) {
        self.state.outbox.hurry();
        if self.is_over() && self.is_out_of_patience() {
            self.state.outbox.give_up_waiting();
        }
    }

    /// Whether an upload is under way.
    pub fn is_sending(&self) -> bool {
        self.state.outbox.is_in_flight()
    }

    pub(super) fn await_acknowledgement(&mut self) {
        self.waiting_since = self.state.clock_ms;
        self.state.outbox.hurry();
        if self.state.outbox.is_pending() {
            self.effects.push(Effect::Wake(PATIENCE_MS));
        }
    }

    pub(super) fn send_if_due(&mut self) {
        // Packing a long log would make a game stutter, so a retry waits for its pause or its end.
        let busy = self.is_in_game() && !self.is_paused();
        if !busy && self.state.outbox.begin(self.state.clock_ms) {
            self.effects.extend([Effect::SaveState, Effect::Send]);
        }
        let delivered = self.is_over() && !self.state.outbox.is_pending();
        if delivered && self.state.key.route == Route::Jatos && !self.state.ended {
            self.state.ended = true;
            self.effects.extend([Effect::SaveState, Effect::EndJatos]);
        }
    }

    pub(super) fn sent(&mut self, revision: u32, result: Result<(), Failure>) {
        let Err(failure) = result else {
            self.state.outbox.succeed(revision);
            self.effects.push(Effect::SaveState);
            return;
        };
        // This browser lost a save and went back a little. Without a higher revision, nothing more would be stored.
        if let Failure::Behind(stored) = failure {
            self.log.revision = self.log.revision.max(stored);
            self.changed();
            self.state.outbox.post(self.log.revision);
        }
        let jitter = self.log.seed.stream(&format!("retry {}", self.attempts())).uniform();
        let wait = self.state.outbox.fail(failure, self.state.clock_ms, jitter);
        self.effects.extend((!self.is_erased()).then_some(Effect::Wake(wait)));
    }
}
