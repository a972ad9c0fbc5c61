use std::io::Write;
use std::path::{Path, PathBuf};

use affectarium_study::log::{self, Log};
use affectarium_study::{Verified, verify};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use crate::files::{is_hidden, read_up_to};

#[derive(clap::Args)]
pub struct Args {
    /// Logs, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// Each file that is named, and each `*.json` in a folder that is.
fn logs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        for entry in
            walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|it| !is_hidden(it))
        {
            let entry = entry.with_context(|| format!("can't read {}", path.display()))?;
            let json = entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
            if !entry.path().is_dir() && (json || entry.depth() == 0) {
                found.push(entry.into_path());
            }
        }
    }
    Ok(found)
}

fn replay(path: &Path) -> Result<Verified> {
    Ok(verify(&Log::parse(&read_up_to(path, log::MAX_BYTES)?)?)?)
}

pub fn run(Args { paths }: Args, out: &mut impl Write) -> Result<()> {
    let logs = logs(&paths)?;
    ensure!(!logs.is_empty(), "there are no *.json logs there");
    let (progress, mut failed) = (ProgressBar::new(logs.len() as u64), 0);
    for path in progress.wrap_iter(logs.iter()) {
        let outcome = replay(path);
        failed += usize::from(outcome.is_err());
        progress.suspend(|| match outcome {
            Ok(Verified { beats, ticks, .. }) => {
                writeln!(out, "ok    {}: {beats} beats, {ticks} ticks", path.display())
            }
            Err(error) => writeln!(out, "FAIL  {}: {error:#}", path.display()),
        })?;
    }
    progress.finish_and_clear();
    ensure!(failed == 0, "{failed} of {} logs did not verify", logs.len());
    Ok(())
}
