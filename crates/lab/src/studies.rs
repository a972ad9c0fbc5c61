//! Study files to simulate: this site's, or one from the computer.

use affectarium_study::check::{Ready, json};
use affectarium_study::format::{Front, Offer};
use affectarium_web::browser::net::{check_study, site_file};
use yew::prelude::*;

use crate::files::{self, Found};

/// The main studies of the front page.
#[hook]
pub fn use_offered() -> Vec<Offer> {
    let front =
        crate::widgets::use_loaded((), async |()| json::read::<Front>(&site_file("front.json").await?));
    front.iter().flat_map(|front| front.iter()).flat_map(|front| front.studies.clone()).collect()
}

pub async fn of_site(name: &str) -> Result<Ready, String> {
    let path = format!("studies/{name}.json");
    let bytes = site_file(&path).await.map_err(|cause| format!("{path} could not be loaded: {cause}."))?;
    gather(&bytes, &[]).await
}

/// The study among some files. The others stand in for the site's files of the same name.
pub async fn of_files(found: Vec<Found>) -> Result<Ready, String> {
    let mut given = Vec::new();
    for (name, file) in found {
        let bytes = async { files::bytes(&file?).await }.await;
        given.push((name.clone(), bytes.map_err(|cause| format!("{name}: {cause}."))?));
    }
    let has_steps = |bytes: &[u8]| json::decode(bytes).is_ok_and(|text| text.contains("\"steps\""));
    let study = given.iter().find(|file| has_steps(&file.1)).ok_or("None of these is a study file.")?;
    gather(&study.1, &given).await
}

async fn gather(study: &[u8], given: &[(String, Vec<u8>)]) -> Result<Ready, String> {
    let beside =
        |path: &str| Some(given.iter().find(|file| path.rsplit('/').next() == Some(&file.0))?.1.clone());
    let (checked, _) = check_study(study, beside).await;
    let problems: String = checked.problems.iter().map(|problem| format!("\n{problem}")).collect();
    checked.ready.ok_or_else(|| format!("This study can't be run:{problems}"))
}
