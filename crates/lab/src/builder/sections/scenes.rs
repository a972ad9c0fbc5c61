//! The settings of a line, a dungeon and faces to name.

use affectarium_analysis::capitalised;
use affectarium_face::Face;
use affectarium_pack::draft::Place;
use yew::Html;

use super::pool;
use crate::builder::form::{Form, row, stack, when};

pub const CASTS: [(&str, &str); 1] = [("casts/drawn.json", "The drawn faces")];
pub const MAPS: [(&str, &str); 2] =
    [("maps/four-rooms.txt", "Four rooms"), ("maps/chests-first.txt", "Four rooms, chests first")];

pub fn cast(form: &Form, step: &Place) -> Html {
    form.file(
        &step.at("cast"),
        ["Who appears", "Add people of your own under “Photographs”."],
        "casts/",
        &CASTS,
    )
}

pub fn line(form: &Form, step: &Place) -> Html {
    let at = |path| step.at("settings").at(path);
    let rules = || {
        let apart = ["people", "beat_ms", "participant_place", "remarks", "table", "weights"];
        let help =
            "One from the Playground, added under “Files”. It replaces the costs and certainties below.";
        stack([
            form.described(&at(""), &apart),
            form.file(&step.at("file"), ["Line file", help], "lines/", &[("", "None")]),
            form.described(&at("table"), &[]),
        ])
    };
    stack([
        row([
            form.number(&at("people"), "People in the line", "From 2 to 8."),
            form.number(&at("beat_ms"), "Length of each moment", "In milliseconds: 1000 is a second."),
            form.number(
                &at("participant_place"),
                "The participant's place",
                "From 1. Empty: they only watch.",
            ),
        ]),
        cast(form, step),
        pool::seeds(form, step),
        form.fold("What people say", || form.described(&at("remarks"), &[])),
        form.fold("The rules of the line", rules),
    ])
}

pub fn dungeon(form: &Form, step: &Place) -> Html {
    let at = |path| step.at("settings").at(path);
    let runs = [
        ("", "Plays the game"),
        ("recordings/four-rooms.json", "Watches a recorded game"),
        ("recordings/chests-first.json", "Watches the recording of the shipped study"),
    ];
    let is_pooled = !form.draft.entries(&step.at("stimuli")).is_empty();
    let rules = || {
        stack([
            form.described(&at(""), &["map", "portrait", "tuning", "time_limit_seconds"]),
            form.described(&at("tuning"), &[]),
        ])
    };
    stack([
        row([
            when(!is_pooled || !form.draft.get(&step.at("watch")).is_null(), || {
                form.file(&step.at("watch"), ["The participant", ""], "recordings/", &runs)
            }),
            form.file(&at("map"), ["Map", ""], "maps/", &MAPS),
        ]),
        form.number(
            &at("time_limit_seconds"),
            "Time limit",
            "In seconds. After that, a participant goes on without finishing.",
        ),
        pool::recordings(form, step),
        form.fold("The hero's portrait", || form.described(&at("portrait"), &[])),
        form.fold("How hard the game is", rules),
    ])
}

pub fn faces(form: &Form, step: &Place) -> Html {
    stack([
        cast(form, step),
        form.ticks(
            &step.at("expressions"),
            "Expressions",
            "They are also the answers to choose from.",
            Face::ALL.iter().map(|it| (it.name().into(), capitalised(it.name()))).collect(),
        ),
    ])
}
