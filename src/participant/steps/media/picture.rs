//! A picture, for its time. It was decoded before consent, so it can't fail.

use yew::prelude::*;

use super::showing::Showing;
use crate::participant::playback::use_clock;
use crate::participant::ui;

#[function_component]
pub(super) fn Picture(Showing { view, address, description, seconds, .. }: &Showing) -> Html {
    let (viewing, end) = (use_mut_ref(|| view.viewing()), 1000.0 * seconds);
    let speed = if view.run().is_paused() { 0.0 } else { view.pace().0 };
    let time_ms = use_clock(view, speed, 1000.0 * viewing.borrow().watched_seconds, end);
    let (now, seconds, is_over) = (view.clone(), *seconds, time_ms >= end);
    use_effect_with((time_ms as usize / 1000, is_over), move |_| {
        let viewing = &mut viewing.borrow_mut();
        (viewing.seconds, viewing.watched_seconds) = (seconds, time_ms.round() / 1000.0);
        now.report(viewing, is_over);
    });
    // Only while its clock runs, or a pause would lengthen the look.
    let hidden = if is_over || speed == 0.0 { "visibility:hidden" } else { "" };
    let attributes = [("src", &**address), ("alt", description), ("draggable", "false"), ("style", hidden)];
    ui::tagged("div", &[("class", "clip"), ("data-face", "clip")], &[ui::tagged("img", &attributes, &[])])
}
