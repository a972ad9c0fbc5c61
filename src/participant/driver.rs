//! Carries out the controller's effects in the browser, and tells the pages what to show.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use affectarium_study::controller::{Controller, Effect, Event, Now, Recall, Run, Screen};
use affectarium_study::log::PauseReason;
use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document, window};
use wasm_bindgen::{JsCast, closure::Closure};
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, MessageEvent};
use yew::Callback;

use super::setting::Setting;
use super::{lab_queue, pretence, services};
use crate::browser;
use crate::browser::storage::{Change, StorageError};

/// Whether this tab can go on, and whether a reload would find its way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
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
    pub saving: Saving,
    /// Whether the participant has tried to leave this page, and so should see what is wrong on it.
    pub objects: bool,
}

impl View {
    /// Differs from page to page.
    pub fn page_key(&self) -> String {
        match self.controller.screen() {
            _ if matches!(self.saving, Saving::Superseded { .. }) => "elsewhere".into(),
            Screen::Page(index, _) => index.to_string(),
            Screen::Waiting => "waiting".into(),
            Screen::Declined | Screen::Withdrawn(_) => "left".into(),
        }
    }

    /// Differs too between the things that one page asks in turn.
    pub fn key(&self) -> String {
        format!("{} {}", self.page_key(), self.controller.progress())
    }

    /// The run, which there is on every step's page but the first.
    pub fn run(&self) -> &Run {
        self.controller.run().expect("only consent comes before a run")
    }

    pub fn lacks_equipment(&self) -> bool {
        self.controller.run().is_some_and(Run::lacks_equipment)
    }

    pub fn is_playing(&self) -> bool {
        self.controller.run().is_some_and(Run::is_playing)
    }

    pub fn is_in_game(&self) -> bool {
        self.controller.run().is_some_and(Run::is_in_game)
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.controller, &other.controller)
            && (self.saving, self.objects) == (other.saving, other.objects)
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
    saving: Cell<Saving>,
    /// Whether the run has been stored before.
    stored: Cell<bool>,
    /// How many chunks this page has stored. It begins by saving the whole log, which drops any earlier ones.
    chunks: Cell<u32>,
    /// The key of the page that the participant last failed to leave.
    objected: RefCell<String>,
    /// The saving with which the game in play was last shown.
    shown_game: Cell<Option<Saving>>,
    show: RefCell<Callback<View>>,
    scene_ms: Rc<Cell<f64>>,
}

impl Driver {
    /// One that does nothing until it is sent an event.
    pub fn new(controller: Controller, setting: Setting) -> Self {
        let saved = setting.storage.is_some() || setting.rehearsal;
        Self(Rc::new(Inner {
            saving: Cell::new(if saved { Saving::Saved } else { Saving::Unsaved }),
            stored: Cell::new(controller.run().is_some()),
            controller: RefCell::new(Rc::new(controller)),
            origin_ms: browser::first_shown_ms(),
            queue: RefCell::default(),
            working: Cell::new(false),
            chunks: Cell::new(0),
            objected: RefCell::default(),
            shown_game: Cell::new(None),
            show: RefCell::default(),
            scene_ms: Rc::default(),
            setting,
        }))
    }

    /// Begins with `effects`. It lives as long as the page.
    pub fn start(&self, effects: Vec<Effect>) {
        self.0.queue.borrow_mut().extend(effects);
        self.listen();
        self.send(Event::Paused(PauseReason::Hidden, document().hidden()));
    }

    fn listen(&self) {
        let driver = self.clone();
        let heard = move |event: &web_sys::Event| match event.type_().as_str() {
            "visibilitychange" => driver.send(Event::Paused(PauseReason::Hidden, document().hidden())),
            "online" => driver.send(Event::Retry),
            _ => {
                let claimed = event.unchecked_ref::<MessageEvent>().data().as_string();
                if claimed.is_some() && claimed.as_deref() == driver.controller().id() {
                    driver.note(Err(StorageError::Superseded));
                }
            }
        };
        EventListener::new(&document(), "visibilitychange", heard.clone()).forget();
        EventListener::new(&window(), "online", heard.clone()).forget();
        // Storage refuses a superseded tab's next save in any case; this tells that tab at once.
        if let (Ok(channel), false) = (BroadcastChannel::new("affectarium"), self.0.setting.rehearsal) {
            if let Some(id) = self.controller().id() {
                let _ = channel.post_message(&id.into());
            }
            EventListener::new(&channel, "message", heard).forget();
        }
        let driver = self.clone();
        let rescue = Closure::<dyn Fn() -> Option<String>>::new(move || {
            driver.0.saving.set(Saving::Stopped);
            Some(driver.0.controller.try_borrow().ok()?.run()?.log().to_json())
        });
        let _ = js_sys::Reflect::set(&window(), &"affectariumRescue".into(), &rescue.into_js_value());
    }

    pub fn setting(&self) -> &Setting {
        &self.0.setting
    }

    /// The time of the scene or the clip on show, which keeps it up to date.
    pub fn scene_ms(&self) -> &Rc<Cell<f64>> {
        &self.0.scene_ms
    }

    pub fn controller(&self) -> Rc<Controller> {
        self.0.controller.borrow().clone()
    }

    pub fn view(&self) -> View {
        let view = View {
            driver: self.clone(),
            controller: self.controller(),
            saving: self.0.saving.get(),
            objects: false,
        };
        View { objects: view.key() == *self.0.objected.borrow(), ..view }
    }

    /// Has the page on show say what keeps the participant from leaving it.
    pub fn object(&self) {
        self.0.objected.replace(self.view().key());
        // Otherwise it is published once the saves are done.
        if !self.0.working.get() {
            self.publish();
        }
    }

