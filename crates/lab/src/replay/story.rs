//! A story again, with its choices and each face's reason.

use std::sync::Arc;

use affectarium_lab_model::playing::{Playing, Set};
use affectarium_scenes::story::Decision;
use yew::prelude::*;

use super::cues::{cues, events, fault};
use super::photographs::use_photographs;
use super::scene::{SceneProps, number, unplayable};
use super::stage::{Dressing, stage};
use super::transport::{Timelines, controls, use_clock};
use crate::widgets::table;

struct Scene {
    playing: Playing,
    timelines: Timelines,
    choices: Vec<Decision>,
    /// The paths of its backdrop and its photographs.
    pictures: Vec<String>,
}

fn prepare(props: &SceneProps) -> Result<Scene, String> {
    let visit = props.visit()?;
    let playing = Playing::recorded(&visit)?;
    let record = visit.record.scene.as_ref().and_then(|scene| scene.story.as_ref());
    let (Set::Story { cast, telling, .. }, Some(record)) = (&playing.set, record) else {
        return Err("it holds no story".into());
    };
    let people =
        cast.people.iter().filter(|it| telling.story.characters.iter().any(|role| role.person == it.name));
    let photos = people.flat_map(|person| person.photos.iter().flatten().map(|(_, path)| path));
    let pictures = photos.chain(&telling.story.backdrop).cloned().collect();
    Ok(Scene {
        timelines: Timelines::new(playing.strips()),
        choices: record.choices.clone(),
        pictures,
        playing,
    })
}

#[function_component]
pub fn StoryReplay(props: &SceneProps) -> Html {
    let scene = use_memo((), |()| prepare(props));
    let wording = use_memo((), |()| Arc::new(props.log.wording()));
    let clock = use_clock(scene.iter().map(|it| 1000.0 * it.playing.plot.seconds).sum(), props.start_ms);
    let (photos, lacking) =
        use_photographs(&props.log, scene.iter().flat_map(|it| it.pictures.clone()).collect());
    let Scene { playing, timelines, choices, .. } = match &*scene {
        Ok(scene) => scene,
        Err(cause) => return unplayable(cause),
    };
    let (dressing, seconds) = (Dressing { photos, wording: (*wording).clone() }, clock.time_ms / 1000.0);
    let row = |choice: &Decision| {
        [choice.beat.to_string(), choice.text.clone(), number(choice.response_ms as f64 / 1000.0, 1)]
            .map(Html::from)
            .into()
    };
    html! {
        <>
            { fault(playing) }{ lacking }
            <div class="replay-line">{ stage(playing, clock.time_ms, &dressing) }</div>
            { controls(&clock, timelines) }
            <section class="reasons">
                <h2>{ "Why these faces" }</h2>
                { cues(playing, seconds) }{ events(playing, seconds) }
                if !choices.is_empty() {
                    { table("The participant's choices", &["Beat", "Choice", "Seconds taken"], choices.iter().map(row)) }
                }
            </section>
        </>
    }
}
