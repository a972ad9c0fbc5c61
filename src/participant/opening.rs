//! A run to resume, or a study to begin.

use affectarium_study::check::{Checked, Problem, Ready};
use affectarium_study::controller::{Controller, Effect, Launch, Now};
use affectarium_study::log::Log;

use super::images::Images;
use super::trouble::{Trouble, unreadable};
use crate::browser::storage::{Storage, StorageKey};
use crate::browser::{self, net};

pub struct Opened {
    pub controller: Controller,
    pub effects: Vec<Effect>,
    pub images: Images,
    pub storage_key: StorageKey,
}

/// Resumes this visitor's run, or else begins one. Resuming doesn't need the study file, which may have changed.
pub async fn open(name: &str, launch: &Launch, storage: Option<&Storage>) -> Result<Opened, Trouble> {
    let storage_key = |identity| StorageKey::new(name, launch.pilot().is_some(), identity);
    if let Some(storage) = storage
        && let Ok(Some(latest)) = storage.latest(&storage_key(None)).await
    {
        let latest = Log::restore(&latest).map_err(unreadable)?;
        if let Some(opened) =
            resume(storage, storage_key(launch.identity(&latest.as_run.study)), launch).await?
        {
            return Ok(opened);
        }
    }
    let Loaded { ready, images, .. } = load(name).await?;
    let storage_key = storage_key(launch.identity(&ready.bundle.study));
    // A later visitor may have withdrawn, which leaves no latest run to go by.
    if let Some(storage) = storage
        && let Some(opened) = resume(storage, storage_key.clone(), launch).await?
    {
        return Ok(opened);
    }
    let mut launch = launch.clone();
    if let Some(storage) = storage {
        launch.after_withdrawal = storage.has_withdrawn(&storage_key).await.unwrap_or(false);
    }
    Ok(Opened { controller: Controller::new(&ready, launch), effects: Vec::new(), images, storage_key })
}

async fn resume(
    storage: &Storage,
    storage_key: StorageKey,
    launch: &Launch,
) -> Result<Option<Opened>, Trouble> {
    let stored = match storage.claim(&storage_key).await {
        Ok(Some(stored)) => stored,
        // Beginning again would be a second run.
        Err(error) if matches!(storage.peek(&storage_key).await, Ok(Some(_))) => {
            return Err(unreadable(error));
        }
        _ => return Ok(None),
    };
    let now = Now { ms: 0, unix_ms: browser::unix_ms() };
    let (controller, effects) = Controller::resume(&stored, launch, now).map_err(unreadable)?;
    let images = Images::restore(controller.bundle(), storage).await.map_err(Trouble::NotLoaded)?;
    Ok(Some(Opened { controller, effects, images, storage_key }))
}

pub struct Loaded {
    pub ready: Ready,
    pub warnings: Vec<Problem>,
    images: Images,
}

/// Fetches a study and everything that it needs, so that it can run to its end offline.
pub async fn load(name: &str) -> Result<Loaded, Trouble> {
    let path = format!("studies/{name}.json");
    let bytes =
        net::site_file(&path).await.map_err(|cause| Trouble::NotLoaded(format!("{path}: {cause}.")))?;
    let (Checked { ready, problems }, files) = net::check_study(&bytes, |_| None).await;
    let Some(ready) = ready else { return Err(Trouble::Faulty(path, problems)) };
    let images = files.into_iter().filter(|file| ready.bundle.images.contains_key(&file.0));
    let images = Images::decode(images.filter_map(|(path, bytes)| Some((path, bytes.ok()?))).collect()).await;
    Ok(Loaded { ready, warnings: problems, images: images.map_err(Trouble::NotLoaded)? })
}
