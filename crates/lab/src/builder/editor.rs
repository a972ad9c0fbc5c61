//! An open draft: each change is drawn, saved and checked, and can be undone.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_lab_model::models;
use affectarium_pack::draft::{Draft, File, Place};
use affectarium_study::check::{Checked, Problem, Ready, image_type};
use affectarium_web::browser::{self, net};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::script_trial::Trial;
use super::store::{self, Record};

const UNDO_STEPS: usize = 100;
/// Checking waits for a gap in the typing.
const CHECK_DELAY_MS: u32 = 150;
/// Running scripts waits for a longer one.
const TRIAL_DELAY_MS: u32 = 350;

/// Enough to tell an image's type. Hashing a whole cast at every gap would stall the typing.
const IMAGE_START: usize = 1000;

thread_local! {
    /// Drafts that the browser has not stored. They are held here so that leaving the tab doesn't lose them.
    static UNSAVED: RefCell<BTreeMap<String, Editor>> = RefCell::default();
    /// What is unfolded in the next draft to be opened.
    static ARRIVAL: RefCell<Place> = RefCell::default();
}

/// What the person has chosen to look at. None of it is saved.
#[derive(Clone, Default)]
pub struct View {
    /// The entries of lists that hold this place are unfolded.
    pub cursor: Place,
    /// The draft as it was when the cursor last moved, so that lists aren't sorted afresh under someone's hands.
    pub arrived: Draft,
    pub preview_step: Option<Place>,
    pub preview_condition: String,
    pub preview_language: String,
    pub preview_phone: bool,
    /// A selector of what gets the focus once it is drawn.
    pub focus: Option<String>,
    /// What was last done.
    pub said: String,
}

#[derive(Default)]
pub struct State {
    pub record: Record,
    pub draft: Draft,
    pub problems: Rc<Vec<Problem>>,
    /// The study as it last was without errors. Its images' hashes are not the real ones.
    pub sound: Option<Ready>,
    /// Its scripts and tracks as they were last tried, unless it has none, or has other errors.
    pub trial: Option<Trial>,
    pub view: View,
    /// Why the last save failed.
    pub failure: Option<String>,
    pub history: Vec<Draft>,
    /// The field whose keystrokes are being taken as one change.
    typing: Option<Place>,
    saved: Draft,
    /// How many changes there have been, and how many of them are saved and checked.
    changes: u32,
    saved_changes: u32,
    checked_changes: u32,
    saving: bool,
    pictures: BTreeMap<String, (Rc<File>, ObjectUrl)>,
    redraw: Callback<()>,
}

impl State {
    pub fn is_saved(&self) -> bool {
        self.saved_changes == self.changes
    }

    pub fn is_checked(&self) -> bool {
        self.checked_changes == self.changes
    }
}

#[derive(Clone, Default)]
pub struct DraftList {
    pub records: Vec<Record>,
    /// Why the stored ones are missing, if they are.
    pub failure: Option<String>,
}

#[derive(Clone)]
pub struct Editor(Rc<RefCell<State>>);

impl PartialEq for Editor {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// Checks a draft, and lends it the files of this site that it names.
pub async fn check(draft: &mut Draft) -> Checked {
    check_with(draft, usize::MAX).await
}

/// The same, reading only the first `image_bytes` of each image.
async fn check_with(draft: &mut Draft, image_bytes: usize) -> Checked {
    let given = |path: &str| {
        let bytes = draft.file(path)?.bytes();
        Some(if image_type(bytes).is_some() { &bytes[..bytes.len().min(image_bytes)] } else { bytes }.into())
    };
    let (checked, fetched) = net::check_study(draft.study(), given).await;
    for (path, bytes) in fetched {
        bytes.into_iter().for_each(|bytes| draft.lend(&path, bytes));
    }
    checked
}

/// Has the browser ask before it closes a page that holds the only copy of a change: its save has
/// failed, or is still under way.
pub fn guard_unsaved() -> EventListener {
    let active = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", active, |event| {
        if UNSAVED.with_borrow(|unsaved| !unsaved.is_empty()) {
            event.prevent_default();
        }
    })
}

