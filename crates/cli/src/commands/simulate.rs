use std::fs;
use std::io::Write;
use std::path::PathBuf;

use affectarium_analysis::{Assumptions, PlantedFault, Simulation, StatedEffect, Work};
use affectarium_study::check::{Checked, try_scripts};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{QuickJs, at_once};
use crate::files::{load_study, require};

#[derive(clap::Args)]
pub struct Args {
    /// The study file
    study: PathBuf,
    /// How many simulated participants take part
    #[arg(long, value_name = "N")]
    participants: u32,
    /// The folder for their logs
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How much higher a condition, or a level of a factor, is rated than one with no effect, as dz (within subjects) or d (between)
    /// [default: the first condition, by the study's smallest effect of interest]
    #[arg(long = "effect", value_name = "[ITEM:]CONDITION=SIZE", value_parser = effect)]
    effects: Vec<StatedEffect>,
    /// Where moments are marked: have the bots object to this face at this kind of event, such as trap:joy
    #[arg(long, value_name = "EVENT:FACE", value_parser = fault)]
    mark: Option<PlantedFault>,
    /// Another seed gives other participants
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print the forecast as JSON
    #[arg(long)]
    json: bool,
    /// Write the forecast, with its power curves, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn effect(text: &str) -> Result<StatedEffect, String> {
    let (target, size) = text.split_once('=').ok_or("write it as in E=0.5, or believable:E=0.5")?;
    let (item, condition) = target.split_once(':').map_or((None, target), |(item, rest)| (Some(item), rest));
    let size = size.parse().map_err(|_| format!("\"{size}\" is not a number"))?;
    Ok(StatedEffect { item: item.map(Into::into), condition: condition.into(), size })
}

fn fault(text: &str) -> Result<PlantedFault, String> {
    let (event, face) = text.split_once(':').ok_or("write it as in trap:joy")?;
    let face = serde_json::from_value(face.to_lowercase().into()).map_err(|error| error.to_string())?;
    Ok(PlantedFault { event: event.into(), face })
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mut assumptions = Assumptions::default();
    (assumptions.participants, assumptions.seed, assumptions.effects) =
        (args.participants, args.seed, args.effects);
    assumptions.fault = args.mark;
    let (study, mut engine) = (load_study(&args.study)?, QuickJs::default());
    // Otherwise a script that hangs would be waited for in every bot's every scene.
    let problems = at_once(try_scripts(&study.bundle, &mut engine));
    let study =
        require(Checked { ready: problems.is_empty().then_some(study), problems }, args.study.display())?;
    let mut simulation = Simulation::new(&study, &assumptions)?;
    fs::create_dir_all(&args.out).with_context(|| format!("can't make the folder {}", args.out.display()))?;
    let write = |path: PathBuf, text: String| {
        fs::write(&path, text).with_context(|| format!("can't write {}", path.display()))
    };
    let progress =
        ProgressBar::new(1000).with_style(ProgressStyle::with_template("Simulating {wide_bar} {percent}%")?);
    while let Some(work) = at_once(simulation.step_with(&mut engine))? {
        if let Work::Log(log) = work {
            write(args.out.join(format!("simulated-{}", log.file_name())), log.to_json())?;
        }
        progress.set_position((simulation.progress() * 1000.0) as u64);
    }
    progress.finish_and_clear();
    if let Some(path) = args.html {
        write(path, simulation.document().to_html())?;
    }
    eprintln!("To see their results: affectarium analyze {} --include-simulated", args.out.display());
    Ok(match args.json {
        true => writeln!(out, "{:#}", simulation.to_json()),
        false => write!(out, "{}", simulation.document().to_text()),
    }?)
}
