//! Where logs come from. Each is read once for its digest, and again only when it is replayed.

use std::io::Cursor;
use std::rc::Rc;

use affectarium_analysis::{Intake, Piece, Simulation, unpack};
use affectarium_study::delivery::collector::{Listed, Refusal};
use affectarium_study::delivery::{Failure, Request};
use affectarium_study::log::Log;
use affectarium_web::browser::{net, storage::Storage};

use crate::files::{self, Found};
use crate::lab::{Data, Job, Outcome};

const TIMEOUT_MS: u32 = 60_000;

#[derive(Clone)]
pub enum Origin {
    File(Rc<Found>),
    /// From this browser's storage.
    Memory(Rc<[u8]>),
    /// With the run's id.
    Collector(Rc<Collector>, String),
    /// With the participant's number.
    Simulated(Rc<Simulation>, u32),
}

pub struct Collector {
    pub url: String,
    pub token: String,
}

impl Collector {
    async fn get(&self, path: &str) -> Result<String, String> {
        let url = format!("{}/api/{path}", self.url.trim_end_matches('/'));
        let request = Request { method: "GET", url, bearer: Some(self.token.clone()), body: String::new() };
        // A browser doesn't tell a page whether a server is down or has refused it.
        let origin = gloo::utils::window().location().origin().unwrap_or_default();
        let unreached = |failure| match failure {
            Failure::Passing(_) if !self.url.starts_with(&format!("{origin}/")) => {
                format!("{failure}. If it is running, start it again with --allow-origin {origin}")
            }
            _ => failure.to_string(),
        };
        let reply = net::call(&request, false, TIMEOUT_MS).await.map_err(unreached)?;
        match (reply.status, serde_json::from_str::<Refusal>(&reply.body)) {
            (200, _) => Ok(reply.body),
            (_, Ok(refusal)) => Err(refusal.message),
            (status, _) => Err(format!("no collector is at this address (HTTP {status})")),
        }
    }
}

impl Origin {
    /// The bytes, and the name that they go by if it isn't their piece's.
    async fn open(&self) -> Result<(Option<&str>, Vec<u8>), String> {
        Ok(match self {
            Self::File(found) => (Some(&found.0), files::bytes(found.1.as_ref()?).await?),
            Self::Memory(bytes) => (None, bytes.to_vec()),
            Self::Collector(collector, id) => {
                let id = String::from(js_sys::encode_uri_component(id));
                (None, collector.get(&format!("runs/{id}")).await?.into())
            }
            Self::Simulated(simulation, index) => {
                (None, simulation.participant(*index).map_err(|error| error.to_string())?.to_json().into())
            }
        })
    }
}

impl Data {
    /// The log of the run `id`, which was read from the piece `source`.
    pub async fn log(&self, source: &str, id: &str) -> Result<Log, String> {
        let (mut latest, mut cause) = (None::<Log>, "its file no longer holds it".to_owned());
        for origin in self.origins.get(source).into_iter().flatten() {
            let Ok((name, bytes)) = origin.open().await.map_err(|error| cause = error) else { continue };
            let pieces = unpack(name.unwrap_or(source), Cursor::new(bytes)).named(source);
            let logs =
                pieces.filter_map(|piece| Log::parse(&piece.content.ok()?).ok()).filter(|log| log.id == id);
            latest = logs.chain(latest).max_by_key(|log| log.revision);
        }
        latest.ok_or(cause)
    }

    pub fn add_simulated(&mut self, log: &Log, simulation: &Rc<Simulation>) {
        let origin = Origin::Simulated(simulation.clone(), self.origins.len() as u32);
        self.intake.add_log(&log.file_name(), log);
        self.origins.insert(log.file_name(), vec![origin]);
        self.is_sample = true;
    }
}

fn runs(intake: &Intake) -> usize {
    intake.cohorts().iter().map(|cohort| cohort.real + cohort.simulated + cohort.pilot).sum()
}

async fn read(job: &Job, origins: Vec<(String, Origin)>) -> Outcome {
    let mut data = job.lab.real_data();
    let (before, skipped, all) = (runs(&data.intake), data.intake.skipped().len(), origins.len() as f64);
    for ((name, origin), done) in origins.into_iter().zip(0..) {
        job.pace(f64::from(done) / all).await?;
        let mut pieces = match origin.open().await {
            Ok((_, bytes)) => unpack(&name, Cursor::new(bytes)),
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
    let (added, skipped) = (runs(&data.intake).saturating_sub(before), data.intake.skipped().len() - skipped);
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
    let origin =
        |run: Listed| (format!("collector/{}", run.id), Origin::Collector(collector.clone(), run.id));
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
    let (storage, mut origins) = (Storage::open().await.map_err(failed)?, Vec::new());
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
