//! The builder's first page: the drafts in this browser, and the ways to begin another.

use affectarium_pack::draft::Draft;
use affectarium_study::check::json;
use affectarium_study::format::{Front, Offer};
use affectarium_web::browser::net::site_file;
use gloo::utils::{body, document};
use js_sys::Date;
use yew::prelude::*;

use super::editor::{DraftList, Editor};
use super::file_import;
use super::focus::focus;
use super::form::when;
use super::outline::study_title;
use super::store::Record;
use super::templates;
use crate::tab_props::TabProps;
use crate::widgets::{button, chooser, use_loaded};

fn changed(record: &Record) -> String {
    let options = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    format!("Changed {}", Date::new(&(record.changed_ms as f64).into()).to_locale_string("en-GB", &options))
}

#[function_component]
pub fn StartPage(TabProps { lab }: &TabProps) -> Html {
    let front = use_loaded((), async |()| json::read::<Front>(&site_file("front.json").await?));
    // The draft whose removal awaits an answer, and what gets the focus next.
    let (asking, removals) = (use_state(|| (None::<String>, String::new())), use_state(|| 0));
    let listed = use_loaded(*removals, async |_| Editor::list().await);
    use_effect_with(asking.1.clone(), |selector| _ = focus(selector));
    // The link that led here from a draft is gone, and the focus with it.
    use_effect_with((), |()| {
        if document().active_element() == Some(body().into()) {
            focus("#build-drafts");
        }
    });
    let draft = |record: &Record| {
        let (id, name) = (record.id.clone(), study_title(&record.title));
        let ask = |id: Option<String>, focus: String| {
            let asking = asking.clone();
            move || asking.set((id.clone(), focus.clone()))
        };
        let controls = if asking.0.as_ref() == Some(&id) {
            let (lab, removals, done) = (lab.clone(), removals.clone(), ask(None, "#build-drafts".into()));
            let (keep, gone) = (ask(None, format!("#remove-{id}")), id.clone());
            let remove = move || {
                let (id, removals, done) = (gone.clone(), removals.clone(), done.clone());
                lab.work("Removing the draft", async move |_| {
                    Editor::remove(&id)
                        .await
                        .map_err(|cause| format!("It could not be removed: {cause}."))?;
                    removals.set(*removals + 1);
                    done();
                    Ok("The draft is removed.".into())
                });
            };
            html! {
                <div class="build-actions" id="build-confirm" role="group" aria-labelledby="build-question">
                    <span id="build-question">{ "Remove it and its photographs for good?" }</span>
                    { button("Keep it", "small", keep) }{ button("Remove for good", "small danger", remove) }
                </div>
            }
        } else {
            let ask = ask(Some(id.clone()), "#build-confirm button".into());
            html! { <button type="button" class="quiet danger" id={format!("remove-{id}")} aria-label={format!("Remove {name}")} onclick={move |_| ask()}>{ "Remove" }</button> }
        };
        html! { <li key={id.clone()}><div><a href={format!("#build/{id}")}>{ name }</a><p class="muted">{ changed(record) }</p></div>{ controls }</li> }
    };
    let offer = |offer: &Offer| {
        let (lab, path) = (lab.clone(), format!("studies/{}.json", offer.study));
        let onclick = move |_| {
            let path = path.clone();
            lab.work("Copying the study", async move |_| {
                let bytes = site_file(&path)
                    .await
                    .map_err(|cause| format!("{path} could not be loaded: {cause}."))?;
                file_import::begin(Draft::new(bytes)).await
            });
        };
        html! {
            <li>
                <div><strong>{ &offer.title }</strong><p class="muted">{ &offer.about }</p></div>
                <button type="button" class="small" aria-label={format!("Start from this: {}", offer.title)} {onclick}>{ "Start from this" }</button>
            </li>
        }
    };
    let offers = match front.as_deref() {
        Some(Ok(front)) => {
            html! {
                <>
                    { templates::cards(front) }
                    <h2>{ "Or copy an example" }</h2>
                    <ul class="build-examples">{ for front.studies.iter().chain(&front.examples).map(offer) }</ul>
                </>
            }
        }
        Some(Err(cause)) => {
            html! { <p class="notice">{ format!("This site's list of studies could not be loaded: {cause}.") }</p> }
        }
        None => Html::default(),
    };
    let DraftList { records, failure } = listed.as_deref().cloned().unwrap_or_default();
    let opener = |label, folder| {
        let lab = lab.clone();
        chooser(label, folder, move |found| file_import::open(&lab, found))
    };
    html! {
        <>
            <p>{ "Start from a study that works, make it your own in forms, and download it ready to host. Nothing leaves this computer." }</p>
            <h2 id="build-drafts" tabindex="-1">{ "Your drafts" }</h2>
            { failure.map(|cause| html! { <p class="notice bad">{ format!("This browser can't keep drafts: {cause}. Download your work before you close the page.") }</p> }).unwrap_or_default() }
            { when(records.is_empty(), || html! { <p class="muted">{ "None yet. Drafts are kept in this browser as you type." }</p> }) }
            <ul class="build-drafts">{ for records.iter().map(draft) }</ul>
            <h2>{ "What do you want to do?" }</h2>
            { offers }
            <div class="lab-drop">
                <h2>{ "Or drop a study of your own here" }</h2>
                <p>{ "A study file, with any other files that it uses, or a zip from this page. It opens as a new draft." }</p>
                <div class="actions">{ opener("Open a study", false) }{ opener("Open a folder", true) }</div>
            </div>
        </>
    }
}
