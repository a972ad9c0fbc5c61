//! All that a story can say, whichever way it goes.

use affectarium_scenes::story::{Beat, Routes, StoryFile};
use affectarium_study::Wording;
use yew::prelude::*;

use super::sheet::Sheet;

pub fn sheet(path: &str, story: &StoryFile, wording: &Wording) -> Sheet {
    let routes = Routes::of(story);
    let onward = |exit: Option<usize>| {
        exit.map_or("(The story ends.)".into(), |beat| format!("(On to line {}.)", beat + 1))
    };
    let line = |(at, beat): (usize, &Beat)| {
        let speaker = story.role(beat.by.as_deref()).filter(|_| !beat.says.is_empty());
        let speaker = speaker.map(|role| format!("{}: ", wording.translate(story.characters[role].name())));
        let exits = routes.exits(at);
        let jump = (beat.choices.is_empty() && exits != [Some(at + 1)]).then(|| onward(exits[0]));
        let choices = beat.choices.iter().zip(exits).map(|(choice, &exit)| {
            html! { <li>{ wording.translate(&choice.text) }{ " " }<span class="muted">{ onward(exit) }</span></li> }
        });
        html! {
            <li dir="auto">
                <i>{ wording.translate(&beat.does) }</i>{ " " }<b>{ speaker }</b>{ wording.translate(&beat.says) }
                { " " }<span class="muted">{ jump }</span>
                <ul>{ for choices }</ul>
            </li>
        }
    };
    let lines = story.beats.iter().enumerate().map(line);
    let note =
        format!("Every line and choice of {path}. Participants see one at a time, without its number.");
    super::sheet::sheet(
        "The script",
        &note,
        html! { <ol class="card print-script" lang={wording.code().to_owned()}>{ for lines }</ol> },
    )
}
