//! Setting the page's language, and choosing it.

use affectarium_study::Wording;
use gloo::utils::document;
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

use super::ui;
use crate::browser;

pub fn direction(wording: &Wording) -> &'static str {
    if wording.is_right_to_left() { "rtl" } else { "ltr" }
}

/// Gives the document its language, direction and title.
pub fn adopt(wording: &Wording, title: &str) {
    document().set_title(title);
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute("lang", wording.code());
        let _ = root.set_attribute("dir", direction(wording));
    }
    let wording = wording.clone();
    let say = Closure::<dyn Fn(String) -> String>::new(move |id: String| wording.say(&id).into());
    browser::ask_loader("affectariumWords", say.as_ref());
}

/// The way to each of the `offered` languages, as `control` draws it, and what is known of the `current` one.
pub fn picker(offered: &[Wording], current: &Wording, control: &dyn Fn(&Wording, bool) -> Html) -> Html {
    let one = |it: &Wording| {
        ui::tagged("span", &[("lang", it.code())], &[control(it, it.code() == current.code())])
    };
    let attributes =
        [("class", "languages"), ("role", "group"), ("aria-label", current.say("page.language"))];
    let choice = ui::tagged("div", &attributes, &offered.iter().map(one).collect::<Vec<_>>());
    let notes: Vec<Html> = current.notes().iter().map(|note| ui::say("p", "notice slight", note)).collect();
    ui::group(&[ui::when(offered.len() > 1, choice), ui::group(&notes)])
}
