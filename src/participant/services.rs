//! Orders, uploads and erasures, at whichever service a run uses.

use std::rc::Rc;

use affectarium_scenes::Random;
use affectarium_study::balance::Slot;
use affectarium_study::controller::Run;
use affectarium_study::delivery::collector::{self, OrderRequest};
use affectarium_study::delivery::datapipe::{self, Experiment, Kept};
use affectarium_study::delivery::jatos::Tally;
use affectarium_study::delivery::{Failure, Route, RunKey};
use affectarium_study::format::Assigner;
use affectarium_study::log::Status;
use gloo::timers::future::TimeoutFuture;

use crate::browser::jatos::Jatos;
use crate::browser::net::call;
use crate::browser::storage::Storage;
use crate::browser::{unix_ms, within};

/// A participant is waiting for the order; nobody is for an upload, which may be large and the line slow.
const ORDER_TIMEOUT_MS: u32 = 8_000;
const UPLOAD_TIMEOUT_MS: u32 = 70_000;

fn nowhere() -> Failure {
    Failure::Refused("this run has no server".into())
}

fn slot(order: u32, wanted: &OrderRequest, complete: bool) -> Option<Slot> {
    Some(Slot { order, expires: (!complete).then(|| unix_ms() / 1000 + u64::from(wanted.slot_minutes) * 60) })
}

pub async fn order(key: &RunKey, wanted: &OrderRequest) -> Result<u32, Failure> {
    match &key.route {
        Route::Collector { url } => {
            let request = collector::order(url, key, wanted);
            let ask = async || collector::read_order(&call(&request, false, ORDER_TIMEOUT_MS).await?);
            // The collector gives a run the same answer again, so a second try is safe.
            match ask().await {
                Err(Failure::Passing(_)) => TimeoutFuture::new(700).await,
                answer => return answer,
            }
            ask().await
        }
        Route::Datapipe(experiment) => {
            datapipe::read_order(&call(&experiment.order(), false, 2 * ORDER_TIMEOUT_MS).await?)
        }
        Route::Jatos => {
            let take = |tally: &mut Tally, random: &mut Random| {
                let order = tally.choose(&key.id, wanted.orders, unix_ms() / 1000, random);
                tally.set(&key.id, slot(order, wanted, false));
                order
            };
            Jatos::find()?.tally(&wanted.pool, take).await
        }
        Route::Download => Err(nowhere()),
    }
}

pub async fn upload(run: &Run) -> Result<(), Failure> {
    let (key, log) = (run.key(), run.log());
    match &key.route {
        Route::Collector { url } => {
            let request = collector::upload(url, key, log.to_json());
            collector::read_upload(&request, log.revision, &call(&request, true, UPLOAD_TIMEOUT_MS).await?)
        }
        Route::Datapipe(experiment) => upload_to_datapipe(experiment, run).await.map(drop),
        Route::Jatos => {
            let jatos = Jatos::find()?;
            jatos.submit(log).await?;
            keep_slot(&jatos, run).await;
            Ok(())
        }
        Route::Download => Err(nowhere()),
    }
}

pub async fn upload_to_datapipe(experiment: &Experiment, run: &Run) -> Result<Kept, Failure> {
    let request = experiment.upload(run.log(), run.attempts())?;
    datapipe::read_kept(&call(&request, false, UPLOAD_TIMEOUT_MS).await?)
}

/// Renews a run's slot in JATOS's batch data. Failing costs a little balance, and no data.
async fn keep_slot(jatos: &Jatos, run: &Run) {
    let log = run.log();
    if log.pilot.is_none()
        && log.as_run.study.assignment.method == Assigner::Jatos
        && let Some(assignment) = &log.assignment
    {
        let wanted = run.order_request();
        let held = slot(assignment.index, &wanted, log.status == Status::Complete);
        within(ORDER_TIMEOUT_MS, jatos.tally(&wanted.pool, |tally, _| tally.set(&log.id, held))).await;
    }
}

pub async fn erase(key: &RunKey) -> Result<(), Failure> {
    match &key.route {
        Route::Collector { url } => {
            collector::read_erase(&call(&collector::erase(url, key), false, ORDER_TIMEOUT_MS).await?)
        }
        Route::Jatos => Jatos::find()?.withdraw(&key.id).await,
        Route::Download | Route::Datapipe(_) => Err(nowhere()),
    }
}

/// Whether nothing more can come of trying to [`erase`] this run.
pub fn is_settled(key: &RunKey, outcome: &Result<(), Failure>) -> bool {
    outcome.is_ok() || key.route == Route::Jatos && matches!(outcome, Err(Failure::Refused(_)))
}

/// Keeps trying for those who withdrew while their service could not be reached. Not in JATOS, where
/// erasing ends the JATOS run of whoever has the page now: see `jatos_run::finish_withdrawal`.
pub async fn finish_erasures(storage: Rc<Storage>) {
    let mut wait_ms = 2000;
    while let Ok(mut keys) = storage.erasures().await {
        keys.retain(|key| key.route != Route::Jatos);
        if keys.is_empty() {
            return;
        }
        for key in &keys {
            if erase(key).await.is_ok() {
                let _ = storage.erased(&key.id).await;
            }
        }
        TimeoutFuture::new(wait_ms).await;
        wait_ms = (wait_ms * 2).min(60_000);
    }
}
