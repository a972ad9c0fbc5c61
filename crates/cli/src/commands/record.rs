use std::io::Write;
use std::path::PathBuf;

use affectarium_scenes::dungeon::Recording;
use affectarium_study::kinds::step::dungeon;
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
    let visits = log.visits().with_context(|| format!("can't read {}", path.display()))?;
    let mut games = visits.iter().filter_map(|visit| {
        let game = dungeon::game(visit.record).filter(|game| game.ending.is_some())?;
        let of_trial =
            visit.page.trial.filter(|played| trial.is_none_or(|wanted| wanted == played.number))?;
        Some((visit, of_trial.condition, game))
    });
    let (visit, condition, record) =
        games.next().with_context(|| format!("{} has no such finished dungeon", path.display()))?;
    let setup =
        log.as_run.dungeon_setup(visit.page.step, condition, visit.seed).map_err(|cause| anyhow!(cause))?;
    Ok(writeln!(out, "{}", serde_json::json!(Recording::of(record, setup.seed)))?)
}
