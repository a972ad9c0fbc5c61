//! What a study requires of a device, and whether this one has it.

use affectarium_study::format::InputDevice;
use yew::prelude::*;

use super::driver::View;
use super::ui;

/// Each requirement in words, with what to do about it if it is unmet.
pub fn list(view: &View) -> Vec<(String, Option<String>)> {
    let (requires, wording) = (&view.controller.bundle().study.requires, view.wording());
    let Some(has) = view.controller.equipment() else { return Vec::new() };
    let mut needs = Vec::new();
    let sides = [
        ("needs.width", requires.min_width, has.window.width),
        ("needs.height", requires.min_height, has.window.height),
    ];
    for (id, least, now) in sides.into_iter().filter(|side| side.1 > 0) {
        let fill = |id| wording.fill(id, &[("least", &least.to_string()), ("now", &now.to_string())]);
        needs.push((fill(id), (now < least).then(|| fill("needs.enlarge"))));
    }
    if !requires.input.is_empty() {
        let name = |device: &InputDevice| match device {
            InputDevice::Keyboard => wording.say("needs.keyboard"),
            InputDevice::Gamepad => wording.say("needs.gamepad"),
            InputDevice::Touch => wording.say("needs.touch"),
        };
        let or = [" ", wording.say("needs.or"), " "].concat();
        let devices = requires.input.iter().map(name).collect::<Vec<_>>().join(&or);
        let advice = (!requires.fits_input(has)).then(|| view.say("needs.press"));
        needs.push((wording.fill("needs.input", &[("devices", &devices)]), advice));
    }
    needs
}

pub fn section(view: &View) -> Html {
    let item = |(need, advice): (String, Option<String>)| {
        let class = if advice.is_some() { "notice bad" } else { "notice good" };
        let verdict = advice.unwrap_or_else(|| view.say("needs.met"));
        ui::element("p", class, &[ui::say("strong", "", &need), ui::text(" "), ui::text(&verdict)])
    };
    let items: Vec<Html> = list(view).into_iter().map(item).collect();
    let status = ui::tagged("div", &[("class", "needs"), ("role", "status"), ("tabindex", "-1")], &items);
    ui::when(!items.is_empty(), ui::group(&[ui::say("h2", "", &view.say("needs.title")), status]))
}
