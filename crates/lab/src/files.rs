//! Files that were chosen or dropped, folders and all.

use affectarium_analysis::is_hidden;
use affectarium_analysis::watch::Fieldwork;
use js_sys::{Array, Function, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
};

/// A page has to hold a whole file in memory, where the program reads a zip from the disk.
const MAX_BYTES: f64 = 1e9;

/// A file's path, and the file or why it can't be had.
pub type Found = (String, Result<File, String>);

fn unreadable(_: JsValue) -> String {
    "the browser could not read it; it may have been moved or changed since".into()
}

pub async fn bytes(file: &Blob) -> Result<Vec<u8>, String> {
    if file.size() > MAX_BYTES {
        return Err("it is larger than the 1 GB that this page reads; use `affectarium analyze`".into());
    }
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(unreadable)?).to_vec())
}

/// In a collector's data folder, this holds an empty file for each run that was withdrawn.
const ERASED: &str = ".erased";

/// The id of the run whose withdrawal this file records, if it is such a file.
pub fn erased_run(path: &str) -> Option<&str> {
    let (folder, name) = path.rsplit_once('/')?;
    (folder.rsplit('/').next() == Some(ERASED)).then_some(name)
}

fn is_passed_over(name: &str) -> bool {
    is_hidden(name) && name != ERASED && name != Fieldwork::FILE
}

/// The files of a file input.
pub fn chosen(list: Option<FileList>) -> Vec<Found> {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
    let named = files.map(|file| {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        (path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), Ok(file))
    });
    named.filter(|(path, _)| !path.split('/').skip(1).any(is_passed_over)).collect()
}

/// What was dropped. It must be taken during the event, and can be opened later.
pub struct Dropped(Vec<FileSystemEntry>, Vec<Found>);

impl Dropped {
    pub fn take(transfer: &DataTransfer) -> Self {
        let items = transfer.items();
        let entries = (0..items.length()).filter_map(|index| items.get(index)?.webkit_get_as_entry().ok()?);
        Self(entries.collect(), chosen(transfer.files()))
    }

    pub async fn files(self) -> Vec<Found> {
        let Self(mut entries, plain) = self;
        if !entries.iter().any(FileSystemEntry::is_directory) {
            return plain;
        }
        let mut found = Vec::new();
        while let Some(entry) = entries.pop() {
            let path = entry.full_path().trim_start_matches('/').to_owned();
            if entry.is_file() {
                let file = called_back(|done, failed| {
                    entry
                        .unchecked_ref::<FileSystemFileEntry>()
                        .file_with_callback_and_callback(done, failed);
                });
                found.push((path, file.await.map(JsCast::unchecked_into)));
                continue;
            }
            match children(entry.unchecked_ref()).await {
                Ok(children) => {
                    entries.extend(children.into_iter().filter(|child| !is_passed_over(&child.name())))
                }
                Err(cause) => found.push((path, Err(cause))),
            }
        }
        found
    }
}

async fn called_back(mut call: impl FnMut(&Function, &Function)) -> Result<JsValue, String> {
    JsFuture::from(Promise::new(&mut |done, failed| call(&done, &failed))).await.map_err(unreadable)
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, String> {
    let (reader, mut all) = (folder.create_reader(), Vec::new());
    // Chromium gives a hundred at a time.
    loop {
        let batch = called_back(|done, failed| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(done, failed) {
                let _ = failed.call1(&JsValue::NULL, &error);
            }
        });
        let batch = Array::from(&batch.await?);
        if batch.length() == 0 {
            return Ok(all);
        }
        all.extend(batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>));
    }
}
