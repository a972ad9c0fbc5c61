//! How often two conditions show different faces for the very same events.

use affectarium_emotion::Face;
use affectarium_scenes::plot::Plot;
use affectarium_study::format::Condition;
use affectarium_study::log::Log;
use affectarium_study::model::{Engine, Take, Timeline};

use crate::pairs;

/// For each pair of conditions, in the study's order: how many faces differed, and how many were compared.
pub async fn differences(log: &Log, engine: &mut impl Engine) -> Result<Vec<[usize; 2]>, String> {
    let study = &log.as_run.study;
    let mut counts = vec![[0; 2]; pairs(&study.conditions).count()];
    for visit in log.visits().map_err(|stray| stray.to_string())? {
        let Some(take) = visit.take().filter(|_| visit.record.is_finished()) else { continue };
        let (plot, mut shown) = (take.plot()?, Vec::new());
        for condition in &study.conditions {
            shown.push(match visit.page.step.is_shown_in(condition) {
                true => faces_under(&take, &plot, condition, engine).await?,
                false => Vec::new(),
            });
        }
        for ([differing, all], (first, second)) in counts.iter_mut().zip(pairs(&shown)) {
            *differing += first.iter().zip(second).filter(|(a, b)| a != b).count();
            *all += first.len().min(second.len());
        }
    }
    Ok(counts)
}

/// None if the condition's model fails.
async fn faces_under(
    take: &Take<'_>,
    plot: &Plot,
    condition: &Condition,
    engine: &mut impl Engine,
) -> Result<Vec<Face>, String> {
    let performance = take.performer(condition)?.perform(engine).await;
    if performance.fault.is_some() {
        return Ok(Vec::new());
    }
    let timeline = &Timeline::new(&performance.cues, &take.staging.bundle.study.emotions);
    let moments = plot.moments.iter().filter(|moment| moment.event.is_none());
    Ok(moments.flat_map(|it| it.ask.iter().map(move |who| timeline.face(who, it.seconds))).collect())
}
