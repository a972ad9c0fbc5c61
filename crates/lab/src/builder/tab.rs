//! The list of drafts, or the one that the address names.

use yew::prelude::*;

use super::editor::Editor;
use super::route::{self, Section};
use super::start_page::StartPage;
use super::templates::Beginning;
use super::workspace::Workspace;
use crate::tab_props::TabProps;
use crate::widgets::use_loaded;

#[function_component]
pub fn BuilderTab(TabProps { lab }: &TabProps) -> Html {
    let lab = lab.clone();
    let opened = use_loaded(route::draft_id(), async |id| Some(Editor::open(&id?).await));
    if let Some(template) = route::template() {
        return html! { <Beginning {template} /> };
    }
    let Some(id) = route::draft_id() else { return html! { <StartPage {lab} /> } };
    match opened.as_deref().and_then(Option::as_ref) {
        Some(Ok(editor)) => {
            html! { <Workspace key={id} {lab} editor={editor.clone()} section={Section::named()} /> }
        }
        Some(Err(cause)) => html! {
            <p class="notice bad">{ cause }{ " " }<a href="#build">{ "See your drafts." }</a></p>
        },
        None => html! { <p class="muted">{ "Opening the draft…" }</p> },
    }
}
