//! The pages of `index.html`. They draw the controller's state and send it events; they hold no rules.

mod boot;
mod consent;
mod delivery_test;
mod desk;
mod driver;
mod ending;
mod form;
mod frame;
mod front;
mod images;
mod line;
mod markdown;
mod naming;
mod notices;
mod questionnaire;
mod scenes;
mod services;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser;

/// What the link leads to, once everything for it is loaded.
#[derive(PartialEq, Properties)]
struct AppProps {
    page: Html,
}

#[function_component]
fn App(props: &AppProps) -> Html {
    props.page.clone()
}

pub fn start() {
    spawn_local(async {
        let page = boot::page().await;
        yew::Renderer::<App>::with_root_and_props(browser::app_root(), AppProps { page }).render();
    });
}
