//! Every beat of a story under every condition, whichever way the choices go.

use std::borrow::Cow;
use std::rc::Rc;

use affectarium_scenes::story::{Routes, StoryFile};
use affectarium_study::Bundle;
use affectarium_study::format::Pooled;
use affectarium_study::model::{Engine, Take};

use crate::playing::{Playing, SETTLED_SECONDS};

/// One beat, as it is seen by someone who comes to it the shortest way.
pub struct Panel {
    /// That way, under each condition that shows the story.
    pub playings: Rc<[Playing]>,
    /// When its event shows on the faces.
    pub seconds: f64,
}

/// One for each beat of the story at `path` that can be reached.
pub async fn panels(
    bundle: &Bundle,
    path: &str,
    engine: &mut impl Engine,
) -> Result<Vec<Option<Panel>>, String> {
    let (takes, file) = (bundle.takes(0)?, bundle.file::<StoryFile>(path)?);
    let (take, story) = (takes.iter())
        .find_map(|take| {
            let story = take.step.kind.typed().story()?;
            let pooled = matches!(take.staging.stimulus, Some(Pooled::File(file)) if file == path);
            (pooled || story.file.as_deref() == Some(path)).then_some((take, story))
        })
        .ok_or("no step shows it")?;
    let (routes, mut panels) = (Routes::of(&file), Vec::from_iter(file.beats.iter().map(|_| None)));
    for beat in 0..panels.len() {
        let Some(choices) = routes.to(beat).filter(|_| panels[beat].is_none()) else { continue };
        let take = Take { record: Cow::Owned(story.seen(&take.staging, &choices)?), ..take.clone() };
        let mut playings = Vec::new();
        for condition in bundle.study.conditions.iter().filter(|it| take.step.is_shown_in(it)) {
            playings.push(Playing::performed(&take, condition, engine).await?);
        }
        let playings: Rc<[Playing]> = playings.into();
        for told in story.telling(&take.staging, &take.record)?.told {
            let seconds =
                (f64::from(told.event_ms) / 1000.0 + SETTLED_SECONDS).min(f64::from(told.end_ms) / 1000.0);
            panels[told.beat].get_or_insert_with(|| Panel { playings: playings.clone(), seconds });
        }
    }
    Ok(panels)
}
