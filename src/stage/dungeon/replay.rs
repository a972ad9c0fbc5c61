//! Any tick of a recorded game.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use affectarium_scenes::dungeon::{DungeonRecord, DungeonSetup, Replay, SetupError};
use affectarium_study::Wording;
use affectarium_study::model::Timeline;
use gloo::events::EventListener;
use yew::prelude::*;

use super::animation::{Animation, MEMORY_TICKS};
use super::art::Moment;
use super::screen::{Extras, Parts, Screen, Status, failure, layout};
use crate::browser::device::prefers_reduced_motion;

/// What a [`DungeonReplay`] shows.
#[derive(Properties)]
pub struct DungeonReplayProps {
    /// The record's setup, or the same with another mind.
    pub setup: Rc<DungeonSetup>,
    /// The game whose inputs are replayed.
    pub record: Rc<DungeonRecord>,
    /// The hero's faces, if they are not those of the setup's mind.
    #[prop_or_default]
    pub timeline: Option<Rc<Timeline>>,
    /// The language.
    #[prop_or_default]
    pub wording: Arc<Wording>,
    /// The number of ticks played. Raise it sixty times a second to play the record.
    pub tick: u32,
}

impl PartialEq for DungeonReplayProps {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick
            && self.timeline.clone().map(Shared) == other.timeline.clone().map(Shared)
            && Shared(self.setup.clone()) == Shared(other.setup.clone())
            && Shared(self.record.clone()) == Shared(other.record.clone())
    }
}

/// Compares by address, which spares reading a whole record at every frame.
struct Shared<T>(Rc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

struct Player {
    replay: Replay,
    timeline: Option<Rc<Timeline>>,
    animation: Animation,
    last_tick: u32,
    screen: Option<Screen>,
}

impl Player {
    fn new(
        setup: &DungeonSetup,
        record: &DungeonRecord,
        timeline: Option<Rc<Timeline>>,
    ) -> Result<Self, SetupError> {
        let replay = Replay::new(setup, record)?;
        let animation = Animation::new(replay.world(), timeline.as_deref());
        Ok(Self { animation, timeline, replay, last_tick: record.ticks, screen: None })
    }

    /// Comes to a tick through the seconds before it, whose traces are still in the picture.
    fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.last_tick);
        let run_up = tick.saturating_sub(MEMORY_TICKS);
        if !(run_up..=tick).contains(&self.replay.world().game().tick()) {
            self.animation = Animation::new(self.replay.seek(run_up), self.timeline.as_deref());
        }
        for next in self.replay.world().game().tick() + 1..=tick {
            if self.replay.world().game().ending().is_none() {
                self.animation.follow(self.replay.seek(next), self.timeline.as_deref());
            }
        }
    }

    fn draw(&mut self, parts: &Parts) {
        self.screen = self.screen.take().or_else(|| Screen::new(parts));
        let (game, animation, calm) = (self.replay.world().game(), &self.animation, prefers_reduced_motion());
        let time = game.tick().into();
        if let Some(screen) = &mut self.screen {
            screen.measure();
            screen.draw(&Moment {
                game,
                animation,
                time,
                pose: animation.pose(time, calm),
                trail: &[],
                interact_label: None,
                calm,
                live: false,
                saving: false,
            });
        }
    }
}

/// Draws one tick of a record, with the portrait that the setup's mind gives. It fills its parent's width.
#[function_component]
pub fn DungeonReplay(props: &DungeonReplayProps) -> Html {
    let parts = use_memo((), |()| Parts::default());
    let shown =
        (Shared(props.setup.clone()), Shared(props.record.clone()), props.timeline.clone().map(Shared));
    let player = use_memo(shown, |(setup, record, _)| {
        Player::new(&setup.0, &record.0, props.timeline.clone()).map(RefCell::new)
    });
    use_effect({
        let (player, parts) = (player.clone(), parts.clone());
        move || {
            let draw = move || player.iter().for_each(|player| player.borrow_mut().draw(&parts));
            draw();
            let resize = EventListener::new(&gloo::utils::window(), "resize", move |_| draw());
            move || drop(resize)
        }
    });
    match &*player {
        Ok(player) => {
            player.borrow_mut().seek(props.tick);
            let status = Status::of(player.borrow().replay.world().game());
            let extras = Extras { class: "replay", ..Extras::default() };
            layout(&parts, &props.setup.settings.portrait, &props.wording, status, extras)
        }
        Err(error) => failure(&props.wording, &error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use affectarium_scenes::dungeon::{Skill, play};
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::super::animation::tests::setup;
    use super::*;

    #[wasm_bindgen_test(unsupported = test)]
    fn a_tick_looks_the_same_however_it_was_reached() {
        let setup = setup("@.!.......r......=>\n.....S");
        let record = play(&setup, Skill::Novice).unwrap();
        let [mut played, mut scrubbed] = [(); 2].map(|()| Player::new(&setup, &record, None).unwrap());
        let tick = record.ticks - 100;
        (0..=tick).for_each(|tick| played.seek(tick));
        [u32::MAX, 3, tick].into_iter().for_each(|tick| scrubbed.seek(tick));
        assert_eq!(played.replay.world().game(), scrubbed.replay.world().game());
        assert!(!played.animation.marks.is_empty() && played.animation.marks == scrubbed.animation.marks);
        assert!(played.animation.camera.distance(scrubbed.animation.camera) < 1e-6);
    }
}
