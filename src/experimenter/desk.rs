//! Lab mode's two pages for the experimenter: choosing the passphrase, and exporting the logs.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use web_sys::{FormData, HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

use super::chores::{Chore, Stock};
use crate::browser;
use crate::browser::storage::Storage;
use crate::browser::vault::{Key, Lock, Sealed};
use crate::participant::ui;

const SHORTEST_PASSPHRASE: usize = 8;

#[derive(Properties)]
pub struct DeskProps {
    pub storage: Rc<Storage>,
    /// How many runs are still open, and so not sealed.
    #[prop_or_default]
    pub unfinished: usize,
}

impl PartialEq for DeskProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.storage, &other.storage)
    }
}

fn field(name: &'static str, label: &'static str) -> Html {
    let input = html! { <p><label>{ label }<br /><input type="password" {name} required=true autocomplete="off" /></label></p> };
    ui::fields(&[input])
}

fn entered(form: &HtmlFormElement, name: &str) -> String {
    FormData::new_with_form(form).ok().and_then(|data| data.get(name).as_string()).unwrap_or_default()
}

fn objection(text: &str) -> Html {
    ui::when(!text.is_empty(), ui::objection("", text))
}

#[function_component]
pub fn SetUp(DeskProps { storage, .. }: &DeskProps) -> Html {
    let wrong = use_state(String::new);
    let on_submit = {
        let (storage, wrong) = (storage.clone(), wrong.clone());
        move |form| {
            let (storage, wrong, passphrase) = (storage.clone(), wrong.clone(), entered(&form, "passphrase"));
            if passphrase.chars().count() < SHORTEST_PASSPHRASE {
                return wrong.set(format!("Please use at least {SHORTEST_PASSPHRASE} characters."));
            } else if passphrase != entered(&form, "again") {
                return wrong.set("The two don't match.".into());
            }
            spawn_local(async move {
                browser::ask_to_persist();
                match storage.set_lock(&Lock::new(&passphrase)).await {
                    Ok(()) => browser::reload(),
                    Err(error) => wrong.set(error.to_string()),
                }
            });
        }
    };
    let body = html! {
        <>
            { ui::heading("Experimenter: set up lab mode") }
            <p>{ "Each participant's log will wait in this browser, encrypted, until you export it. Choose the passphrase that opens them." }</p>
            <p class="notice">
                { "Write it down: without it the logs can't be read. Clearing this browser's data erases them, so export after each day. " }
                { "Safari also erases them by itself after seven days of use without a visit to this site." }
            </p>
            { field("passphrase", "Passphrase") }
            { field("again", "The same again") }
            { objection(&wrong) }
        </>
    };
    ui::card("lab-setup", &[ui::form("Set up this computer", on_submit.into(), &[body], Html::default())])
}

async fn unlock(storage: &Storage, passphrase: &str) -> Result<Key, String> {
    let locks = storage.locks().await.map_err(|error| error.to_string())?;
    if locks.is_empty() {
        return Err("Lab mode has not been set up in this browser.".into());
    }
    Key::to(&locks, passphrase).ok_or_else(|| "That is not the passphrase.".into())
}

#[function_component]
pub fn Desk(DeskProps { storage, unfinished }: &DeskProps) -> Html {
    let open = use_state(|| None::<(Key, Stock)>);
    let wrong = use_state(String::new);
    let work = {
        let (storage, open, wrong) = (storage.clone(), open.clone(), wrong.clone());
        Callback::from(move |(passphrase, chore): (String, Chore)| {
            let (storage, open, wrong) = (storage.clone(), open.clone(), wrong.clone());
            spawn_local(async move {
                let outcome = async {
                    let key = match &*open {
                        Some((key, _)) => key.clone(),
                        None => unlock(&storage, &passphrase).await?,
                    };
                    let stock = chore.perform(&storage, &key).await?;
                    open.set(Some((key, stock)));
                    Ok::<_, String>(())
                };
                wrong.set(outcome.await.err().unwrap_or_default());
            });
        })
    };
    let leave = |_| {
        let mut query = browser::query();
        query.insert("lab".into(), "1".into());
        browser::go_to(&query);
    };
    let back = html! { <button type="button" class="quiet" onclick={leave}>{ "Lock, and go back to the study" }</button> };
    let unfinished = open.as_ref().map_or(*unfinished, |(_, stock)| stock.unfinished);
    let body = match &*open {
        None => {
            let unlock = work.reform(|form| (entered(&form, "passphrase"), Chore::Look));
            ui::form("Unlock", unlock, &[field("passphrase", "Passphrase")], back)
        }
        Some((_, stock)) => unlocked(stock, work.reform(|chore| (String::new(), chore)), back),
    };
    html! {
        <main class="card" data-step="lab-export">
            { ui::heading("Logs on this computer") }
            if unfinished > 0 {
                <p class="notice">{ format!("Runs still in progress, and not in the export: {unfinished}.") }</p>
            }
            { body }
            { objection(&wrong) }
        </main>
    }
}

fn unlocked(Stock { logs, unfinished }: &Stock, work: Callback<Chore>, back: Html) -> Html {
    let count = |such: fn(&Sealed) -> bool| logs.iter().filter(|sealed| such(sealed)).count();
    let end = {
        let work = work.clone();
        move |_| {
            if gloo::dialogs::confirm("End them? They are kept as far as they got, and can't be continued.") {
                work.emit(Chore::EndUnfinished);
            }
        }
    };
    let export = work.reform(|_| Chore::Export);
    let remove = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        let work = work.clone();
        spawn_local(async move {
            let zip = gloo::file::futures::read_as_bytes(&file.into()).await.unwrap_or_default();
            work.emit(Chore::RemoveCopiedTo(zip));
        });
    };
    html! {
        <>
            <ul role="list" aria-live="polite">
                <li>{ format!("Logs on this computer: {}", logs.len()) }</li>
                <li>{ format!("Unfinished: {}", count(|sealed| !sealed.complete)) }</li>
                <li>{ format!("Without a finished copy on a server: {}", count(|sealed| !sealed.delivered)) }</li>
                <li>{ format!("Not exported yet: {}", count(|sealed| !sealed.exported)) }</li>
            </ul>
            <div class="actions">
                <button type="button" class="primary" disabled={logs.is_empty()} onclick={export}>
                    { "Export all as a zip" }
                </button>
                if *unfinished > 0 {
                    <button type="button" onclick={end}>{ "End the runs in progress" }</button>
                }
                { back }
            </div>
            <h2>{ "Remove the exported logs" }</h2>
            <p>
                { "Move the zip from this computer's downloads to where you keep your data, and choose it there. " }
                { "Only the logs that it holds whole are removed." }
            </p>
            <p>
                <label>
                    { "The exported zip" }<br />
                    <input type="file" accept=".zip" disabled={count(|sealed| sealed.exported) == 0} onchange={remove} />
                </label>
            </p>
        </>
    }
}
