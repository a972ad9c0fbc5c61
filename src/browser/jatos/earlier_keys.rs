//! The first release began its storage keys with the folder of one JATOS run. This moves them to today's.

use affectarium_study::log::{Log, Status};
use wasm_bindgen::JsValue;

use super::{Address, Jatos, uploads};
use crate::browser::database::Batch;
use crate::browser::storage::{Storage, StorageError, visitor_prefix};

/// What is stored under such a key.
struct Earlier {
    store: &'static str,
    key: String,
    jatos_run: String,
    /// The key after its folder and a bar.
    rest: String,
    value: JsValue,
}

impl Earlier {
    async fn all(batch: &Batch, store: &'static str, site: &str) -> Result<Vec<Self>, JsValue> {
        let mut found = Vec::new();
        for key in batch.keys(store).await?.iter().filter_map(|key| key.as_string()) {
            let (folder, rest) = key.split_once('|').unwrap_or((&key, ""));
            if let Some(address) = Address::of(folder).filter(|address| address.site() == site) {
                let value = batch.get(store, &key).await?;
                found.push(Self { store, jatos_run: address.run, rest: rest.into(), value, key });
            }
        }
        Ok(found)
    }

    fn move_to(self, batch: &Batch, key: &str) -> Result<(), JsValue> {
        batch.put(self.store, key, self.value)?;
        batch.delete(self.store, self.key.into())
    }
}

async fn is_unfinished(batch: &Batch, id: &str) -> Result<bool, JsValue> {
    let log = batch.get("logs", id).await?.as_string().unwrap_or_default();
    Ok(Log::restore(&log).is_ok_and(|log| log.status == Status::InProgress))
}

impl Storage {
    /// Does nothing unless JATOS serves this page.
    pub(crate) async fn move_earlier_jatos_keys(&self) -> Result<(), StorageError> {
        let Some((jatos, here)) = Jatos::find().ok().zip(Address::here()) else { return Ok(()) };
        let site = here.site();
        let batch = self.batch().await?;
        // Each JATOS run had a lock of its own, perhaps with another passphrase. The others only open old logs.
        for lock in Earlier::all(&batch, "locks", &site).await? {
            let in_use = lock.jatos_run == here.run && batch.get("locks", &site).await?.is_undefined();
            let key = if in_use { site.clone() } else { format!("{site}|{}", lock.jatos_run) };
            lock.move_to(&batch, &key)?;
        }
        for sealed in Earlier::all(&batch, "sealed", &site).await? {
            let key = format!("{site}|{}", sealed.rest);
            sealed.move_to(&batch, &key)?;
        }
        for erasure in Earlier::all(&batch, "erasures", &site).await? {
            let key = format!("{site}|{}", erasure.rest);
            uploads::note(&erasure.rest, &erasure.jatos_run);
            erasure.move_to(&batch, &key)?;
        }
        // Another JATOS run's may be someone else's, so it waits for its own address unless the link is shared anyway.
        for open in Earlier::all(&batch, "open", &site).await? {
            let key = format!("{}|{}", visitor_prefix(), open.rest);
            let id = open.value.as_string().unwrap_or_default();
            let is_wanted = open.jatos_run == here.run
                || jatos.has_general_link()
                    && batch.get("open", &key).await?.is_undefined()
                    && is_unfinished(&batch, &id).await?;
            if is_wanted {
                uploads::note(&id, &open.jatos_run);
                open.move_to(&batch, &key)?;
            }
        }
        Ok(batch.commit().await?)
    }
}
