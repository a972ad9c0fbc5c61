use std::io::Write;
use std::path::PathBuf;

use affectarium_scenes::dungeon::Recording;
use affectarium_study::log::{self, Log};
use anyhow::{Context, Result, anyhow};

use crate::files::read_up_to;

#[derive(clap::Args)]
pub struct Args {
    /// A log with a finished dungeon, such as that of your own pilot run
    log: PathBuf,
    /// The trial to take; by default the first with a finished dungeon
    #[arg(long)]
    trial: Option<u32>,
}

pub fn run(Args { log: path, trial }: Args, out: &mut impl Write) -> Result<()> {
    let read = || Ok::<_, anyhow::Error>(Log::parse(&read_up_to(&path, log::MAX_BYTES)?)?);
    let log = read().with_context(|| format!("can't read {}", path.display()))?;
    let pages = log.as_run.study.pages(log.order());
    let mut games = pages.iter().zip(&log.steps).filter_map(|(page, step)| {
        let record = step.scene.as_ref()?.dungeon.as_ref().filter(|record| record.ending.is_some())?;
        Some((
            page.step,
            page.trial.filter(|it| trial.is_none_or(|wanted| wanted == it.number))?,
            step.seed?,
            record,
        ))
    });
    let (step, trial, seed, record) =
        games.next().with_context(|| format!("{} has no such finished dungeon", path.display()))?;
    let setup = log.as_run.dungeon_setup(step, trial.condition, seed).map_err(|cause| anyhow!(cause))?;
    Ok(writeln!(out, "{}", serde_json::json!(Recording::of(record, setup.seed)))?)
}
