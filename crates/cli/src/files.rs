//! Reading the user's files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use affectarium_study::check::{self, Checked, Ready, json};
use affectarium_study::clips;
use anyhow::{Context, Result, bail};

use crate::site::Site;

/// A file's bytes, but at most one more than `limit`: enough for its reader to refuse it at once.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A study, script or other small file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, json::MAX_BYTES).with_context(|| format!("can't read {}", path.display()))
}

/// Checks a study file. In a site's `studies` folder, its other files must be in that site. Anywhere else
/// they are looked for beside it and one folder up, and then among those built into this program.
pub fn check_study(path: &Path) -> Result<Checked> {
    Ok(check_in_place_of(path, &read(path)?))
}

/// The same for a study that is not what the file at `path` holds.
pub fn check_in_place_of(path: &Path, bytes: &[u8]) -> Checked {
    let absolute = path.canonicalize().unwrap_or_else(|_| path.into());
    let [beside, above] = [1, 2].map(|up| absolute.ancestors().nth(up).unwrap_or(Path::new(".")));
    let in_site = beside.ends_with("studies");
    check::check(bytes, &mut |file| {
        let found = |folder: &Path| {
            let read = |mut opened: File| {
                let size = opened.metadata()?.len();
                clips::for_check(file, &mut opened, size)
            };
            File::open(folder.join(file)).and_then(read).map_err(|error| error.to_string())
        };
        match in_site {
            true => found(above),
            false => {
                found(beside).or_else(|error| found(above).ok().or_else(|| Site::built_in(file)).ok_or(error))
            }
        }
    })
}

/// The study, or an error that lists its problems.
pub fn require(checked: Checked, name: impl std::fmt::Display) -> Result<Ready> {
    let Some(ready) = checked.ready else {
        let problems: Vec<String> = checked.problems.iter().map(ToString::to_string).collect();
        bail!("{name} can't be run:\n{}", problems.join("\n"));
    };
    Ok(ready)
}

/// A study file that has to be sound.
pub fn load_study(path: &Path) -> Result<Ready> {
    require(check_study(path)?, path.display())
}

/// Whether a file or folder is hidden, as the collector's own bookkeeping is.
pub fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}
