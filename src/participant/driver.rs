//! Carries out the controller's effects in the browser, and tells the pages what to show.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use affectarium_study::check::Problem;
use affectarium_study::controller::{Controller, Effect, Event, Now, Recall, Run, Screen};
use affectarium_study::log::{PauseReason, Pilot};
use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document, window};
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, MessageEvent};
use yew::Callback;

use super::images::Images;
use super::services;
use crate::browser::storage::{Change, Shelf, Storage, StorageError};
use crate::browser::{self, jatos::Jatos, vault::Lock};

/// What stays the same while the page is open.
pub struct Setting {
    pub pilot: Option<Pilot>,
    pub images: Images,
    pub warnings: Vec<Problem>,
    pub storage: Option<Rc<Storage>>,
    pub shelf: Shelf,
    /// In lab mode.
    pub lock: Option<Lock>,
}

/// Whether this tab can go on, and whether a reload would find its way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Saved,
    Unsaved,
    /// Another tab has the run, as of this one's last save.
    Superseded {
        /// Whether this tab had got further than that.
        ahead: bool,
    },
    /// The page has failed, or is about to be replaced.
    Stopped,
}

/// What the pages draw: the controller as of its latest finished save, so that a reload never shows less.
#[derive(Clone)]
pub struct View {
    pub driver: Driver,
    pub controller: Rc<Controller>,
    pub footing: Footing,
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.controller, &other.controller) && self.footing == other.footing
    }
}

#[derive(Clone)]
pub struct Driver(Rc<Inner>);

impl PartialEq for Driver {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

struct Inner {
    setting: Setting,
    controller: RefCell<Rc<Controller>>,
    /// The page's clock when the controller's was 0.
    origin_ms: f64,
    queue: RefCell<VecDeque<Effect>>,
    working: Cell<bool>,
    footing: Cell<Footing>,
    /// Whether the run has been stored before.
    shelved: Cell<bool>,
    /// Whether a withdrawn log had outgrown JATOS's result data.
    large: Cell<bool>,
    show: RefCell<Callback<View>>,
    channel: Option<BroadcastChannel>,
}

impl Driver {
    /// Begins with `effects`. It lives as long as the page.
    pub fn start(controller: Controller, setting: Setting, effects: Vec<Effect>) -> Self {
        let driver = Self(Rc::new(Inner {
            footing: Cell::new(if setting.storage.is_some() { Footing::Saved } else { Footing::Unsaved }),
            shelved: Cell::new(controller.run().is_some()),
            controller: RefCell::new(Rc::new(controller)),
            origin_ms: browser::now_ms(),
            queue: RefCell::new(effects.into()),
            working: Cell::new(false),
            large: Cell::new(false),
            show: RefCell::default(),
            channel: BroadcastChannel::new("affectarium").ok(),
            setting,
        }));
        driver.listen();
        driver.send(Event::Paused(PauseReason::Hidden, document().hidden()));
        driver
    }

    fn listen(&self) {
        let hidden = self.callback(|()| Event::Paused(PauseReason::Hidden, document().hidden()));
        EventListener::new(&document(), "visibilitychange", move |_| hidden.emit(())).forget();
        let retry = self.callback(|()| Event::Retry);
        EventListener::new(&window(), "online", move |_| retry.emit(())).forget();
        // Storage refuses a superseded tab's next save in any case; this tells that tab at once.
        if let Some(channel) = &self.0.channel {
            if let Some(id) = self.controller().id() {
                let _ = channel.post_message(&id.into());
            }
            let driver = self.clone();
            let heard = move |event: &web_sys::Event| {
                let claimed = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
                if claimed.is_some() && claimed.as_deref() == driver.controller().id() {
                    driver.note(Err(StorageError::Superseded));
                }
            };
            EventListener::new(channel, "message", heard).forget();
        }
        let driver = self.clone();
        let rescue = Closure::<dyn Fn() -> Option<String>>::new(move || {
            driver.0.footing.set(Footing::Stopped);
            Some(driver.0.controller.try_borrow().ok()?.run()?.log().to_json())
        });
        let _ = js_sys::Reflect::set(&window(), &"affectariumRescue".into(), &rescue.into_js_value());
    }

