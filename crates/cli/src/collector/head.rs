//! What the collector reads of a log, and which of two revisions stays.

use affectarium_study::log::Status;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::folder::Held;

pub const MAX_POOL_NAME: usize = 100;

/// The little of a log that the collector reads, so that it also takes the logs of later releases.
#[derive(Deserialize)]
pub struct Head {
    pub format: String,
    pub id: String,
    pub revision: u32,
    pub status: Status,
    pilot: Option<IgnoredAny>,
    assignment: Option<AssignmentHead>,
    steps: Vec<IgnoredAny>,
    as_run: AsRunHead,
}

#[derive(Deserialize)]
struct AssignmentHead {
    pool: String,
    index: u32,
}

#[derive(Deserialize)]
struct AsRunHead {
    study: StudyHead,
}

#[derive(Deserialize)]
struct StudyHead {
    id: String,
    assignment: SlotHead,
}

#[derive(Deserialize)]
struct SlotHead {
    slot_minutes: u32,
}

impl Head {
    pub fn study(&self) -> &str {
        &self.as_run.study.id
    }

    pub fn is_pilot(&self) -> bool {
        self.pilot.is_some()
    }

    /// The slot that the log shows, also if its order fell back to chance. A pilot run has none.
    pub fn held(&self) -> Option<Held> {
        let assignment =
            self.assignment.as_ref().filter(|given| !self.is_pilot() && given.pool.len() <= MAX_POOL_NAME)?;
        let (slot_minutes, complete) =
            (self.as_run.study.assignment.slot_minutes, self.status == Status::Complete);
        Some(Held { pool: assignment.pool.clone(), order: assignment.index, slot_minutes, complete })
    }
}

/// A browser that lost some saves goes back, and can then reach a higher revision with less in it. So a log
/// must also have got as far, and must leave a complete one's finished steps as they are.
pub fn supersedes((new, new_json): (&Head, &[u8]), (kept, kept_json): (&Head, &[u8])) -> bool {
    #[derive(Default, Deserialize)]
    struct Steps {
        steps: Vec<serde_json::Value>,
    }
    let finished = |json| {
        let steps = serde_json::from_slice::<Steps>(json).unwrap_or_default().steps;
        steps.into_iter().take(kept.steps.len().saturating_sub(1))
    };
    new.revision > kept.revision
        && new.steps.len() >= kept.steps.len()
        && (kept.status != Status::Complete
            || new.status == Status::Complete && finished(new_json).eq(finished(kept_json)))
}
