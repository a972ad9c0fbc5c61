use std::io::Write;
use std::path::{Path, PathBuf};

use affectarium_analysis::printable;
use affectarium_study::check::{self, Checked, Problem, Severity};
use anyhow::{Result, ensure};

use crate::engine::{QuickJs, at_once};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A study file, or a map (.txt)
    file: PathBuf,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

fn problems(file: &Path) -> Result<Vec<Problem>> {
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) {
        return Ok(check::check_map(&files::read(file)?));
    }
    let Checked { ready, problems } = files::check_study(file)?;
    let faults = ready.map(|ready| at_once(check::try_scripts(&ready.bundle, &mut QuickJs::default())));
    Ok([faults.unwrap_or_default(), problems].concat())
}

pub fn run(Args { file, json }: Args, out: &mut impl Write) -> Result<()> {
    let problems = problems(&file)?;
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if json {
        writeln!(out, "{:#}", serde_json::json!(problems))?;
    } else {
        // A script words its own errors, and must not be able to steer the terminal.
        let text: String = problems.iter().map(|problem| format!("{problem}\n")).collect();
        text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        if errors == 0 {
            writeln!(out, "{} can be run.", file.display())?;
        }
    }
    ensure!(errors == 0, "{} has {errors} {}", file.display(), if errors == 1 { "error" } else { "errors" });
    Ok(())
}