    pub fn watch(&self, show: Callback<View>) {
        self.0.show.replace(show);
        self.0.shown_game.set(None);
        self.publish();
    }

    fn publish(&self) {
        let (show, view) = (self.0.show.borrow().clone(), self.view());
        // A game draws itself, and the page around it would come out the same.
        let game = (view.is_in_game() && !view.lacks_equipment()).then_some(view.saving);
        if self.0.shown_game.replace(game) != game || game.is_none() {
            show.emit(view);
        }
    }

    fn is_live(&self) -> bool {
        matches!(self.0.saving.get(), Saving::Saved | Saving::Unsaved)
    }

    fn stand(&self, saving: Saving) {
        if self.is_live() {
            self.0.saving.set(saving);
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
        let declines = matches!(event, Event::Decline | Event::TurnAway) && self.controller().run().is_none();
        let Some(storage) = self.0.setting.storage.clone().filter(|_| declines) else {
            return self.handle(event);
        };
        // The page that follows says that nothing is stored, which another tab may have made untrue.
        let driver = self.clone();
        spawn_local(async move {
            match storage.peek(&driver.0.setting.storage_key).await {
                Ok(Some(_)) => driver.note(Err(StorageError::Superseded)),
                Ok(None) | Err(_) => driver.handle(event),
            }
        });
    }

    fn handle(&self, event: Event) {
        if !self.is_live() {
            return;
        }
        let now = self.now();
        let effects = if self.controller().run().is_some_and(Run::is_in_game) {
            // In place, since copying a long game's log would take a frame's time, and its size again in memory.
            Rc::make_mut(&mut self.0.controller.borrow_mut()).handle(event, now)
        } else {
            // On a copy, so that the log can still be rescued if the controller panics.
            let mut next = Controller::clone(&self.controller());
            let effects = next.handle(event, now);
            self.0.controller.replace(Rc::new(next));
            effects
        };
        self.0.queue.borrow_mut().extend(effects);
        if !self.0.working.replace(true) {
            spawn_local(self.clone().work());
        }
    }

    async fn work(self) {
        while let Some(effect) = self.next_effect() {
            self.perform(effect).await;
        }
        self.0.working.set(false);
        if self.is_live() && !self.0.setting.rehearsal {
            super::jatos_run::follow(&self.controller());
        }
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
        if self.0.setting.rehearsal {
            return pretence::answer(&effect, &controller).into_iter().for_each(|it| self.send(it));
        }
        match (effect, controller.run()) {
            (effect @ (Effect::Save | Effect::SaveState | Effect::SaveChunk(_)), Some(run)) => {
                let change = match effect {
                    Effect::SaveChunk(chunk) => {
                        Change::Chunk(self.0.chunks.replace(self.0.chunks.get() + 1), chunk.to_json())
                    }
                    Effect::SaveState => Change::StateOnly,
                    _ => Change::Log(run.log().to_json()),
                };
                self.save(run, change).await;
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
                    // In a lab the next visitor is someone else.
                    if !self.0.setting.lab_mode && !controller.is_pilot() {
                        let _ = storage.note_withdrawal(&self.0.setting.storage_key).await;
                    }
                }
            }
            (Effect::Recall(key), _) => {
                self.then_send(async move {
                    let outcome = services::erase(&key).await;
                    if let Some(storage) = storage.filter(|_| services::is_settled(&key, &outcome)) {
                        let _ = storage.erased(&key.id).await;
                    }
                    Event::Recalled(outcome)
                });
            }
            // What was queued for a run that has since been withdrawn, and `EndJatos`, which `jatos_run` sees to.
            _ => {}
        }
    }

    async fn save(&self, run: &Run, change: Change) {
        let Some(storage) = self.0.setting.storage.clone() else { return };
        let (new, failing) = (!self.0.stored.get(), self.0.saving.get() == Saving::Unsaved);
        // After a failed save only the whole log makes up for what was missed.
        let change = if new || failing { Change::Log(run.log().to_json()) } else { change };
        let (driver, id, state) = (self.clone(), run.log().id.clone(), run.state());
        let saving = async move {
            let setting = &driver.0.setting;
            if failing {
                let _ = storage.reconnect().await;
            }
            let saved = storage.save(new.then_some(&setting.storage_key), &id, &state, &change).await;
            if saved.is_ok() && !driver.0.stored.replace(true) {
                setting.images.keep(&storage).await;
            }
            driver.note(saved);
        };
        // Storage that has failed may be hanging, and must not hold up the pages or the uploads again.
        if failing { spawn_local(saving) } else { saving.await }
    }

    fn note(&self, outcome: Result<(), StorageError>) {
        self.stand(match outcome {
            Ok(()) => Saving::Saved,
            Err(StorageError::Superseded) => {
                Saving::Superseded { ahead: self.0.saving.get() == Saving::Unsaved }
            }
            Err(StorageError::Unavailable(_)) => Saving::Unsaved,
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
    pub async fn start_afresh(self) {
        self.0.saving.set(Saving::Stopped);
        let (controller, setting) = (self.controller(), &self.0.setting);
        if let Some((storage, lock)) = setting.storage.as_ref().zip(setting.lock.as_ref()) {
            return lab_queue::next_participant(&controller, storage, lock).await;
        }
        if let Some((run, storage)) = controller.run().zip(setting.storage.as_ref())
            && let Err(error) = storage.forget(run.key(), false).await
        {
            return browser::fail(&error.to_string());
        }
        browser::reload();
    }
}
