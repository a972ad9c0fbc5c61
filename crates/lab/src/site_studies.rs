//! This site's studies.

use affectarium_pack::draft::Draft;
use affectarium_study::check::{Ready, json};
use affectarium_study::format::{Front, Offer};
use affectarium_web::browser::net::site_file;
use yew::prelude::*;

use crate::builder::runnable;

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
    runnable::checked(Draft::new(bytes)).await
}
