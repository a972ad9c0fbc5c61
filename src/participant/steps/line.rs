//! Plays a line in real time, and waits wherever a participant who stands in it has a choice.

use std::rc::Rc;

use affectarium_face::CastFile;
use affectarium_scenes::line::{Action, LineRecord};
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::Input;
use affectarium_study::kinds::step::line::{self, Line};
use affectarium_study::model::Timeline;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::playback::{use_clock, use_logged_wait, use_performance};
use crate::participant::{scene, ui};
use crate::stage::line::{Cramped, LineStage, duration_ms};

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
    let time_ms = use_clock(&view, if paused || *is_cramped || !has_faces { 0.0 } else { speed }, 0.0, end);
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
