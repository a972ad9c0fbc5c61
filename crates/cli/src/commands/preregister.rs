use std::io::Write;
use std::path::PathBuf;

use affectarium_analysis::{Preregistration, StatedEffect};
use anyhow::Result;

use super::simulate::effect;
use crate::files::load_study;

#[derive(clap::Args)]
pub struct Args {
    /// The study file
    study: PathBuf,
    /// The effect that the power is for, as in `simulate`
    /// [default: the first condition, by the study's smallest effect of interest]
    #[arg(long = "effect", value_name = "[ITEM:]CONDITION=SIZE", value_parser = effect)]
    effects: Vec<StatedEffect>,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mut preregistration = Preregistration::new(&load_study(&args.study)?, &args.effects)?;
    while preregistration.step().is_some() {}
    Ok(write!(out, "{}", preregistration.document().to_markdown())?)
}