    pub fn setting(&self) -> &Setting {
        &self.0.setting
    }

    fn controller(&self) -> Rc<Controller> {
        self.0.controller.borrow().clone()
    }

    pub fn view(&self) -> View {
        View { driver: self.clone(), controller: self.controller(), footing: self.0.footing.get() }
    }

    pub fn watch(&self, show: Callback<View>) {
        self.0.show.replace(show);
        self.publish();
    }

    fn publish(&self) {
        let show = self.0.show.borrow().clone();
        show.emit(self.view());
    }

    fn is_live(&self) -> bool {
        matches!(self.0.footing.get(), Footing::Saved | Footing::Unsaved)
    }

    fn stand(&self, footing: Footing) {
        if self.is_live() {
            self.0.footing.set(footing);
            if !self.is_live() {
                self.publish();
            }
        }
    }

    fn now(&self) -> Now {
        Now { ms: (browser::now_ms() - self.0.origin_ms) as u64, unix_ms: browser::unix_ms() }
    }

    pub fn callback<T: 'static>(&self, event: impl Fn(T) -> Event + 'static) -> Callback<T> {
        let driver = self.clone();
        Callback::from(move |input| driver.send(event(input)))
    }

    pub fn send(&self, event: Event) {
        if !self.is_live() {
            return;
        }
        if let (Event::Withdraw, Some(run)) = (&event, self.controller().run().cloned()) {
            self.0.large.set(Jatos::needs_file(&run.log().to_json()));
            spawn_local(async move { services::update_tally(&run, None).await });
        }
        // Worked on a copy, so that the log can still be rescued if the controller panics.
        let mut next = Controller::clone(&self.controller());
        self.0.queue.borrow_mut().extend(next.handle(event, self.now()));
        self.0.controller.replace(Rc::new(next));
        if !self.0.working.replace(true) {
            spawn_local(self.clone().work());
        }
    }

    async fn work(self) {
        while let Some(effect) = self.next_effect() {
            self.perform(effect).await;
        }
        self.0.working.set(false);
        self.publish();
    }

    fn next_effect(&self) -> Option<Effect> {
        let mut queue = self.0.queue.borrow_mut();
        let effect = queue.pop_front().filter(|_| self.is_live())?;
        if !matches!(effect, Effect::Save | Effect::SaveState | Effect::SaveChunk(_)) {
            return Some(effect);
        }
        // A save stores the run as it is by then. So it stands for those behind it, and must include the log
        // if any of them would: a state that is ahead of its log can't be resumed.
        let with_log = queue.contains(&Effect::Save);
        queue.retain(|later| !matches!(later, Effect::Save | Effect::SaveState));
        Some(if with_log { Effect::Save } else { effect })
    }

    /// Runs `task` beside the queue, and sends its outcome to the controller.
    fn then_send(&self, task: impl Future<Output = Event> + 'static) {
        let driver = self.clone();
        spawn_local(async move { driver.send(task.await) });
    }