impl Editor {
    /// Keeps a new draft, and returns its id.
    pub async fn create(draft: Draft) -> String {
        let id: String = browser::random_bytes::<6>().iter().map(|byte| format!("{byte:02x}")).collect();
        let record = Record { version: store::VERSION, id: id.clone(), ..Record::default() };
        Self(Rc::new(State { record, draft, changes: 1, ..State::default() }.into())).save().await;
        id
    }

    pub fn open_next_at(place: Place) {
        ARRIVAL.set(place);
    }

    pub async fn open(id: &str) -> Result<Self, String> {
        let editor = match UNSAVED.with_borrow(|unsaved| unsaved.get(id).cloned()) {
            Some(editor) => editor,
            None => {
                let (record, draft) = store::load(id).await?;
                Self(Rc::new(State { record, saved: draft.clone(), draft, ..State::default() }.into()))
            }
        };
        editor.0.borrow_mut().view.cursor = ARRIVAL.take();
        editor.check().await;
        Ok(editor)
    }

    /// Every draft, the newest first.
    pub async fn list() -> DraftList {
        let stored = store::list().await;
        let mut records: Vec<Record> = UNSAVED
            .with_borrow(|unsaved| unsaved.values().map(|editor| editor.state().record.clone()).collect());
        let held: Vec<String> = records.iter().map(|record| record.id.clone()).collect();
        records.extend(stored.iter().flatten().filter(|record| !held.contains(&record.id)).cloned());
        records.sort_by_key(|record| std::cmp::Reverse(record.changed_ms));
        DraftList { records, failure: stored.err() }
    }

