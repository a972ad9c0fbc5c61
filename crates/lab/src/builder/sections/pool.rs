//! A scene's pool of stimuli, and the downloads of its events.

use affectarium_lab_model::pools;
use affectarium_pack::draft::Place;
use yew::prelude::*;

use super::download_button::download;
use crate::builder::fields::shown;
use crate::builder::form::{Form, actions, stack, when};
use crate::builder::packing;
use crate::builder::text_entry::{Entry, Shape};

const LABEL: &str = "Pool of stimuli";
const DEALT: &str = "They are dealt evenly over conditions and participants.";

pub fn downloads(form: &Form) -> Html {
    actions([
        download(form, "Download a table to fill in", "small", packing::blank_track),
        download(form, "Download the events", "small", packing::events),
    ])
}

fn with_downloads(form: &Form, step: &Place, field: Html) -> Html {
    stack([field, when(!form.draft.entries(&step.at("stimuli")).is_empty(), || downloads(form))])
}

pub fn seeds(form: &Form, step: &Place) -> Html {
    let place = step.at("stimuli");
    let seeds: Vec<String> =
        form.draft.entries(&place).iter().map(|seed| shown(form.draft.get(seed))).collect();
    let typed = form.typing(&place, |draft, place, text| pools::set_seeds(draft, &place.parent(), text));
    let help = format!(
        "Numbers such as 1-6, each of which always gives the same people and story. {DEALT} Empty: every trial has a story of its own."
    );
    let field = |ties| html! { <Entry {ties} shape={Shape::Line} value={seeds.join(", ")} {typed} /> };
    with_downloads(form, step, form.labelled(&place, LABEL, &help, field))
}

pub fn recordings(form: &Form, step: &Place) -> Html {
    let shipped = [
        ("recordings/four-rooms.json", "A game of “Four rooms”"),
        ("recordings/chests-first.json", "A game of “Four rooms, chests first”"),
    ];
    let help = format!("Recordings to watch instead of playing. {DEALT} Add your own under “Files”.");
    let field = form.ticks_with(
        &step.at("stimuli"),
        [LABEL, &help],
        form.files("recordings/", &shipped),
        |draft, place, ticked| pools::set_recordings(draft, &place.parent(), ticked),
    );
    with_downloads(form, step, field)
}

pub fn stories(form: &Form, step: &Place, shipped: &[(&str, &str)]) -> Html {
    let (help, offered) =
        (format!("Several stories instead of one. {DEALT}"), form.files("stories/", shipped));
    let field = form.ticks_with(&step.at("stimuli"), [LABEL, &help], offered, |draft, place, ticked| {
        pools::set_files(draft, &place.parent(), "file", ticked)
    });
    with_downloads(form, step, field)
}
