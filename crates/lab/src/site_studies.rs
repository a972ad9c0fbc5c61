//! This site's studies.

use affectarium_pack::draft::Draft;
use affectarium_study::check::{Ready, json};
use affectarium_study::format::Front;
use affectarium_web::browser::net::site_file;
use yew::prelude::*;

use crate::builder::runnable;

/// What the front page offers, which is nothing until it is known.
#[hook]
pub fn use_front() -> Front {
    let front =
        crate::widgets::use_loaded((), async |()| json::read::<Front>(&site_file("front.json").await?));
    front.and_then(|front| front.as_ref().clone().ok()).unwrap_or_default()
}

pub async fn of_site(name: &str) -> Result<Ready, String> {
    let path = format!("studies/{name}.json");
    let bytes = site_file(&path).await.map_err(|cause| format!("{path} could not be loaded: {cause}."))?;
    runnable::checked(Draft::new(bytes)).await
}
