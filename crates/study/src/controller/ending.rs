//! What can honestly be said at the end: whether the data arrived, or is gone.

use super::{Effect, Event, Run};
use crate::delivery::{Failure, Outbox, Route, RunKey};

/// How long the last page waits on a silent server before it offers the way round.
pub(super) const PATIENCE_MS: u64 = 20_000;

/// Where a finished run's log stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handover {
    /// Nothing is sent: the participant has to download it.
    DownloadOnly,
    /// On its way.
    Sending,
    /// Acknowledged.
    Delivered,
    /// It keeps failing, for this reason. Retries go on, unless the run [is erased](Run::is_erased).
    Failing(String),
}

impl Run {
    /// On the last page: where the log stands.
    pub fn handover(&self) -> Option<Handover> {
        let outbox = &self.state.outbox;
        let is_stuck = outbox.has_failed() || self.is_out_of_patience();
        self.is_over().then(|| match outbox.trouble() {
            _ if self.state.key.route == Route::Download => Handover::DownloadOnly,
            _ if !outbox.is_pending() => Handover::Delivered,
            // What is still on its way is only the time spent on the last pages.
            _ if is_stuck && outbox.has_delivered_answers() && !self.is_erased() => Handover::Delivered,
            Some(failure) => Handover::Failing(failure.to_string()),
            None if self.is_out_of_patience() => Handover::Failing("the server is not answering".into()),
            None => Handover::Sending,
        })
    }

    /// Whether the experimenter has erased the run at its service, which then takes no more of it.
    pub fn is_erased(&self) -> bool {
        self.state.outbox.is_erased()
    }

    pub(super) fn is_out_of_patience(&self) -> bool {
        self.state.clock_ms >= self.waiting_since + PATIENCE_MS
    }
}

/// What has become of a withdrawn run's data, away from this computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    /// None was ever sent.
    NeverSent,
    /// Its service is being asked to erase it.
    Erasing,
    /// The collector has erased it.
    Erased,
    /// JATOS has erased it, but keeps its own record that there was a run, with the link's parameters.
    Overwritten,
    /// The service can't be reached. Retries go on.
    Unreachable,
    /// It has, or may have, reached a service from which only the experimenter can remove it.
    Beyond {
        /// Whether it is known to have arrived.
        certainly: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Withdrawal {
    pub key: RunKey,
    pub recall: Recall,
    failures: u32,
    in_flight: bool,
}

impl Withdrawal {
    pub fn begin(run: &Run) -> (Self, Vec<Effect>) {
        let (key, outbox) = (run.state.key.clone(), &run.state.outbox);
        let recall = match key.route {
            // Even without an upload it may hold a slot, and a late first upload has to be refused.
            Route::Collector { .. } => Recall::Erasing,
            Route::Jatos => Recall::Erasing,
            _ if outbox.attempts == 0 => Recall::NeverSent,
            _ => Recall::Beyond { certainly: outbox.has_delivered() },
        };
        let in_flight = recall == Recall::Erasing;
        let effects =
            [Effect::Forget(key.clone())].into_iter().chain(in_flight.then(|| Effect::Recall(key.clone())));
        (Self { key: key.clone(), recall, failures: 0, in_flight }, effects.collect())
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Recalled(Ok(())) => {
                self.recall =
                    if self.key.route == Route::Jatos { Recall::Overwritten } else { Recall::Erased };
                Vec::new()
            }
            Event::Recalled(Err(Failure::Refused(_))) if self.key.route == Route::Jatos => {
                self.recall = Recall::Beyond { certainly: true };
                Vec::new()
            }
            Event::Recalled(Err(_)) => {
                (self.recall, self.in_flight, self.failures) =
                    (Recall::Unreachable, false, self.failures + 1);
                vec![Effect::Wake(Outbox::back_off(self.failures, 1.0))]
            }
            Event::Wake | Event::Retry if self.recall == Recall::Unreachable && !self.in_flight => {
                self.in_flight = true;
                vec![Effect::Recall(self.key.clone())]
            }
            _ => Vec::new(),
        }
    }
}
