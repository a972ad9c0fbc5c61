//! One moment of a playing, drawn as a participant sees it.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use affectarium_lab_model::playing::{Playing, Set};
use affectarium_scenes::dungeon::TICKS_PER_SECOND;
use affectarium_scenes::story::Telling;
use affectarium_study::Wording;
use affectarium_web::stage::dungeon::DungeonReplay;
use affectarium_web::stage::line::LineStage;
use affectarium_web::stage::story::StoryStage;
use yew::prelude::*;

/// What a stage shows besides the playing itself.
#[derive(Clone, Default, PartialEq)]
pub struct Dressing {
    /// The address of each photograph, by its path.
    pub photos: Rc<BTreeMap<String, String>>,
    pub wording: Arc<Wording>,
}

pub fn tick_at(time_ms: f64) -> u32 {
    (time_ms / 1000.0 * f64::from(TICKS_PER_SECOND)).round() as u32
}

pub fn stage(playing: &Playing, time_ms: f64, dressing: &Dressing) -> Html {
    let (timeline, Dressing { photos, wording }) = (playing.timeline(), dressing.clone());
    match &playing.set {
        Set::Line { cast, record, beat_ms } => html! {
            <LineStage cast={cast.clone()} record={record.clone()} {timeline} {time_ms} beat_ms={*beat_ms} {photos} {wording} />
        },
        Set::Dungeon { setup, record } => html! {
            <DungeonReplay setup={setup.clone()} record={record.clone()} {timeline} tick={tick_at(time_ms)} />
        },
        Set::Story { cast, telling, shows_resources, portrait_px } => {
            let stage = StoryStage::new(Telling::clone(telling), cast, &photos, *shows_resources)
                .no_wider_than(*portrait_px);
            stage.view(playing.faces(), time_ms, &wording, Default::default())
        }
    }
}
