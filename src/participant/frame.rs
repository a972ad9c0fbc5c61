//! What surrounds every page of a run: progress, the way to withdraw, and warnings.

use affectarium_study::controller::{Event, Screen};
use affectarium_study::format::StepKind;
use affectarium_study::log::{PauseReason, Size};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::consent::Consent;
use super::driver::{Driver, Footing, View};
use super::ending::{Declined, Done, Withdrawn};
use super::form::TextPage;
use super::naming::Naming;
use super::questionnaire::Questionnaire;
use super::scenes::Scene;
use super::{desk, notices};
use crate::browser;
use crate::stage::face::prefers_reduced_motion;

#[derive(PartialEq, Properties)]
pub struct FrameProps {
    pub driver: Driver,
}

/// What a dialog asks about.
#[derive(Clone, Copy, PartialEq)]
enum Asking {
    Withdraw,
    NextParticipant,
}

#[function_component]
pub fn Frame(FrameProps { driver }: &FrameProps) -> Html {
    let view = use_state_eq(|| driver.view());
    let asking = use_state_eq(|| None::<Asking>);
    let setter = view.setter();
    use_effect_with(driver.clone(), |driver| driver.watch(Callback::from(move |view| setter.set(view))));
    let view = (*view).clone();
    let playing = view.controller.run().is_some_and(|run| run.is_playing());
    use_measuring(driver, view.page().map(|(index, _)| index), playing);
    match view.footing {
        Footing::Superseded { ahead } => return notices::other_tab(ahead.then_some(driver)),
        Footing::Stopped => return notices::waiting(),
        Footing::Saved | Footing::Unsaved => {}
    }
    let (key, kind, page) = screen(&view);
    // A game has a menu of its own, which it opens when the dialog takes the focus.
    let pauses = !(playing && kind == "dungeon");
    let ask = |what: Option<Asking>| {
        let (asking, driver) = (asking.clone(), driver.clone());
        Callback::from(move |()| {
            asking.set(what);
            if pauses {
                driver.send(Event::Paused(PauseReason::Menu, what.is_some()));
            }
        })
    };
    let running = view.controller.run();
    html! {
        <>
            <header class="bar">
                <span class="bar-title">{ &view.controller.bundle().study.title }</span>
                { progress(&view) }
                if view.controller.is_pilot() {
                    <span class="badge">{ "Pilot" }</span>
                    if kind != "consent" && !playing { { afresh_button(&view, "Start again", "quiet") } }
                }
                if running.is_some() {
                    <button type="button" class="quiet" onclick={ask(Some(Asking::Withdraw)).reform(drop)}>{ "Withdraw" }</button>
                }
            </header>
            { for [html! {
                <main {key} data-step={kind} class={if playing { "scene" } else { "card" }}>
                    if !playing { { warnings(&view, kind) } }
                    { page }
                </main>
            }] }
            if driver.setting().lock.is_some() && !playing {
                <footer class="desk-links">
                    <a href={browser::link(&desk::query("export"))}>{ "Experimenter: export logs" }</a>
                    if running.is_some_and(|run| !run.is_over()) {
                        <button type="button" class="quiet" onclick={ask(Some(Asking::NextParticipant)).reform(drop)}>
                            { "Experimenter: next participant" }
                        </button>
                    }
                </footer>
            }
            if let Some(what) = *asking { { dialog(&view, what, ask(None)) } }
        </>
    }
}

/// A key that differs from page to page, the value of `data-step`, and the page.
fn screen(view: &View) -> (String, &'static str, Html) {
    let own = view.clone();
    let (index, kind, page) = match view.controller.screen() {
        Screen::Waiting => (0, "waiting", html! { <h1 role="status">{ "One moment…" }</h1> }),
        Screen::Declined => (0, "declined", html! { <Declined view={own} /> }),
        Screen::Withdrawn(_) => (0, "withdrawn", html! { <Withdrawn view={own} /> }),
        Screen::Page(index, page) => (
            index,
            page.step.kind.name(),
            match &page.step.kind {
                StepKind::Consent { .. } => html! { <Consent view={own} /> },
                StepKind::Questionnaire { .. } => html! { <Questionnaire view={own} /> },
                StepKind::Faces { .. } => html! { <Naming view={own} /> },
                StepKind::Done => html! { <Done view={own} /> },
                kind if kind.is_scene() => html! { <Scene view={own} /> },
                _ => html! { <TextPage view={own} /> },
            },
        ),
    };
    let turn =
        view.controller.run().and_then(|run| run.log().steps.last()).map_or(0, |step| step.faces.len());
    (format!("{index} {kind} {turn}"), kind, page)
}

