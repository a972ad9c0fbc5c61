//! `lab.html`, the experimenter's page. It draws what `affectarium-analysis` computes, and sends data nowhere.

mod address;
mod app;
mod builder;
mod data;
mod dropping;
mod files;
mod forecast;
mod loading;
mod origin;
mod playground;
mod replay;
mod simulation;
mod site_studies;
mod state;
mod tab_props;
mod tabs;
mod widgets;

use affectarium_web::browser;

use app::App;
use builder::rehearsal_page::{self, RehearsalPage};

/// Runs the page.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start() {
    browser::report_panics();
    if rehearsal_page::is_asked_for() {
        yew::Renderer::<RehearsalPage>::with_root(browser::app_root()).render();
    } else {
        yew::Renderer::<App>::with_root(browser::app_root()).render();
    }
}
