//! Plays a participant's own game again, or some moments of it.

use std::rc::Rc;

use affectarium_scenes::dungeon::{DungeonRecord, DungeonSetup, TICKS_PER_SECOND};
use affectarium_study::controller::Event;
use affectarium_study::format::Step;
use affectarium_study::kinds::step::review::{self, Review, Stretch};
use affectarium_study::kinds::step::{Input, Typed, dungeon};
use affectarium_study::model::Timeline;
use yew::prelude::*;

use crate::participant::driver::View;
use crate::participant::playback::{Props, use_clock, use_pause};
use crate::participant::{scene, ui};
use crate::stage::dungeon::DungeonReplay;

/// Each moment stands still for this long first, so that the eye can find the hero.
const HOLD_MS: u32 = 1200;

struct Reel {
    setup: Rc<DungeonSetup>,
    record: Rc<DungeonRecord>,
    timeline: Option<Rc<Timeline>>,
    stretches: Vec<Stretch>,
    /// How many had been watched when the page was loaded.
    watched: usize,
    hold_ms: u32,
}

pub fn page(view: &View, step: &Step, _: &Review) -> Html {
    match view.is_playing() {
        true => scene::playing(view, step, html! { <Running view={view.clone()} /> }),
        false => scene::start_screen(view, step, Html::default()),
    }
}

impl Reel {
    /// There is none if the game was skipped.
    fn of(view: &View) -> Option<Self> {
        let (log, visit) = (view.run().log(), view.run().visit());
        let played = review::reviewed(log, &visit)?;
        let (Typed::Review(review), Typed::Dungeon(kind)) = (visit.kind(), played.kind()) else {
            return None;
        };
        let performance = played.record.scene.as_ref()?.performance.as_ref();
        Some(Self {
            setup: kind.setup(&played.staging(), played.page.trial?.condition).ok()?.into(),
            record: dungeon::game(played.record)?.clone().into(),
            timeline: performance.map(|it| Timeline::new(&it.cues, &visit.bundle.study.emotions).into()),
            stretches: review.stretches(log, &visit),
            watched: review::watched(visit.record).len(),
            hold_ms: if review.moments.is_some() { HOLD_MS } else { 0 },
        })
    }

    /// So long into the reel: how many stretches are over, and the game's time.
    fn at(&self, mut ms: f64) -> (usize, f64) {
        for (index, &(from, to)) in self.stretches.iter().enumerate().skip(self.watched) {
            let length = f64::from(self.hold_ms + to - from);
            if ms < length {
                return (index, f64::from(from) + (ms - f64::from(self.hold_ms)).max(0.0));
            }
            ms -= length;
        }
        (self.stretches.len(), self.stretches.last().map_or(0.0, |last| last.1.into()))
    }
}

#[function_component]
fn Running(Props { view }: &Props) -> Html {
    let (reel, (speed, pause)) = (use_memo((), |()| Reel::of(view)), use_pause(view));
    let time_ms = use_clock(view, speed, 0.0, f64::MAX);
    let (over, game_ms) = Option::as_ref(&reel).map_or((0, 0.0), |reel| reel.at(time_ms));
    view.driver.scene_ms().set(game_ms);
    let (driver, step, shown) = (view.driver.clone(), view.run().index(), reel.clone());
    use_effect_with(over, move |&over| {
        let all = Option::as_ref(&shown).map_or(&[][..], |reel| &reel.stretches);
        driver.send(Event::Input(step, Input::Review(all[..over].into())));
        if over == all.len() {
            driver.send(Event::SceneOver(step));
        }
    });
    let Some(Reel { setup, record, timeline, stretches, hold_ms, .. }) = &*reel else {
        return Html::default();
    };
    let (tick, wording) =
        ((game_ms / 1000.0 * f64::from(TICKS_PER_SECOND)) as u32, view.controller.wording().clone());
    let label = match hold_ms {
        0 => view.say("mark.whole"),
        _ => view.counted("mark.moment", stretches.len().min(over + 1), stretches.len()),
    };
    let game = html! { <DungeonReplay setup={setup.clone()} record={record.clone()} timeline={timeline.clone()} {wording} {tick} /> };
    ui::element("div", "review", &[scene::caption(&label, pause), game])
}
