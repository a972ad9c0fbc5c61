//! Packs a study for hosting. The program and the lab's builder both use it, so their files are the same.

pub mod draft;

mod first_screen;
mod jatos;
mod links;
mod site;

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

pub use first_screen::FirstScreens;
pub use jatos::{Jzip, jzip, jzip_dated, jzip_entries};
pub use links::{links, recruiting_link, study_link};
pub use site::{COLLECTOR_TAG, Files, assets, check_study, keep_only, with_head};

/// A zip of files, each after its path. It is the same whenever it is made, so its files are dated 1980: for a
/// site, use [`zip_dated`].
pub fn zip<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (String, B)>) -> Result<Vec<u8>, String> {
    zip_dated(files, 0)
}

/// The same, with each file dated `unix_ms`, in UTC. Hosts and browsers tell by that date that a file has changed.
pub fn zip_dated<B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (String, B)>,
    unix_ms: u64,
) -> Result<Vec<u8>, String> {
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let options = zip_options(&name, unix_ms);
            zip.start_file(name, options)?;
            zip.write_all(bytes.as_ref())?;
        }
        zip.finish()
    };
    write().map(Cursor::into_inner).map_err(|error| format!("the zip could not be written: {error}"))
}

/// How a file is put into a zip.
#[doc(hidden)]
pub fn zip_options(path: &str, unix_ms: u64) -> SimpleFileOptions {
    // A clip is large, and compressed already.
    let level = affectarium_study::clips::Medium::of(path).map(|_| 1);
    SimpleFileOptions::default()
        .last_modified_time(zip_time(unix_ms).unwrap_or_default())
        .compression_level(level)
}

/// Nothing before 1980 or after 2107, which the format can't hold.
fn zip_time(unix_ms: u64) -> Option<zip::DateTime> {
    let utc = time::OffsetDateTime::from_unix_timestamp((unix_ms / 1000) as i64).ok()?;
    let (hour, minute, second) = utc.to_hms();
    zip::DateTime::from_date_and_time(utc.year() as u16, utc.month().into(), utc.day(), hour, minute, second)
        .ok()
}