    async fn perform(&self, effect: Effect) {
        let (controller, storage) = (self.controller(), self.0.setting.storage.clone());
        match (effect, controller.run()) {
            (Effect::Save, Some(run)) => self.save(run, Change::Log(run.log().to_json())).await,
            (Effect::SaveState, Some(run)) => self.save(run, Change::StateOnly).await,
            (Effect::SaveChunk(chunk), Some(run)) => {
                self.save(run, Change::Chunk(chunk.tick(), chunk.to_json())).await
            }
            (Effect::Assign(wanted), Some(run)) => {
                let key = run.key().clone();
                self.then_send(async move {
                    Event::Assigned(services::order(&key, &wanted).await.map_err(|it| it.to_string()))
                });
            }
            (Effect::Send, Some(run)) => {
                let run = run.clone();
                self.then_send(async move { Event::Sent(run.log().revision, services::upload(&run).await) });
            }
            (Effect::EndJatos, _) => Jatos::find().iter().for_each(Jatos::end),
            (Effect::Wake(ms), _) => {
                let (driver, due) = (self.clone(), self.now().ms + ms);
                self.then_send(async move {
                    // A timer may fire a moment early by the page's clock.
                    while let wait @ 1.. = due.saturating_sub(driver.now().ms) {
                        TimeoutFuture::new(wait as u32).await;
                    }
                    Event::Wake
                });
            }
            (Effect::Forget(key), _) => {
                let pending = controller.screen() == Screen::Withdrawn(Recall::Erasing);
                if let Some(storage) = storage {
                    self.note(storage.forget(&key, pending).await);
                }
            }
            (Effect::Recall(key), _) => {
                let large = self.0.large.get();
                self.then_send(async move {
                    let outcome = services::erase(&key, large).await;
                    if let Some(storage) = storage.filter(|_| outcome.is_ok()) {
                        let _ = storage.erased(&key.id).await;
                    }
                    Event::Recalled(outcome)
                });
            }
            // What was queued for a run that has since been withdrawn.
            _ => {}
        }
    }

    async fn save(&self, run: &Run, change: Change) {
        let Some(storage) = self.0.setting.storage.clone() else { return };
        let (new, failing) = (!self.0.shelved.get(), self.0.footing.get() == Footing::Unsaved);
        // After a failed save only the whole log makes up for what was missed.
        let change = if new || failing { Change::Log(run.log().to_json()) } else { change };
        let (driver, id, state) = (self.clone(), run.log().id.clone(), run.state());
        let saving = async move {
            let setting = &driver.0.setting;
            let saved = storage.save(new.then_some(&setting.shelf), &id, &state, &change).await;
            if saved.is_ok() && !driver.0.shelved.replace(true) {
                setting.images.keep(&storage).await;
            }
            driver.note(saved);
        };
        // Storage that has failed may be hanging, and must not hold up the pages or the uploads again.
        if failing { spawn_local(saving) } else { saving.await }
    }

    fn note(&self, outcome: Result<(), StorageError>) {
        self.stand(match outcome {
            Ok(()) => Footing::Saved,
            Err(StorageError::Superseded) => {
                Footing::Superseded { ahead: self.0.footing.get() == Footing::Unsaved }
            }
            Err(StorageError::Unavailable(_)) => Footing::Unsaved,
        });
    }

    /// Offers the log as a file.
    pub fn download(&self) {
        if let Some(run) = self.controller().run() {
            browser::download(&run.log().file_name(), "application/json", run.log().to_json().as_bytes());
            self.send(Event::Downloaded);
        }
    }

    /// Clears the way for another run. In lab mode this one is sealed; a pilot run is dropped.
    pub async fn start_afresh(&self) {
        self.0.footing.set(Footing::Stopped);
        let (controller, setting) = (self.controller(), &self.0.setting);
        let cleared = match (controller.run(), &setting.storage, &setting.lock) {
            (Some(run), Some(storage), Some(lock)) => storage.put_away(lock, run).await,
            (Some(run), Some(storage), None) => storage.forget(run.key(), false).await,
            _ => Ok(()),
        };
        match cleared {
            Ok(()) if setting.lock.is_some() => {
                // The next participant is someone else: no recruiter ids, and the next numbered link.
                let mut query = browser::query();
                let ids = &controller.bundle().study.recruiter.parameters;
                query.retain(|name, _| !ids.iter().any(|id| id.eq_ignore_ascii_case(name)));
                if let Some(number) = query.get_mut("n").filter(|_| controller.id().is_some()) {
                    *number =
                        number.parse().map_or(String::new(), |it: u32| it.saturating_add(1).to_string());
                }
                browser::go_to(&query);
            }
            Ok(()) => browser::reload(),
            Err(error) => browser::fail(&error.to_string()),
        }
    }
}
