//! The page for a newcomer to a study whose recruitment is closed.

use affectarium_study::controller::{Controller, Launch};
use affectarium_study::delivery::collector;
use yew::Html;

use super::{language, ui};
use crate::browser::net;

/// The consent page waits for this.
const TIMEOUT_MS: u32 = 4000;

/// Nothing if they may take part.
pub async fn page(controller: &Controller, launch: &Launch) -> Option<Html> {
    let is_newcomer = controller.run().is_none() && launch.pilot().is_none();
    let request = collector::admission(&controller.bundle().study, launch.served).filter(|_| is_newcomer)?;
    let reply = net::call(&request, false, TIMEOUT_MS).await.ok()?;
    let wording = controller.wording();
    collector::is_closed(&reply).then(|| {
        language::adopt(wording, wording.say("trouble.closed"));
        ui::card(
            "closed",
            &[
                ui::heading(wording.say("trouble.closed")),
                ui::say("p", "", wording.say("trouble.closed_text")),
            ],
        )
    })
}
