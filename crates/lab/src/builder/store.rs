//! Drafts in IndexedDB. This is a stored format: see `tests/samples/v1/drafts.json`.
//!
//! | Store | Key | Value |
//! |---|---|---|
//! | `drafts` | `SITE\|ID` | A [`Record`], as JSON |
//! | `files` | `SITE\|ID\|PATH` | The file's bytes, or a clip as a `Blob`. The study's own path is empty |

use std::rc::Rc;

use affectarium_pack::draft::Draft;
use affectarium_web::browser::database::{self, Batch, under};
use js_sys::{Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use super::clips;

pub const VERSION: u32 = 1;
const DRAFTS: &str = "drafts";
const FILES: &str = "files";
/// What a slow disk writes.
const SLOW_BYTES_A_MS: f64 = 5000.0;

/// What is known of a draft besides its files.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub version: u32,
    pub id: String,
    /// Grows with each save, so that one tab never overwrites another's work.
    pub revision: u32,
    pub changed_ms: u64,
    pub title: String,
    pub file_name: Option<String>,
    /// Where the study will be hosted.
    pub address: String,
    pub files: Vec<String>,
}

/// Sites on one host share their storage.
fn site() -> String {
    let path = gloo::utils::window().location().pathname().unwrap_or_default();
    path[..path.rfind('/').map_or(0, |slash| slash + 1)].into()
}

fn key(id: &str) -> String {
    format!("{}|{id}", site())
}

async fn transact<T>(work: impl AsyncFnOnce(&mut Batch) -> Result<T, JsValue>) -> Result<T, String> {
    let done = async {
        let database = database::open("affectarium-drafts", &[DRAFTS, FILES]).await?;
        let mut batch = Batch::begin(&database)?;
        // It stays open until the transaction ends.
        database.close();
        let result = work(&mut batch).await?;
        batch.commit().await.map(|()| result)
    };
    done.await.map_err(|error| {
        let message = || Reflect::get(&error, &"message".into()).ok()?.as_string();
        let cause = error.as_string().or_else(message).unwrap_or_else(|| "no reason given".into());
        cause.trim_end_matches('.').replace("there is none", "the browser's storage is switched off")
    })
}

fn read(value: JsValue) -> Option<Record> {
    serde_json::from_str(&value.as_string()?).ok()
}

pub async fn list() -> Result<Vec<Record>, String> {
    transact(async |batch| Ok(batch.all(DRAFTS, under(&site())).await?.iter().filter_map(read).collect()))
        .await
}

pub async fn load(id: &str) -> Result<(Record, Draft), String> {
    let loaded = transact(async |batch| {
        let record = read(batch.get(DRAFTS, &key(id)).await?).ok_or("it is not in this browser")?;
        if record.version > VERSION {
            return Err("a later release of Affectarium saved it".into());
        }
        let mut files = Vec::new();
        for path in &record.files {
            files.push(batch.get(FILES, &format!("{}|{path}", key(id))).await?);
        }
        Ok((record, files))
    });
    let refusal = |cause| format!("This draft can't be opened: {cause}.");
    let ((record, files), mut draft) = (loaded.await.map_err(refusal)?, Draft::default());
    draft.file_name.clone_from(&record.file_name);
    for (path, file) in record.files.iter().zip(files) {
        match file.dyn_into::<Blob>() {
            // One that the browser has lost is left out, and the check then asks for it.
            Ok(clip) => clips::stub(clip).await.into_iter().for_each(|stub| draft.put(path, stub)),
            Err(bytes) => draft.put(path, Uint8Array::new(&bytes).to_vec()),
        }
    }
    Ok((record, draft))
}

/// Writes what differs from `saved`, which is the draft as of the revision before the record's.
pub async fn save(record: &Record, draft: &Draft, saved: &Draft) -> Result<(), String> {
    transact(async |batch| {
        let key = key(&record.id);
        if read(batch.get(DRAFTS, &key).await?).map_or(0, |stored| stored.revision) + 1 != record.revision {
            return Err("it has been changed or removed in another tab".into());
        }
        let mut clip_bytes = 0.0;
        for (path, file) in draft.own() {
            if !saved.own().get(path).is_some_and(|old| Rc::ptr_eq(old, file)) {
                let clip = clips::whole(file.bytes()).inspect(|clip| clip_bytes += clip.size());
                let value = clip.map_or_else(|| Uint8Array::from(file.bytes()).into(), JsValue::from);
                batch.put(FILES, &format!("{key}|{path}"), value)?;
            }
        }
        batch.allow((clip_bytes / SLOW_BYTES_A_MS) as u32);
        for path in saved.own().keys().filter(|path| !draft.own().contains_key(*path)) {
            batch.delete(FILES, format!("{key}|{path}").into())?;
        }
        batch.put(DRAFTS, &key, serde_json::to_string(record).map_err(|error| error.to_string())?.into())
    })
    .await
}

pub async fn remove(id: &str) -> Result<(), String> {
    transact(async |batch| batch.delete(DRAFTS, key(id).into()).and(batch.delete(FILES, under(&key(id)))))
        .await
}
