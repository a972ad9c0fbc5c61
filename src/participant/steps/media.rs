//! A video, a sound or a picture, after its sound check if it has one.

mod picture;
mod playing;
mod showing;
pub mod sound_check;

use affectarium_study::clips::Medium;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::media::Media;
use yew::prelude::*;

use crate::browser::player;
use crate::participant::driver::View;
use crate::participant::scene;
pub use playing::failure;
use showing::Showing;

/// Has the browser load the next clip of the run, while the participant reads or answers.
pub fn preload(view: &View) {
    let clip = view.controller.run().and_then(|run| run.coming_clip());
    if let Some(clip) = clip.filter(|clip| Medium::of(&clip.file).is_some()) {
        player::preload(&view.driver.setting().images.address(&clip.file));
    }
}

pub fn page(view: &View, step: &Step, media: &Media) -> Html {
    let (Some(clip), true) = (view.run().coming_clip(), view.is_playing()) else {
        return scene::start_screen(view, step, Html::default());
    };
    if media.needs_sound_check(&view.run().log().steps) {
        return scene::unmarked(view, step, sound_check::page(view));
    }
    let showing = Showing {
        view: view.clone(),
        address: view.driver.setting().images.address(&clip.file),
        medium: Medium::of(&clip.file),
        captions: clip.captions.and_then(|path| view.controller.bundle().file(&path).ok()),
        description: if media.description.is_empty() {
            view.say("media.clip")
        } else {
            view.own(&media.description)
        },
        seconds: media.seconds,
    };
    let shown = match showing.medium {
        Some(_) => html! { <playing::Playing ..showing /> },
        None => html! { <picture::Picture ..showing /> },
    };
    scene::playing(view, step, shown)
}
