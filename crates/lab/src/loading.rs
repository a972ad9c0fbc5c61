//! Loading logs from files, a collector or this browser's storage.

use std::io::Cursor;
use std::rc::Rc;

use affectarium_analysis::{Intake, Piece, unpack};
use affectarium_study::delivery::collector::Listed;
use affectarium_web::browser::storage::Storage;

use crate::files::Found;
use crate::origin::{Collector, Origin};
use crate::state::{Job, Outcome};

fn runs(intake: &Intake) -> usize {
    intake.cohorts().iter().map(|cohort| cohort.real + cohort.simulated + cohort.pilot).sum()
}

async fn read(job: &Job, origins: Vec<(String, Origin)>) -> Outcome {
    let mut data = job.lab.real_data();
    let runs_before = runs(&data.intake);
    let skipped_before = data.intake.skipped().len();
    let all = origins.len() as f64;
    for ((name, origin), done) in origins.into_iter().zip(0..) {
        job.pace(f64::from(done) / all).await?;
        let mut pieces = match origin.read().await {
            Ok(bytes) => unpack(&name, Cursor::new(bytes)),
            Err(cause) => {
                data.intake.add(Piece { name, content: Err(cause) });
                continue;
            }
        };
        while let Some(piece) = pieces.next() {
            data.origins.entry(piece.name.clone()).or_default().push(origin.clone());
            data.intake.add(piece);
            job.pace((f64::from(done) + pieces.progress()) / all).await?;
        }
    }
    let added = runs(&data.intake).saturating_sub(runs_before);
    let skipped = data.intake.skipped().len() - skipped_before;
    job.lab.adopt(data.into());
    match skipped {
        0 => Ok(format!("New runs read: {added}.")),
        _ => Err(format!(
            "New runs read: {added}. Files that could not be used: {skipped}; the Data tab says why."
        )),
    }
}

pub async fn from_files(job: &Job, mut files: Vec<Found>) -> Outcome {
    files.sort_by(|a, b| a.0.cmp(&b.0));
    read(job, files.into_iter().map(|found| (found.0.clone(), Origin::File(found.into()))).collect()).await
}

pub async fn from_collector(job: &Job, collector: Collector) -> Outcome {
    let failed = |cause: String| format!("The collector could not be read: {cause}.");
    let list: Vec<Listed> = serde_json::from_str(&collector.get("runs").await.map_err(failed)?)
        .map_err(|_| failed("no collector is at this address".into()))?;
    let collector = Rc::new(collector);
    let origin = |run: Listed| {
        (format!("collector/{}", run.id), Origin::Collector { collector: collector.clone(), run_id: run.id })
    };
    read(job, list.into_iter().map(origin).collect()).await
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
    if let Some(lock) = storage.lock().await.map_err(failed)?.filter(|_| !passphrase.is_empty()) {
        let key =
            lock.unlock(passphrase).ok_or("That is not the passphrase of lab mode on this computer.")?;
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
    read(job, origins).await
}
