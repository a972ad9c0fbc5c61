//! One computer that serves participants in turn, and keeps their logs sealed.

use affectarium_study::controller::{Controller, Effect};
use yew::prelude::*;

use super::desk::SetUp;
use super::sealing::{Runs, seal};
use crate::participant::frame::run;
use crate::participant::lab_queue::next_participant;
use crate::participant::setting::Setting;
use crate::participant::trouble::{Trouble, unreadable};
use crate::participant::ui;

const NO_STORAGE: &str = "Lab mode needs storage. This browser keeps nothing, so logs could not wait here for you. Use an ordinary, not a private, window.";

/// The study, or first the page that sets the computer up.
pub async fn lab_mode(
    controller: Controller,
    setting: Setting,
    effects: Vec<Effect>,
) -> Result<Html, Trouble> {
    let storage = setting.storage.clone().ok_or(Trouble::NotLoaded(NO_STORAGE.into()))?;
    let Some(lock) = storage.lock().await.map_err(unreadable)? else {
        return Ok(html! { <SetUp {storage} /> });
    };
    seal(&storage, Runs::Finished, controller.id()).await.map_err(unreadable)?;
    if controller.run().is_some_and(|run| run.is_over()) {
        // Whoever opens the page now is the next participant.
        next_participant(&controller, &storage, &lock).await;
        return Ok(ui::card("waiting", &[ui::heading(controller.wording().say("page.waiting"))]));
    }
    Ok(run(controller, Setting { lock: Some(lock), ..setting }, effects))
}
