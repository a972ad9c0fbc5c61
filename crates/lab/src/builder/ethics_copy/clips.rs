//! Each clip that a step can show, and the screens around it.

use affectarium_study::clips::Medium;
use affectarium_study::controller::Event;
use affectarium_study::kinds::step::media::{Clip, Media};
use yew::prelude::*;

use super::scene_step::Scene;
use super::sheet::{Sheet, sheet};
use crate::replay::player;

/// The words of captions in WebVTT: whatever follows a line of times, up to the next empty one.
fn words(captions: &str) -> String {
    let plain = captions.replace('\r', "");
    let cues =
        plain.split("\n\n").filter_map(|cue| Some(cue.split_once("-->")?.1.split_once('\n')?.1.trim()));
    cues.collect::<Vec<_>>().join(" ")
}

pub fn sheets(
    Scene { rehearsal, bundle, wording, step, id, .. }: &Scene,
    media: &Media,
) -> Result<Vec<Sheet>, String> {
    let mut study = (*bundle.study).clone();
    study.languages.retain(|language| language.code == wording.code());
    let clips = media.variants(&study, step);
    let figure = |Clip { file, captions }: &Clip| {
        let said = captions.iter().flat_map(|path| bundle.file::<String>(path)).map(|text| words(&text));
        // A little way in, since many begin black.
        let shown = player(file, format!("{}#t=1", rehearsal.address(file)), Callback::noop());
        html! { <figure>{ shown }<figcaption><code>{ file }</code>{ for said.map(|text| html! { <p dir="auto">{ text }</p> }) }</figcaption></figure> }
    };
    let waiting = rehearsal.at(id, None)?;
    let index = waiting.run().map_or(0, |run| run.visit().index);
    let started = rehearsal.after(waiting, Event::Start(index));
    let note = "Before their first clip, until they count rightly.";
    let mut sheets = Vec::from_iter(
        media.sound_check.then(|| sheet("The sound check", note, rehearsal.sound_check(started.clone()))),
    );
    let note = "Each that may be shown, with its captions. Participants see no names and no controls. Hand in the files too.";
    sheets.push(sheet(
        "The clips",
        note,
        html! { <div class="print-photos print-clips">{ for clips.iter().map(figure) }</div> },
    ));
    if clips.iter().any(|clip| Medium::of(&clip.file).is_some()) {
        sheets.push(sheet(
            "A clip that fails",
            "If it can't be loaded or played.",
            rehearsal.clip_failure(started),
        ));
    }
    Ok(sheets)
}