    pub async fn remove(id: &str) -> Result<(), String> {
        let held = UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(id));
        if held.is_some_and(|it| it.state().record.revision == 0) { Ok(()) } else { store::remove(id).await }
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.0.borrow()
    }

    pub fn watch(&self, redraw: Callback<()>) {
        self.0.borrow_mut().redraw = redraw;
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.0.borrow_mut());
        let redraw = self.state().redraw.clone();
        redraw.emit(());
    }

    pub fn look(&self, change: impl FnOnce(&mut View)) {
        self.update(|state| change(&mut state.view));
    }

    /// Unfolds what holds a place, and folds the rest.
    pub fn unfold(&self, place: Place, focus: Option<String>) {
        self.update(|state| {
            let view = &mut state.view;
            (view.cursor, view.arrived, view.focus) = (place, state.draft.clone(), focus);
            view.said.clear();
        });
    }

    pub fn focused(&self) {
        self.0.borrow_mut().view.focus = None;
    }

    /// One change, which may also say where to look next.
    pub fn edit(&self, change: impl FnOnce(&mut Draft, &mut View)) {
        self.change(|state| {
            let before = state.draft.clone();
            change(&mut state.draft, &mut state.view);
            state.typing = None;
            state.history.extend(Some(before).filter(|before| !before.is_same(&state.draft)));
        });
    }

    /// Makes a change whole, or not at all.
    pub fn attempt<T>(&self, change: impl FnOnce(&mut Draft) -> Result<T, String>) -> Result<T, String> {
        let mut changed = self.state().draft.clone();
        let outcome = change(&mut changed)?;
        self.edit(|draft, _| *draft = changed);
        Ok(outcome)
    }

    /// A keystroke in a field. It is applied to the draft as it was before the first, so that no half-typed
    /// value leaves a trace.
    pub fn type_in(&self, place: &Place, change: impl FnOnce(&mut Draft)) {
        self.change(|state| {
            match state.history.last().filter(|_| state.typing.as_ref() == Some(place)) {
                Some(before) => state.draft.restore(before),
                None => state.history.push(state.draft.clone()),
            }
            state.typing = Some(place.clone());
            (state.view.said, state.view.focus) = Default::default();
            change(&mut state.draft);
        });
    }

    pub fn undo(&self) {
        self.change(|state| {
            if let Some(before) = state.history.pop() {
                state.draft.restore(&before);
                (state.typing, state.view.said) = (None, "Undone.".into());
            }
        });
    }

    pub fn set_address(&self, address: String) {
        self.change(|state| state.record.address = address);
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        self.update(|state| {
            change(state);
            state.history.drain(..state.history.len().saturating_sub(UNDO_STEPS));
            state.changes += 1;
        });
        let (saving, checking, changes) = (self.clone(), self.clone(), self.state().changes);
        spawn_local(async move { saving.save().await });
        spawn_local(async move {
            TimeoutFuture::new(CHECK_DELAY_MS).await;
            if checking.state().changes == changes {
                checking.check().await;
            }
        });
    }

    async fn check(&self) {
        let (mut draft, changes) = (self.state().draft.clone(), self.state().changes);
        let checked = check_with(&mut draft, IMAGE_START).await;
        if self.state().changes != changes {
            return;
        }
        let own =
            checked.ready.as_ref().and_then(|it| Some((models::own_inputs(&it.bundle)?, it.bundle.clone())));
        let listed = move |trial: &Option<Trial>| {
            Rc::new(trial.iter().flat_map(|it| &it.problems).chain(&checked.problems).cloned().collect())
        };
        let has_own = own.is_some();
        let untried =
            own.filter(|(inputs, _)| self.state().trial.as_ref().is_none_or(|it| it.inputs != *inputs));
        self.update(|state| {
            state.trial = state.trial.take().filter(|_| has_own);
            (state.draft, state.problems) = (draft, listed(&state.trial));
            state.sound = checked.ready.or(state.sound.take());
            if untried.is_none() {
                state.checked_changes = changes;
            } else if state.is_checked() {
                // It has just been opened.
                state.checked_changes = changes.wrapping_sub(1);
            }
        });
        let (Some((inputs, bundle)), editor) = (untried, self.clone()) else { return };
        // A script may hang, and the forms mustn't wait for that.
        spawn_local(async move {
            TimeoutFuture::new(TRIAL_DELAY_MS).await;
            if let trial @ Some(_) = Trial::run(inputs, bundle, || editor.state().changes == changes).await {
                editor.update(|state| {
                    (state.problems, state.checked_changes) = (listed(&trial), changes);
                    state.trial = trial;
                });
            }
        });
    }

    /// One save at a time, until there is nothing newer.
    async fn save(&self) {
        if std::mem::replace(&mut self.0.borrow_mut().saving, true) {
            return;
        }
        let id = self.state().record.id.clone();
        UNSAVED.with_borrow_mut(|unsaved| unsaved.insert(id.clone(), self.clone()));
        while !self.state().is_saved() {
            let (record, draft, saved, changes) = self.next_revision();
            let failure = store::save(&record, &draft, &saved).await.err();
            self.update(|state| {
                if failure.is_none() {
                    (state.record.revision, state.saved, state.saved_changes) =
                        (record.revision, draft, changes);
                }
                state.failure = failure;
            });
            if self.state().failure.is_some() {
                break;
            }
        }
        self.0.borrow_mut().saving = false;
        if self.state().is_saved() {
            UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(&id));
        }
    }

    fn next_revision(&self) -> (Record, Draft, Draft, u32) {
        let State { record, draft, saved, changes, .. } = &mut *self.0.borrow_mut();
        record.title = draft.text(&Place::study("title")).into();
        (record.changed_ms, record.file_name) = (browser::unix_ms(), draft.file_name.clone());
        record.files = draft.own().keys().cloned().collect();
        (Record { revision: record.revision + 1, ..record.clone() }, draft.clone(), saved.clone(), *changes)
    }

    /// An address for one of the draft's images.
    pub fn picture(&self, path: &str) -> Option<String> {
        let State { draft, pictures, .. } = &mut *self.0.borrow_mut();
        let file = draft.file(path).filter(|_| !path.is_empty())?;
        if !pictures.get(path).is_some_and(|(known, _)| Rc::ptr_eq(known, file)) {
            let blob = Blob::new_with_options(file.bytes(), Some(image_type(file.bytes())?));
            pictures.insert(path.into(), (file.clone(), blob.into()));
        }
        Some(pictures[path].1.to_string())
    }
}
