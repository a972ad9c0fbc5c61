//! A clip again, with how it played for the participant.

use affectarium_study::clips::Medium;
use affectarium_study::kinds::step::media::Viewing;
use affectarium_web::browser::net;
use yew::prelude::*;

use super::photographs::is_inside;
use super::scene::{SceneProps, number, unplayable};
use crate::widgets::{notices, table};

/// The clip or the picture of this path, with a browser's own controls. `src` is its address.
pub fn player(path: &str, src: String, onerror: Callback<Event>) -> Html {
    let label = path.to_owned();
    match Medium::of(path) {
        Some(Medium::Video) => {
            html! { <video class="replay-clip" {src} controls=true preload="metadata" aria-label={label} {onerror} /> }
        }
        Some(Medium::Sound) => {
            html! { <audio {src} controls=true preload="metadata" aria-label={label} {onerror} /> }
        }
        None => html! { <img class="replay-clip" {src} alt={label} {onerror} /> },
    }
}

#[function_component]
pub fn ClipReplay(props: &SceneProps) -> Html {
    let is_lacking = use_state(|| false);
    let viewing = match props.visit() {
        Ok(visit) => Viewing::of(visit.record),
        Err(cause) => return unplayable(&cause),
    };
    let Viewing { file, seconds, watched_seconds, waited_ms, stalls, seeks, faults, sound_check, .. } =
        &viewing;
    let in_seconds = |ms: u32| format!("{} s", number(f64::from(ms) / 1000.0, 1));
    let stall = |&(at, ms): &(f64, u32)| format!("{} at {} s", in_seconds(ms), number(at, 1));
    let heard = |(played, counted): &(u32, u32)| format!("counted {counted} of {played} beeps");
    let facts = [
        ("Clip", file.clone()),
        ("Watched", format!("{} of {} s", number(*watched_seconds, 1), number(*seconds, 1))),
        ("Waited for it", in_seconds(*waited_ms)),
        (
            "Stalls",
            if stalls.is_empty() {
                "None".into()
            } else {
                stalls.iter().map(stall).collect::<Vec<_>>().join(", ")
            },
        ),
        ("Tries to skip ahead", seeks.to_string()),
        ("Failures", faults.join("; ")),
        ("Sound check", sound_check.iter().map(heard).collect::<Vec<_>>().join(", then ")),
    ];
    let rows = facts
        .into_iter()
        .filter(|fact| !fact.1.is_empty())
        .map(|(name, value)| vec![name.into(), value.into()]);
    let mut said = Vec::from_iter(
        (!viewing.is_whole()).then(|| "It was not watched to its end, and so was not rated.".into()),
    );
    let is_shown = !*is_lacking && is_inside(file);
    said.extend(
        (!is_shown).then(|| format!("A log doesn't hold its clips, and this site can't play {file}.")),
    );
    html! {
        <>
            { notices(&said) }
            if is_shown {
                { player(file, format!("{}#t={}", net::address(file), props.start_ms / 1000.0), Callback::from(move |_| is_lacking.set(true))) }
            }
            <div class="cues">{ table("How it played", &["", "For this participant"], rows) }</div>
        </>
    }
}
