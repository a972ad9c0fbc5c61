//! Lab mode's two pages for the experimenter: choosing the passphrase, and exporting the logs.

use std::io::Write;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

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

#[derive(Clone, Copy)]
enum Chore {
    Export,
    Remove,
}

fn zip(files: &[(String, Vec<u8>)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, config) = archive.new_file(name.as_str()).start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

/// Does a chore, and returns the logs that are there afterwards.
async fn perform(storage: &Storage, key: &Key, chore: Option<Chore>) -> Result<Vec<Sealed>, String> {
    let logs = async || storage.sealed().await.map_err(|error| error.to_string());
    let done = match chore {
        Some(Chore::Export) => {
            // A damaged log must not keep the others in.
            let opened = |sealed: Sealed| Some(((sealed.name.clone(), key.open(&sealed)?), sealed));
            let (files, whole): (Vec<_>, Vec<_>) = logs().await?.into_iter().filter_map(opened).unzip();
            browser::download(
                "lab-logs.zip",
                "application/zip",
                &zip(&files).map_err(|error| format!("The zip could not be written: {error}."))?,
            );
            storage.mark_exported(&whole).await
        }
        Some(Chore::Remove) => storage.remove_exported().await,
        None => Ok(()),
    };
    done.map_err(|error| error.to_string())?;
    logs().await
}

#[function_component]
pub fn Desk(DeskProps { storage, unfinished }: &DeskProps) -> Html {
    let (open, wrong) = (use_state(|| None::<(Key, Vec<Sealed>)>), use_state(String::new));
    let work = {
        let (storage, open, wrong) = (storage.clone(), open.clone(), wrong.clone());
        Callback::from(move |(passphrase, chore): (String, Option<Chore>)| {
            let (storage, open, wrong) = (storage.clone(), open.clone(), wrong.clone());
            spawn_local(async move {
                let key = match (&*open, storage.locks().await.as_deref()) {
                    (Some((key, _)), _) => Ok(key.clone()),
                    (None, Ok([])) => Err("Lab mode has not been set up in this browser.".into()),
                    (None, Ok(locks)) => {
                        Key::to(locks, &passphrase).ok_or("That is not the passphrase.".into())
                    }
                    (None, Err(error)) => Err(error.to_string()),
                };
                let outcome =
                    async { Ok::<_, String>((key.clone()?, perform(&storage, &key?, chore).await?)) };
                wrong.set(outcome.await.map(|now| open.set(Some(now))).err().unwrap_or_default());
            });
        })
    };
    let leave =
        |_| browser::go_to(&browser::query().into_iter().chain([("lab".into(), "1".into())]).collect());
    let back = html! { <button type="button" class="quiet" onclick={leave}>{ "Lock, and go back to the study" }</button> };
    let body = match &*open {
        None => {
            let unlock = work.reform(|form| (entered(&form, "passphrase"), None));
            ui::form("Unlock", unlock, &[field("passphrase", "Passphrase")], back)
        }
        Some((_, logs)) => {
            let count = |such: fn(&Sealed) -> bool| logs.iter().filter(|sealed| such(sealed)).count();
            let chore = |chore| work.reform(move |_| (String::new(), Some(chore)));
            html! {
                <>
                    <ul role="list" aria-live="polite">
                        <li>{ format!("Logs on this computer: {}", logs.len()) }</li>
                        <li>{ format!("Unfinished: {}", count(|it| !it.complete)) }</li>
                        <li>{ format!("Without a finished copy on a server: {}", count(|it| !it.delivered)) }</li>
                        <li>{ format!("Not exported yet: {}", count(|it| !it.exported)) }</li>
                    </ul>
                    <p>{ "Check that the zip opens before you remove anything, and don't leave it in this computer's downloads." }</p>
                    <div class="actions">
                        <button type="button" class="primary" disabled={logs.is_empty()} onclick={chore(Chore::Export)}>{ "Export all as a zip" }</button>
                        <button type="button" disabled={count(|it| it.exported) == 0} onclick={chore(Chore::Remove)}>{ "Remove the exported logs" }</button>
                        { back }
                    </div>
                </>
            }
        }
    };
    html! {
        <main class="card" data-step="lab-export">
            { ui::heading("Logs on this computer") }
            if *unfinished > 0 {
                <p class="notice">
                    { format!("Runs still in progress, and not in the export: {unfinished}. ") }
                    { "To end one, open its link and press \"Experimenter: next participant\"." }
                </p>
            }
            { body }
            { objection(&wrong) }
        </main>
    }
}
