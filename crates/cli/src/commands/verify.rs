use std::fs::File;
use std::io::{BufReader, Write};
use std::path::PathBuf;

use affectarium_analysis::{Piece, is_hidden, printable, unpack};
use affectarium_study::log::Log;
use affectarium_study::{Verified, verify};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

#[derive(clap::Args)]
pub struct Args {
    /// Logs, or folders or zips of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// Each file that is named, and each `*.json` or zip in a folder that is.
fn logs(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|it| it.depth() == 0 || !is_hidden(&it.file_name().to_string_lossy()))
        {
            let entry = entry.with_context(|| format!("can't read {}", path.display()))?;
            let ending = entry.path().extension().unwrap_or_default();
            let wanted = ["json", "zip", "jrzip"].iter().any(|it| ending.eq_ignore_ascii_case(it));
            if !entry.path().is_dir() && (wanted || entry.depth() == 0) {
                found.push(entry.into_path());
            }
        }
    }
    Ok(found)
}

fn replay(content: Result<Vec<u8>, String>) -> Result<Verified> {
    Ok(verify(&Log::parse(&content.map_err(anyhow::Error::msg)?)?)?)
}

fn extent(Verified { beats, ticks, scripted, .. }: Verified) -> String {
    let replayed = format!("{beats} beats, {ticks} ticks");
    let scenes = if scripted == 1 { "scene" } else { "scenes" };
    match scripted {
        0 => replayed,
        _ => format!(
            "{replayed}; a script's faces in {scripted} {scenes} were taken as recorded, since code in a log is never run"
        ),
    }
}

pub fn run(Args { paths }: Args, out: &mut impl Write) -> Result<()> {
    let files = logs(&paths)?;
    let (progress, mut all, mut failed) = (ProgressBar::new(files.len() as u64), 0, 0);
    for path in progress.wrap_iter(files.iter()) {
        let name = path.display().to_string();
        let pieces: Box<dyn Iterator<Item = Piece>> = match File::open(path) {
            Ok(file) => Box::new(unpack(&name, BufReader::new(file))),
            Err(error) => Box::new(std::iter::once(Piece { name, content: Err(error.to_string()) })),
        };
        for Piece { name, content } in pieces {
            let outcome = replay(content);
            (all, failed) = (all + 1, failed + usize::from(outcome.is_err()));
            let line = match outcome {
                Ok(verified) => format!("ok    {name}: {}", extent(verified)),
                Err(error) => format!("FAIL  {name}: {error:#}"),
            };
            progress.suspend(|| writeln!(out, "{}", printable(&line)))?;
        }
    }
    progress.finish_and_clear();
    ensure!(all > 0, "there are no logs there");
    ensure!(failed == 0, "{failed} of {all} logs did not verify");
    Ok(())
}
