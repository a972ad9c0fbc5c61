//! The downloads.

use affectarium_analysis::{ExportFile, Exports};
use yew::prelude::*;

use crate::tab_props::ReportProps;
use crate::widgets::{button, notices, save, switch};

/// What each table holds, by its file's name.
const TABLES: [(&str, &str); 6] = [
    ("long.csv", "One row for each rating."),
    ("wide.csv", "One row for each participant, with the repeats averaged."),
    ("participants.csv", "Everyone who started, with the reason for each exclusion."),
    ("answers.csv", "Background answers, choices and free text."),
    ("scenes.csv", "One row for each scene: which faces were on screen, and for how long."),
    ("codebook.csv", "What each column and question means."),
];

#[function_component]
pub fn ExportTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let with_ids = use_state(|| false);
    let offer = |label: &'static str,
                 class,
                 about: &'static str,
                 make: fn(&Exports, &str) -> Option<ExportFile>| {
        let (lab, report, with_ids) = (lab.clone(), report.clone(), *with_ids);
        let download = move || {
            let report = report.clone();
            lab.work("Preparing the download", async move |_| {
                let exports = Exports::new(&report, with_ids);
                save(&exports.prefix(), &make(&exports, label).ok_or("A ratings file has no such table.")?);
                Ok(String::new())
            });
        };
        html! { <li>{ button(label, class, download) }<span>{ about }</span></li> }
    };
    let from_logs = report.standings().iter().any(|standing| !standing.order.is_empty());
    let tables =
        TABLES.into_iter().filter(|(name, _)| from_logs || !["answers.csv", "scenes.csv"].contains(name));
    let set = with_ids.setter();
    html! {
        <>
            { notices(&report.notices()) }
            <ul class="lab-downloads">
                { offer("Everything", "primary", "One zip of all that is below, with each plot as SVG and the results as JSON.", |it, _| Some(it.all_zipped())) }
                { offer("Report", "", "One HTML file that opens anywhere, with no connection.", |it, _| Some(it.report())) }
                { offer("Psych-DS dataset", "", "The tables with their description, ready for a data repository.", |it, _| Some(it.psych_ds())) }
            </ul>
            <h2>{ "Tables for R, pandas or a spreadsheet" }</h2>
            <ul class="lab-downloads">
                { for tables.map(|(name, about)| offer(name, "", about, |it, name| it.tables().into_iter().find(|file| file.name == name))) }
            </ul>
            if from_logs {
                { switch("Add the recruiter's ids to participants.csv".into(), *with_ids, move |on| set.set(on)) }
                <p class="muted">{ "These ids can identify people: use them to pay participants, and don't publish them. Read the free-text answers before you share them, too." }</p>
            }
        </>
    }
}
