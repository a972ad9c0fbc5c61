//! Zips that may hold clips, and so are read and written a part at a time.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use affectarium_pack::draft::{MAX_ENTRIES, MAX_TOTAL_BYTES, is_left_out};
use affectarium_pack::{Files, zip_options};
use affectarium_study::check::json;
use affectarium_study::clips::{MAX_CLIP_BYTES, Medium};
use affectarium_web::browser;
use js_sys::Array;
use web_sys::Blob;
use zip::{ZipArchive, ZipWriter};

use super::clips;
use crate::state::Job;

/// So much is in memory at once. It holds the list of any zip that is within the limits.
const PART: u64 = 2_000_000;
/// The most that the clips of one zip may come to.
const MAX_CLIPS_BYTES: u64 = 20_000_000_000;

/// The parts of a file that have been fetched. Reading any other fails, and says which is wanted.
#[derive(Default)]
struct Fetched {
    parts: Vec<(u64, Vec<u8>)>,
    wanted: Option<u64>,
}

#[derive(Clone)]
struct Reader {
    file: Blob,
    fetched: Rc<RefCell<Fetched>>,
    at: u64,
}

impl Read for Reader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Fetched { parts, wanted } = &mut *self.fetched.borrow_mut();
        match parts.iter().find(|(start, bytes)| (*start..start + bytes.len() as u64).contains(&self.at)) {
            Some((start, bytes)) => {
                (&bytes[(self.at - start) as usize..]).read(into).inspect(|&count| self.at += count as u64)
            }
            None if self.at >= self.file.size() as u64 => Ok(0),
            None => {
                wanted.get_or_insert(self.at);
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
            SeekFrom::End(by) => (self.file.size() as u64).checked_add_signed(by),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

impl Reader {
    /// Tries something again for as long as it fails for want of a part.
    async fn patiently<T, E: ToString>(
        &self,
        mut attempt: impl FnMut() -> Result<T, E>,
    ) -> Result<T, String> {
        let mut fetches = 0..3;
        loop {
            let outcome = attempt();
            let wanted = self.fetched.borrow_mut().wanted.take();
            let Some(start) =
                wanted.filter(|_| outcome.is_err() && fetches.next().is_some()).map(|at| at - at % PART)
            else {
                return outcome.map_err(|error| format!("the zip can't be read: {}", error.to_string()));
            };
            let part = clips::part(&self.file, start..start + PART).await?;
            let parts = &mut self.fetched.borrow_mut().parts;
            parts.truncate(2);
            parts.insert(0, (start, part));
        }
    }
}

/// The files in a zip that may belong to a study, with a stub for each clip.
pub async fn unpack(job: &Job, file: &Blob) -> Result<Vec<(String, Vec<u8>)>, String> {
    let reader = Reader { file: file.clone(), fetched: Rc::default(), at: 0 };
    let mut zip = reader.patiently(|| ZipArchive::new(reader.clone())).await?;
    if zip.len() > MAX_ENTRIES {
        return Err(format!("the zip has more than the limit of {MAX_ENTRIES} files"));
    }
    let (mut files, mut totals, all) = (Vec::new(), [0; 2], zip.len());
    for index in 0..all {
        let path = zip.name_for_index(index).unwrap_or_default().replace('\\', "/");
        if path.ends_with('/') || is_left_out(&path) {
            continue;
        }
        let is_clip = Medium::of(&path).is_some();
        let limits = [[json::MAX_BYTES as u64, MAX_TOTAL_BYTES as u64], [MAX_CLIP_BYTES, MAX_CLIPS_BYTES]];
        let ([limit, together], total) = (limits[usize::from(is_clip)], &mut totals[usize::from(is_clip)]);
        // Its header is fetched first, since what is opened can't be tried for again.
        reader.patiently(|| zip.by_index(index).map(drop)).await?;
        // The size that a zip states can be false.
        let mut entry = zip.by_index(index).map_err(|error| error.to_string())?.take(limit + 1);
        let (parts, mut bytes) = (Array::new(), Vec::new());
        while reader.patiently(|| entry.by_ref().take(PART).read_to_end(&mut bytes)).await? > 0 {
            job.pace(index as f64 / all as f64).await?;
            if is_clip {
                parts.push(&clips::blob(&std::mem::take(&mut bytes))?.into());
            }
        }
        *total += limit + 1 - entry.limit();
        if entry.limit() == 0 {
            return Err(format!("{path} in the zip is larger than the limit of {} MB", limit / 1_000_000));
        } else if *total > together {
            return Err(format!("the zip holds more than the limit of {} MB", together / 1_000_000));
        } else if is_clip {
            parts.push(&clips::blob(&bytes)?.into());
            bytes = clips::stub(clips::joined(&parts)?)
                .await
                .map_err(|cause| format!("{path} in the zip: {cause}"))?;
        }
        files.push((path, bytes));
    }
    Ok(files)
}

/// Hands whatever it is written to the browser.
struct Parts(Array);

impl Write for Parts {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&clips::blob(bytes).map_err(io::Error::other)?.into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A zip of files, with the whole clip for each stub.
pub async fn pack(job: &Job, files: &Files) -> Result<Blob, String> {
    let failed = |cause: &dyn ToString| format!("The zip could not be written: {}.", cause.to_string());
    let (parts, now) = (Array::new(), browser::unix_ms());
    let mut zip = ZipWriter::new_stream(io::BufWriter::with_capacity(PART as usize, Parts(parts.clone())));
    for (done, (path, bytes)) in files.iter().enumerate() {
        zip.start_file(path, zip_options(path, now)).map_err(|error| failed(&error))?;
        let Some(clip) = clips::whole(bytes) else {
            zip.write_all(bytes).map_err(|error| failed(&error))?;
            continue;
        };
        for start in (0..clip.size() as u64).step_by(PART as usize) {
            job.pace((done as f64 + start as f64 / clip.size()) / files.len() as f64).await?;
            let part =
                clips::part(&clip, start..start + PART).await.map_err(|cause| format!("{path}: {cause}."))?;
            zip.write_all(&part).map_err(|error| failed(&error))?;
        }
    }
    zip.finish().map_err(|error| failed(&error))?.flush().map_err(|error| failed(&error))?;
    clips::joined(&parts)
}
