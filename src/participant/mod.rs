//! The pages of `index.html`. They draw the controller's state and send it events; they hold no rules.
//!
//! Yew generates a good deal of code for each component and hook, so most pages here are plain functions.

pub(crate) mod boot;
mod consent;
pub(crate) mod driver;
mod ending;
pub(crate) mod frame;
mod front;
pub(crate) mod images;
pub(crate) mod language;
mod line;
mod markdown;
mod naming;
mod needs;
pub(crate) mod page;
mod questionnaire;
mod scenes;
mod sensors;
pub(crate) mod services;
pub(crate) mod ui;

use wasm_bindgen_futures::spawn_local;

use crate::browser;

pub fn start(study: Option<Vec<u8>>) {
    spawn_local(async {
        let page = match boot::page(study).await {
            Ok(page) => page,
            Err(trouble) => crate::experimenter::explain(trouble).await,
        };
        let props = ui::OnceProps { draw: std::rc::Rc::new(move || page.clone()) };
        yew::Renderer::<ui::Once>::with_root_and_props(browser::app_root(), props).render();
    });
}
