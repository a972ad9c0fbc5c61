//! Pages that stand in for a study: why it can't run, and what to see to before it does.

use affectarium_study::Wording;
use affectarium_study::check::{Problem, Severity, json};
use affectarium_study::format::{Locale, is_id};
use yew::prelude::*;

use crate::browser::{self, device, net};
use crate::participant::trouble::Trouble;
use crate::participant::{language, ui};

/// The study's own languages may be unknown, so this is the link's or the browser's, if the site has it.
async fn wording() -> Wording {
    let wanted = browser::query().get("lang").cloned().or_else(|| device::languages().into_iter().next());
    let Some(code) = wanted.filter(|code| is_id(code) && !code.starts_with("en")) else {
        return Wording::default();
    };
    let locale = net::site_file(&format!("locales/{code}.json")).await.and_then(|bytes| json::read(&bytes));
    locale.map(|locale| Wording::new(&code, locale, Locale::default())).unwrap_or_default()
}

pub async fn explain(trouble: Trouble) -> Html {
    let wording = wording().await;
    let cause = |cause: &str| html! { <p class="notice bad" lang="en" dir="ltr">{ cause }</p> };
    let (title, advice, details) = match trouble {
        Trouble::NoStudy => (
            "trouble.no_study",
            "trouble.advice",
            cause("A study's name has only letters, digits, \"-\" and \"_\"."),
        ),
        Trouble::NotLoaded(why) => ("trouble.not_loaded", "trouble.advice", cause(&why)),
        Trouble::Faulty(file, problems) => {
            let heading = html! { <h2>{ "For the experimenter: problems in " }<code>{ file }</code></h2> };
            (
                "trouble.faulty",
                "trouble.sorry",
                html! { <div lang="en" dir="ltr">{ heading }{ problem_list(&problems) }</div> },
            )
        }
        Trouble::Unreadable(why) => {
            language::adopt(&wording, wording.say("page.title"));
            browser::fail(&format!("The run stored in this browser can't be read: {why}"));
            return Html::default();
        }
    };
    language::adopt(&wording, wording.say(title));
    let again = ui::button(wording.say("trouble.again"), "primary", Callback::from(|_| browser::reload()));
    let (heading, advice) = (ui::heading(wording.say(title)), ui::say("p", "", wording.say(advice)));
    ui::card("error", &[heading, advice, details, ui::element("div", "actions", &[again])])
}

/// `?study=NAME&test=check`, for a study that has no errors.
pub fn checked(name: &str, warnings: &[Problem]) -> Html {
    let link = |test: Option<&str>| {
        let mut query = browser::query();
        query.remove("test");
        query.extend(test.map(|test| ("test".into(), test.into())));
        browser::link(&query)
    };
    html! {
        <main class="card" data-step="check">
            { ui::heading("Before you recruit") }
            if warnings.is_empty() {
                <p class="notice good"><code>{ format!("studies/{name}.json") }</code>{ " has no problems." }</p>
            } else {
                <p><code>{ format!("studies/{name}.json") }</code>{ " can be run, but see to these first." }</p>
                { problem_list(warnings) }
            }
            <div class="actions">
                <a class="button primary" href={link(Some("delivery"))}>{ "Test the delivery" }</a>
                <a href={link(None)}>{ "Back to the study" }</a>
            </div>
        </main>
    }
}

fn problem_list(problems: &[Problem]) -> Html {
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
