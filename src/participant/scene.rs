//! What every scene's page has: a start screen, and then the scene until it is over.

use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use yew::prelude::*;

use super::driver::View;
use super::{marker, ui};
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
    view.form(
        "scene.start",
        Event::Start(visit.index),
        &[view.introduction(step), interrupted, marker::notice(view, step), preparation],
    )
}

/// The page while `stage` plays.
pub fn playing(view: &View, step: &Step, stage: Html) -> Html {
    unmarked(view, step, ui::group(&[stage, marker::bar(view, step)]))
}

/// The same, for what comes before there is anything to mark.
pub fn unmarked(view: &View, step: &Step, stage: Html) -> Html {
    let attributes = [("class", "visually-hidden"), ("tabindex", "-1")];
    let heading = ui::tagged("h1", &attributes, &[ui::text(&view.title(step, None))]);
    ui::group(&[heading, stage, html! { <ScreenKeptOn /> }])
}

/// A line above a scene, with a `control` at its end.
pub fn caption(words: &str, control: Html) -> Html {
    ui::element(
        "div",
        "scene-caption",
        &[ui::tagged("p", &[("role", "status")], &[ui::text(words)]), control],
    )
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
