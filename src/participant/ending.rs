//! The three last pages: done, declined and withdrawn.

use affectarium_study::controller::{Event, Handover, Recall, Screen};
use affectarium_study::format::StepKind;
use yew::prelude::*;

use super::driver::{Footing, View};
use super::form::{Heading, PageProps};
use super::frame::afresh_button;

#[function_component]
pub fn Done(PageProps { view }: &PageProps) -> Html {
    let (Some((_, page)), Some(run)) = (view.page(), view.controller.run()) else { return Html::default() };
    let Some(handover) = run.handover() else { return Html::default() };
    let kept = view.driver.setting().lock.is_some() && view.footing == Footing::Saved;
    let (send, awaited) = (view.contact(), view.controller.exit_awaits_download());
    let status = match &handover {
        Handover::Delivered => html! { <p class="notice good">{ "Your answers have arrived safely." }</p> },
        Handover::Sending => {
            html! { <p class="notice">{ "Sending your answers. Please keep this page open…" }</p> }
        }
        Handover::DownloadOnly | Handover::Failing(_) if kept => {
            html! { <p class="notice good">{ "Your answers are saved on this computer for the experimenter." }</p> }
        }
        Handover::DownloadOnly => html! {
            <p class="notice">
                <strong>{ "One last step: your answers have not been sent anywhere. " }</strong>
                { format!("Please download them, and send the file to {send}.") }
            </p>
        },
        Handover::Failing(reason) => html! {
            <div class="notice bad">
                <p>
                    <strong>{ "Your answers have not arrived. " }</strong>
                    { format!("Please download them, and send the file to {send}. We keep trying while this page is open.") }
                </p>
                <p class="reason">{ format!("The cause: {reason}.") }</p>
            </div>
        },
    };
    let needed = !kept && matches!(handover, Handover::DownloadOnly | Handover::Failing(_));
    let driver = view.driver.clone();
    html! {
        <>
            { view.introduction(page.step) }
            <div role="status">
                { status }
                if awaited { <p>{ "Your completion code appears here once you have downloaded the file." }</p> }
                { exit(view) }
            </div>
            <div class="actions">
                <button type="button" class={classes!(needed.then_some("primary"))} onclick={move |_| driver.download()}>
                    { "Download my data" }
                </button>
                if let Handover::Failing(_) = handover {
                    <button type="button" onclick={view.driver.callback(|_| Event::Retry)}>{ "Try sending again" }</button>
                }
                if handover != Handover::Sending { { next_participant(view) } }
            </div>
            <h2>{ "If you change your mind" }</h2>
            <p>{ format!("To have your answers erased later, send this code to {send}:") }</p>
            <p><code class="run-code">{ &run.log().id }</code></p>
        </>
    }
}

fn next_participant(view: &View) -> Html {
    view.driver
        .setting()
        .lock
        .as_ref()
        .map(|_| afresh_button(view, "Finish, for the next participant", "primary"))
        .unwrap_or_default()
}

/// The recruiter's code and link, once they have been earned.
fn exit(view: &View) -> Html {
    if view.controller.is_pilot() {
        return html! { <p class="muted">{ "This is a pilot run, so no completion code or link is shown." }</p> };
    }
    let Some(exit) = view.controller.exit() else { return Html::default() };
    html! {
        <div class="exit">
            if let Some(code) = &exit.code { <p>{ "Your completion code is " }<code class="run-code">{ code }</code></p> }
            if let Some(redirect) = &exit.redirect {
                <p><a class="button primary" href={redirect.clone()} rel="noreferrer">{ "Return to the recruiting site" }</a></p>
            }
        </div>
    }
}

#[function_component]
pub fn Declined(PageProps { view }: &PageProps) -> Html {
    html! {
        <>
            <Heading text="Thank you for your time" />
            <p>{ "You have chosen not to take part. Nothing has been stored or sent, and you can close this page." }</p>
            { exit(view) }
            <div class="actions">{ next_participant(view) }</div>
        </>
    }
}

#[function_component]
pub fn Withdrawn(PageProps { view }: &PageProps) -> Html {
    let Screen::Withdrawn(recall) = view.controller.screen() else { return Html::default() };
    let ask = format!("please send the code below to {}.", view.contact());
    let (tone, elsewhere) = match recall {
        Recall::NeverSent => ("good", "They were never sent anywhere.".into()),
        Recall::Erasing => ("", format!("We are erasing them from the server. If you can't keep this page open until that is done, {ask}")),
        Recall::Erased => ("good", "They have been erased from the server too.".into()),
        Recall::Overwritten => {
            ("good", "They have been erased from the server too, which keeps only its own note that someone began the study.".into())
        }
        Recall::Unreachable => {
            ("bad", format!("The server can't be reached, so a copy may still be there. We keep trying while this page is open. To be sure, {ask}"))
        }
        Recall::Beyond { certainly } => {
            let has = if certainly { "has" } else { "may have" };
            ("", format!("A copy {has} already reached the research data service, from which this page can't take it back. To have it removed, {ask}"))
        }
    };
    let here = match (view.footing, &view.driver.setting().storage) {
        (Footing::Unsaved, Some(_)) => {
            "This browser could not erase your answers; clearing its data for this site will. "
        }
        _ => "Your answers have been erased from this device. ",
    };
    let study = &view.controller.bundle().study;
    let debriefs = study.steps.iter().filter(|step| step.kind == StepKind::Debrief);
    html! {
        <>
            <Heading text="You have withdrawn" />
            <div role="status">
                <p class={classes!("notice", tone)}>{ here }{ elsewhere }</p>
                if let Recall::Erasing | Recall::Unreachable | Recall::Beyond { .. } = recall {
                    <p><code class="run-code">{ view.controller.id().unwrap_or_default() }</code></p>
                }
                { exit(view) }
            </div>
            { for debriefs.map(|step| html! { <><h2>{ view.title(step) }</h2>{ view.text(step) }</> }) }
            if recall != Recall::Erasing { <div class="actions">{ next_participant(view) }</div> }
        </>
    }
}
