//! Runs a session in real time: takes input, plays the ticks that are due, cuts chunks, and draws.

use std::cell::Cell;
use std::rc::Rc;

use affectarium_emotion::hero::Mind;
use affectarium_scenes::dungeon::{
    Bot, Device, DungeonChunk, DungeonRecord, DungeonSetup, Game, Recording, Session, Skill, TICKS_PER_SECOND,
};
use affectarium_study::Wording;
use affectarium_study::model::{Part, Request};

use super::animation::Animation;
use super::art::Moment;
use super::clock::{Clock, TICK_MS};
use super::coach::{Coach, Hint};
use super::input::{Action, PlayerInput};
use super::keys::Keys;
use super::live_model::LiveModel;
use super::screen::{Screen, Status};
use super::sound::{self, Sound};

/// A crash loses at most this much play.
const CHUNK_TICKS: f64 = 3.0 * TICKS_PER_SECOND as f64;
/// The last picture stays this long, so that the study doesn't move on under a finger that is still pressing.
const FAREWELL_TICKS: u32 = 130;
/// The time limit is for the stuck, and shows only when it is this near, so as to hurry nobody else.
const COUNTDOWN_SECONDS: u32 = 30;
/// Often enough to follow a mind by eye.
const MIND_TICKS: u32 = 15;
/// Faster than this, sounds would only be noise.
const AUDIBLE_SPEED: f64 = 2.0;

/// What the page around the scene must hear of.
#[derive(Debug, PartialEq)]
pub enum Report {
    Chunk(Box<DungeonChunk>),
    Mind(Box<Mind>),
    /// For the model's script.
    Ask(Box<Request>),
    Performed(Box<Part>),
    Paused(bool),
    Ended,
}

/// The part of the scene that is HTML.
#[derive(Clone, Debug, PartialEq)]
pub struct Hud {
    pub status: Status,
    pub objective: (&'static str, usize),
    pub hint: Option<Hint>,
    pub seconds_left: Option<u32>,
    pub device: Device,
    pub paused: bool,
    pub over: bool,
    pub muted: bool,
}

pub struct Driver {
    pub input: PlayerInput,
    pub keys: Keys,
    pub sound: Option<Sound>,
    pub speed: f64,
    /// Whether the hero's mind is reported as the game goes on.
    pub reports_mind: bool,
    session: Session,
    bot: Option<Bot>,
    /// In a watch-only trial, it plays in place of the participant or the bot.
    pub recording: Option<Rc<Recording>>,
    pub model: Option<LiveModel>,
    pub time_ms: Rc<Cell<f64>>,
    clock: Clock,
    animation: Animation,
    coach: Coach,
    paused: bool,
    /// Ticks of the clock since the game ended.
    afterwards: u32,
    reports: Vec<Report>,
}

impl Driver {
    /// A game that has begun before starts paused, unless a bot plays it.
    pub fn new(
        setup: &DungeonSetup,
        record: &DungeonRecord,
        autoplay: bool,
        device: Device,
    ) -> Result<Self, String> {
        let session = match record.ticks {
            0 => Session::new(setup).map_err(|error| error.to_string())?,
            _ => Session::resume(setup, record).map_err(|error| error.to_string())?,
        };
        let mut coach = Coach::default();
        record.events.iter().for_each(|it| coach.note(it.tick, it.event));
        coach.survey(session.world().game());
        let mut driver = Self {
            input: PlayerInput::new(device),
            keys: Keys::default(),
            sound: None,
            speed: 1.0,
            reports_mind: false,
            animation: Animation::new(session.world(), None),
            session,
            bot: autoplay.then(|| Bot::new(Skill::Casual, setup.seed)),
            recording: None,
            model: None,
            time_ms: Rc::default(),
            clock: Clock::default(),
            coach,
            paused: false,
            afterwards: 0,
            reports: Vec::new(),
        };
        driver.set_paused(record.ticks > 0 && !autoplay);
        Ok(driver)
    }

