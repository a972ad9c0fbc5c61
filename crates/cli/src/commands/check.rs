use std::io::Write;
use std::path::{Path, PathBuf};

use affectarium_study::check::{self, Problem, Severity};
use anyhow::{Result, ensure};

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
    Ok(files::check_study(file)?.problems)
}

pub fn run(Args { file, json }: Args, out: &mut impl Write) -> Result<()> {
    let problems = problems(&file)?;
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if json {
        writeln!(out, "{:#}", serde_json::json!(problems))?;
    } else {
        problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
        if errors == 0 {
            writeln!(out, "{} can be run.", file.display())?;
        }
    }
    ensure!(errors == 0, "{} has {errors} {}", file.display(), if errors == 1 { "error" } else { "errors" });
    Ok(())
}
