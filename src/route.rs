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
use crate::participant::{frame, front, launch, services};

pub async fn page() -> Html {
    match asked_for().await {
        Ok(page) => page,
        Err(trouble) => experimenter::explain(trouble).await,
    }
}

async fn asked_for() -> Result<Html, Trouble> {
    let launch = launch::from_link().await?;
    let Some(name) = browser::meta("study").or(launch.parameters.get("study").cloned()) else {
        return front::page().await.map_err(Trouble::NotLoaded);
    };
    if !is_id(&name) {
        return Err(Trouble::NoStudy);
    }
    let storage = Storage::open().await.ok().map(Rc::new);
    if let Some(page) = experimenter::page(&name, &launch, storage.as_ref()).await? {
        return Ok(page);
    }
    let Opened { controller, effects, images, storage_key } =
        opening::open(&name, &launch, storage.as_deref()).await?;
    storage.iter().for_each(|storage| spawn_local(services::finish_erasures(storage.clone())));
    let setting =
        Setting { pilot: launch.pilot(), images, storage, storage_key, lock: None, rehearsal: false };
    if launch.flag("lab") || controller.bundle().study.lab_mode {
        return experimenter::lab_mode(controller, setting, effects).await;
    }
    Ok(frame::run(controller, setting, effects))
}
