//! Pages that stand in for a study: why it can't run, or why not here.

use affectarium_study::check::{Problem, Severity};
use yew::prelude::*;

use super::driver::Driver;
use super::form::Heading;
use crate::browser;

fn reload_button(label: &'static str) -> Html {
    html! { <div class="actions"><button type="button" class="primary" onclick={|_| browser::reload()}>{ label }</button></div> }
}

pub fn trouble(title: &'static str, cause: &str) -> Html {
    html! {
        <main class="card" data-step="error">
            <Heading text={title} />
            <p class="notice bad">{ cause }</p>
            <p>{ "Check the link and your connection, then try again. If that doesn't help, please tell the person who gave you this link." }</p>
            { reload_button("Try again") }
        </main>
    }
}

pub fn problems(file: &str, problems: &[Problem]) -> Html {
    html! {
        <main class="card" data-step="error">
            <Heading text="This study can't start" />
            <p>{ "If you came to take part: sorry, and please tell the person who gave you this link. Nothing has been stored." }</p>
            <h2>{ "For the experimenter: problems in " }<code>{ file }</code></h2>
            { problem_list(problems) }
            { reload_button("Check again") }
        </main>
    }
}

pub fn problem_list(problems: &[Problem]) -> Html {
    let item = |problem: &Problem| {
        let (class, label) =
            if problem.severity == Severity::Error { ("bad", "Error") } else { ("", "Warning") };
        html! {
            <li class={classes!("notice", class)}>
                <strong>{ label }</strong>
                if !problem.path.is_empty() { { " at " }<code>{ &problem.path }</code> }
                { ": " }{ &problem.message }<br />
                <span class="fix">{ &problem.fix }</span>
            </li>
        }
    };
    html! { <ul class="problems">{ for problems.iter().map(item) }</ul> }
}

/// `ahead` is this tab's driver, if it holds answers that the browser failed to save.
pub fn other_tab(ahead: Option<&Driver>) -> Html {
    html! {
        <main class="card" data-step="elsewhere">
            <Heading text="The study is open in another tab" />
            if let Some(driver) = ahead.cloned() {
                <p class="notice bad">
                    { "This browser failed to save your latest answers, so that tab starts from an earlier step. " }
                    { "Please download them, and send the file to the person who invited you." }
                </p>
                <button type="button" onclick={move |_| driver.download()}>{ "Download my data" }</button>
            } else {
                <p>{ "Your progress has moved there, and nothing is lost. You can close this tab, or bring the study back here." }</p>
            }
            { reload_button("Continue here") }
        </main>
    }
}

pub fn waiting() -> Html {
    html! { <main class="card" data-step="waiting"><h1 role="status">{ "One moment…" }</h1></main> }
}
