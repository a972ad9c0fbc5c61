//! The dungeon: its keys, and then the game.

use std::cell::Cell;
use std::rc::Rc;

use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::dungeon::{self, Dungeon};
use affectarium_study::kinds::step::{Input, Typed};
use affectarium_study::log::PauseReason;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::{scene, ui};
use crate::stage::dungeon::{Controls, DungeonScene, Keys, LiveModel};

pub fn page(view: &View, step: &Step, dungeon: &Dungeon) -> Html {
    if view.is_playing() {
        // Not the view, which would keep a copy of the log for as long as the game lasts.
        let driver = view.driver.clone();
        return scene::playing(view, step, ui::once(Rc::new(move || scene::or_fail(game(&driver.view())))));
    }
    let wording = view.controller.wording().clone();
    let controls = html! { <Controls {wording} keys={keys(view)} on_keys={on_keys(view)} /> };
    scene::start_screen(view, step, ui::when(dungeon.watch.is_none() && step.stimuli.is_empty(), controls))
}

fn keys(view: &View) -> Keys {
    Keys(view.run().log().keys.clone())
}

fn on_keys(view: &View) -> Callback<Keys> {
    view.driver.callback(|keys: Keys| Event::Rebound(keys.0))
}

fn game(view: &View) -> Result<Html, String> {
    let visit = view.run().visit();
    let step = visit.index;
    let (speed, autoplay) = view.pace();
    let (Typed::Dungeon(kind), Some(take)) = (visit.kind(), visit.take()) else {
        return Err("the dungeon has not been started".into());
    };
    let (condition, staging) = (visit.page.condition()?, &take.staging);
    let setup = kind.setup(staging, condition)?;
    Ok(html! {
        <DungeonScene
            model={Rc::new(Cell::new(LiveModel::new(&take, condition, &setup)?))}
            on_performed={view.driver.callback(move |part| Event::Input(step, Input::Performed(part)))}
            setup={Rc::new(setup.clone())}
            recording={kind.recording(staging)?.map(Rc::new)}
            resume={Rc::new(dungeon::game(visit.record).cloned().unwrap_or_default())}
            time_ms={view.driver.scene_ms().clone()}
            {speed}
            {autoplay}
            wording={view.controller.wording().clone()}
            keys={keys(view)}
            on_chunk={view.driver.callback(move |chunk| Event::Input(step, Input::Dungeon(Box::new(chunk))))}
            on_pause={view.driver.callback(|paused| Event::Paused(PauseReason::Menu, paused))}
            on_keys={on_keys(view)}
            on_end={view.driver.callback(move |()| Event::SceneOver(step))}
        />
    })
}
