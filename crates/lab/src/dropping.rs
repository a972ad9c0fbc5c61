//! Files that were dropped or chosen outside the builder. What they are decides which tab takes them.

use affectarium_lab_model::file_kind::FileKind;
use affectarium_study::check::json;

use crate::builder::runnable;
use crate::files::{self, Found};
use crate::forecast::Planned;
use crate::state::{Job, Outcome, PlaygroundFile};
use crate::{address, loading};

/// A single file's content, if it is small enough to describe a study.
async fn lone_file(found: &[Found]) -> Option<Vec<u8>> {
    let [(_, Ok(file))] = found else { return None };
    if file.size() > json::MAX_BYTES as f64 { None } else { files::bytes(file).await.ok() }
}

/// A study file by itself is planned, a line or a mind is played with, and anything else is read as data.
pub async fn take(job: &Job, found: Vec<Found>) -> Outcome {
    let bytes = lone_file(&found).await.unwrap_or_default();
    match FileKind::of(&bytes) {
        None => loading::from_files(job, found).await,
        Some(FileKind::Study) => plan(job, found).await,
        Some(kind @ (FileKind::Line | FileKind::Mind)) => {
            address::switch_to("playground").await;
            let name = found[0].0.clone();
            job.lab.change(|state| state.for_playground = Some(PlaygroundFile { name, kind, bytes }));
            Ok(String::new())
        }
    }
}

/// The same, but a study may also come with its files, or in a zip.
pub async fn take_for_plan(job: &Job, found: Vec<Found>) -> Outcome {
    if runnable::is_among(job, found.clone()).await { plan(job, found).await } else { take(job, found).await }
}

/// Makes the study among some files the one to simulate.
pub async fn plan(job: &Job, found: Vec<Found>) -> Outcome {
    let study = runnable::of_files(job, found).await?.into();
    job.lab.change(|state| state.planned = Some(Planned::FromFile(study)));
    address::switch_to("plan").await;
    Ok("Your study file is sound, and is the one that will be simulated.".into())
}
