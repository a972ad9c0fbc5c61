use std::io::Write;
use std::path::PathBuf;

use affectarium_study::format::Assigner;
use anyhow::{Result, ensure};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// The study file
    study: PathBuf,
    /// The site's address, such as https://example.org/my-study/
    #[arg(long)]
    site: String,
    /// How many links
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// Follow each link with a tab and its order. Keep that list from participants
    #[arg(long)]
    orders: bool,
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let bundle = files::load_study(&args.study)?.bundle;
    let fix = r#"set "assignment": {"method": "links"} in the study file"#;
    ensure!(
        bundle.study.assignment.method == Assigner::Links,
        "the study would ignore the links' numbers: {fix}"
    );
    let name = args.study.file_stem().unwrap_or_default().to_string_lossy();
    for (link, order) in affectarium_pack::links(&bundle.study, &name, &args.site, args.count) {
        let order = args.orders.then(|| format!("\t{}", order.join(" ")));
        writeln!(out, "{link}{}", order.unwrap_or_default())?;
    }
    Ok(())
}
