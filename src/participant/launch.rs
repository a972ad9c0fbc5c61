//! What a run takes from the link and the device.

use affectarium_study::controller::Launch;
use affectarium_study::log::Size;
use gloo::utils::window;

use super::trouble::Trouble;
use crate::browser::jatos::Jatos;
use crate::browser::{self, device};

/// What the device is like, and nothing from the link.
fn from_device() -> Launch {
    let mut launch = Launch::new(browser::random_bytes());
    if let Ok(screen) = window().screen() {
        let side = |side: Result<i32, _>| side.map_or(0, i32::unsigned_abs);
        launch.screen = Size { width: side(screen.width()), height: side(screen.height()) };
    }
    launch.languages = device::languages();
    launch.reduced_motion = device::prefers_reduced_motion();
    launch.equipment = device::equipment(false);
    launch
}

pub async fn from_link() -> Result<Launch, Trouble> {
    let mut launch = from_device();
    if let Ok(jatos) = Jatos::find() {
        jatos.loaded().await.map_err(|cause| Trouble::NotLoaded(cause.to_string()))?;
    }
    launch.parameters = browser::query();
    launch.parameters.extend(browser::kept_language().map(|code| ("lang".into(), code)));
    launch.served = browser::meta("collector").is_some();
    Ok(launch)
}
