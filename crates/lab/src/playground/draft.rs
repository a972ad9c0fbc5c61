//! A file that is being edited: it can be undone, opened and saved, and it outlives a reload.

use std::collections::BTreeMap;
use std::rc::Rc;

use affectarium_lab_model::chances::Typed;
use affectarium_lab_model::file_kind::FileKind;
use affectarium_study::check::json;
use affectarium_web::browser;
use gloo::utils::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use yew::prelude::*;

use crate::files::{self, Found};
use crate::state::{Lab, Outcome};
use crate::widgets::{button, chooser};

const UNDO_STEPS: usize = 100;
/// Changes that follow each other this closely are one drag of a slider, and are undone together.
const GESTURE_MS: f64 = 400.0;

/// Storage may be barred or full. The draft then lasts only while it is on show.
pub fn keep(key: &str, value: &impl Serialize) {
    if let (Ok(Some(storage)), Ok(text)) = (window().session_storage(), serde_json::to_string(value)) {
        let _ = storage.set_item(&format!("affectarium playground {key}"), &text);
    }
}

pub fn kept<T: DeserializeOwned>(key: &str) -> Option<T> {
    let text =
        window().session_storage().ok()??.get_item(&format!("affectarium playground {key}")).ok()??;
    serde_json::from_str(&text).ok()
}

pub trait File: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    /// What it is called, such as "line".
    const KIND: &'static str;
    /// What it is taken for when it is dropped on the page.
    const DROPPED_AS: FileKind;

    /// The file as the playground holds it, or why it can't.
    fn accepted(self) -> Result<Self, String>;
}

struct History<T> {
    now: Rc<T>,
    before: Vec<Rc<T>>,
    slid_ms: f64,
    /// By the name of a row of chances.
    typed: BTreeMap<String, Typed>,
}

#[derive(Clone)]
pub struct Draft<T> {
    history: Rc<std::cell::RefCell<History<T>>>,
    lab: Lab,
}

#[hook]
pub fn use_draft<T>(lab: &Lab, start: fn() -> T) -> Draft<T>
where
    T: File,
{
    let history = use_mut_ref(|| {
        let now = kept(T::KIND).and_then(|file: T| file.accepted().ok()).unwrap_or_else(start);
        History { now: now.into(), before: Vec::new(), slid_ms: f64::MIN, typed: BTreeMap::new() }
    });
    let draft = Draft { history, lab: lab.clone() };
    let is_arriving = lab.state().for_playground.as_ref().is_some_and(|file| file.kind == T::DROPPED_AS);
    use_effect_with(is_arriving, {
        let draft = draft.clone();
        move |&is_arriving| {
            if is_arriving && let Some(file) = draft.lab.change(|state| state.for_playground.take()) {
                let outcome = draft.read(&file.name, Ok(file.bytes));
                draft.lab.change(|state| state.message = Some(outcome));
            }
        }
    });
    draft
}

impl<T: File> Draft<T> {
    pub fn now(&self) -> Rc<T> {
        self.history.borrow().now.clone()
    }

    /// Makes a change, or says why not. Returns whether it was made.
    pub fn edit(&self, change: impl FnOnce(&mut T) -> Result<(), String>) -> bool {
        self.history.borrow_mut().slid_ms = f64::MIN;
        self.apply(change)
    }

    /// Works on what has been typed into one row of chances.
    pub fn typed_in<R>(&self, row: &str, work: impl FnOnce(&mut Typed) -> R) -> R {
        work(self.history.borrow_mut().typed.entry(row.into()).or_default())
    }

    pub fn replace(&self, file: T) {
        self.history.borrow_mut().typed.clear();
        self.edit(|now| {
            *now = file;
            Ok(())
        });
    }

    /// One of the many small changes that a slider makes.
    pub fn slide(&self, change: impl FnOnce(&mut T)) {
        self.apply(|file| {
            change(file);
            Ok(())
        });
        self.history.borrow_mut().slid_ms = browser::now_ms();
    }

    fn apply(&self, change: impl FnOnce(&mut T) -> Result<(), String>) -> bool {
        let mut next = T::clone(&self.now());
        let refusal = change(&mut next).and_then(|()| next.accepted()).map(|next| self.push(next)).err();
        let made = refusal.is_none();
        self.lab.change(|state| {
            state.message = refusal.map(|cause| Err(format!("Nothing was changed. {cause}")))
        });
        made
    }

    fn push(&self, next: T) {
        let History { now, before, slid_ms, .. } = &mut *self.history.borrow_mut();
        keep(T::KIND, &next);
        if **now != next && browser::now_ms() - *slid_ms > GESTURE_MS {
            before.push(now.clone());
            before.drain(..before.len().saturating_sub(UNDO_STEPS));
        }
        *now = next.into();
    }

    fn undo(&self) {
        let mut history = self.history.borrow_mut();
        if let Some(earlier) = history.before.pop() {
            keep(T::KIND, &*earlier);
            (history.now, history.slid_ms) = (earlier, f64::MIN);
        }
        drop(history);
        self.lab.change(|state| state.message = None);
    }

    /// Downloads `bytes`, and says what to do with them.
    pub fn download(&self, name: &str, bytes: Result<String, String>, advice: &str) {
        let saved = bytes.map(|text| browser::download(name, "application/octet-stream", text.as_bytes()));
        self.lab.change(|state| state.message = Some(saved.map(|()| format!("Saved {name}. {advice}"))));
    }

    fn open(&self, found: Vec<Found>) {
        let (draft, Some((name, file))) = (self.clone(), found.into_iter().next()) else { return };
        self.lab.work("Reading the file", async move |_| {
            draft.read(&name, async { files::bytes(&*file?).await }.await)
        });
    }

    fn read(&self, name: &str, bytes: Result<Vec<u8>, String>) -> Outcome {
        let file = bytes.and_then(|bytes| {
            let value = json::parse(&bytes).map_err(|error| error.to_string())?;
            serde_path_to_error::deserialize::<_, T>(value).map_err(|error| error.to_string())?.accepted()
        });
        self.replace(file.map_err(|cause| format!("{name} can't be opened as a {} file: {cause}", T::KIND))?);
        Ok(format!("Opened {name}."))
    }

    /// Undo, Open and Save. `advice` says how a study uses the saved file.
    pub fn buttons(&self, advice: &'static str) -> Html {
        let [undoing, opening, saving] = [self.clone(), self.clone(), self.clone()];
        let save = move || {
            let text = serde_json::to_string_pretty(&*saving.now()).map_err(|error| error.to_string());
            saving.download(&format!("my-{}.json", T::KIND), text.map(|text| text + "\n"), advice);
        };
        html! {
            <>
                <button type="button" disabled={self.history.borrow().before.is_empty()} onclick={move |_| undoing.undo()}>{ "Undo" }</button>
                { chooser("Open a file", false, move |found| opening.open(found)) }
                { button("Save for a study", "", save) }
            </>
        }
    }
}
