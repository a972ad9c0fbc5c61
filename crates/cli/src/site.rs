//! A site's files: those built into this program, or a folder's.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use affectarium_study::clips;
use anyhow::{Context, Result, bail, ensure};

use crate::collector::is_data_folder;
use crate::files::is_hidden;
use crate::locked;
use crate::private::is_private;

include!(concat!(env!("OUT_DIR"), "/site.rs"));

pub enum Site {
    BuiltIn,
    Folder(SiteFolder),
}

/// A file that may be published.
pub enum Content {
    BuiltIn(&'static [u8]),
    OnDisk { file: File, size: u64 },
}

impl Content {
    pub fn size(&self) -> u64 {
        match self {
            Self::BuiltIn(bytes) => bytes.len() as u64,
            Self::OnDisk { size, .. } => *size,
        }
    }

    /// What a check is given of it.
    pub fn for_check(self, path: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::BuiltIn(bytes) => clips::for_check(path, &mut Cursor::new(bytes), bytes.len() as u64),
            Self::OnDisk { mut file, size } => clips::for_check(path, &mut file, size),
        }
    }

    pub fn read(self) -> io::Result<Vec<u8>> {
        match self {
            Self::BuiltIn(bytes) => Ok(bytes.to_vec()),
            Self::OnDisk { file, size } => {
                let mut bytes = Vec::new();
                file.take(size).read_to_end(&mut bytes)?;
                Ok(bytes)
            }
        }
    }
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
            site.content("index.html")?.is_some(),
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
        Ok(Self::Folder(SiteFolder { root: resolved, verdicts: Mutex::default() }))
    }

    pub fn built_in(path: &str) -> Option<Vec<u8>> {
        embedded(path).map(<[u8]>::to_vec)
    }

    /// A file by its path from the root. Never one that is hidden, outside the site, or holds participants' data.
    pub fn content(&self, path: &str) -> io::Result<Option<Content>> {
        match self {
            Self::BuiltIn => Ok(embedded(path).map(Content::BuiltIn)),
            Self::Folder(folder) => folder.content(path),
        }
    }

    /// The paths of its study files.
    pub fn studies(&self) -> Vec<String> {
        let Self::Folder(SiteFolder { root, .. }) = self else {
            return FILES
                .iter()
                .map(|(path, _)| path.to_string())
                .filter(|path| path.starts_with("studies/"))
                .collect();
        };
        let entries = fs::read_dir(root.join("studies")).into_iter().flatten().flatten();
        entries.map(|entry| format!("studies/{}", entry.file_name().to_string_lossy())).collect()
    }

    /// Every file that may be published, by its path from the root.
    pub fn files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let Self::Folder(SiteFolder { root, .. }) = self else {
            return Ok(FILES.iter().map(|(name, bytes)| ((*name).into(), bytes.to_vec())).collect());
        };
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(root).into_iter().filter_entry(|entry| !is_hidden(entry)) {
            let name = entry?.path().strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            let bytes = self.content(&name).and_then(|content| content.map(Content::read).transpose());
            let bytes = bytes.with_context(|| format!("can't read {}", root.join(&name).display()))?;
            files.extend(bytes.map(|bytes| (name, bytes)));
        }
        Ok(files)
    }
}

fn embedded(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| *name == path).map(|(_, bytes)| *bytes)
}

pub struct SiteFolder {
    /// With its links resolved.
    root: PathBuf,
    /// So that a file is looked through once, and again when it changes.
    verdicts: Mutex<BTreeMap<PathBuf, Verdict>>,
}

#[derive(Clone, Copy)]
struct Verdict {
    size: u64,
    modified: SystemTime,
    private: bool,
}

impl SiteFolder {
    fn content(&self, path: &str) -> io::Result<Option<Content>> {
        if path.split('/').any(|part| part.is_empty() || part.starts_with('.') || part.contains(['\\', ':']))
        {
            return Ok(None);
        }
        let resolved = self.root.join(path).canonicalize().ok();
        let Some(path) = resolved.filter(|path| path.starts_with(&self.root) && path.is_file()) else {
            return Ok(None);
        };
        for folder in path.ancestors().skip(1).take_while(|folder| *folder != self.root) {
            if is_data_folder(folder) || self.is_export_folder(folder)? {
                return Ok(None);
            }
        }
        let file = File::open(&path)?;
        let Verdict { size, private, .. } = self.verdict(&path, &file)?;
        Ok((!private && !is_data_folder(&self.root)).then_some(Content::OnDisk { file, size }))
    }

    /// All of such a folder is withheld, with whatever the experimenter has made from the exports there.
    fn is_export_folder(&self, folder: &Path) -> io::Result<bool> {
        let results = folder.join("results.json");
        Ok(results.is_file() && self.verdict(&results, &File::open(&results)?)?.private)
    }

    fn verdict(&self, path: &Path, file: &File) -> io::Result<Verdict> {
        let metadata = file.metadata()?;
        let size = metadata.len();
        let modified = metadata.modified()?;
        let known = locked(&self.verdicts).get(path).copied();
        if let Some(verdict) = known.filter(|known| known.size == size && known.modified == modified) {
            return Ok(verdict);
        }
        let verdict = Verdict { size, modified, private: is_private(path, file)? };
        if verdict.private {
            crate::warn(format_args!(
                "{} may hold participants' data, and is not published. Keep logs and exports outside the site.",
                path.display()
            ));
        }
        locked(&self.verdicts).insert(path.into(), verdict);
        Ok(verdict)
    }
}

/// Writes a file, or says which could not be written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("can't write {}", path.display()))
}

/// The time now, to date a packed site by.
pub fn unix_ms() -> u64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}
