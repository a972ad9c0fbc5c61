//! Orders, uploads and erasures, at whichever service a run uses.

use std::rc::Rc;

use affectarium_scenes::Random;
use affectarium_study::balance::{Ledger, Slot};
use affectarium_study::controller::Run;
use affectarium_study::delivery::collector::{self, OrderRequest};
use affectarium_study::delivery::{Failure, Route, RunKey, datapipe};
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
            let jatos = Jatos::find()?;
            let take = |ledger: &mut Ledger, random: &mut Random| {
                let order = ledger.choose(&key.id, wanted.orders, unix_ms() / 1000, random);
                ledger.set(&key.id, slot(order, wanted, false));
                order
            };
            within(2 * ORDER_TIMEOUT_MS, jatos.tally(&wanted.pool, &take))
                .await
                .unwrap_or_else(|| Err(Failure::Passing("JATOS is not answering".into())))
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
        Route::Datapipe(experiment) => datapipe::read_upload(
            &call(&experiment.upload(log, run.attempts())?, false, UPLOAD_TIMEOUT_MS).await?,
        ),
        Route::Jatos => {
            Jatos::find()?.submit(&log.to_json()).await?;
            let held = log
                .assignment
                .as_ref()
                .map(|it| slot(it.index, &run.order_request(), log.status == Status::Complete));
            update_tally(run, held.flatten()).await;
            Ok(())
        }
        Route::Download => Err(nowhere()),
    }
}

/// Keeps or frees a run's slot in JATOS's batch data. Failing costs a little balance, and no data.
pub async fn update_tally(run: &Run, slot: Option<Slot>) {
    let log = run.log();
    if log.pilot.is_none()
        && log.as_run.study.assignment.method == Assigner::Jatos
        && let Ok(jatos) = Jatos::find()
    {
        let set = |ledger: &mut Ledger, _: &mut Random| {
            ledger.set(&log.id, slot);
            0
        };
        within(ORDER_TIMEOUT_MS, jatos.tally(&run.order_request().pool, &set)).await;
    }
}

/// `large` says that the log had outgrown JATOS's result data.
pub async fn erase(key: &RunKey, large: bool) -> Result<(), Failure> {
    match &key.route {
        Route::Collector { url } => {
            collector::read_erase(&call(&collector::erase(url, key), false, ORDER_TIMEOUT_MS).await?)
        }
        Route::Jatos => Jatos::find()?.overwrite(&key.id, large).await,
        Route::Download | Route::Datapipe(_) => Err(nowhere()),
    }
}

/// Keeps trying for those who withdrew while their service could not be reached.
pub async fn finish_erasures(storage: Rc<Storage>) {
    let mut wait_ms = 2000;
    while let Ok(keys @ [_, ..]) = storage.erasures().await.as_deref() {
        for key in keys {
            // The log is gone, so its size is unknown.
            if erase(key, true).await.is_ok() {
                let _ = storage.erased(&key.id).await;
            }
        }
        TimeoutFuture::new(wait_ms).await;
        wait_ms = (wait_ms * 2).min(60_000);
    }
}
