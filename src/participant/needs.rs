//! What a study requires of a device, and whether this one has it.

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
    let item = |Need { words, advice }| {
        let class = if advice.is_some() { "notice bad" } else { "notice good" };
        let verdict = advice.unwrap_or_else(|| view.say("needs.met"));
        ui::element("p", class, &[ui::say("strong", "", &words), ui::text(" "), ui::text(&verdict)])
    };
    let items: Vec<Html> = list(view).into_iter().map(item).collect();
    let status = ui::tagged("div", &[("class", "needs"), ("role", "status"), ("tabindex", "-1")], &items);
    ui::when(!items.is_empty(), ui::group(&[ui::say("h2", "", &view.say("needs.title")), status]))
}
