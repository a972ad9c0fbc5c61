//! From the link to the page to show: a run to resume, a study to begin, or why neither can be.

use std::rc::Rc;

use affectarium_study::check::{Checked, Problem, Ready};
use affectarium_study::controller::{Controller, Effect, Launch, Now};
use affectarium_study::format::is_id;
use affectarium_study::log::{Log, Size};
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::driver::{Driver, Setting};
use super::frame::Frame;
use super::images::Images;
use super::services;
use crate::browser::jatos::Jatos;
use crate::browser::storage::{Shelf, Storage};
use crate::browser::{self, device, net};

/// Why there is no study to show.
pub enum Trouble {
    NoStudy,
    NotLoaded(String),
    /// The study file at this path has errors.
    Faulty(String, Vec<Problem>),
    /// The stored run can't be read.
    Unreadable(String),
}

pub async fn page(fetched: Option<Vec<u8>>) -> Result<Html, Trouble> {
    let launch = launch().await?;
    let Some(name) = browser::meta("study").or(launch.parameters.get("study").cloned()) else {
        return super::front::page().await.map_err(Trouble::NotLoaded);
    };
    if !is_id(&name) {
        return Err(Trouble::NoStudy);
    }
    let storage = Storage::open().await.ok().map(Rc::new);
    if let Some(page) = crate::experimenter::page(&name, &launch, storage.as_ref()).await? {
        return Ok(page);
    }
    let Opened { controller, effects, images, shelf } =
        open(&name, fetched, &launch, storage.as_deref()).await?;
    let lab = launch.flag("lab") || controller.bundle().study.lab_mode;
    let setting = Setting {
        pilot: launch.pilot(),
        images,
        storage: storage.clone(),
        shelf,
        lock: None,
        rehearsal: false,
    };
    storage.into_iter().for_each(|storage| spawn_local(services::finish_erasures(storage)));
    if lab {
        return crate::experimenter::lab_mode(controller, setting, effects).await;
    }
    Ok(run(controller, setting, effects))
}

pub fn run(controller: Controller, setting: Setting, effects: Vec<Effect>) -> Html {
    let driver = Driver::new(controller, setting);
    driver.start(effects);
    html! { <Frame {driver} /> }
}

/// What the device is like, and nothing from the link.
pub fn bare_launch() -> Launch {
    let mut launch = Launch::new(browser::random_bytes());
    if let Ok(screen) = window().screen() {
        let side = |side: Result<i32, _>| side.map_or(0, i32::unsigned_abs);
        launch.screen = Size { width: side(screen.width()), height: side(screen.height()) };
    }
    launch.languages = device::languages();
    launch.reduced_motion = device::prefers_reduced_motion();
    launch.equipment = device::equipment(false);
    launch
}

async fn launch() -> Result<Launch, Trouble> {
    let mut launch = bare_launch();
    launch.parameters = browser::query();
    if let Ok(jatos) = Jatos::find() {
        launch
            .parameters
            .extend(jatos.loaded().await.map_err(|cause| Trouble::NotLoaded(cause.to_string()))?);
    }
    launch.served = browser::meta("collector").is_some();
    Ok(launch)
}

struct Opened {
    controller: Controller,
    effects: Vec<Effect>,
    images: Images,
    shelf: Shelf,
}

/// Resumes this visitor's run, or else begins one. Resuming doesn't need the study file, which may have changed.
async fn open(
    name: &str,
    fetched: Option<Vec<u8>>,
    launch: &Launch,
    storage: Option<&Storage>,
) -> Result<Opened, Trouble> {
    let shelf = |identity| Shelf::new(name, launch.pilot().is_some(), identity);
    if let Some(storage) = storage
        && let Ok(Some(latest)) = storage.peek(&shelf(None)).await
    {
        let latest = Log::parse(latest.as_bytes()).map_err(unreadable)?;
        if let Some(opened) = resume(storage, shelf(launch.identity(&latest.as_run.study)), launch).await? {
            return Ok(opened);
        }
    }
    let Loaded { ready, images, .. } = load(name, fetched).await?;
    let shelf = shelf(launch.identity(&ready.bundle.study));
    // A later visitor may have withdrawn, which leaves no latest run to go by.
    if let Some(storage) = storage
        && let Some(opened) = resume(storage, shelf.clone(), launch).await?
    {
        return Ok(opened);
    }
    Ok(Opened { controller: Controller::new(&ready, launch.clone()), effects: Vec::new(), images, shelf })
}

pub fn unreadable(cause: impl std::fmt::Display) -> Trouble {
    Trouble::Unreadable(cause.to_string())
}

async fn resume(storage: &Storage, shelf: Shelf, launch: &Launch) -> Result<Option<Opened>, Trouble> {
    let stored = match storage.claim(&shelf).await {
        Ok(Some(stored)) => stored,
        // Beginning again would be a second run.
        Err(error) if matches!(storage.peek(&shelf).await, Ok(Some(_))) => return Err(unreadable(error)),
        _ => return Ok(None),
    };
    let now = Now { ms: 0, unix_ms: browser::unix_ms() };
    let (controller, effects) = Controller::resume(&stored, launch, now).map_err(unreadable)?;
    let images = Images::restore(controller.bundle(), storage).await.map_err(Trouble::NotLoaded)?;
    Ok(Some(Opened { controller, effects, images, shelf }))
}

pub struct Loaded {
    pub ready: Ready,
    pub warnings: Vec<Problem>,
    images: Images,
}

/// Fetches a study, unless it has been `fetched`, and everything that it needs, so that it can run to its end offline.
pub async fn load(name: &str, fetched: Option<Vec<u8>>) -> Result<Loaded, Trouble> {
    let path = format!("studies/{name}.json");
    let bytes = match fetched {
        Some(bytes) => bytes,
        None => {
            net::site_file(&path).await.map_err(|cause| Trouble::NotLoaded(format!("{path}: {cause}.")))?
        }
    };
    let (Checked { ready, problems }, files) = net::check_study(&bytes, |_| None).await;
    let Some(ready) = ready else { return Err(Trouble::Faulty(path, problems)) };
    let images = files.into_iter().filter(|file| ready.bundle.images.contains_key(&file.0));
    let images = Images::decode(images.filter_map(|(path, bytes)| Some((path, bytes.ok()?))).collect()).await;
    Ok(Loaded { ready, warnings: problems, images: images.map_err(Trouble::NotLoaded)? })
}
