use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::collector::{Folder, RunId, is_data_folder};

#[derive(clap::Args)]
pub struct Args {
    /// The code on the participant's last page
    code: String,
    /// The collector's folder. The collector may be running
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
}

pub fn run(Args { code, data }: Args, out: &mut impl Write) -> Result<()> {
    let id = RunId::read(&code)
        .with_context(|| format!("{code:?} is not a code: one looks like k3f9-2m1x-8qpz-7t4c"))?;
    // The second is for a folder that was restored without its hidden files.
    let collected = is_data_folder(&data) || data.join(format!("{id}.json")).is_file();
    ensure!(collected, "{} is not a collector's folder; name that with --data", data.display());
    let folder = Folder::open(&data)?;
    ensure!(folder.knows(&id), "{} has no run {id}", data.display());
    folder.erase(&id).with_context(|| format!("can't erase {id}"))?;
    Ok(writeln!(out, "Erased {id}. Erase any copies that you have made of it too.")?)
}
