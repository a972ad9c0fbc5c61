//! Plays a video or a sound from start to end, and keeps count of what was really played. The browser streams it, so
//! none of it passes through WebAssembly.

use std::cell::RefCell;

use affectarium_study::clips::Medium;
use affectarium_study::kinds::step::media::{END_SLACK, Viewing};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlMediaElement, HtmlVideoElement};

/// A clip that gives nothing for this long has failed.
const PATIENCE_MS: f64 = 30_000.0;
/// A longer gap between two looks is a hidden tab or a sleeping computer, and no wait.
const LONGEST_LOOK_MS: f64 = 250.0;
/// A damaged clip may jump ahead whenever it is put back.
const MAX_SEEKS: u32 = 20;
/// No browser plays faster.
const MAX_SPEED: f64 = 16.0;

thread_local! {
    /// The clip that is wanted now or next, by its address. The same element is shown, so nothing is fetched twice.
    static COMING: RefCell<Option<(String, HtmlVideoElement)>> = const { RefCell::new(None) };
}

/// Begins to load a clip, unless that is under way.
pub fn preload(address: &str) -> HtmlVideoElement {
    COMING.with_borrow_mut(|coming| {
        if let Some((_, element)) = coming.as_ref().filter(|coming| coming.0 == address) {
            return element.clone();
        }
        let element = document().create_element("video").expect("a video can be made");
        let plain =
            ["playsinline", "disablepictureinpicture", "disableremoteplayback"].map(|name| (name, ""));
        for (name, value) in plain.into_iter().chain([("preload", "auto"), ("src", address)]) {
            let _ = element.set_attribute(name, value);
        }
        coming.insert((address.into(), element.unchecked_into())).1.clone()
    })
}

/// Plays whatever an element holds. A browser that refuses leaves it paused.
pub fn play(element: &HtmlMediaElement) {
    if let Ok(promise) = element.play() {
        spawn_local(async move { drop(JsFuture::from(promise).await) });
    }
}

/// How a clip stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It waits for data.
    Loading,
    /// It plays, or would if the run weren't paused.
    Playing,
    /// The browser or a headset has stopped it, and wants a press.
    Stopped,
    /// It can't go on.
    Failed,
    /// It has been played to its end.
    Over,
}

/// See the module.
pub struct Player {
    /// What shows it.
    pub element: HtmlVideoElement,
    /// The count so far.
    pub viewing: Viewing,
    /// As of the last look.
    pub state: State,
    medium: Medium,
    looked_ms: f64,
    /// How long the present wait has lasted.
    waiting_ms: f64,
    /// Whether it has been moved to where the viewing goes on, has been told to play, and has played since.
    is_placed: bool,
    is_started: bool,
    has_played: bool,
    seeks: u32,
}

impl Player {
    /// One that goes on where `viewing` ends.
    pub fn new(address: &str, medium: Medium, viewing: Viewing) -> Self {
        let element = preload(address);
        // What went wrong while the participant was answering may be over.
        if element.error().is_some() || element.ready_state() == HtmlMediaElement::HAVE_NOTHING {
            element.load();
        }
        Self {
            element,
            viewing,
            state: State::Loading,
            medium,
            looked_ms: super::now_ms(),
            waiting_ms: 0.0,
            is_placed: false,
            is_started: false,
            has_played: false,
            seeks: 0,
        }
    }

    /// Shows captions, given in WebVTT.
    pub fn add_captions(&self, text: &str, language: &str) {
        let Ok(track) = document().create_element("track") else { return };
        let address = super::object_url(text.as_bytes(), "text/vtt");
        for (name, value) in [("kind", "captions"), ("default", ""), ("srclang", language), ("src", &address)]
        {
            let _ = track.set_attribute(name, value);
        }
        let _ = self.element.append_child(&track);
        // Or a browser's own settings may hide them.
        let _ =
            js_sys::Reflect::set(&super::page::property(&track, "track"), &"mode".into(), &"showing".into());
    }

    /// The participant asks for it to play, or to be tried again.
    pub fn press(&mut self) {
        if self.state == State::Failed {
            self.element.load();
            (self.is_placed, self.has_played, self.waiting_ms, self.seeks) = Default::default();
        }
        // During the press, as Safari wants.
        play(&self.element);
        (self.is_started, self.state) = (true, State::Loading);
    }

