//! What the page holds: the runs read so far, the experimenter's choices, and the one job in hand.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use affectarium_lab_model::file_kind::FileKind;
use affectarium_lab_model::holdings::{Choice, Holdings};
use affectarium_web::browser::now_ms;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::MessageChannel;
use yew::Callback;

use crate::forecast::{Forecast, Planned};
use crate::origin::{Collector, Origin};

/// How long work may keep the page from drawing.
const SLICE_MS: f64 = 30.0;

/// How a job ended: what to tell the experimenter.
pub type Outcome = Result<String, String>;

pub struct Progress {
    /// What is being done.
    pub label: String,
    /// From 0 to 1.
    pub done: f64,
}

/// A file on its way to the playground.
pub struct PlaygroundFile {
    pub name: String,
    pub kind: FileKind,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct State {
    pub holdings: Holdings<Origin>,
    /// As it was last entered. The token is kept nowhere else, and goes with the page.
    pub collector: Option<Collector>,
    /// The collector that is being watched.
    pub watched: Option<Collector>,
    pub for_playground: Option<PlaygroundFile>,
    pub planned: Option<Planned>,
    pub forecast: Option<Rc<Forecast>>,
    pub progress: Option<Progress>,
    pub message: Option<Outcome>,
    /// Grows with every change but the progress's, which redraws no tab.
    revision: u32,
    stop: bool,
}

/// A handle on the state. Two are equal if nothing has changed between them.
#[derive(Clone)]
pub struct Lab {
    state: Rc<RefCell<State>>,
    redraw: Callback<()>,
    revision: u32,
}

impl PartialEq for Lab {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Lab {
    pub fn new(state: Rc<RefCell<State>>, redraw: Callback<()>) -> Self {
        let revision = state.borrow().revision;
        Self { state, redraw, revision }
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.state.borrow()
    }

    pub fn is_busy(&self) -> bool {
        self.state().progress.is_some()
    }

    pub fn change<T>(&self, edit: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.borrow_mut();
        let outcome = edit(&mut state);
        state.revision += 1;
        drop(state);
        self.redraw.emit(());
        outcome
    }

    /// Makes a choice about the data on show, and analyses it again.
    pub fn choose(&self, choice: Choice) {
        self.change(|state| state.holdings.choose(choice));
    }

    /// Runs a job, unless another is running.
    pub fn work(&self, label: &str, job: impl AsyncFnOnce(&Job) -> Outcome + 'static) {
        if self.is_busy() {
            let busy = "The page is still working. Try again when it has finished.";
            return self.change(|state| state.message = Some(Err(busy.into())));
        }
        self.change(|state| {
            state.progress = Some(Progress { label: label.into(), done: 0.0 });
            state.message = None;
            state.stop = false;
        });
        let running = Job { lab: self.clone(), rested_ms: Cell::new(f64::MIN) };
        spawn_local(async move {
            let outcome = async { running.pace(0.0).await.map(|()| job(&running))?.await }.await;
            let message = Some(outcome).filter(|outcome| outcome.as_deref() != Ok(""));
            running.lab.change(|state| {
                state.progress = None;
                state.message = message;
            });
        });
    }

    pub fn stop(&self) {
        self.state.borrow_mut().stop = true;
    }
}

/// Long work, which shares the page's one thread with the drawing.
pub struct Job {
    pub lab: Lab,
    rested_ms: Cell<f64>,
}

impl Job {
    /// Reports the share that is done, and lets the browser draw if it is time to. Fails if asked to stop.
    pub async fn pace(&self, done: f64) -> Result<(), String> {
        if now_ms() - self.rested_ms.get() > SLICE_MS {
            self.lab.state.borrow_mut().progress.iter_mut().for_each(|progress| progress.done = done);
            self.lab.redraw.emit(());
            next_task().await;
            self.rested_ms.set(now_ms());
        }
        if self.lab.state().stop { Err("Stopped. Nothing was changed.".into()) } else { Ok(()) }
    }
}

/// A timer would wait a second or more in a background tab; a message doesn't.
pub async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let received = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        let _ = JsFuture::from(received).await;
    }
    channel.port1().close();
}
