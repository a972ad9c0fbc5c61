use std::fs;
use std::io::Write;
use std::path::PathBuf;

use affectarium_pack as pack;
use anyhow::{Context, Error, Result, ensure};

use crate::site::{self, Site};

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, or a file ending in .zip
    dir: PathBuf,
    /// Keep only this study, which the site's address then opens, and no front page or lab
    #[arg(long, value_name = "STUDY")]
    only: Option<String>,
    /// Start from this site's folder, not from the built-in one
    #[arg(long, value_name = "SITE")]
    from: Option<PathBuf>,
}

pub fn run(Args { dir, only, from }: Args, out: &mut impl Write) -> Result<()> {
    let mut files = Site::open(from.as_deref())?.files()?;
    files.insert(".nojekyll".into(), Vec::new());
    if let Some(study) = &only {
        pack::check_study(&files, study).map_err(Error::msg)?;
        pack::keep_only(&mut files, study);
    } else {
        pack::FirstScreens::refresh(&mut files);
    }
    if dir.extension().is_some_and(|extension| extension == "zip") {
        ensure!(!dir.exists(), "{} exists, and is not overwritten", dir.display());
        site::write(&dir, &pack::zip_dated(files, site::unix_ms()).map_err(Error::msg)?)?;
        return Ok(writeln!(out, "Wrote {}. Unpack it on any static host.", dir.display())?);
    }
    // A fresh clone of an empty repository is fine.
    let taken =
        fs::read_dir(&dir).is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() != ".git"));
    ensure!(!taken, "{} is not empty, and nothing in it is overwritten. Name a new folder", dir.display());
    for (name, bytes) in files {
        let path = dir.join(name);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(&dir)).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("can't write {}", path.display()))?;
    }
    let study = dir.join(format!("studies/{}.json", only.as_deref().unwrap_or("line")));
    let (dir, study) = (dir.display(), study.display());
    writeln!(
        out,
        "Wrote a site to {dir}. Edit {study}, then:\n  affectarium check {study}\n  affectarium serve {dir}"
    )?;
    Ok(())
}
