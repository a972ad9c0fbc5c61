//! Replays a log from nothing but the log.

use affectarium_scenes::{Mismatch, Seed, dungeon};

use crate::format::StepKind;
use crate::log::{Log, Rules, SceneRecord, Status};
use crate::{Bundle, Page};

/// What was replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Beats of lines.
    pub beats: usize,
    /// Ticks of dungeons.
    pub ticks: u64,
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
    let pages = study.pages(log.order());
    let mut verified = Verified::default();
    for index in 0..pages.len().max(log.steps.len()) {
        let (page, record) = (pages.get(index), log.steps.get(index));
        let step = match page.and_then(|page| page.trial) {
            Some(trial) => format!("step {} (trial {})", index + 1, trial.number),
            None => format!("step {}", index + 1),
        };
        let fail = |cause: &str| VerifyError::Step { step: step.clone(), cause: cause.into() };
        let page = page.ok_or_else(|| fail("the study has no such step"))?;
        let ended = record.is_some_and(|record| record.ended_ms.is_some());
        if log.status == Status::Complete && page.step.kind.collects() && !ended {
            return Err(fail("the log is marked complete, but this step is not"));
        }
        let Some(record) = record else { continue };
        let trial = page.trial.map(|trial| (trial.number, trial.condition.id.clone()));
        if record.id != page.id || record.trial.zip(record.condition.clone()) != trial {
            return Err(fail("it is not the step and condition that the order leads to"));
        }
        let seed = page.seed(study, log.seed);
        if record.seed.map_or(page.step.kind.is_scene(), |recorded| recorded != seed) {
            return Err(fail("its seed does not come from the run's"));
        }
        let faces = log.as_run.faces_to_name(page.step, seed);
        let named = record.faces.iter().map(|naming| (&naming.person, naming.shown));
        if !named.eq(faces
            .iter()
            .take(if ended { faces.len() } else { record.faces.len() })
            .map(|it| (&it.0.name, it.1)))
        {
            return Err(fail("its faces are not those that its seed gives"));
        }
        let unstarted = SceneRecord::default();
        let scene = record.scene.as_ref().unwrap_or(&unstarted);
        match replay(&log.as_run, page, seed, scene, ended, &mut verified) {
            Ok(Ok(())) => {}
            Ok(Err(mismatch)) => return Err(VerifyError::Scene { step, mismatch }),
            Err(cause) => return Err(fail(&cause)),
        }
    }
    Ok(verified)
}

/// The outer error says why there can be no replay; the inner one, where the replay differs.
fn replay(
    bundle: &Bundle,
    page: &Page,
    seed: Seed,
    scene: &SceneRecord,
    ended: bool,
    verified: &mut Verified,
) -> Result<Result<(), Mismatch>, String> {
    let known = |current: u32| match scene.rules_version {
        version if version == current => Ok(()),
        version => {
            Err(format!("it ran under rules of version {version}, and this program has version {current}"))
        }
    };
    let Some(trial) = page.trial else { return Ok(Ok(())) };
    match (&page.step.kind, &scene.line, &scene.dungeon) {
        (StepKind::Line { .. }, Some(record), _) => {
            known(Rules::CURRENT.line)?;
            verified.beats += record.beats.len();
            Ok(bundle.play_line(page.step, trial.condition, seed, &scene.actions())?.0.compare(record))
        }
        (StepKind::Dungeon { .. }, _, Some(record)) if !ended || record.ending.is_some() => {
            known(Rules::CURRENT.dungeon)?;
            verified.ticks += u64::from(record.ticks);
            Ok(dungeon::verify(&bundle.dungeon_setup(page.step, trial.condition, seed)?, record))
        }
        (kind, ..) if kind.is_scene() && ended => {
            Err("the scene is marked as over, but its record is not".into())
        }
        _ => Ok(Ok(())),
    }
}
