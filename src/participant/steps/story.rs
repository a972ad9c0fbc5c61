//! Plays a story in real time, and waits at each of its choices.

use affectarium_scenes::story::Routes;
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::Input;
use affectarium_study::kinds::step::story::{self, Story};
use affectarium_study::model::Timeline;
use gloo::utils::body;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::playback::{use_clock, use_pause, use_performance};
use crate::participant::{scene, ui};
use crate::stage::story::StoryStage;

/// A story as far as the participant's choices take it.
#[derive(Properties)]
struct Played {
    view: View,
    stage: StoryStage,
    timeline: Timeline,
    /// How many beats have begun, and how many choices have been made.
    begun: usize,
    turn: usize,
}

impl PartialEq for Played {
    fn eq(&self, other: &Self) -> bool {
        self.view == other.view
    }
}

pub fn page(view: &View, step: &Step, story: &Story) -> Html {
    match view.is_playing() {
        true => scene::playing(view, step, scene::or_fail(stage(view, story))),
        false => scene::start_screen(view, step, Html::default()),
    }
}

fn stage(view: &View, story: &Story) -> Result<Html, String> {
    let visit = view.run().visit();
    let scene = visit.record.scene.as_ref().ok_or("the story has not been started")?;
    let (telling, cast) = (story.telling(&visit.staging(), scene)?, visit.bundle.file(&story.cast)?);
    let cues = scene.performance.as_ref().map_or(&[][..], |performance| &performance.cues);
    let played = Played {
        view: view.clone(),
        stage: StoryStage::new(telling, &cast, &view.driver.setting().images.urls, story.show_resources)
            .no_wider_than(story.portrait_px),
        timeline: Timeline::new(cues, &visit.bundle.study.emotions),
        begun: scene.story.as_ref().map_or(0, |record| record.beats.len()),
        turn: scene.story.as_ref().map_or(0, |record| record.choices.len()),
    };
    Ok(html! { <Running ..played /> })
}

#[function_component]
fn Running(Played { view, stage, timeline, begun, turn }: &Played) -> Html {
    let (telling, turn, step) = (&stage.telling, *turn, view.run().index());
    let (autoplay, end) = (view.pace().1, f64::from(telling.end_ms()));
    let (speed, pause) = use_pause(view);
    let has_faces = use_performance(view, turn, telling.is_over);
    // After a reload the latest line is read again, unless it was a choice that has been made.
    let latest = begun.checked_sub(1).and_then(|latest| telling.told.get(latest));
    let start = latest.map_or(0, |told| if told.chosen.is_some() { told.end_ms } else { told.start_ms });
    let time_ms = use_clock(view, if has_faces { speed } else { 0.0 }, start.into(), end);

    let input = move |input| Event::Input(step, Input::Story(input));
    let asking = telling.told.last().filter(|_| time_ms >= end && !telling.is_over).map(|last| last.beat);
    let way_out =
        asking.filter(|_| autoplay).and_then(|beat| Routes::of(&telling.story).shortest(beat, None));
    let (driver, is_over) = (view.driver.clone(), time_ms >= end && telling.is_over && has_faces);
    use_effect_with(
        (telling.begun(time_ms), asking.is_some(), is_over),
        move |&(begun, is_asking, is_over)| {
            driver.send(input(story::Input::Begun(begun)));
            if is_over {
                driver.send(Event::SceneOver(step));
            } else if is_asking {
                driver.send(Event::Offered(step));
                // Not a button, which a key that is still held would press.
                ui::focus(&body(), ".story-choices[tabindex]");
                way_out
                    .iter()
                    .flatten()
                    .take(1)
                    .for_each(|&it| driver.send(input(story::Input::Chose(turn, it))));
            }
        },
    );

    let choices = asking.map(|beat| {
        let button = |(option, choice): (usize, &affectarium_scenes::story::Branch)| {
            let choose = view.driver.callback(move |_| input(story::Input::Chose(turn, option)));
            ui::button(view.wording().translate(&choice.text), "", choose)
        };
        let buttons: Vec<Html> = telling.story.beats[beat].choices.iter().enumerate().map(button).collect();
        let label = view.say("story.choose");
        ui::tagged(
            "div",
            &[("class", "story-choices"), ("role", "group"), ("aria-label", &label), ("tabindex", "-1")],
            &buttons,
        )
    });
    // A choice waits by itself, and its time must go on being counted.
    stage.view(
        timeline,
        time_ms,
        view.wording(),
        [choices.unwrap_or_default(), ui::when(asking.is_none(), pause)],
    )
}
