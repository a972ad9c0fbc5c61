//! The study builder. Its addresses are `#build` for the drafts, and `#build/ID/SECTION` for a part of one.

mod controls;
mod editor;
mod fields;
mod form;
pub mod handover;
mod intake;
mod lists;
mod packing;
mod print;
mod problems;
mod sections;
pub mod showing;
mod start;
mod store;

use affectarium_pack::draft::Place;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::lab::Lab;
use crate::tabs::TabProps;
use crate::widgets::use_loaded;
use editor::Editor;
use form::{Form, badge, when};
pub use intake::dropped;
use sections::SECTIONS;

/// The ids of the draft and the section that the address names.
fn route() -> (Option<String>, String) {
    let hash = window().location().hash().unwrap_or_default();
    let mut parts = hash.split('/').skip(1).map(String::from);
    (parts.next().filter(|id| !id.is_empty()), parts.next().unwrap_or_default())
}

/// Has the browser ask before it closes a page that holds the only copy of a draft.
pub fn guard_unsaved() -> EventListener {
    let active = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", active, |event| {
        if Editor::any_failed() {
            event.prevent_default();
        }
    })
}

/// Gives the focus to the first match of a selector, opening whatever hides it. Says whether there is one.
fn focus(selector: &str) -> bool {
    let Ok(Some(element)) = document().query_selector(selector) else { return false };
    while let Ok(Some(fold)) = element.closest("details:not([open])") {
        let _ = fold.set_attribute("open", "");
    }
    element.unchecked_ref::<HtmlElement>().focus().is_ok()
}

#[function_component]
pub fn BuilderTab(TabProps { lab }: &TabProps) -> Html {
    let ((id, section), lab) = (route(), lab.clone());
    let opened = use_loaded(id.clone(), async |id| Some(Editor::open(&id?).await));
    match (id, opened.as_deref()) {
        (None, _) => html! { <start::Start {lab} /> },
        (Some(id), Some(Some(Ok(editor)))) => {
            html! { <Workspace key={id} {lab} editor={editor.clone()} {section} /> }
        }
        (_, Some(Some(Err(cause)))) => {
            html! { <p class="notice bad">{ cause }{ " " }<a href="#build">{ "See your drafts." }</a></p> }
        }
        _ => html! { <p class="muted">{ "Opening the draft…" }</p> },
    }
}

#[derive(PartialEq, Properties)]
struct WorkspaceProps {
    lab: Lab,
    editor: Editor,
    section: String,
}

#[function_component]
fn Workspace(WorkspaceProps { lab, editor, section }: &WorkspaceProps) -> Html {
    let update = use_force_update();
    editor.watch(Callback::from(move |()| update.force_update()));
    use_effect_with(editor.clone(), |editor| {
        intake::aim_drops(Some(editor.clone()));
        || intake::aim_drops(None)
    });
    let form = Form::new(lab.clone(), editor.clone());
    // Forms can't show a file that isn't JSON, but its text can be mended.
    let readable = form.draft.get(&Place::default()).is_object();
    let offered: Vec<_> =
        SECTIONS.iter().filter(|it| readable || ["files", "download"].contains(&it.id)).collect();
    let shown = *offered.iter().find(|it| it.id == section).unwrap_or(&offered[0]);
    use_effect_with(shown.id, {
        let editor = editor.clone();
        move |id| {
            // Or mending the text would take it away from under the caret.
            if !readable {
                let _ = window().location().replace(&sections::address(&editor, id));
            }
            if editor.state().view.focus.is_none() {
                focus("#build-heading");
            }
        }
    });
    use_effect({
        let (editor, wanted) = (editor.clone(), form.view.focus.clone());
        move || {
            if wanted.is_some_and(|selector| focus(&selector)) {
                editor.focused();
            }
        }
    });
    let link = |section: &&sections::Section| {
        let own = form.problems.iter().filter(|it| sections::of(&form.draft, it).id == section.id);
        let (href, editor) = (sections::address(editor, section.id), editor.clone());
        let onclick = move |_| editor.unfold(Place::default(), None);
        html! { <a {href} {onclick} aria-current={(section.id == shown.id).then_some("page")}>{ section.label }{ badge(own) }</a> }
    };
    let body = (shown.view)(&form);
    let (state, undoing) = (editor.state(), editor.clone());
    let saved = match (&state.failure, state.is_saved()) {
        (Some(_), _) => "Not saved",
        (None, true) => "Saved in this browser",
        (None, false) => "Saving…",
    };
    let failure = state.failure.as_ref().map(|cause| {
        html! {
            <p class="notice bad">
                { format!("This draft is not being saved: {cause}. Closing or reloading the page would lose your changes. ") }
                <a href={sections::address(editor, "download")}>{ "Download a copy to keep them." }</a>
            </p>
        }
    });
    html! {
        <div class="build" data-settled={(state.is_checked() && state.is_saved()).to_string()}>
            <div class="build-side">
                <p class="build-name"><a href="#build">{ "All drafts" }</a><strong>{ start::title(form.draft.text(&Place::study("title"))) }</strong></p>
                <nav aria-label="Parts of the study">{ for offered.iter().map(link) }</nav>
                <p class="build-saved">
                    <button type="button" class="small" aria-disabled={state.history.is_empty().then_some("true")} onclick={move |_| undoing.undo()}>{ "Undo" }</button>
                    <span class="muted">{ saved }</span>
                </p>
                <p class="build-said muted" role="status">{ &form.view.said }</p>
            </div>
            <div class="build-main">
                <div role="alert">{ failure.unwrap_or_default() }</div>
                { problems::summary(&form) }
                <h2 id="build-heading" tabindex="-1">{ shown.label }</h2>
                { when(!shown.about.is_empty(), || html! { <p>{ shown.about }</p> }) }
                { form.remaining(|it| sections::of(&form.draft, it).id == shown.id) }
                <div>{ html! { <div key={shown.id}>{ body }</div> } }</div>
            </div>
        </div>
    }
}
