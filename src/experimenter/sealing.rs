//! Putting lab mode's runs under its lock.

use affectarium_study::controller::{Controller, Launch, Now};

use crate::browser::storage::{Storage, StorageError};

/// Which of the runs that are still in the open are sealed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runs {
    Finished,
    /// The unfinished ones too, which ends them.
    All,
}

/// Once lab mode is set up: seals runs, but never a pilot's or `except`. Returns how many unfinished ones remain.
pub async fn seal(storage: &Storage, runs: Runs, except: Option<&str>) -> Result<usize, StorageError> {
    let (Some(lock), mut unfinished) = (storage.lock().await?, 0) else { return Ok(0) };
    for stored in storage.open_runs().await? {
        let resumed = Controller::resume(&stored, &Launch::new([0; 48]), Now::default()).ok();
        match resumed.as_ref().and_then(|(controller, _)| controller.run()) {
            Some(run) if run.log().pilot.is_some() || Some(run.log().id.as_str()) == except => {}
            Some(run) if run.is_over() || runs == Runs::All => storage.put_away(&lock, run).await?,
            Some(_) | None => unfinished += 1,
        }
    }
    Ok(unfinished)
}
