//! A scene's page: the start screen, and then the scene until it is over.

use std::rc::Rc;

use affectarium_study::controller::Event;
use affectarium_study::format::StepKind;
use affectarium_study::log::PauseReason;
use yew::prelude::*;

use super::driver::View;
use super::form::{PageProps, StepForm};
use super::line::LinePlayer;
use crate::browser;
use crate::stage::dungeon::{Controls, DungeonScene};

impl View {
    /// A pilot run's speed, and whether a bot plays.
    pub fn pace(&self) -> (f64, bool) {
        self.driver.setting().pilot.map_or((1.0, false), |pilot| (pilot.speed, pilot.autoplay))
    }
}

#[function_component]
pub fn Scene(PageProps { view }: &PageProps) -> Html {
    let (Some((step, page)), Some(run)) = (view.page(), view.controller.run()) else {
        return Html::default();
    };
    if !run.is_playing() {
        return html! {
            <StepForm label="Start" on_submit={view.driver.callback(move |_| Event::Start(step))}>
                { view.introduction(page.step) }
                if run.log().steps[step].scene.is_some() {
                    <p class="notice">{ "This scene was interrupted, so it will start again from the beginning." }</p>
                }
                if let StepKind::Dungeon { watch: None, .. } = page.step.kind { <Controls /> }
            </StepForm>
        };
    }
    html! {
        <>
            <h1 class="visually-hidden">{ view.title(page.step) }</h1>
            if let StepKind::Line { .. } = page.step.kind { <LinePlayer view={view.clone()} /> } else { <Dungeon view={view.clone()} /> }
        </>
    }
}

#[function_component]
fn Dungeon(PageProps { view }: &PageProps) -> Html {
    let scene =
        use_memo((), |()| dungeon(view).inspect_err(|cause| browser::fail(cause)).unwrap_or_default());
    (*scene).clone()
}

fn dungeon(view: &View) -> Result<Html, String> {
    let ((step, page), run) = view.page().zip(view.controller.run()).ok_or("no scene is on show")?;
    let (bundle, condition) =
        (view.controller.bundle(), page.trial.ok_or("the scene has no condition")?.condition);
    let setup =
        Rc::new(bundle.dungeon_setup(page.step, condition, page.seed(&bundle.study, run.log().seed))?);
    let recording = bundle.recording(page.step)?.map(Rc::new);
    let resume =
        Rc::new(run.log().steps[step].scene.clone().and_then(|scene| scene.dungeon).unwrap_or_default());
    let (speed, autoplay) = view.pace();
    let on_chunk = view.driver.callback(move |chunk| Event::Chunk(step, Box::new(chunk)));
    let on_pause = view.driver.callback(|paused| Event::Paused(PauseReason::Menu, paused));
    let on_end = view.driver.callback(move |()| Event::SceneOver(step));
    Ok(
        html! { <DungeonScene {setup} {recording} {resume} {speed} {autoplay} {on_chunk} {on_pause} {on_end} /> },
    )
}
