//! From the link to the page to show.

use std::rc::Rc;

use affectarium_study::format::is_id;
use wasm_bindgen_futures::spawn_local;
use yew::Html;

use crate::browser::{self, storage::Storage};
use crate::experimenter;
use crate::participant::opening::{self, Opened};
use crate::participant::setting::Setting;
use crate::participant::trouble::Trouble;
use crate::participant::{closed, frame, front, identify, jatos_run, launch, services};

pub async fn page() -> Html {
    match asked_for().await {
        Ok(page) => page,
        Err(trouble) => experimenter::explain(trouble).await,
    }
}

async fn asked_for() -> Result<Html, Trouble> {
    let mut launch = launch::from_link().await?;
    let Some(name) = browser::meta("study").or(launch.parameters.get("study").cloned()) else {
        return front::page().await.map_err(Trouble::NotLoaded);
    };
    if !is_id(&name) {
        return Err(Trouble::NoStudy);
    }
    let storage = Storage::open().await.ok().map(Rc::new);
    if let Some(storage) = &storage {
        // Storage that fails here fails again below, where that is told.
        let _ = storage.move_earlier_jatos_keys().await;
        if jatos_run::finish_withdrawal(storage).await {
            return Ok(Html::default());
        }
    }
    if let Some(page) = experimenter::page(&name, &launch, storage.as_ref()).await? {
        return Ok(page);
    }
    let mut opened = opening::open(&name, &launch, storage.as_deref()).await?;
    // In a lab the next participant has no link of their own.
    let is_lab = launch.flag("lab") || opened.controller.bundle().study.lab_mode;
    if !is_lab
        && opened.controller.run().is_none()
        && let Some(parameter) = launch.missing_id(&opened.controller.bundle().study)
        && let Some(id) = identify::ask(parameter, opened.controller.wording()).await
    {
        browser::add_to_link(parameter, &id);
        launch.parameters.insert(parameter.into(), id);
        // They may have a run under that id already.
        opened = opening::open(&name, &launch, storage.as_deref()).await?;
    }
    let Opened { controller, effects, images, storage_key } = opened;
    storage.iter().for_each(|storage| spawn_local(services::finish_erasures(storage.clone())));
    if !is_lab && let Some(page) = closed::page(&controller, &launch).await {
        return Ok(page);
    }
    let setting = Setting {
        pilot: launch.pilot(),
        images,
        storage,
        storage_key,
        lab_mode: is_lab,
        lock: None,
        rehearsal: false,
    };
    if is_lab {
        return experimenter::lab_mode(controller, setting, effects).await;
    }
    Ok(frame::run(controller, setting, effects))
}
