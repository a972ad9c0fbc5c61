//! Packs a study for hosting. The program and the lab's builder both use it, so their files are the same.

pub mod draft;

mod jatos;
mod links;
mod site;

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

pub use jatos::{Jzip, jzip};
pub use links::{links, recruiting_link, study_link};
pub use site::{COLLECTOR_TAG, Files, assets, check_study, keep_only, with_head};

/// A zip of files, each after its path.
pub fn zip<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (String, B)>) -> Result<Vec<u8>, String> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes.as_ref())?;
        }
        zip.finish()
    };
    write().map(Cursor::into_inner).map_err(|error| format!("the zip could not be written: {error}"))
}
