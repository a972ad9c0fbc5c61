//! What a study requires of a device, and whether this one has it.

use affectarium_study::controller::Event;
use affectarium_study::format::Need;
use yew::prelude::*;

use super::driver::View;
use super::ui;

/// Each requirement in words, with what to do about it if it is unmet.
pub fn list(view: &View) -> Vec<Need> {
    let requires = &view.controller.bundle().study.requires;
    view.controller.equipment().map(|has| requires.needs(has, view.wording())).unwrap_or_default()
}

pub fn section(view: &View) -> Html {
    let leave = view.button("needs.leave", "", Event::TurnAway);
    let parts =
        [ui::say("h2", "", &view.say("needs.title")), verdicts(view), ui::when(is_unmet(view), leave)];
    ui::when(!list(view).is_empty(), ui::group(&parts))
}

pub fn is_unmet(view: &View) -> bool {
    list(view).iter().any(|need| need.advice.is_some())
}

/// What the dialog holds that stops a run until its device has them again.
pub fn interruption(view: &View) -> Html {
    ui::group(&[
        ui::tagged("h2", &[("id", "needs-title")], &[ui::text(&view.say("needs.paused"))]),
        verdicts(view),
        ui::element("div", "actions", &[view.button("needs.withdraw", "", Event::TurnAway)]),
    ])
}

fn verdicts(view: &View) -> Html {
    let item = |Need { words, advice }| {
        let class = if advice.is_some() { "notice bad" } else { "notice good" };
        let verdict = advice.unwrap_or_else(|| view.say("needs.met"));
        ui::element("p", class, &[ui::say("strong", "", &words), ui::text(" "), ui::text(&verdict)])
    };
    let items: Vec<Html> = list(view).into_iter().map(item).collect();
    // It takes the focus, or a key that was meant for the game would press the button that leaves.
    ui::tagged(
        "div",
        &[("class", "needs"), ("role", "status"), ("tabindex", "-1"), ("autofocus", "autofocus")],
        &items,
    )
}
