//! What the experimenter does with lab mode's logs.

use std::io::Write;

use super::sealing::{Runs, seal};
use crate::browser;
use crate::browser::storage::Storage;
use crate::browser::vault::{Key, Sealed};

/// rawzip's own has a table of 16 KB, which every participant would download.
const CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

pub enum Chore {
    /// Nothing but counting them.
    Look,
    Export,
    EndUnfinished,
    /// Removes those that this zip holds. A page can't tell whether a download was saved, so it asks to be shown.
    RemoveCopiedTo(Vec<u8>),
}

/// What is on this computer.
pub struct Stock {
    pub logs: Vec<Sealed>,
    /// How many runs are still open, and so not sealed.
    pub unfinished: usize,
}

fn zip(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, _) = archive.new_file(name.as_str()).start()?;
        entry.write_all(bytes)?;
        entry.finish(rawzip::DataDescriptorOutput::new(CHECKSUM.checksum(bytes), bytes.len() as u64))?;
    }
    archive.finish()
}

/// The logs that a zip of [`zip`]'s holds byte for byte.
fn copied(zip: &[u8], logs: &[Sealed], key: &Key) -> Result<Vec<Sealed>, rawzip::Error> {
    let archive = rawzip::ZipArchive::from_slice(zip)?;
    let mut entries = archive.entries();
    let mut copies = Vec::new();
    while let Some(entry) = entries.next_entry()? {
        copies.push(archive.get_entry(entry.wayfinder())?.data());
    }
    let is_copied = |sealed: &&Sealed| key.open(sealed).is_some_and(|log| copies.contains(&log.as_slice()));
    Ok(logs.iter().filter(is_copied).cloned().collect())
}

impl Chore {
    /// Does it, and returns what is there afterwards.
    pub async fn perform(self, storage: &Storage, key: &Key) -> Result<Stock, String> {
        let logs = async || storage.sealed().await.map_err(|error| error.to_string());
        let done = match self {
            Self::Look => Ok(()),
            Self::Export => {
                // A damaged log must not keep the others in.
                let opened = |sealed: Sealed| Some(((sealed.name.clone(), key.open(&sealed)?), sealed));
                let (files, whole): (Vec<_>, Vec<_>) = logs().await?.into_iter().filter_map(opened).unzip();
                let zip = zip(&files).map_err(|error| format!("The zip could not be written: {error}."))?;
                browser::download("lab-logs.zip", "application/zip", &zip);
                storage.mark_exported(&whole).await
            }
            Self::EndUnfinished => seal(storage, Runs::All, None).await.map(drop),
            Self::RemoveCopiedTo(zip) => {
                let copied = copied(&zip, &logs().await?, key).unwrap_or_default();
                if copied.is_empty() {
                    return Err(
                        "That file holds none of these logs, so nothing was removed. Export them again."
                            .into(),
                    );
                }
                storage.remove_sealed(&copied).await
            }
        };
        done.map_err(|error| error.to_string())?;
        let unfinished = seal(storage, Runs::Finished, None).await.map_err(|error| error.to_string())?;
        Ok(Stock { logs: logs().await?, unfinished })
    }
}
