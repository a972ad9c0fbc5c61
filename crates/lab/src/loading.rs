//! Loading logs from files, a collector or this browser's storage.

use std::io::Cursor;
use std::rc::Rc;

use affectarium_analysis::{Piece, unpack};
use affectarium_lab_model::holdings::{Load, Place};
use affectarium_study::delivery::collector::Listed;
use affectarium_study::sha256_hex;
use affectarium_web::browser::storage::Storage;
use affectarium_web::browser::vault::Key;

use crate::files::{self, Found};
use crate::origin::{Collector, Origin};
use crate::state::{Job, Outcome};

/// Something that is yet to be read.
struct Unread {
    place: Place,
    name: String,
    origin: Origin,
}

async fn read(job: &Job, mut load: Load<Origin>, unread: Vec<Unread>) -> Outcome {
    let all = unread.len() as f64;
    for (Unread { place, name, origin }, done) in unread.into_iter().zip(0..) {
        job.pace(f64::from(done) / all).await?;
        let mut pieces = match origin.read().await {
            Ok(bytes) => unpack(&name, Cursor::new(bytes)),
            Err(cause) => {
                load.add(&place, Piece { name, content: Err(cause) }, origin);
                continue;
            }
        };
        while let Some(piece) = pieces.next() {
            load.add(&place, piece, origin.clone());
            job.pace((f64::from(done) + pieces.progress()) / all).await?;
        }
    }
    let change = job.lab.change(|state| state.holdings.add(load));
    match change.refused {
        0 => Ok(change.to_string()),
        refused
            if change.added == 0 && refused == job.lab.state().holdings.collection().files_to_confirm() =>
        {
            Ok("Check the table's columns under “Data”.".into())
        }
        _ => Err(change.to_string()),
    }
}

pub async fn from_files(job: &Job, mut files: Vec<Found>) -> Outcome {
    files.sort_by(|a, b| a.0.cmp(&b.0));
    let mut load = Load::default();
    let mut unread = Vec::new();
    for found in files {
        let name = found.0.clone();
        match files::erased_run(&name) {
            Some(run_id) => load.withdraw(run_id),
            None => {
                unread.push(Unread { place: Place::of_path(&name), name, origin: Origin::File(found.into()) })
            }
        }
    }
    read(job, load, unread).await
}

pub async fn from_collector(job: &Job, collector: Collector) -> Outcome {
    let failed = |cause: String| format!("The collector could not be read: {cause}.");
    let list: Vec<Listed> = serde_json::from_str(&collector.get("runs").await.map_err(failed)?)
        .map_err(|_| failed("no collector is at this address".into()))?;
    let place = Place::Collector {
        address: collector.url.trim_end_matches('/').into(),
        token_hash: sha256_hex(collector.token.as_bytes()),
    };
    let mut load = Load::default();
    load.list(&place, list.iter().map(|run| run.id.clone()));
    let collector = Rc::new(collector);
    let unread = |run: Listed| Unread {
        place: place.clone(),
        name: format!("collector/{}", run.id),
        origin: Origin::Collector { collector: collector.clone(), run_id: run.id },
    };
    // A collector of an earlier release notes no looks.
    let fieldwork = collector.call("POST", "looks", String::new()).await.ok().map(|json| Unread {
        place: place.clone(),
        name: "collector/fieldwork".into(),
        origin: Origin::Memory(json.into_bytes().into()),
    });
    read(job, load, list.into_iter().map(unread).chain(fieldwork).collect()).await
}

/// How many logs this browser keeps in the open, and how many under lab mode's lock.
pub async fn kept() -> Option<(usize, usize)> {
    let storage = Storage::open().await.ok()?;
    Some((storage.logs().await.ok()?.len(), storage.sealed().await.ok()?.len()))
}

/// The locked logs too, if a passphrase is given.
pub async fn from_browser(job: &Job, passphrase: &str) -> Outcome {
    let failed = |cause| format!("This browser's storage could not be read: {cause}.");
    let storage = Storage::open().await.map_err(failed)?;
    let mut origins = Vec::new();
    for (log, number) in storage.logs().await.map_err(failed)?.into_iter().zip(1..) {
        origins.push((format!("this browser/log {number}"), Origin::Memory(log.as_bytes().into())));
    }
    let locks = storage.locks().await.map_err(failed)?;
    if !locks.is_empty() && !passphrase.is_empty() {
        let key =
            Key::to(&locks, passphrase).ok_or("That is not the passphrase of lab mode on this computer.")?;
        for sealed in storage.sealed().await.map_err(failed)? {
            let name = format!("this browser/{}", sealed.name);
            let origin = match key.open(&sealed) {
                Some(bytes) => Origin::Memory(bytes.into()),
                None => Origin::File((name.clone(), Err("it is damaged".into())).into()),
            };
            origins.push((name, origin));
            job.pace(0.0).await?;
        }
    }
    let mut load = Load::default();
    load.visit(&Place::Browser);
    let unread = |(name, origin)| Unread { place: Place::Browser, name, origin };
    read(job, load, origins.into_iter().map(unread).collect()).await
}
