//! When a JATOS run is ended. After that JATOS refuses its page, so only a reusable link can bring it back.

use affectarium_study::controller::{Controller, Recall, Screen};
use affectarium_study::delivery::Route;
use wasm_bindgen_futures::spawn_local;

use super::services;
use crate::browser::jatos::Jatos;
use crate::browser::storage::Storage;
use crate::browser::{self, within};

/// How long someone who is leaving is kept waiting for JATOS.
const PATIENCE_MS: u32 = 5000;
const WITHDRAWN: &str = "Withdrawn";

/// Why a JATOS run is over.
enum End {
    /// The run of this id has been delivered.
    Finished(String),
    Unsuccessful(&'static str),
}

impl End {
    fn of(controller: &Controller, jatos: &Jatos) -> Option<Self> {
        match controller.screen() {
            Screen::Page(..) | Screen::Waiting => {
                let delivered = controller.run().filter(|run| run.is_final_at_jatos());
                delivered.map(|run| Self::Finished(run.log().id.clone()))
            }
            // A pilot may want to start again.
            _ if controller.is_pilot() => None,
            // Another tab may have consented in this JATOS run.
            Screen::Declined => (!jatos.holds_a_log()).then_some(Self::Unsuccessful("No consent")),
            Screen::Withdrawn(Recall::Erasing | Recall::Unreachable) => None,
            Screen::Withdrawn(_) => Some(Self::Unsuccessful(WITHDRAWN)),
        }
    }

    async fn tell(self, jatos: &Jatos) {
        match self {
            Self::Finished(id) => jatos.finish(&id).await,
            Self::Unsuccessful(why) => jatos.give_up(why).await,
        }
    }
}

/// With a link that works once, a reload would cost a finisher their code. So their JATOS run ends as they leave.
pub fn waits_for_participant(controller: &Controller, jatos: &Jatos) -> bool {
    matches!(End::of(controller, jatos), Some(End::Finished(_)))
        && controller.exit().is_some()
        && jatos.reusable_link().is_none()
}

/// Ends the JATOS run, if there is one and the page on show calls for that.
pub fn follow(controller: &Controller) {
    if let Ok(jatos) = Jatos::find()
        && !jatos.is_closed()
        && let Some(end) = End::of(controller, &jatos)
        && !waits_for_participant(controller, &jatos)
    {
        spawn_local(async move { end.tell(&jatos).await });
    }
}

/// Ends the JATOS run if it is over, without keeping someone who is leaving for long.
pub async fn leave(controller: &Controller, jatos: &Jatos) {
    if let Some(end) = End::of(controller, jatos) {
        within(PATIENCE_MS, end.tell(jatos)).await;
    }
}

/// Before a study opens: carries out a withdrawal that JATOS missed on an earlier visit. That ends this JATOS run,
/// so the page is then loaded afresh, which this returns.
pub async fn finish_withdrawal(storage: &Storage) -> bool {
    let Ok(jatos) = Jatos::find() else { return false };
    let missed = storage.erasures().await.unwrap_or_default();
    let Some(key) = missed.iter().find(|key| key.route == Route::Jatos && jatos.is_free_to_withdraw(&key.id))
    else {
        return false;
    };
    if !services::is_settled(key, &jatos.withdraw(&key.id).await) {
        return false;
    }
    let is_noted = storage.erased(&key.id).await.is_ok();
    jatos.give_up(WITHDRAWN).await;
    // Without that note, the next visit would do the same again.
    if is_noted {
        browser::reload()
    } else {
        browser::fail("this browser's storage can't be written")
    }
    true
}

/// In lab mode: ends this JATOS run however far it got, and gives the link that begins the next participant's.
pub async fn next_link(controller: &Controller) -> Option<String> {
    let jatos = Jatos::find().ok()?;
    let link = jatos.reusable_link()?;
    let end = End::of(controller, &jatos).unwrap_or(End::Unsuccessful("Put away unfinished"));
    within(PATIENCE_MS, end.tell(&jatos)).await;
    Some(link)
}
