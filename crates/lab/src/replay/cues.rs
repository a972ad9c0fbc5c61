//! What any model was told, and what it gave.

use affectarium_emotion::Face;
use affectarium_lab_model::playing::{Playing, intensities};
use affectarium_scenes::plot::{Character, Event};
use affectarium_study::log::Cue;
use yew::prelude::*;

use super::transport::face_label;
use crate::widgets::{notices, table};

/// The latest events, by the names that a model is given.
pub fn events(playing: &Playing, seconds: f64) -> Html {
    let latest = playing.events_at(seconds);
    let Some(first) = latest.first() else { return html! { <p>{ "Nothing has happened yet." }</p> } };
    let row = |event: &&Event| {
        vec![event.id.to_string().into(), html! { <code>{ event.kind }</code> }, playing.told(event).into()]
    };
    let caption = format!("The latest events, at {:.1} s", first.seconds);
    html! { <div class="cues">{ table(&caption, &["Event", "Kind", "What happened"], latest.iter().map(row)) }</div> }
}

/// The cue on each face.
pub fn cues(playing: &Playing, seconds: f64) -> Html {
    let all = playing.cues_at(seconds);
    let reason = |cue: &Cue| {
        let toward = cue.affect.toward.as_ref().map(|id| format!("Toward {}.", playing.name(id)));
        toward.into_iter().chain(cue.affect.why.clone()).collect::<Vec<_>>().join(" ")
    };
    let has_reasons = playing.cues().any(|cue| cue.affect.toward.is_some() || cue.affect.why.is_some());
    let row = |(character, cue): (&Character, Option<&Cue>)| {
        let mut cells = vec![
            html! { <>{ &character.name }{ " " }<code>{ &character.id }</code></> },
            face_label(cue.map_or(Face::Neutral, |cue| cue.face)),
            cue.map(|cue| intensities(&cue.affect)).unwrap_or_default().into(),
        ];
        cells.extend(has_reasons.then(|| cue.map(reason).unwrap_or_default().into()));
        cells
    };
    let head = &["Character", "Face", "Feels", "Why"][..3 + usize::from(has_reasons)];
    html! { <div class="cues">{ table(&format!("Faces ({})", playing.condition), head, all.into_iter().map(row)) }</div> }
}

/// Says so if the model stopped.
pub fn fault(playing: &Playing) -> Html {
    let said = playing.fault.as_ref().map(|fault| {
        let (condition, seconds) = (&playing.condition, fault.seconds);
        format!(
            "The model of “{condition}” failed at {seconds:.1} s ({fault}). Faces are neutral from then on."
        )
    });
    notices(said.as_slice())
}
