//! Some beeps to count, which nobody can do with the sound off.

use affectarium_study::kinds::step::media::{self, MOST_BEEPS};
use gloo::utils::body;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlFormElement;
use yew::prelude::*;

use crate::browser::{object_url, player};
use crate::participant::driver::View;
use crate::participant::ui;

/// Samples a second. A beep and the silence after it take half of that.
const RATE: u32 = 8000;

/// A WAV file, which is played as clips are. An iPhone's silent switch mutes the Web Audio API, and not those.
fn beeps(count: u32) -> Vec<u8> {
    // Every count lasts as long.
    let length = MOST_BEEPS * RATE / 2;
    let mut wave =
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data".to_vec();
    wave[4..8].copy_from_slice(&(36 + length).to_le_bytes());
    wave.extend(length.to_le_bytes());
    wave.extend((0..length).map(|sample| {
        let (beep, into) = (sample / (RATE / 2), f64::from(sample % (RATE / 2)) / f64::from(RATE));
        let loudness =
            if beep < count { (into * 50.0).min((0.22 - into) * 50.0).clamp(0.0, 1.0) } else { 0.0 };
        (128.5 + 50.0 * loudness * libm::sin(std::f64::consts::TAU * 660.0 * into)) as u8
    }));
    wave
}

/// The check, as its next try is due.
pub fn page(view: &View) -> Html {
    let viewing = view.viewing();
    let (tries, count, now) =
        (viewing.sound_check.len(), viewing.beeps(view.run().visit().seed), view.clone());
    let answer = move |counted| now.driver.send(now.media_input(media::Input::Heard(tries, counted)));
    if view.pace().1 {
        let answer = answer.clone();
        spawn_local(async move { answer(count) });
    }
    let play = Callback::from(move |_| {
        let Some(audio) = ui::find(&body(), ".sound-check audio") else { return };
        let _ = audio.set_attribute("src", &object_url(&beeps(count), "audio/wav"));
        player::play(audio.unchecked_ref());
    });
    let driver = view.driver.clone();
    let on_submit = Callback::from(move |form: HtmlFormElement| {
        match ui::find(&form, ":checked").and_then(|it| it.get_attribute("value")?.parse().ok()) {
            Some(counted) => answer(counted),
            None => driver.object(),
        }
        ui::focus(&form, "button");
    });
    let point = |number: u32| {
        let number = number.to_string();
        ui::choice("point", ["radio", "beeps", &number], true, false, ui::say("span", "", &number))
    };
    let points = ui::element("div", "scale", &(1..=MOST_BEEPS).map(point).collect::<Vec<_>>());
    let question = [
        ui::say("legend", "", &view.say("media.check_count")),
        html! { <div key={tries}>{ ui::fields(&[points]) }</div> },
    ];
    let objection = if tries > 0 { "media.check_wrong" } else { "media.check_how" };
    let parts = [
        ui::say("h2", "", &view.say("media.check")),
        view.paragraph("", "media.check_how"),
        ui::element("audio", "", &[]),
        ui::button(&view.say("media.check_play"), "", play),
        ui::element("fieldset", "question", &[question[0].clone(), ui::group(&question[1..])]),
        ui::when(tries > 0 || view.objects, ui::objection("", &view.say(objection))),
    ];
    ui::element(
        "div",
        "card sound-check",
        &[ui::form(&view.say("page.continue"), on_submit, &parts, Html::default())],
    )
}
