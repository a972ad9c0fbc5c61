//! What every scene's page has: a start screen, and then the scene until it is over.

use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use yew::prelude::*;

use super::driver::View;
use super::ui;
use crate::browser::{self, wake_lock::WakeLock};

impl View {
    /// A pilot run's speed, and whether a bot plays.
    pub fn pace(&self) -> (f64, bool) {
        self.driver.setting().pilot.map_or((1.0, false), |pilot| (pilot.speed, pilot.autoplay))
    }
}

/// The page before the scene, with `preparation` under its text.
pub fn start_screen(view: &View, step: &Step, preparation: Html) -> Html {
    let visit = view.run().visit();
    let interrupted = ui::when(visit.record.scene.is_some(), view.paragraph("notice", "scene.interrupted"));
    view.form("scene.start", Event::Start(visit.index), &[view.introduction(step), interrupted, preparation])
}

/// The page while `stage` plays.
pub fn playing(view: &View, step: &Step, stage: Html) -> Html {
    let attributes = [("class", "visually-hidden"), ("tabindex", "-1")];
    let heading = ui::tagged("h1", &attributes, &[ui::text(&view.title(step, None))]);
    ui::group(&[heading, stage, html! { <ScreenKeptOn /> }])
}

#[function_component]
fn ScreenKeptOn() -> Html {
    use_memo((), |()| WakeLock::hold());
    Html::default()
}

/// A stage, or the failure screen with why it can't be set.
pub fn or_fail(stage: Result<Html, String>) -> Html {
    stage.inspect_err(|cause| browser::fail(cause)).unwrap_or_default()
}
