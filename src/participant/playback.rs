//! What scenes that play in real time share: their clock, their model's faces, and their waits.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use affectarium_study::Visit;
use affectarium_study::controller::Event;
use affectarium_study::kinds::step::Input;
use affectarium_study::log::{PauseReason, Performance};
use affectarium_study::model::Part;
use gloo::render::{AnimationFrame, request_animation_frame};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::driver::View;
use super::ui;
use crate::browser::{self, sandbox::Sandbox};

/// After a stall a scene carries on where it was, so that nothing goes unseen.
const LONGEST_FRAME_MS: f64 = 250.0;

/// What a scene is given that finds all else in the run.
#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
}

/// Has the condition's model go through the scene as far as this `turn` takes it, and logs its faces. Says whether that
/// is done. A model is seeded, so each go begins as the last did.
#[hook]
pub fn use_performance(view: &View, turn: usize, is_last: bool) -> bool {
    let done = use_state_eq(|| None);
    let (finished, now) = (done.setter(), view.clone());
    use_effect_with(turn, move |&turn| {
        spawn_local(async move {
            let visit = now.run().visit();
            match further_faces(&visit, is_last).await {
                Ok(part) => part
                    .into_iter()
                    .for_each(|it| now.driver.send(Event::Input(visit.index, Input::Performed(it)))),
                Err(cause) => browser::fail(&cause),
            }
            finished.set(Some(turn));
        });
    });
    *done == Some(turn) || !view.run().visit().is_performed()
}

async fn further_faces(visit: &Visit<'_>, complete: bool) -> Result<Option<Part>, String> {
    let Some(take) = visit.take() else { return Ok(None) };
    let Some(logged) = &take.record.performance else { return Ok(None) };
    let mut added = match logged.fault {
        Some(_) => Performance::default(),
        None => take.performer(visit.page.condition()?)?.perform(&mut Sandbox::default()).await,
    };
    let after = logged.cues.len();
    (added.cues, added.complete) = (added.cues.into_iter().skip(after).collect(), complete);
    Ok(Some(Part { after, added }))
}

/// Logs a pause for as long as `is_waiting`. The frame's dialog logs the same kind, so neither may end the other's.
#[hook]
pub fn use_logged_wait(view: &View, is_waiting: bool) {
    let pause = view.driver.callback(|paused| Event::Paused(PauseReason::Menu, paused));
    let resume = pause.clone();
    use_effect_with(is_waiting && !view.run().is_paused(), move |&is_unlogged| {
        if is_unlogged {
            pause.emit(true);
        }
    });
    use_effect_with(is_waiting, move |&was_waiting| {
        move || {
            if was_waiting && !ui::is_asking() {
                resume.emit(false);
            }
        }
    });
}

/// The speed of a scene that the participant can pause, and the button for that.
#[hook]
pub fn use_pause(view: &View) -> (f64, Html) {
    let is_held = use_state_eq(|| false);
    use_logged_wait(view, *is_held);
    let (label, was_held) = (view.say(if *is_held { "story.resume" } else { "story.pause" }), *is_held);
    let speed = if was_held || view.run().is_paused() { 0.0 } else { view.pace().0 };
    (speed, ui::button(&label, "story-pause", Callback::from(move |_| is_held.set(!was_held))))
}

/// The scene's time, which moves on with each frame drawn, from `start` up to `end`.
#[hook]
pub fn use_clock(view: &View, speed: f64, start: f64, end: f64) -> f64 {
    let (time, redraw) = (use_memo((), |()| Cell::new(start.min(end))), use_force_update());
    let last_frame = use_memo((), |()| Cell::new(None));
    let pending: Rc<RefCell<Option<AnimationFrame>>> = use_mut_ref(|| None);
    let now = time.get();
    view.driver.scene_ms().set(now);
    use_effect(move || {
        if speed == 0.0 || now >= end {
            last_frame.set(None);
            pending.take();
        } else {
            pending.replace(Some(request_animation_frame(move |frame_ms| {
                let elapsed = last_frame.replace(Some(frame_ms)).map_or(0.0, |last: f64| frame_ms - last);
                time.set((time.get() + elapsed.clamp(0.0, LONGEST_FRAME_MS) * speed).min(end));
                redraw.force_update();
            })));
        }
    });
    now
}
