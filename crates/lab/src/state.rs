//! What the page holds: the runs read so far, the experimenter's choices, and the one job in hand.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use affectarium_analysis::{Error, Options, Report};
use affectarium_web::browser::now_ms;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::MessageChannel;
use yew::Callback;

use crate::data::Data;
use crate::forecast::Forecast;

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

#[derive(Default)]
pub struct State {
    pub data: Rc<Data>,
    pub options: Options,
    pub report: Option<Result<Rc<Report>, Error>>,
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

    pub fn change(&self, edit: impl FnOnce(&mut State)) {
        let mut state = self.state.borrow_mut();
        edit(&mut state);
        state.revision += 1;
        drop(state);
        self.redraw.emit(());
    }

    /// Changes the options, and analyses again. A choice that the data no longer offers is dropped.
    pub fn choose(&self, edit: impl FnOnce(&mut Options)) {
        self.change(|state| {
            edit(&mut state.options);
            let mut report = Report::new(&state.data.intake, &state.options);
            let forgetting: [fn(&mut Options); 2] =
                [|options| options.by = None, |options| options.participants.clear()];
            for forget in forgetting {
                let mut fewer = state.options.clone();
                forget(&mut fewer);
                if report.is_err() && fewer != state.options {
                    report = Report::new(&state.data.intake, &fewer);
                    state.options = fewer;
                }
            }
            state.report = Some(report.map(Rc::new));
        });
    }

    /// The data to add files to. A sample makes way, so that it can never mix with people's runs.
    pub fn real_data(&self) -> Data {
        let data = &self.state().data;
        if data.is_sample { Data::default() } else { Data::clone(data) }
    }

    pub fn adopt(&self, data: Rc<Data>) {
        let is_sample = data.is_sample;
        let before = std::mem::replace(&mut self.state.borrow_mut().data, data);
        let afresh = is_sample || before.is_sample || self.state().data.origins.is_empty();
        self.choose(|options| {
            if afresh {
                *options = Options::default();
                options.include_simulated = is_sample;
            }
        });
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
async fn next_task() {
    let Ok(channel) = MessageChannel::new() else { return };
    let received = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        let _ = JsFuture::from(received).await;
    }
    channel.port1().close();
}
