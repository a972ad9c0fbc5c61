//! Which revision still has to arrive, and when to try next.

use serde::{Deserialize, Serialize};

use super::Failure;

/// After this many failures in a row, the participant is told.
const PATIENCE: u32 = 3;
const FIRST_WAIT_MS: u64 = 1000;
const LONGEST_WAIT_MS: u64 = 60_000;

/// What is stored outlives a reload; the rest starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outbox {
    due: u32,
    acknowledged: u32,
    /// The first revision that holds every answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete: Option<u32>,
    /// Uploads begun, ever.
    pub attempts: u32,
    #[serde(skip)]
    in_flight: bool,
    #[serde(skip)]
    failures: u32,
    #[serde(skip)]
    retry_at: u64,
    #[serde(skip)]
    last: Option<Failure>,
}

impl Outbox {
    /// Makes `revision` due at once.
    pub fn post(&mut self, revision: u32) {
        self.due = revision;
        self.hurry();
    }

    /// Skips the rest of the wait.
    pub fn hurry(&mut self) {
        self.retry_at = 0;
    }

    /// Stops waiting for the upload under way, which may never be answered. If it still is, that counts.
    pub fn give_up_waiting(&mut self) {
        self.in_flight = false;
    }

    /// Whether a revision with every answer has arrived, though a later one may not have.
    pub fn has_delivered_answers(&self) -> bool {
        self.complete.is_some_and(|complete| self.acknowledged >= complete)
    }

    pub fn is_in_flight(&self) -> bool {
        self.in_flight
    }

    pub fn has_failed(&self) -> bool {
        self.last.is_some()
    }

    pub fn is_erased(&self) -> bool {
        self.last == Some(Failure::Erased)
    }

    pub fn is_pending(&self) -> bool {
        self.acknowledged < self.due
    }

    pub fn has_delivered(&self) -> bool {
        self.acknowledged > 0
    }

    /// Whether an upload should begin now; if so it counts as begun.
    pub fn begin(&mut self, now_ms: u64) -> bool {
        let go = self.is_pending() && !self.in_flight && now_ms >= self.retry_at && !self.is_erased();
        if go {
            self.in_flight = true;
            self.attempts += 1;
        }
        go
    }

    pub fn succeed(&mut self, revision: u32) {
        *self = Self {
            due: self.due,
            acknowledged: revision.max(self.acknowledged),
            complete: self.complete,
            attempts: self.attempts,
            ..Self::default()
        };
    }

    /// Returns how long to wait. `jitter`, from 0 to 1, keeps a room full of participants from retrying in step.
    pub fn fail(&mut self, failure: Failure, now_ms: u64, jitter: f64) -> u64 {
        let wait = Self::back_off(self.failures, jitter);
        (self.in_flight, self.failures, self.retry_at, self.last) =
            (false, self.failures + 1, now_ms + wait, Some(failure));
        wait
    }

    pub fn back_off(failures: u32, jitter: f64) -> u64 {
        ((FIRST_WAIT_MS << failures.min(16)).min(LONGEST_WAIT_MS) as f64 * (0.75 + 0.25 * jitter)) as u64
    }

    /// The latest failure, once there is little hope that the next try will do better.
    pub fn trouble(&self) -> Option<&Failure> {
        let hopeless = |last: &&Failure| {
            self.failures >= PATIENCE || matches!(last, Failure::Refused(_) | Failure::Erased)
        };
        self.last.as_ref().filter(hopeless)
    }
}
