//! The study's title and contact, and what a participant needs.

use affectarium_pack::draft::Place;
use yew::Html;

use crate::builder::fields::choices;
use crate::builder::form::{Form, heading, hint, row, stack};

pub fn view(form: &Form) -> Html {
    let at = Place::study;
    let devices = choices(&[("keyboard", "Keyboard"), ("gamepad", "Gamepad"), ("touch", "Touch screen")]);
    let side = |path, label| form.number(&at(path), label, "In pixels. With 0, any size will do.");
    stack([
        form.text(
            &at("title"),
            "Title",
            "Participants see it on every page, so it should not give the conditions away.",
        ),
        form.text(
            &at("contact"),
            "Your e-mail address",
            "Participants write here with questions, or to have their data erased.",
        ),
        form.text(&at("id"), "Short name", "Names your files and results. Letters, digits, - and _ only."),
        form.fold("Further settings: credits and devices", || {
            stack([
                form.long_text(
                    &at("credit"),
                    "Credits",
                    "The sources of anything that you quote. Shown with the debrief.",
                ),
                heading("What participants need"),
                hint("The consent page lists these, and lets nobody begin without them."),
                row([
                    side("requires.min_width", "Least window width"),
                    side("requires.min_height", "Least window height"),
                ]),
                form.ticks(
                    &at("requires.input"),
                    "Input device",
                    "Any one of those ticked is enough. With none ticked, any will do.",
                    devices,
                ),
            ])
        }),
    ])
}
