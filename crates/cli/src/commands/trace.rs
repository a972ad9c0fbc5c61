use std::io::Write;
use std::path::PathBuf;

use affectarium_scenes::trace;
use affectarium_study::check::json;
use anyhow::{Context, Result};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A line's weights and draws, or a hero's events, as JSON
    script: PathBuf,
}

pub fn run(Args { script }: Args, out: &mut impl Write) -> Result<()> {
    let named = || script.display().to_string();
    let records = trace(json::parse(&files::read(&script)?).with_context(named)?).with_context(named)?;
    let lines: Vec<String> = records.iter().map(ToString::to_string).collect();
    Ok(writeln!(out, "[\n{}\n]", lines.join(",\n"))?)
}
