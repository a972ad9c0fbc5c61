//! From the link to the page to show: a run to resume, a study to begin, or why neither can be.

use std::rc::Rc;

use affectarium_study::check::{Checked, Problem, Ready};
use affectarium_study::controller::{Controller, Effect, Launch, Now};
use affectarium_study::format::is_id;
use affectarium_study::log::{Log, Size};
use gloo::utils::{document, window};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::delivery_test::DeliveryTest;
use super::desk::{Desk, SetUp};
use super::driver::{Driver, Setting};
use super::frame::Frame;
use super::images::Images;
use super::{desk, front, notices, services};
use crate::browser::jatos::Jatos;
use crate::browser::storage::{Shelf, Storage};
use crate::browser::{self, net};

pub async fn page() -> Html {
    attempt().await.unwrap_or_else(|trouble| trouble)
}

async fn attempt() -> Result<Html, Html> {
    let launch = launch().await?;
    let Some(name) = browser::meta("study").or(launch.parameters.get("study").cloned()) else {
        return Ok(front::page().await);
    };
    if !is_id(&name) {
        return Err(notices::trouble(
            "This link names no study",
            "A study's name has only letters, digits, \"-\" and \"_\".",
        ));
    }
    if launch.parameters.get("test").is_some_and(|test| test == "delivery") {
        return Ok(html! { <DeliveryTest study={load(&name).await?.ready} served={launch.served} /> });
    }
    let storage = Storage::open().await.ok().map(Rc::new);
    if let Some(storage) = storage.clone() {
        if launch.parameters.get("lab").is_some_and(|lab| lab == "export") {
            let unfinished = desk::seal_finished(&storage, None).await.map_err(unreadable)?;
            return Ok(html! { <Desk {storage} {unfinished} /> });
        }
        spawn_local(services::finish_erasures(storage));
    }
    let Opened { controller, effects, images, shelf, warnings } =
        open(&name, &launch, storage.as_deref()).await?;
    document().set_title(&controller.bundle().study.title);
    let lock = match (launch.flag("lab") || controller.bundle().study.lab_mode, &storage) {
        (false, _) => None,
        (true, None) => return Err(notices::trouble("Lab mode needs storage", NO_STORAGE)),
        (true, Some(storage)) => match storage.lock().await.map_err(unreadable)? {
            None => return Ok(html! { <SetUp storage={storage.clone()} /> }),
            lock => lock,
        },
    };
    if let Some(storage) = storage.as_ref().filter(|_| lock.is_some()) {
        desk::seal_finished(storage, controller.id()).await.map_err(unreadable)?;
    }
    let finished = lock.is_some() && controller.run().is_some_and(|run| run.is_over());
    let setting = Setting { pilot: launch.pilot(), images, warnings, storage, shelf, lock };
    let driver = Driver::start(controller, setting, if finished { Vec::new() } else { effects });
    if finished {
        // Whoever opens the page now is the next participant.
        driver.start_afresh().await;
        return Ok(notices::waiting());
    }
    Ok(html! { <Frame {driver} /> })
}

const NO_STORAGE: &str = "This browser keeps nothing, so logs could not wait here for you. Use an ordinary, not a private, window.";

fn unreadable(cause: impl std::fmt::Display) -> Html {
    browser::fail(&format!("The run stored in this browser can't be read: {cause}"));
    Html::default()
}

async fn launch() -> Result<Launch, Html> {
    let mut launch = Launch::new(browser::random_bytes());
    launch.parameters = browser::query();
    if let Ok(jatos) = Jatos::find() {
        let given = jatos.loaded().await;
        launch
            .parameters
            .extend(given.map_err(|cause| notices::trouble("JATOS did not start", &cause.to_string()))?);
    }
    launch.served = browser::meta("collector").is_some();
    if let Ok(screen) = window().screen() {
        let side = |side: Result<i32, _>| side.map_or(0, i32::unsigned_abs);
        launch.screen = Size { width: side(screen.width()), height: side(screen.height()) };
    }
    Ok(launch)
}

struct Opened {
    controller: Controller,
    effects: Vec<Effect>,
    images: Images,
    shelf: Shelf,
    warnings: Vec<Problem>,
}

/// Resumes this visitor's run, or else begins one. Resuming doesn't need the study file, which may have changed.
async fn open(name: &str, launch: &Launch, storage: Option<&Storage>) -> Result<Opened, Html> {
    let shelf = |identity| Shelf::new(name, launch.pilot().is_some(), identity);
    if let Some(storage) = storage
        && let Ok(Some(latest)) = storage.peek(&shelf(None)).await
    {
        let latest = Log::parse(latest.as_bytes()).map_err(unreadable)?;
        if let Some(opened) = resume(storage, shelf(launch.identity(&latest.as_run.study)), launch).await? {
            return Ok(opened);
        }
    }
    let Loaded { ready, warnings, images } = load(name).await?;
    let shelf = shelf(launch.identity(&ready.bundle.study));
    // A later visitor may have withdrawn, which leaves no latest run to go by.
    if let Some(storage) = storage
        && let Some(opened) = resume(storage, shelf.clone(), launch).await?
    {
        return Ok(opened);
    }
    Ok(Opened {
        controller: Controller::new(&ready, launch.clone()),
        effects: Vec::new(),
        images,
        shelf,
        warnings,
    })
}

async fn resume(storage: &Storage, shelf: Shelf, launch: &Launch) -> Result<Option<Opened>, Html> {
    let stored = match storage.claim(&shelf).await {
        Ok(Some(stored)) => stored,
        // Beginning again would be a second run.
        Err(error) if matches!(storage.peek(&shelf).await, Ok(Some(_))) => return Err(unreadable(error)),
        _ => return Ok(None),
    };
    let now = Now { ms: 0, unix_ms: browser::unix_ms() };
    let (controller, effects) = Controller::resume(&stored, launch, now).map_err(unreadable)?;
    let images = Images::restore(controller.bundle(), storage).await.map_err(not_loaded)?;
    Ok(Some(Opened { controller, effects, images, shelf, warnings: Vec::new() }))
}

fn not_loaded(cause: String) -> Html {
    notices::trouble("The study could not be loaded", &cause)
}

struct Loaded {
    ready: Ready,
    warnings: Vec<Problem>,
    images: Images,
}

/// Fetches a study and everything that it needs, so that it can run to its end offline.
async fn load(name: &str) -> Result<Loaded, Html> {
    let path = format!("studies/{name}.json");
    let bytes = net::site_file(&path).await.map_err(|cause| not_loaded(format!("{path}: {cause}.")))?;
    let (Checked { ready, problems }, mut files) = net::check_study(&bytes, |_| None).await;
    let ready = ready.ok_or_else(|| notices::problems(&path, &problems))?;
    let bytes = ready.bundle.images.keys().filter_map(|path| Some((path.clone(), files.remove(path)?.ok()?)));
    let images = Images::decode(bytes.collect()).await.map_err(not_loaded)?;
    Ok(Loaded { ready, warnings: problems, images })
}
