use std::io::Write;
use std::path::PathBuf;

use affectarium_study::check::json;
use anyhow::{Context, Error, Result, ensure};
use serde_json::{Value, json};

use crate::engine::{QuickJs, at_once};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// The study file
    study: PathBuf,
    /// List this condition's scenes, and add what its model has everyone feel after each event
    #[arg(long, value_name = "ID")]
    condition: Option<String>,
}

/// The study with neutral faces. Its events are the same, and a track that is yet to be made from them is not missed.
fn without_models(study: &[u8]) -> Option<Vec<u8>> {
    let mut study: Value = serde_json::from_str(&json::text(study).ok()?).ok()?;
    let lists: Vec<&mut Value> = match study.get("factors").is_some() {
        true => study["factors"].as_array_mut()?.iter_mut().filter_map(|it| it.get_mut("levels")).collect(),
        false => vec![study.get_mut("conditions")?],
    };
    let models: Vec<_> = lists
        .into_iter()
        .filter_map(Value::as_array_mut)
        .flatten()
        .filter_map(|it| it.get_mut("model"))
        .collect();
    let has_models = !models.is_empty();
    models.into_iter().for_each(|model| *model = json!({ "kind": "neutral" }));
    has_models.then(|| study.to_string().into())
}

pub fn run(Args { study, condition }: Args, out: &mut impl Write) -> Result<()> {
    let bytes = files::read(&study)?;
    let bytes = condition.is_none().then(|| without_models(&bytes)).flatten().unwrap_or(bytes);
    let bundle = files::require(files::check_in_place_of(&study, &bytes), study.display())?.bundle;
    let named = |id: String| {
        let known: Vec<&str> = bundle.study.conditions.iter().map(|it| it.id.as_str()).collect();
        (bundle.study.condition(&id))
            .with_context(|| format!("there is no condition \"{id}\"; the study has {}", known.join(", ")))
    };
    let condition = condition.map(named).transpose()?;
    let lines = at_once(bundle.events(condition, &mut QuickJs::default())).map_err(Error::msg)?;
    ensure!(!lines.is_empty(), "{} has no scene in which anything happens", study.display());
    Ok(out.write_all(lines.as_bytes())?)
}