    /// Takes the hero's faces from `model`, if there is one. A resumed game shows its face before the first tick.
    pub fn set_model(&mut self, model: Option<LiveModel>) {
        self.animation = Animation::new(self.session.world(), model.as_ref().map(|model| &model.timeline));
        self.model = model;
    }

    pub fn game(&self) -> &Game {
        self.session.world().game()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_autoplay(&self) -> bool {
        self.bot.is_some()
    }

    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.paused && !self.session.is_over() {
            self.paused = paused;
            self.save();
            self.reports.push(Report::Paused(paused));
            self.input.release_all();
            self.clock.stop();
        }
    }

    /// The tab is hidden or about to close. A bot needs no pause, and nobody would be there to end it.
    pub fn leave(&mut self) {
        self.save();
        self.clock.stop();
        if !self.is_autoplay() {
            self.set_paused(true);
        }
    }

    fn save(&mut self) {
        if let Some(chunk) = self.session.take_chunk() {
            self.model.iter_mut().for_each(|model| model.saved(&chunk));
            self.reports.push(Report::Chunk(Box::new(chunk)));
        }
        self.reports.extend(
            self.model.as_mut().and_then(LiveModel::part).map(|part| Report::Performed(Box::new(part))),
        );
    }

    /// Plays the ticks that are due at a time.
    pub fn advance(&mut self, now_ms: f64) {
        if self.paused {
            return;
        }
        let frame = self.clock.advance(now_ms, self.speed);
        if !self.session.is_over() {
            self.session.note_frame(frame.dropped);
        }
        for _ in 0..frame.ticks {
            if self.session.is_over() {
                // One frame of a fast run can hold both the last tick and the farewell, and the chunk must come first.
                self.save();
                if self.afterwards == FAREWELL_TICKS - 1
                    && self.model.as_ref().is_some_and(|model| !model.is_done())
                {
                    break;
                }
                self.afterwards = self.afterwards.saturating_add(1);
                self.reports.extend((self.afterwards == FAREWELL_TICKS).then_some(Report::Ended));
            } else {
                self.tick();
            }
        }
        self.time_ms.set(f64::from(self.game().tick()) * TICK_MS);
        // A fast pilot run cuts longer chunks, or it would write to storage at every frame.
        let due =
            f64::from(self.session.unsaved_ticks()) >= CHUNK_TICKS * (self.speed / 5.0).clamp(1.0, 20.0);
        if due || self.session.is_over() {
            self.save();
        }
        self.coach.survey(self.session.world().game());
    }

    fn tick(&mut self) {
        let game = self.session.world().game();
        match (&self.recording, &mut self.bot) {
            (Some(recording), _) => self.session.step(recording.inputs.at(game.tick() + 1), Device::Bot),
            (None, Some(bot)) => self.session.step(bot.input(game), Device::Bot),
            (None, None) => self.session.step(self.input.take(), self.input.device()),
        }
        let world = self.session.world();
        self.model.iter_mut().for_each(|model| model.follow(world.game()));
        self.animation.follow(world, self.model.as_ref().map(|model| &model.timeline));
        if self.reports_mind && world.game().tick().is_multiple_of(MIND_TICKS) {
            self.reports.push(Report::Mind(Box::new(world.mind().clone())));
        }
        for &event in world.game().events() {
            self.coach.note(world.game().tick(), event);
            if let Some(sound) = self.sound.as_ref().filter(|_| self.speed <= AUDIBLE_SPEED) {
                sound.play(event);
            }
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, wording: &Wording, calm: bool) {
        let (width, height) = screen.portrait_size;
        self.session.note_portrait(width, height);
        let (game, animation) = (self.session.world().game(), &self.animation);
        let time = f64::from(game.tick()) + f64::from(self.afterwards) - 1.0 + self.clock.fraction();
        let (trail, pose) = (&self.coach.trail(game), animation.pose(time, calm));
        let label = self.keys.name(Action::Interact, self.input.device(), wording);
        let interact_label = self.recording.is_none().then_some(label.as_str());
        let saving = self.reports.iter().any(|report| matches!(report, Report::Chunk(_)));
        screen.draw(&Moment { game, animation, time, pose, trail, interact_label, calm, live: true, saving });
    }

    pub fn hud(&self) -> Hud {
        let (game, over) = (self.session.world().game(), self.session.is_over());
        let seconds_left = game.ticks_left().div_ceil(TICKS_PER_SECOND);
        Hud {
            status: Status::of(game),
            objective: self.coach.objective(game),
            hint: self.coach.hint(game).filter(|_| self.recording.is_none()),
            seconds_left: (seconds_left <= COUNTDOWN_SECONDS && !over && self.recording.is_none())
                .then_some(seconds_left),
            device: self.input.device(),
            paused: self.paused,
            over,
            muted: sound::is_muted(),
        }
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        self.reports
            .extend(self.model.as_mut().and_then(LiveModel::request).map(|it| Report::Ask(Box::new(it))));
        std::mem::take(&mut self.reports)
    }
}

#[cfg(test)]
mod tests {
    use affectarium_scenes::dungeon::{Ending, verify};
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::super::animation::tests::setup;
    use super::*;

