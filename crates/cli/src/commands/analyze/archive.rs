use std::path::Path;

use affectarium_analysis::{Archive, Report};
use affectarium_pack::{Files, zip_dated};
use anyhow::{Context, Error, Result};

use crate::site::{self, Site};

/// The archive for reviewers, with what no log holds taken from `folder`, or else from the built-in site.
pub fn zip(report: &Report, folder: Option<&Path>) -> Result<Vec<u8>> {
    let (archive, mut files) = (Archive::new(report), Files::new());
    if archive.study().is_some() {
        let site = Site::open(folder)?;
        let read = |path: &str| -> Result<Vec<u8>> {
            let lacking = || format!("the archive needs {path}. Name the site that has it with --site");
            Ok(site.content(path)?.with_context(lacking)?.read()?)
        };
        let page = read("index.html")?;
        for path in archive.wanted(&page) {
            files.insert(path.clone(), read(&path)?);
        }
        files.insert("index.html".into(), page);
    }
    archive.finish(files).and_then(|files| zip_dated(files, site::unix_ms())).map_err(Error::msg)
}
