//! An open draft: its sections at the side, and the forms of one of them.

use affectarium_lab_model::stories;
use affectarium_pack::draft::Place;
use gloo::utils::window;
use yew::prelude::*;

use super::editor::Editor;
use super::focus::focus;
use super::form::{Form, badge};
use super::problems::{location, summary};
use super::route::Section;
use super::{file_import, outline, sections};
use crate::address;
use crate::state::Lab;
use crate::widgets::button;

#[derive(PartialEq, Properties)]
pub struct WorkspaceProps {
    pub lab: Lab,
    pub editor: Editor,
    pub section: Option<Section>,
}

#[function_component]
pub fn Workspace(WorkspaceProps { lab, editor, section }: &WorkspaceProps) -> Html {
    let update = use_force_update();
    editor.watch(Callback::from(move |()| update.force_update()));
    use_effect_with(editor.clone(), |editor| {
        file_import::aim_drops(Some(editor.clone()));
        || file_import::aim_drops(None)
    });
    let form = Form::new(lab.clone(), editor.clone());
    // Forms can't show a file that isn't JSON, but its text can be mended.
    let readable = form.draft.get(&Place::default()).is_object();
    let mut offered = if readable { Section::ALL.into() } else { vec![Section::Download, Section::Files] };
    offered.retain(|&section| section != Section::Stories || !stories::paths(&form.draft).is_empty());
    let shown = section.filter(|section| offered.contains(section)).unwrap_or(offered[0]);
    use_effect_with(shown, {
        let editor = editor.clone();
        move |shown| {
            // Or mending the text would take it away from under the caret.
            if !readable {
                let _ = window().location().replace(&shown.address(&editor));
            }
            if editor.state().view.focus.is_none() {
                focus("#build-heading");
            }
        }
    });
    use_effect({
        let editor = editor.clone();
        let wanted = form.view.focus.clone();
        move || {
            if wanted.is_some_and(|selector| focus(&selector)) {
                editor.focused();
            }
        }
    });
    // Drawn first, so that its fields take their own problems.
    let body = sections::view(shown, &form);
    let settled = editor.state().is_checked() && editor.state().is_saved();
    html! {
        <div class="build" data-settled={settled.to_string()}>
            { side(&form, &offered, shown) }
            <div class="build-main">
                <div role="alert">{ save_failure(editor) }</div>
                { summary::view(&form) }
                <h2 id="build-heading" tabindex="-1">{ shown.label() }</h2>
                if let Some(introduction) = sections::introduction(shown) {
                    <p>{ introduction }</p>
                }
                { form.remaining(|problem| location::section(&form.draft, problem) == shown) }
                <div>{ html! { <div key={shown.id()}>{ body }</div> } }</div>
                { next(editor, &offered, shown) }
            </div>
        </div>
    }
}

fn side(form: &Form, offered: &[Section], shown: Section) -> Html {
    let state = form.editor.state();
    let saved = match (&state.failure, state.is_saved()) {
        (Some(_), _) => "Not saved",
        (None, true) => "Saved in this browser",
        (None, false) => "Saving…",
    };
    let editor = form.editor.clone();
    html! {
        <div class="build-side">
            <p class="build-name">
                <a href="#build">{ "All drafts" }</a>
                <strong>{ outline::study_title(form.draft.text(&Place::study("title"))) }</strong>
            </p>
            <nav aria-label="Parts of the study">
                { for offered.iter().filter(|it| !it.is_rare()).map(|&section| link(form, section, shown)) }
                <hr />
                { for offered.iter().filter(|it| it.is_rare()).map(|&section| link(form, section, shown)) }
            </nav>
            <p class="build-saved">
                <button
                    type="button"
                    class="small"
                    aria-disabled={state.history.is_empty().then_some("true")}
                    onclick={move |_| editor.undo()}
                >
                    { "Undo" }
                </button>
                <span class="muted">{ saved }</span>
            </p>
            <p class="build-said muted" role="status">{ &form.view.said }</p>
        </div>
    }
}

fn link(form: &Form, section: Section, shown: Section) -> Html {
    let own = form.problems.iter().filter(|problem| location::section(&form.draft, problem) == section);
    let editor = form.editor.clone();
    html! {
        <a
            href={section.address(&form.editor)}
            onclick={move |_| editor.unfold(Place::default(), None)}
            aria-current={(section == shown).then_some("page")}
        >
            { section.label() }{ badge(own) }
        </a>
    }
}

/// Leads a first-time user through the sections that every study needs.
fn next(editor: &Editor, offered: &[Section], shown: Section) -> Html {
    let following = offered.iter().skip_while(|&&section| section != shown).nth(1);
    let Some(&section) = following.filter(|section| !section.is_rare()) else { return Html::default() };
    let editor = editor.clone();
    let go = move || {
        editor.unfold(Place::default(), None);
        address::go_to(&section.address(&editor));
    };
    html! { <p class="build-next">{ button(format!("Next: {}", section.label()), "", go) }</p> }
}

fn save_failure(editor: &Editor) -> Html {
    let Some(cause) = editor.state().failure.clone() else { return Html::default() };
    html! {
        <p class="notice bad">
            { format!("This draft is not being saved: {cause}. ") }
            { "Closing or reloading the page would lose your changes. " }
            <a href={Section::Download.address(editor)}>{ "Download a copy to keep them." }</a>
        </p>
    }
}
