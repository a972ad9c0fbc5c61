//! The frame: the tabs, the progress of long work, and drops anywhere on the page.

use affectarium_analysis::STYLE;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::files::Dropped;
use crate::state::{Lab, Progress, State};
use crate::tabs::Tab;
use crate::{builder, widgets};

#[function_component]
pub fn App() -> Html {
    let state = use_mut_ref(State::default);
    let update = use_force_update();
    let lab = Lab::new(state, Callback::from(move |()| update.force_update()));
    use_effect_with((), {
        let lab = lab.clone();
        move |()| {
            let listeners = listen(&lab);
            move || drop(listeners)
        }
    });
    let shown = Tab::shown();
    let link = |&tab: &Tab| {
        let href = format!("#{}", tab.id());
        html! { <a {href} aria-current={(tab == shown).then_some("page")}>{ tab.label() }</a> }
    };
    let links =
        Tab::GROUPS.map(|(name, tabs)| html! { <div data-phase={name}>{ for tabs.iter().map(link) }</div> });
    html! {
        <>
            <style>{ STYLE }</style>
            <header class="lab-head">
                <a class="lab-name" href="./">{ "Affectarium" }</a>
                <nav aria-label="The lab">{ for links }</nav>
            </header>
            <main class="lab" data-tab={shown.id()} aria-busy={lab.is_busy().to_string()}>
                <h1>{ shown.label() }</h1>
                { shown.view(lab.clone()) }
            </main>
            <aside class="lab-status" aria-label="Status"><div role="status">{ status(&lab) }</div></aside>
        </>
    }
}

fn status(lab: &Lab) -> Html {
    let state = lab.state();
    let stopping = lab.clone();
    let closing = lab.clone();
    let progress = state.progress.as_ref().map(|Progress { label, done }| {
        html! {
            <div class="lab-toast">
                <label>{ label }<progress value={format!("{done:.3}")} /></label>
                { widgets::button("Stop", "quiet", move || stopping.stop()) }
            </div>
        }
    });
    let message = state.message.clone().map(|message| {
        html! {
            <div class={classes!("lab-toast", if message.is_ok() { "good" } else { "bad" })}>
                <p>{ message.unwrap_or_else(|cause| cause) }</p>
                { widgets::button("Dismiss", "quiet", move || closing.change(|state| state.message = None)) }
            </div>
        }
    });
    html! { <>{ progress }{ message }</> }
}

fn listen(lab: &Lab) -> [EventListener; 5] {
    let moving = lab.clone();
    let dropping = lab.clone();
    let leaving = lab.clone();
    // A file dropped beside its target would replace the page, and all that it has read.
    let active = EventListenerOptions::enable_prevent_default();
    [
        builder::guard_unsaved(),
        // Files can be dropped again, but exclusions by hand are kept nowhere else.
        EventListener::new_with_options(&window(), "beforeunload", active, move |event| {
            if leaving.state().holdings.has_exclusions() {
                event.prevent_default();
            }
        }),
        EventListener::new(&window(), "hashchange", move |_| moving.change(|state| state.message = None)),
        EventListener::new_with_options(&window(), "dragover", active, Event::prevent_default),
        EventListener::new_with_options(&window(), "drop", active, move |event| {
            let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(transfer) = transfer.filter(|transfer| transfer.types().includes(&"Files".into(), 0))
            else {
                return;
            };
            event.prevent_default();
            let dropped = Dropped::take(&transfer);
            let tab = Tab::shown();
            dropping.work("Reading the files", async move |job| {
                tab.take_dropped(job, dropped.files().await).await
            });
        }),
    ]
}
