//! What has been loaded, and choosing which of it to analyse.

use affectarium_analysis::{Cohort, Error, Remark};
use affectarium_lab_model::holdings::{Choice, Holdings, Loaded};
use yew::prelude::*;

use crate::state::Lab;
use crate::widgets::{button, notices, switch, table};

pub fn refusal(error: &Error) -> Html {
    notices(&[format!("There is nothing to analyse: {error}.")])
}

/// The switches for what stays out unless asked for.
pub fn kinds(lab: &Lab) -> Html {
    let options = lab.state().holdings.options().clone();
    let data = lab.state().holdings.collection().clone();
    let (intake, cohorts) = (data.intake(), data.intake().cohorts());
    let offer = |offered: bool, label: &'static str, on: bool, choice: fn(bool) -> Choice| {
        let lab = lab.clone();
        (offered || on).then(|| switch(label.into(), on, move |on| lab.choose(choice(on))))
    };
    let pilots = cohorts.iter().any(|cohort| cohort.pilot > 0);
    let simulated = cohorts.iter().any(|cohort| cohort.simulated > 0);
    let lead = intake.leading_cohort(&options);
    let versions = lead.is_ok_and(|lead| cohorts.iter().any(|other| intake.can_pool(&lead, other)));
    html! {
        <div>
            { offer(pilots, "Include pilot runs", options.include_pilot, Choice::IncludePilot) }
            { offer(simulated, "Include simulated runs", options.include_simulated, Choice::IncludeSimulated) }
            { offer(versions, "Pool the versions of this study, or the tables with these columns", options.pool_versions, Choice::PoolVersions) }
        </div>
    }
}

pub fn view(lab: &Lab) -> Html {
    let data = lab.state().holdings.collection().clone();
    let report = lab.state().holdings.report();
    let (intake, loads) = (data.intake(), data.loads());
    if loads.is_empty() {
        return Html::default();
    }
    let said = match &report {
        Ok(report) => notices(&report.notices()),
        Err(_) if data.files_to_confirm() > 0 => {
            html! { <p>{ "Check the table's columns below, and press “Read it this way”." }</p> }
        }
        Err(error) => refusal(error),
    };
    let analysed = report.as_ref().map_or(&[][..], |report| report.cohorts());
    let duplicates = intake.duplicates();
    html! {
        <section class="lab-panel lab-loaded">
            <h2>{ "Loaded" }</h2>
            { said }
            { cohorts(lab, intake.cohorts(), analysed) }
            { kinds(lab) }
            if duplicates > 0 {
                <p class="muted">{ format!("Duplicates merged, keeping each run's latest revision: {duplicates}.") }</p>
            }
            { remarks("Not used", intake.skipped()) }
            { remarks("Assumed in reading", intake.notes()) }
            if !lab.state().holdings.shows_sample() {
                { sources(lab, loads) }
            }
            <div class="actions">
                if report.is_ok() {
                    <a class="button primary" href="#results">{ "See the results" }</a>
                }
                { way_out(lab) }
            </div>
        </section>
    }
}

fn cohorts(lab: &Lab, all: Vec<Cohort>, analysed: &[Cohort]) -> Option<Html> {
    let row = |cohort: &Cohort| {
        let (lab, chosen) = (lab.clone(), cohort.clone());
        let choice = match analysed.contains(cohort) {
            true => html! { <strong>{ "Analysed" }</strong> },
            false => button("Analyse this", "quiet", move || lab.choose(Choice::Study(chosen.clone()))),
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
    let head = ["Study", "In use", "People", "Pilot", "Simulated", "Version"];
    (!all.is_empty()).then(|| table("Runs found", &head, all.iter().map(row)))
}

fn remarks(caption: &str, remarks: &[Remark]) -> Option<Html> {
    let row = |remark: &Remark| vec![html! { <code>{ &remark.file }</code> }, html! { &remark.reason }];
    (!remarks.is_empty()).then(|| table(caption, &["File", "Reason"], remarks.iter().map(row)))
}

fn sources(lab: &Lab, loads: Vec<Loaded>) -> Html {
    let row = |(index, Loaded { name, files }): (usize, Loaded)| {
        let lab = lab.clone();
        let onclick = move |_| lab.change(|state| state.holdings.remove(index));
        let label = format!("Take out {name}");
        let remove = html! { <button type="button" class="quiet" aria-label={label} {onclick}>{ "Take out" }</button> };
        vec![name.into(), files.into(), remove]
    };
    table("Read from", &["Source", "Files", "Action"], loads.into_iter().enumerate().map(row))
}

fn way_out(lab: &Lab) -> Html {
    let holdings = &lab.state().holdings;
    let lab = lab.clone();
    if holdings.shows_sample() {
        let label = if holdings.has_own_data() { "Back to your own data" } else { "Clear the page" };
        return button(label, "", move || lab.change(|state| state.holdings.close_sample()));
    }
    button("Clear the page", "", move || {
        let question = "Clear the page? Your changes to who counts will be lost.";
        if !lab.state().holdings.has_exclusions() || gloo::dialogs::confirm(question) {
            lab.change(|state| state.holdings = Holdings::default());
        }
    })
}
