//! Replays a log from nothing but the log.

use affectarium_scenes::Mismatch;

use crate::kinds::step::Fault;
use crate::log::{Log, Status};
use crate::{Page, StrayStep, Visit};

/// What was replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Beats of lines and stories.
    pub beats: usize,
    /// Ticks of dungeons.
    pub ticks: u64,
    /// Scenes whose faces came from a script. Code in a log is never run, so those faces were taken as recorded.
    pub scripted: usize,
}

/// Where a log fails to reproduce what it recorded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The embedded study is not the one that was hashed.
    #[error("the study in the log does not match its hash")]
    Hash,
    /// The order is not one of the study's.
    #[error("the order in the log is not the study's order of that index")]
    Order,
    /// A step is not what the study and the order lead to, or can't be replayed.
    #[error("{step}: {cause}")]
    Step {
        /// Which.
        step: String,
        /// Why.
        cause: String,
    },
    /// A scene's replay differs.
    #[error("{step}: {mismatch}")]
    Scene {
        /// Which.
        step: String,
        /// The first beat or tick that differs.
        mismatch: Mismatch,
    },
}

/// Checks the study's hash, the order, the sequence of steps, every seed and every scene.
pub fn verify(log: &Log) -> Result<Verified, VerifyError> {
    let study = &log.as_run.study;
    if log.as_run.hash() != log.study_hash {
        return Err(VerifyError::Hash);
    }
    if log.assignment.as_ref().is_some_and(|it| study.orders().get(it.index as usize) != Some(&it.order)) {
        return Err(VerifyError::Order);
    }
    let stray = |StrayStep { index }| VerifyError::Step {
        step: format!("step {}", index + 1),
        cause: "it is not the step and condition that the order leads to".into(),
    };
    let visits = log.visits().map_err(stray)?;
    let mut verified = Verified::default();
    for visit in &visits {
        let replayed = verify_step(log, visit, is_abandoned(&visits, visit))
            .map_err(|fault| blame(visit.index, &visit.page, fault))?;
        verified.beats += replayed.beats;
        verified.ticks += replayed.ticks;
        verified.scripted += replayed.scripted;
    }
    let pages = study.pages(log.order());
    let reached = pages.iter().position(|page| visits.last().is_some_and(|last| last.record.is_of(page)));
    let mut unreached = pages.into_iter().enumerate().skip(reached.map_or(0, |last| last + 1));
    match unreached.find(|(_, page)| is_due(log, page) && !log.is_screened_out()) {
        Some((index, page)) => Err(blame(index, &page, Fault::Record(INCOMPLETE.into()))),
        None => Ok(verified),
    }
}

const INCOMPLETE: &str = "the log is marked complete, but this step is not";

/// Whether the log claims to have got past `page`.
fn is_due(log: &Log, page: &Page) -> bool {
    log.status == Status::Complete && page.step.kind.collects()
}

/// Whether this step, or one before it in its trial, could not be shown.
fn is_abandoned(visits: &[Visit], visit: &Visit) -> bool {
    let mut trial = visits[..=visit.index].iter().filter(|it| it.record.trial == visit.record.trial);
    trial.any(|it| it.kind().abandonment(it.record).is_some())
}

fn verify_step(log: &Log, visit: &Visit, is_abandoned: bool) -> Result<Verified, Fault> {
    let record = visit.record;
    let cause = if is_due(log, &visit.page) && record.ended_ms.is_none() {
        INCOMPLETE
    } else if record.skipped && log.pilot.is_none() && !is_abandoned {
        "it is marked as skipped, which only a pilot run can do"
    } else if record.unshown == log.past(&visit.page, visit.index).holds(&visit.page.step.when, &[]) {
        "whether it was shown is not what its \"when\" gives"
    } else if record.seed.map_or(visit.page.step.kind.is_scene(), |recorded| recorded != visit.seed) {
        "its seed does not come from the run's"
    } else if record.stimulus != visit.stimulus.map(|stimulus| stimulus.name(&visit.page.id)) {
        "its stimulus is not the one that its order deals"
    } else {
        let replayed = visit.kind().verify(visit)?;
        return Ok(Verified { scripted: verify_performance(visit)?.into(), ..replayed });
    };
    Err(Fault::Record(cause.into()))
}

/// Holds a model's faces against the scene's events. Says whether they were a script's, and so were left alone.
fn verify_performance(visit: &Visit) -> Result<bool, Fault> {
    let Some(take) = visit.take() else { return Ok(false) };
    let (condition, is_over) = (visit.page.condition()?, visit.record.is_finished());
    let recorded = match &take.record.performance {
        None if !visit.is_performed() => return Ok(false),
        Some(recorded) if visit.is_performed() && (recorded.complete || !is_over) => recorded,
        _ => {
            return Err(Fault::Record(
                "its faces are not recorded as its condition's model records them".into(),
            ));
        }
    };
    if visit.bundle.study.script_of(condition).is_some() {
        return Ok(true);
    }
    let replayed = take.performer(condition)?.perform_alone();
    let compared = if is_over { recorded.cues.len().max(replayed.cues.len()) } else { recorded.cues.len() };
    match (0..compared).find(|&index| recorded.cues.get(index) != replayed.cues.get(index)) {
        None if recorded.fault == replayed.fault => Ok(false),
        None => Err(Fault::Record("its model is marked as failed, and did not fail".into())),
        Some(index) => {
            let [theirs, ours] = [recorded, &replayed].map(|it| crate::written::text(&it.cues.get(index)));
            let detail = format!("the log has {theirs}, the replay gives {ours}");
            Err(Fault::Replay(Mismatch { at: format!("cue {}", index + 1), detail }))
        }
    }
}

fn blame(index: usize, page: &Page, fault: Fault) -> VerifyError {
    let step = match page.trial {
        Some(trial) => format!("step {} (trial {})", index + 1, trial.number),
        None => format!("step {}", index + 1),
    };
    match fault {
        Fault::Record(cause) => VerifyError::Step { step, cause },
        Fault::Replay(mismatch) => VerifyError::Scene { step, mismatch },
    }
}
