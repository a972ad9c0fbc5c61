//! One moment of each scene under each of its conditions.

use std::collections::BTreeMap;

use affectarium_lab_model::playing::Playing;
use affectarium_study::Bundle;
use affectarium_web::browser::sandbox::Sandbox;
use yew::Html;

use crate::replay::{Dressing, stage};

/// By the ids of the step and the condition.
pub type Stills = BTreeMap<(String, String), Html>;

/// A scene's stills are all of the same moment of the same story, so that they can be compared.
pub async fn stills(bundle: &Bundle, dressing: &Dressing) -> Result<Stills, String> {
    let (study, takes, mut stills) = (&bundle.study, bundle.takes(1)?, Stills::new());
    for ((_, step), id) in study.all_steps().into_iter().zip(study.step_ids()) {
        let Some(take) = takes.iter().find(|take| std::ptr::eq(take.step, step)) else { continue };
        let mut playings = Vec::new();
        for condition in study.conditions.iter().filter(|condition| step.is_shown_in(condition)) {
            let playing = Playing::performed(take, condition, &mut Sandbox::default()).await?;
            if let Some(fault) = &playing.fault {
                return Err(format!("The model of “{}” failed: {fault}.", condition.id));
            }
            playings.push(playing);
        }
        let lively = playings.iter().find(|playing| playing.shows_anything()).or(playings.first());
        let time_ms = lively.map_or(0.0, Playing::liveliest_seconds) * 1000.0;
        stills.extend(
            playings.iter().map(|it| ((id.clone(), it.condition.clone()), stage(it, time_ms, dressing))),
        );
    }
    Ok(stills)
}
