//! The last page's ways out of a JATOS run.

use affectarium_study::controller::Event;
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::driver::View;
use super::jatos_run::{leave, waits_for_participant};
use super::ui;
use crate::browser::jatos::Jatos;

/// For the link back to the recruiter at `address`: ends the JATOS run first, since leaving would cut that short.
pub fn on_return(view: &View, address: &str) -> Callback<MouseEvent> {
    let (controller, address) = (view.controller.clone(), address.to_owned());
    Callback::from(move |event: MouseEvent| {
        let Ok(jatos) = Jatos::find() else { return };
        event.prevent_default();
        let (controller, address) = (controller.clone(), address.clone());
        spawn_local(async move {
            leave(&controller, &jatos).await;
            let _ = window().location().assign(&address);
        });
    })
}

/// For a finisher who has a code but no link back, while their JATOS run waits for them.
pub fn finish_button(view: &View) -> Html {
    let Ok(jatos) = Jatos::find() else { return Html::default() };
    let has_link = view.controller.exit().is_some_and(|exit| exit.redirect.is_some());
    if has_link || !waits_for_participant(&view.controller, &jatos) {
        return Html::default();
    } else if jatos.is_closed() {
        return view.paragraph("", "done.closed");
    }
    let driver = view.driver.clone();
    let finish = Callback::from(move |_| {
        let (driver, jatos) = (driver.clone(), jatos.clone());
        spawn_local(async move {
            leave(&driver.controller(), &jatos).await;
            // Has the page drawn again.
            driver.send(Event::Wake);
        });
    });
    ui::element("p", "", &[ui::button(&view.say("done.close"), "primary", finish)])
}
