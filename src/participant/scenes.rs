//! A scene's page: the start screen, and then the scene until it is over.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use affectarium_face::Cast;
use affectarium_scenes::dungeon::DungeonSetup;
use affectarium_scenes::line::LineRecord;
use affectarium_study::controller::Event;
use affectarium_study::format::StepKind;
use affectarium_study::log::PauseReason;
use gloo::render::{AnimationFrame, request_animation_frame};
use yew::prelude::*;

use super::driver::View;
use super::form::{PageProps, StepForm};
use crate::browser;
use crate::stage::dungeon::{Controls, DungeonScene};
use crate::stage::line::{self, LineStage};

/// After a stall the line carries on where it was, so that no beat goes unseen.
const LONGEST_FRAME_MS: f64 = 250.0;

enum Prepared {
    Line { cast: Rc<Cast>, record: Rc<LineRecord>, beat_ms: f64 },
    Dungeon(Rc<DungeonSetup>),
}

fn prepare(view: &View) -> Result<Prepared, String> {
    let ((_, page), run) = view.page().zip(view.controller.run()).ok_or("no scene is on show")?;
    let (bundle, condition) =
        (view.controller.bundle(), page.trial.ok_or("the scene has no condition")?.condition);
    let seed = page.seed(&bundle.study, run.log().seed);
    match &page.step.kind {
        StepKind::Line { cast, settings } => Ok(Prepared::Line {
            cast: Rc::new(bundle.file(cast)?),
            record: Rc::new(bundle.play_line(page.step, condition, seed)?),
            beat_ms: settings.beat_ms.into(),
        }),
        StepKind::Dungeon { settings } => {
            Ok(Prepared::Dungeon(Rc::new(bundle.dungeon_setup(settings, condition, seed)?)))
        }
        _ => Err("this step is no scene".into()),
    }
}

#[function_component]
pub fn Scene(PageProps { view }: &PageProps) -> Html {
    let prepared = use_memo((), |()| prepare(view).inspect_err(|cause| browser::fail(cause)));
    let scene = view.controller.run().and_then(|run| run.log().steps.last()?.scene.as_ref());
    let resume = use_memo((), |()| scene.and_then(|scene| scene.dungeon.clone()).unwrap_or_default());
    let (Ok(prepared), Some((step, page)), Some(run)) = (&*prepared, view.page(), view.controller.run())
    else {
        return Html::default();
    };
    let (driver, setting) = (&view.driver, view.driver.setting());
    if !run.is_playing() {
        return html! {
            <StepForm label="Start" on_submit={driver.callback(move |_| Event::Start(step))}>
                { view.introduction(page.step) }
                if scene.is_some() {
                    <p class="notice">{ "This scene was interrupted, so it will start again from the beginning." }</p>
                }
                if let Prepared::Dungeon(_) = prepared { <Controls /> }
            </StepForm>
        };
    }
    let (speed, autoplay) = setting.pilot.map_or((1.0, false), |pilot| (pilot.speed, pilot.autoplay));
    let on_end = driver.callback(move |()| Event::SceneOver(step));
    let stage = match prepared {
        Prepared::Line { cast, record, beat_ms } => {
            let (cast, record, photos) = (cast.clone(), record.clone(), setting.images.urls.clone());
            let speed = if run.is_paused() { 0.0 } else { speed };
            html! { <LinePlayer {cast} {record} {photos} beat_ms={*beat_ms} {speed} {on_end} /> }
        }
        Prepared::Dungeon(setup) => {
            let on_chunk = driver.callback(move |chunk| Event::Chunk(step, Box::new(chunk)));
            let on_pause = driver.callback(|paused| Event::Paused(PauseReason::Menu, paused));
            html! { <DungeonScene setup={setup.clone()} {resume} {speed} {autoplay} {on_chunk} {on_pause} {on_end} /> }
        }
    };
    html! { <><h1 class="visually-hidden">{ view.title(page.step) }</h1>{ stage }</> }
}

#[derive(PartialEq, Properties)]
struct LinePlayerProps {
    cast: Rc<Cast>,
    record: Rc<LineRecord>,
    photos: Rc<std::collections::BTreeMap<String, String>>,
    beat_ms: f64,
    /// 0 while paused.
    speed: f64,
    on_end: Callback<()>,
}

#[function_component]
fn LinePlayer(LinePlayerProps { cast, record, photos, beat_ms, speed, on_end }: &LinePlayerProps) -> Html {
    let duration = line::duration_ms(record, *beat_ms);
    let time_ms = use_clock(*speed, duration);
    let on_end = on_end.clone();
    use_effect_with(time_ms >= duration, move |over| over.then(|| on_end.emit(())).unwrap_or_default());
    html! { <LineStage cast={cast.clone()} record={record.clone()} photos={photos.clone()} {time_ms} beat_ms={*beat_ms} /> }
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
