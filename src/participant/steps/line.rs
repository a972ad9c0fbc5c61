//! Plays a line in real time, and waits wherever a participant who stands in it has a choice.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use affectarium_face::CastFile;
use affectarium_scenes::line::{Action, LineRecord};
use affectarium_study::Visit;
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::Input;
use affectarium_study::kinds::step::line::{self, Line};
use affectarium_study::log::{PauseReason, Performance};
use affectarium_study::model::{Part, Timeline};
use gloo::render::{AnimationFrame, request_animation_frame};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::{self, sandbox::Sandbox};
use crate::participant::driver::View;
use crate::participant::{frame, scene, ui};
use crate::stage::line::{Cramped, LineStage, duration_ms};

/// After a stall the line carries on where it was, so that no beat goes unseen.
const LONGEST_FRAME_MS: f64 = 250.0;

/// A line as far as the participant's choices take it.
#[derive(Clone, PartialEq, Properties)]
struct Played {
    view: View,
    step: usize,
    cast: Rc<CastFile>,
    record: Rc<LineRecord>,
    /// The faces, if a model gives them.
    timeline: Option<Rc<Timeline>>,
    beat_ms: f64,
    /// How many choices have been made, and what the next one offers.
    turn: usize,
    offered: Option<Action>,
}

pub fn page(view: &View, step: &Step, line: &Line) -> Html {
    match view.is_playing() {
        true => scene::playing(view, step, scene::or_fail(stage(view, line))),
        false => scene::start_screen(view, step, Html::default()),
    }
}

fn stage(view: &View, line: &Line) -> Result<Html, String> {
    let visit = view.run().visit();
    let scene = visit.record.scene.as_ref().ok_or("the line has not been started")?;
    let (record, offered) = line.replay(visit.bundle, visit.page.condition()?, visit.seed, scene)?;
    let played = Played {
        view: view.clone(),
        step: visit.index,
        cast: Rc::new(visit.bundle.file(line.cast)?),
        record: Rc::new(record),
        timeline: (scene.performance.as_ref())
            .map(|it| Rc::new(Timeline::new(&it.cues, &visit.bundle.study.emotions))),
        beat_ms: line.settings.beat_ms.into(),
        turn: scene.choices.len(),
        offered,
    };
    Ok(html! { <Running ..played /> })
}

#[function_component]
fn Running(played: &Played) -> Html {
    let Played { view, step, cast, record, timeline, beat_ms, turn, offered } = played.clone();
    let ((speed, autoplay), paused) = (view.pace(), view.controller.run().is_some_and(|run| run.is_paused()));
    let end = duration_ms(&record, beat_ms);
    let is_cramped = use_state_eq(|| false);
    use_logged_wait(&view, *is_cramped);
    let has_faces = use_performance(&view, turn, offered.is_none());
    let time_ms = use_clock(if paused || *is_cramped || !has_faces { 0.0 } else { speed }, end);
    let (driver, prompt) = (view.driver.clone(), use_node_ref());
    let choice = move |action| Event::Input(step, Input::Line(line::Input { turn, action }));
    let reached = prompt.clone();
    use_effect_with((time_ms >= end, turn), move |&(at_end, _)| match offered.filter(|_| at_end) {
        Some(action) => {
            driver.send(Event::Offered(step));
            reached.cast().into_iter().for_each(|prompt| ui::focus(&prompt, "p"));
            if autoplay {
                driver.send(choice(action));
            }
        }
        None if at_end => driver.send(Event::SceneOver(step)),
        None => {}
    });
    let asked = self::prompt(&view, offered.filter(|_| time_ms >= end && !*is_cramped), choice);
    let wording = view.controller.wording().clone();
    let photos = view.driver.setting().images.urls.clone();
    let on_asking = Callback::from(move |asking| is_cramped.set(asking));
    let cramped = Cramped::Ask { on_asking, accepts: autoplay };
    html! {
        <div class={classes!(record.player.map(|_| "line-with-choices"))}>
            <LineStage {cast} record={record.clone()} {timeline} {photos} {time_ms} {beat_ms} {wording} {cramped} />
            if record.player.is_some() {
                <div class="line-choice" ref={prompt}>{ asked }</div>
            }
        </div>
    }
}

/// Has the condition's model go through the line as far as this `turn` takes it, and logs its faces. Says whether that
/// is done. A model is seeded, so each go begins as the last did.
#[hook]
fn use_performance(view: &View, turn: usize, is_last: bool) -> bool {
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
fn use_logged_wait(view: &View, is_waiting: bool) {
    let pause = view.driver.callback(|paused| Event::Paused(PauseReason::Menu, paused));
    let resume = pause.clone();
    use_effect_with(is_waiting && !view.run().is_paused(), move |&is_unlogged| {
        if is_unlogged {
            pause.emit(true);
        }
    });
    use_effect_with(is_waiting, move |&was_waiting| {
        move || {
            if was_waiting && !frame::is_asking() {
                resume.emit(false);
            }
        }
    });
}

/// The question and its two answers, which are empty while nothing is `offered`.
pub fn prompt(view: &View, offered: Option<Action>, choice: impl Fn(Action) -> Event) -> Html {
    let button = |action, id| view.button(id, "", choice(action));
    let (question, buttons) = match offered {
        Some(Action::Protest) => {
            ("line.may_protest", [button(Action::Protest, "line.protest"), button(Action::Wait, "line.let")])
        }
        Some(action) => ("line.may_pass", [button(action, "line.pass"), button(Action::Wait, "line.wait")]),
        None => ("", Default::default()),
    };
    html! { <><p tabindex="-1" role="status">{ view.say(question) }</p>{ ui::group(&buttons) }</> }
}

/// The scene's time, which moves on with each frame drawn, up to `end`.
#[hook]
fn use_clock(speed: f64, end: f64) -> f64 {
    let (time, redraw) = (use_memo((), |()| Cell::new(0.0)), use_force_update());
    let last_frame = use_memo((), |()| Cell::new(None));
    let pending: Rc<RefCell<Option<AnimationFrame>>> = use_mut_ref(|| None);
    let now = time.get();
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
