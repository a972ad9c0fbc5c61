//! `lab.html`, the experimenter's page. It draws what `affectarium-analysis` computes, and sends data nowhere.

mod app;
mod builder;
mod files;
mod lab;
mod playground;
mod replay;
mod sources;
mod studies;
mod tabs;
mod widgets;

use affectarium_web::browser;

/// Runs the page.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start() {
    browser::report_panics();
    if builder::showing::is_asked_for() {
        yew::Renderer::<builder::showing::Showing>::with_root(browser::app_root()).render();
    } else {
        yew::Renderer::<app::App>::with_root(browser::app_root()).render();
    }
}
