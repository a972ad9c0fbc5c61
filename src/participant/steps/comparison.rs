//! Plays the same story under two conditions, and asks which was better.

use std::cell::OnceCell;

use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::comparison::{self, Comparison};
use affectarium_study::kinds::step::{Input, Preference, Typed};
use affectarium_study::model::Timeline;
use gloo::utils::body;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::{self, device, sandbox::Sandbox};
use crate::participant::driver::View;
use crate::participant::playback::{Props, use_clock, use_pause};
use crate::participant::{scene, ui};
use crate::stage::story::StoryStage;

/// In a narrower window, two stages would have faces too small to read.
const SIDE_BY_SIDE_PX: u32 = 1000;
/// The stage stands still for this long before each showing.
const HOLD_MS: f64 = 1500.0;
const SIDES: [&str; 2] = ["compare.first", "compare.second"];

struct Pair {
    stage: StoryStage,
    timelines: Vec<Timeline>,
    /// How it is shown, for the log.
    shown: Preference,
    count: usize,
}

fn turn(view: &View) -> usize {
    view.run().visit().record.data.as_array().map_or(0, Vec::len)
}

pub fn page(view: &View, step: &Step, _: &Comparison) -> Html {
    match view.is_playing() {
        true => {
            scene::playing(view, step, html! { <div><Running key={turn(view)} view={view.clone()} /></div> })
        }
        false => scene::start_screen(view, step, Html::default()),
    }
}

async fn perform(view: &View) -> Result<Pair, String> {
    let visit = view.run().visit();
    let Typed::Comparison(kind) = visit.kind() else { return Err("the step is not a comparison".into()) };
    let pairings = kind.pairings(visit.bundle, &visit.page, visit.seed);
    let comparison::Pairing { conditions, staging } = pairings.get(turn(view)).ok_or("no pair is left")?;
    let (take, story) = (kind.telling(visit.page.step, staging)?, &kind.story);
    let in_turn = kind.in_turn || device::window_size().width < SIDE_BY_SIDE_PX;
    let (mut shown, mut timelines) = (Preference { in_turn, ..Preference::default() }, Vec::new());
    for condition in conditions {
        let performance = take.performer(condition)?.perform(&mut Sandbox::default()).await;
        timelines.push(Timeline::new(&performance.cues, &visit.bundle.study.emotions));
        shown.performances.push(performance);
    }
    let (telling, cast) = (story.telling(staging, &take.record)?, visit.bundle.file(&story.cast)?);
    let stage = StoryStage::new(telling, &cast, &view.driver.setting().images.urls, story.show_resources);
    Ok(Pair { stage: stage.no_wider_than(story.portrait_px), timelines, shown, count: pairings.len() })
}

fn choice(view: &View, shown: &Preference, chosen: Option<usize>) -> Event {
    Event::Input(
        view.run().index(),
        Input::Comparison((turn(view), Preference { chosen, ..shown.clone() }.into())),
    )
}

/// The question, with a button for each answer.
pub fn question(view: &View, shown: &Preference) -> Html {
    let Typed::Comparison(kind) = view.run().visit().kind() else { return Html::default() };
    let asked = if kind.question.is_empty() { view.say("compare.ask") } else { view.own(&kind.question) };
    let answer = |id, chosen| view.button(id, "", choice(view, shown, chosen));
    let answers = [
        answer(SIDES[0], Some(0)),
        ui::when(kind.allow_tie, answer("compare.tie", None)),
        answer(SIDES[1], Some(1)),
    ];
    let heading = ui::tagged("h2", &[("tabindex", "-1")], &[ui::text(&asked)]);
    ui::element("div", "card compare-question", &[heading, ui::element("div", "actions", &answers)])
}

#[function_component]
fn Running(Props { view }: &Props) -> Html {
    let (pair, redraw) = (use_memo((), |()| OnceCell::<Pair>::new()), use_force_update());
    let (now, made) = (view.clone(), pair.clone());
    use_effect_with((), move |()| {
        spawn_local(async move {
            match perform(&now).await {
                // Nobody is asked about faces that a model failed to give.
                Ok(pair) if pair.shown.has_failed() => now.driver.send(choice(&now, &pair.shown, None)),
                Ok(pair) => _ = made.set(pair).map(|()| redraw.force_update()),
                Err(cause) => browser::fail(&cause),
            }
        });
    });
    let each = pair.get().map_or(0.0, |pair| HOLD_MS + f64::from(pair.stage.telling.end_ms()));
    let in_turn = pair.get().is_some_and(|pair| pair.shown.in_turn);
    let ((speed, pause), end) = (use_pause(view), if in_turn { 2.0 * each } else { each });
    let time_ms = use_clock(view, speed, 0.0, end);
    let (now, made, is_over) = (view.clone(), pair.clone(), each > 0.0 && time_ms >= end);
    use_effect_with(is_over, move |&is_over| {
        let Some(pair) = made.get().filter(|_| is_over) else { return };
        now.driver.send(Event::Offered(now.run().index()));
        ui::focus(&body(), ".compare-question h2");
        if now.pace().1 {
            now.driver.send(choice(&now, &pair.shown, Some(0)));
        }
    });
    let Some(Pair { stage, timelines, shown, count }) = pair.get() else { return Html::default() };
    // Otherwise only the second would still be in view.
    if is_over && in_turn {
        return question(view, shown);
    }
    let later = usize::from(in_turn && time_ms >= each);
    let side = |side: usize| {
        let scene = stage.view(
            &timelines[side],
            time_ms - each * later as f64 - HOLD_MS,
            view.wording(),
            Default::default(),
        );
        ui::element("section", "", &[ui::say("h2", "", &view.say(SIDES[side])), scene])
    };
    let sides = if in_turn { side(later) } else { ui::group(&[side(0), side(1)]) };
    ui::element(
        "div",
        "compare",
        &[
            scene::caption(&view.counted("compare.pair", turn(view) + 1, *count), ui::when(!is_over, pause)),
            ui::element("div", "compare-sides", &[sides]),
            if is_over { question(view, shown) } else { Html::default() },
        ],
    )
}