    const MAP: &str = "@.!.......r......=>\n.....S";

    /// Runs frames at 50 Hz, appends the chunks, and gives the other reports.
    fn run(driver: &mut Driver, record: &mut DungeonRecord, frames: std::ops::Range<u32>) -> Vec<Report> {
        frames.for_each(|frame| driver.advance(f64::from(frame) * 20.0));
        let mut others = Vec::new();
        for report in driver.take_reports() {
            match report {
                Report::Chunk(chunk) => record.append(*chunk).unwrap(),
                other => others.push(other),
            }
        }
        others
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn the_end_is_reported_after_the_last_chunk_however_long_a_frame_is() {
        for frame_ms in [16.0, 60.0, 250.0] {
            let mut driver =
                Driver::new(&setup(MAP), &DungeonRecord::default(), true, Device::Keyboard).unwrap();
            driver.speed = 100.0;
            (0..100).for_each(|frame| driver.advance(f64::from(frame) * frame_ms));
            let reports = driver.take_reports();
            assert!(
                matches!(&reports[..], [.., Report::Chunk(last), Report::Ended] if last.added.ending.is_some())
            );
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_hidden_tab_saves_and_pauses_and_a_reload_resumes_paused() {
        let (setup, mut record) = (setup(MAP), DungeonRecord::default());
        let mut driver = Driver::new(&setup, &record, false, Device::Keyboard).unwrap();
        driver.input.press("KeyD", Action::Right, Device::Keyboard);
        assert_eq!((run(&mut driver, &mut record, 0..52), record.ticks), (vec![], 0));
        driver.leave();
        assert_eq!((run(&mut driver, &mut record, 52..500), record.ticks), (vec![Report::Paused(true)], 61));

        let mut reloaded = Driver::new(&setup, &record, false, Device::Keyboard).unwrap();
        assert_eq!(reloaded.hud(), driver.hud());
        reloaded.set_paused(false);
        assert_eq!(run(&mut reloaded, &mut record, 900..1100), [Report::Paused(true), Report::Paused(false)]);
        assert!(record.ticks >= 61 + 180);
        assert_eq!((verify(&setup, &record), record.main_device()), (Ok(()), Some(Device::Keyboard)));
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn a_bot_plays_on_through_a_hidden_tab_and_a_reload_and_the_end_is_told_once() {
        let (setup, mut record) = (setup(MAP), DungeonRecord::default());
        for (frames, reports) in
            [(0..4, vec![]), (0..500, vec![Report::Ended]), (0..500, vec![Report::Ended])]
        {
            let mut driver = Driver::new(&setup, &record, true, Device::Keyboard).unwrap();
            driver.speed = 20.0;
            driver.leave();
            assert_eq!(run(&mut driver, &mut record, frames), reports);
            driver.leave();
            run(&mut driver, &mut record, 0..0);
            assert!(record.ticks > 0);
        }
        assert_eq!((record.ending, verify(&setup, &record)), (Some(Ending::Exit), Ok(())));
    }
}