fn progress(view: &View) -> Html {
    let Some((index, _)) = view.page() else { return html! { <span class="bar-gap" /> } };
    // As a share, because the number of pages can depend on the condition.
    let percent = 100 * index / view.controller.pages().len().saturating_sub(1).max(1);
    html! { <span class="bar-gap"><progress aria-label="Progress through the study" max="100" value={percent.to_string()} /></span> }
}

fn warnings(view: &View, kind: &str) -> Html {
    let problems = &view.driver.setting().warnings;
    html! {
        <>
            if view.footing == Footing::Unsaved && !matches!(kind, "declined" | "withdrawn") {
                <p class="notice" role="status">
                    { "This browser is not saving your progress. You can carry on, but reloading or closing the page will lose it." }
                </p>
            }
            if view.controller.is_pilot() && kind == "consent" && !problems.is_empty() {
                <details class="notice">
                    <summary>{ "For the experimenter: see to these before you recruit" }</summary>
                    { notices::problem_list(problems) }
                </details>
            }
        </>
    }
}

fn afresh(view: &View) -> Callback<()> {
    let driver = view.driver.clone();
    Callback::from(move |()| {
        let driver = driver.clone();
        spawn_local(async move { driver.start_afresh().await });
    })
}

/// Ends this sitting and loads the study anew.
pub fn afresh_button(view: &View, label: &'static str, class: &'static str) -> Html {
    html! { <button type="button" {class} onclick={afresh(view).reform(drop)}>{ label }</button> }
}

fn dialog(view: &View, what: Asking, on_close: Callback<()>) -> Html {
    match what {
        Asking::Withdraw => html! {
            <Confirm title="Withdraw from the study?" label="Withdraw and erase" {on_close}
                text="The study ends here and your answers are erased. This can't be undone."
                on_confirm={view.driver.callback(|()| Event::Withdraw)} />
        },
        Asking::NextParticipant => html! {
            <Confirm title="End this run?" label="End the run" {on_close} on_confirm={afresh(view)}
                text="It is kept for export as far as it got, and can't be continued. The next participant starts clean." />
        },
    }
}

#[derive(PartialEq, Properties)]
struct ConfirmProps {
    title: &'static str,
    text: &'static str,
    label: &'static str,
    on_confirm: Callback<()>,
    on_close: Callback<()>,
}

#[function_component]
fn Confirm(props: &ConfirmProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        drop(node.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal()))
    });
    // Closing it through the element gives the focus back to the button that opened it.
    let close = |first: Callback<()>| {
        let node = node.clone();
        move |_| {
            first.emit(());
            node.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close);
        }
    };
    html! {
        <dialog ref={node.clone()} aria-labelledby="dialog-title" onclose={props.on_close.reform(drop)}>
            <h2 id="dialog-title">{ props.title }</h2>
            <p>{ props.text }</p>
            <div class="actions">
                <button type="button" class="primary" onclick={close(Callback::noop())}>{ "Go back" }</button>
                <button type="button" onclick={close(props.on_confirm.clone())}>{ props.label }</button>
            </div>
        </dialog>
    }
}

/// Logs how large the faces on a page are: when they appear, and after each change of the window's size.
#[hook]
fn use_measuring(driver: &Driver, step: Option<usize>, playing: bool) {
    let driver = driver.clone();
    use_effect_with((step, playing), move |&(step, _)| {
        let measure = move || {
            let Some((step, face)) = step.zip(document().query_selector("main [data-face]").ok().flatten())
            else {
                return;
            };
            let side = |side: Result<wasm_bindgen::JsValue, _>| {
                side.ok().and_then(|it| it.as_f64()).unwrap_or_default() as u32
            };
            let window = Size { width: side(window().inner_width()), height: side(window().inner_height()) };
            let face = Size {
                width: face.client_width().unsigned_abs(),
                height: face.client_height().unsigned_abs(),
            };
            driver.send(Event::Measured { step, window, face, reduced_motion: prefers_reduced_motion() });
        };
        // A stage needs a frame to fit itself to the window.
        let mut pending = Timeout::new(40, measure.clone());
        let resized = EventListener::new(&window(), "resize", move |_| {
            drop(std::mem::replace(&mut pending, Timeout::new(300, measure.clone())));
        });
        move || drop(resized)
    });
}
