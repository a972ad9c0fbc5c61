//! A scene's page: the start screen, and then the scene until it is over.

use affectarium_study::controller::{Event, Run};
use affectarium_study::format::{Step, StepKind};
use yew::prelude::*;

use super::driver::View;
use super::ui;

impl View {
    /// A pilot run's speed, and whether a bot plays.
    pub fn pace(&self) -> (f64, bool) {
        self.driver.setting().pilot.map_or((1.0, false), |pilot| (pilot.speed, pilot.autoplay))
    }
}

pub fn page(view: &View, step: &Step, run: &Run) -> Html {
    let index = run.index();
    let scene = match step.kind {
        StepKind::Dungeon { watch: None, .. } if !run.is_playing() => dungeon::controls(view, run),
        StepKind::Dungeon { .. } if run.is_playing() => dungeon::game(view),
        StepKind::Line { .. } if run.is_playing() => super::line::player(view),
        _ => Html::default(),
    };
    if run.is_playing() {
        let attributes = [("class", "visually-hidden"), ("tabindex", "-1")];
        return ui::group(&[ui::tagged("h1", &attributes, &[ui::text(&view.title(step))]), scene]);
    }
    let interrupted =
        ui::when(run.log().steps[index].scene.is_some(), view.paragraph("notice", "scene.interrupted"));
    view.form("scene.start", Event::Start(index), &[view.introduction(step), interrupted, scene])
}

mod dungeon {
    use std::rc::Rc;

    use affectarium_study::log::PauseReason;

    use super::*;
    use crate::browser;
    use crate::stage::dungeon::{Controls, DungeonScene, Keys};

    pub fn controls(view: &View, run: &Run) -> Html {
        let (wording, keys) = (view.controller.wording().clone(), Keys(run.log().keys.clone()));
        html! { <Controls {wording} {keys} on_keys={on_keys(view)} /> }
    }

    fn on_keys(view: &View) -> Callback<Keys> {
        view.driver.callback(|keys: Keys| Event::Rebound(keys.0))
    }

    pub fn game(view: &View) -> Html {
        // Not the view, which would keep a copy of the log for as long as the game lasts.
        let driver = view.driver.clone();
        ui::once(Rc::new(move || {
            scene(&driver.view()).inspect_err(|cause| browser::fail(cause)).unwrap_or_default()
        }))
    }

    fn scene(view: &View) -> Result<Html, String> {
        let ((step, page), run) = view.page().zip(view.controller.run()).ok_or("no scene is on show")?;
        let (bundle, trial) = (view.controller.bundle(), page.trial.ok_or("the scene has no condition")?);
        let seed = page.seed(&bundle.study, run.log().seed);
        let setup = Rc::new(bundle.dungeon_setup(page.step, trial.condition, seed)?);
        let recording = bundle.recording(page.step)?.map(Rc::new);
        let resume =
            Rc::new(run.log().steps[step].scene.clone().and_then(|scene| scene.dungeon).unwrap_or_default());
        let (speed, autoplay) = view.pace();
        let (wording, keys) = (view.controller.wording().clone(), Keys(run.log().keys.clone()));
        let on_chunk = view.driver.callback(move |chunk| Event::Chunk(step, Box::new(chunk)));
        let on_pause = view.driver.callback(|paused| Event::Paused(PauseReason::Menu, paused));
        let (on_end, on_keys) = (view.driver.callback(move |()| Event::SceneOver(step)), on_keys(view));
        Ok(html! {
            <DungeonScene {setup} {recording} {resume} {speed} {autoplay} {wording} {keys} {on_chunk} {on_pause} {on_keys} {on_end} />
        })
    }
}
