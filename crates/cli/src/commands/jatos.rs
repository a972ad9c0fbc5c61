use std::io::Write;
use std::path::PathBuf;

use anyhow::{Error, Result};

use crate::collector::random;
use crate::site::{self, Site};

#[derive(clap::Args)]
pub struct Args {
    /// The study's name: "line" for studies/line.json
    study: String,
    /// The site's folder; by default the built-in site
    site: Option<PathBuf>,
    /// The file to write; by default STUDY.jzip
    #[arg(long)]
    out: Option<PathBuf>,
}

pub fn run(Args { study: name, site, out: path }: Args, out: &mut impl Write) -> Result<()> {
    let files = Site::open(site.as_deref())?.files()?;
    let jzip = affectarium_pack::jzip_dated(files, &name, random, site::unix_ms()).map_err(Error::msg)?;
    jzip.warnings.iter().for_each(|warning| eprintln!("{warning}"));
    let path = path.unwrap_or_else(|| format!("{name}.jzip").into());
    site::write(&path, &jzip.bytes)?;
    Ok(writeln!(out, "Wrote {}. In JATOS, choose Import Study.", path.display())?)
}
