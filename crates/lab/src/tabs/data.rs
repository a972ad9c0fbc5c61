//! Getting data in, and choosing which of it to analyse.

use affectarium_analysis::{Cohort, Error, Options, Remark};
use affectarium_study::format::Offer;
use gloo::utils::window;
use web_sys::Url;
use yew::prelude::*;

use crate::origin::Collector;
use crate::site_studies::use_offered;
use crate::state::Lab;
use crate::tab_props::TabProps;
use crate::widgets::{Field, button, chooser, notices, submitted, switch, table, use_loaded};
use crate::{loading, simulation};

#[function_component]
pub fn DataTab(TabProps { lab }: &TabProps) -> Html {
    let (offered, kept) = (use_offered(), use_loaded((), async |()| loading::kept().await));
    let choose = |label, folder| {
        let lab = lab.clone();
        chooser(label, folder, move |found| {
            lab.work("Reading the files", async |job| loading::from_files(job, found).await)
        })
    };
    let data = lab.state().data.clone();
    html! {
        <>
            { loaded(lab) }
            <section class="lab-drop">
                <h2>{ "Drop your files here" }</h2>
                <p>{ "Logs, folders, zips, a JATOS export, or a ratings CSV. They are read in this browser, and sent nowhere." }</p>
                <div class="actions">{ choose("Choose files", false) }{ choose("Choose a folder", true) }</div>
            </section>
            <div class="lab-panels">
                if !offered.is_empty() && (data.is_sample || data.intake.cohorts().is_empty()) { { sample(lab, &offered) } }
                { collector(lab) }
                { browser(lab, kept.map(|kept| *kept)) }
            </div>
        </>
    }
}

fn sample(lab: &Lab, offered: &[Offer]) -> Html {
    let offer = |offered: &Offer| {
        let (lab, name) = (lab.clone(), offered.study.clone());
        button(format!("Simulate “{}”", offered.title), "", move || {
            simulation::sample(&lab, name.clone())
        })
    };
    html! {
        <section class="lab-panel">
            <h2>{ "No data yet?" }</h2>
            <p>{ "Look around with a simulated sample. Bots take the study, and rate its first condition higher because they are told to. It says nothing about people." }</p>
            <div class="actions">{ for offered.iter().map(offer) }</div>
        </section>
    }
}

fn collector(lab: &Lab) -> Html {
    let page = window().location().href().unwrap_or_default();
    let here = Url::new_with_base(".", &page).map(|url| url.href()).unwrap_or_default();
    let lab = lab.clone();
    let onsubmit = submitted(move |field| {
        let collector =
            Collector { url: field("address").trim().into(), token: field("token").trim().into() };
        lab.work("Fetching the logs", async |job| loading::from_collector(job, collector).await);
    });
    html! {
        <form class="lab-panel" {onsubmit}>
            <h2>{ "From the collector" }</h2>
            <p>{ "If " }<code>{ "affectarium serve" }</code>{ " gathers your logs, its token is in the file " }<code>{ ".token" }</code>{ " of its data folder." }</p>
            <Field label="Address" name="address" kind="url" start={here} />
            <Field label="Token" name="token" kind="password" />
            <div class="actions"><button type="submit">{ "Fetch the logs" }</button></div>
        </form>
    }
}

fn browser(lab: &Lab, kept: Option<Option<(usize, usize)>>) -> Html {
    let lab = lab.clone();
    let onsubmit = submitted(move |field| {
        let passphrase = field("passphrase");
        lab.work("Reading this browser's logs", async move |job| {
            loading::from_browser(job, &passphrase).await
        });
    });
    let (open, locked) = kept.flatten().unwrap_or_default();
    let found = match kept {
        None => "Looking…".into(),
        Some(None) => "This browser keeps no logs. A private window may not allow it.".into(),
        Some(Some((0, 0))) => {
            "Nobody has taken a study in this browser. When you pilot one, its log appears here.".into()
        }
        Some(Some((_, 0))) => format!("Logs kept here: {open}."),
        Some(Some(_)) => format!("Logs kept here: {open} in the open, and {locked} locked by lab mode."),
    };
    html! {
        <form class="lab-panel" {onsubmit}>
            <h2>{ "From this browser" }</h2>
            <p>{ found }</p>
            if locked > 0 {
                <Field label="Lab mode's passphrase" name="passphrase" kind="password" />
            }
            if open + locked > 0 {
                <div class="actions"><button type="submit">{ "Read these logs" }</button></div>
            }
        </form>
    }
}

