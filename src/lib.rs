//! The participant's front-end, and the views that the lab shares. Each module knows only those listed before it:
//! `browser`, `stage`, `participant`, `experimenter`, `route`.

pub mod browser;
pub mod stage;

mod experimenter;
mod participant;
mod route;

pub use experimenter::Rehearsal;

use yew::prelude::*;

/// Runs `index.html`. The name differs from the lab's `start`, because the lab links this crate.
#[wasm_bindgen::prelude::wasm_bindgen]
pub async fn participate() {
    browser::report_panics();
    let page = route::page().await;
    yew::Renderer::<Root>::with_root_and_props(browser::app_root(), RootProps { page }).render();
}

#[derive(PartialEq, Properties)]
struct RootProps {
    page: Html,
}

#[function_component]
fn Root(RootProps { page }: &RootProps) -> Html {
    use_effect_with((), |()| browser::announce_drawn());
    page.clone()
}
