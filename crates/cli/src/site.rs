//! A site's files: those built into this program, or a folder's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::collector::is_data_folder;
use crate::files::is_hidden;

include!(concat!(env!("OUT_DIR"), "/site.rs"));

pub enum Site {
    BuiltIn,
    /// With its links resolved.
    Folder(PathBuf),
}

impl Site {
    /// The site in `folder`, or else the built-in one.
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else {
            return match LACKING {
                Some(cause) => bail!("this program was built without the site: {cause}"),
                None => Ok(Self::BuiltIn),
            };
        };
        let site = Self::folder(folder)?;
        let advice = "`affectarium new DIR` writes one";
        ensure!(
            site.file("index.html").is_some(),
            "{} is not a site: it has no index.html. {advice}",
            folder.display()
        );
        Ok(site)
    }

    pub fn folder(folder: &Path) -> Result<Self> {
        let resolved =
            folder.canonicalize().with_context(|| format!("can't open the folder {}", folder.display()))?;
        ensure!(
            !is_data_folder(&resolved),
            "{} holds participants' data, and is never served",
            folder.display()
        );
        Ok(Self::Folder(resolved))
    }

    pub fn built_in(path: &str) -> Option<Vec<u8>> {
        FILES.iter().find(|(name, _)| *name == path).map(|(_, bytes)| bytes.to_vec())
    }

    /// A file by its path from the root. Never one that is hidden, outside the site, or in a data folder.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        let Self::Folder(root) = self else { return Self::built_in(path) };
        if path.split('/').any(|part| part.is_empty() || part.starts_with('.') || part.contains(['\\', ':']))
        {
            return None;
        }
        let file =
            root.join(path).canonicalize().ok().filter(|file| file.starts_with(root) && file.is_file())?;
        if file.ancestors().take_while(|folder| folder.starts_with(root)).any(is_data_folder) {
            return None;
        }
        fs::read(file).ok()
    }

    /// Every file, by its path from the root.
    pub fn files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let Self::Folder(root) = self else {
            return Ok(FILES.iter().map(|(name, bytes)| ((*name).into(), bytes.to_vec())).collect());
        };
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(root).into_iter().filter_entry(|entry| !is_hidden(entry)) {
            let name = entry?.path().strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            files.extend(self.file(&name).map(|bytes| (name, bytes)));
        }
        Ok(files)
    }
}

/// Writes a file, or says which could not be written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("can't write {}", path.display()))
}