pub fn refusal(error: &Error) -> Html {
    notices(&[format!("There is nothing to analyse: {error}.")])
}

/// The switches for what stays out unless asked for.
pub fn kinds(lab: &Lab) -> Html {
    let (options, cohorts) = (lab.state().options.clone(), lab.state().data.intake.cohorts());
    let offer = |offered: bool, label: &'static str, on: bool, set: fn(&mut Options, bool)| {
        let lab = lab.clone();
        (offered || on).then(|| switch(label.into(), on, move |on| lab.choose(|options| set(options, on))))
    };
    let versions =
        cohorts.iter().any(|a| cohorts.iter().any(|b| a.study == b.study && a.version != b.version));
    html! {
        <div>
            { offer(cohorts.iter().any(|it| it.pilot > 0), "Include pilot runs", options.include_pilot, |it, on| it.include_pilot = on) }
            { offer(cohorts.iter().any(|it| it.simulated > 0), "Include simulated runs", options.include_simulated, |it, on| it.include_simulated = on) }
            { offer(versions, "Pool the versions of this study", options.pool_versions, |it, on| it.pool_versions = on) }
        </div>
    }
}

fn loaded(lab: &Lab) -> Html {
    let (data, report) = (lab.state().data.clone(), lab.state().report.clone());
    let (cohorts, intake) = (data.intake.cohorts(), &data.intake);
    let Some(report) = report.filter(|_| !cohorts.is_empty() || !intake.skipped().is_empty()) else {
        return html! {};
    };
    let row = |cohort: &Cohort| {
        let (lab, version) = (lab.clone(), cohort.version.clone());
        let choice = match report.as_ref().is_ok_and(|report| report.cohorts().contains(cohort)) {
            true => html! { <strong>{ "Analysed" }</strong> },
            false => {
                button("Analyse this", "quiet", move || lab.choose(|it| it.study = Some(version.clone())))
            }
        };
        vec![
            html! { <>{ &cohort.study }if cohort.title != cohort.study { { ": " }{ &cohort.title } }</> },
            choice,
            cohort.real.into(),
            cohort.pilot.into(),
            cohort.simulated.into(),
            html! { &cohort.version },
        ]
    };
    let remarks = |caption, remarks: &[Remark]| {
        let rows = remarks.iter().map(|it| vec![html! { <code>{ &it.file }</code> }, html! { &it.reason }]);
        (!remarks.is_empty()).then(|| table(caption, &["File", "Reason"], rows))
    };
    let clearing = lab.clone();
    html! {
        <section class="lab-panel lab-loaded">
            <h2>{ "Loaded" }</h2>
            { match &report { Ok(report) => notices(&report.notices()), Err(Error::NoData) => html! {}, Err(error) => refusal(error) } }
            if !cohorts.is_empty() {
                { table("Runs found", &["Study", "In use", "People", "Pilot", "Simulated", "Version"], cohorts.iter().map(row)) }
            }
            { kinds(lab) }
            if intake.duplicates() > 0 {
                <p class="muted">{ format!("Duplicates merged, keeping each run's latest revision: {}.", intake.duplicates()) }</p>
            }
            { remarks("Not used", intake.skipped()) }
            { remarks("Assumed in reading", intake.notes()) }
            <div class="actions">
                if report.is_ok() { <a class="button primary" href="#results">{ "See the results" }</a> }
                { button("Clear the page", "", move || clearing.adopt(Default::default())) }
            </div>
        </section>
    }
}
