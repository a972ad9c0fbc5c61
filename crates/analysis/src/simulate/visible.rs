//! How often two conditions show different faces for the very same events.

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::Replay;
use affectarium_study::format::Condition;
use affectarium_study::log::Log;

use crate::pairs;

/// For each pair of conditions, in the study's order: how many faces differed, and how many were compared.
pub fn differences(log: &Log) -> Result<Vec<[usize; 2]>, String> {
    let (bundle, study) = (&log.as_run, &log.as_run.study);
    let mut counts = vec![[0; 2]; pairs(&study.conditions).count()];
    for (page, step) in study.pages(log.order()).iter().zip(&log.steps) {
        let Some((scene, seed)) = step.scene.as_ref().zip(step.seed) else { continue };
        let faces = |condition: &Condition| -> Result<Vec<Expression>, String> {
            if !page.step.only.is_empty() && !page.step.only.contains(&condition.id) {
                return Ok(Vec::new());
            }
            let Some(record) = &scene.dungeon else {
                let beats = bundle.play_line(page.step, condition, seed, &scene.actions())?.0.beats;
                return Ok(beats.iter().flat_map(|beat| &beat.line).map(|person| person.shown).collect());
            };
            let setup = bundle.dungeon_setup(page.step, condition, seed)?;
            let mut replay = Replay::new(&setup, record).map_err(|error| error.to_string())?;
            Ok(record
                .samples()
                .map(|it| replay.seek(it.tick).shown().map_or(Expression::Neutral, |it| it.face))
                .collect())
        };
        let shown = study.conditions.iter().map(faces).collect::<Result<Vec<_>, _>>()?;
        for ([differing, all], (first, second)) in counts.iter_mut().zip(pairs(&shown)) {
            *differing += first.iter().zip(second).filter(|(a, b)| a != b).count();
            *all += first.len().min(second.len());
        }
    }
    Ok(counts)
}