    /// Takes stock, and has the clip play at this speed. At 0 it waits.
    pub fn look(&mut self, speed: f64) {
        let now = super::now_ms();
        let passed = (now - std::mem::replace(&mut self.looked_ms, now)).min(LONGEST_LOOK_MS);
        if matches!(self.state, State::Failed | State::Over) {
            return;
        }
        self.state = self.follow(speed, passed).unwrap_or_else(|fault| {
            let _ = self.element.pause();
            self.viewing.faults.push(fault.into());
            State::Failed
        });
    }

    fn follow(&mut self, speed: f64, passed_ms: f64) -> Result<State, &'static str> {
        let element = self.element.clone();
        match element.error().map(|error| error.code()) {
            None => {}
            Some(web_sys::MediaError::MEDIA_ERR_NETWORK) => return Err("the connection was cut"),
            Some(web_sys::MediaError::MEDIA_ERR_DECODE) => return Err("it is damaged"),
            Some(_) => return Err("it could not be fetched, or this browser can't play its format"),
        }
        if element.ready_state() >= HtmlMediaElement::HAVE_METADATA {
            self.measure()?;
        }
        if element.ended() && !element.seeking() {
            return if self.viewing.is_whole() { Ok(State::Over) } else { Err("it ended early") };
        } else if speed == 0.0 {
            let _ = element.pause();
            self.is_started = false;
            return Ok(self.state);
        } else if element.paused() && self.is_started {
            return Ok(State::Stopped);
        } else if element.paused() {
            play(&element);
            self.is_started = true;
        }
        if element.playback_rate() != speed.min(MAX_SPEED) {
            element.set_playback_rate(speed.min(MAX_SPEED));
        }
        if element.ready_state() >= HtmlMediaElement::HAVE_FUTURE_DATA {
            (self.has_played, self.waiting_ms) = (true, 0.0);
            return Ok(State::Playing);
        }
        self.wait(passed_ms);
        if self.waiting_ms > PATIENCE_MS {
            Err("nothing of it arrived for 30 seconds")
        } else {
            Ok(State::Loading)
        }
    }

    /// Notes how far it has been played, and puts it back there if it has got further.
    fn measure(&mut self) -> Result<(), &'static str> {
        let Self { element, viewing, .. } = self;
        // A browser that lacks a video's codec may play its sound alone.
        if self.medium == Medium::Video
            && element.video_width() == 0
            && element.ready_state() > HtmlMediaElement::HAVE_METADATA
        {
            return Err("this browser can't show its pictures");
        }
        // A recording may not state its length, which is then known at its end.
        viewing.seconds = Some(element.duration()).filter(|it| it.is_finite()).map_or(0.0, thousandths);
        if !std::mem::replace(&mut self.is_placed, true) {
            if element.current_time() != viewing.watched_seconds {
                element.set_current_time(viewing.watched_seconds);
            }
            return Ok(());
        }
        let played = element.played();
        for range in 0..played.length() {
            let (start, end) = (played.start(range).unwrap_or(0.0), played.end(range).unwrap_or(0.0));
            if start <= viewing.watched_seconds + END_SLACK / 2.0 {
                viewing.watched_seconds = viewing.watched_seconds.max(thousandths(end));
            }
        }
        if element.current_time() > viewing.watched_seconds + END_SLACK {
            element.set_current_time(viewing.watched_seconds);
            (viewing.seeks, self.seeks, self.is_started) = (viewing.seeks + 1, self.seeks + 1, false);
            self.has_played = false;
        }
        if self.seeks > MAX_SEEKS { Err("it keeps jumping ahead") } else { Ok(()) }
    }

    fn wait(&mut self, ms: f64) {
        let (viewing, before) = (&mut self.viewing, self.waiting_ms);
        self.waiting_ms += ms;
        if self.has_played && before == 0.0 && ms > 0.0 {
            viewing.stalls.push((viewing.watched_seconds, 0));
        }
        let count = viewing
            .stalls
            .last_mut()
            .filter(|_| self.has_played)
            .map_or(&mut viewing.waited_ms, |it| &mut it.1);
        *count += self.waiting_ms as u32 - before as u32;
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.element.pause();
        // A later trial with the same clip must not find it played.
        COMING.with_borrow_mut(|coming| coming.take_if(|coming| coming.1 == self.element));
    }
}

fn thousandths(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
