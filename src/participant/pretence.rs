//! The services of a preview, which sends nothing.

use affectarium_study::controller::{Controller, Effect, Event};

/// The answer of a service that always works.
pub fn answer(effect: &Effect, controller: &Controller) -> Option<Event> {
    Some(match effect {
        Effect::Assign(_) => Event::Assigned(Ok(0)),
        Effect::Send => Event::Sent(controller.run()?.log().revision, Ok(())),
        Effect::Recall(_) => Event::Recalled(Ok(())),
        _ => return None,
    })
}
