//! How often two conditions show different faces for the very same events.

use affectarium_emotion::Face;
use affectarium_study::Visit;
use affectarium_study::format::Condition;
use affectarium_study::log::Log;
use affectarium_study::model::Timeline;

use crate::pairs;

/// For each pair of conditions, in the study's order: how many faces differed, and how many were compared.
pub fn differences(log: &Log) -> Result<Vec<[usize; 2]>, String> {
    let study = &log.as_run.study;
    let mut counts = vec![[0; 2]; pairs(&study.conditions).count()];
    for visit in log.visits().map_err(|stray| stray.to_string())? {
        let faces = |condition: &Condition| match visit.record.is_finished()
            && visit.page.step.is_shown_in(condition)
        {
            true => faces_under(&visit, condition),
            false => Ok(Vec::new()),
        };
        let shown = study.conditions.iter().map(faces).collect::<Result<Vec<_>, _>>()?;
        for ([differing, all], (first, second)) in counts.iter_mut().zip(pairs(&shown)) {
            *differing += first.iter().zip(second).filter(|(a, b)| a != b).count();
            *all += first.len().min(second.len());
        }
    }
    Ok(counts)
}

fn faces_under(visit: &Visit, condition: &Condition) -> Result<Vec<Face>, String> {
    let Some(take) = visit.take() else { return Ok(Vec::new()) };
    let timeline =
        Timeline::new(&take.performer(condition)?.perform_alone().cues, &visit.bundle.study.emotions);
    let moments = take.plot()?.moments.into_iter().filter(|moment| moment.event.is_none());
    Ok(moments
        .flat_map(|it| it.ask.iter().map(|who| timeline.face(who, it.seconds)).collect::<Vec<_>>())
        .collect())
}
