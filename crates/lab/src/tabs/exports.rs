//! The downloads.

use std::rc::Rc;

use affectarium_analysis::{ExportFile, Exports};
use yew::prelude::*;

use crate::tab_props::ReportProps;
use crate::widgets::{button, notices, save, switch};

/// What each table holds, by its file's name. One that isn't here is offered all the same.
const TABLES: [(&str, &str); 8] = [
    ("long.csv", "One row for each rating."),
    ("wide.csv", "One row for each participant, with the repeats averaged."),
    ("participants.csv", "Everyone who started, with the reason for each exclusion."),
    ("answers.csv", "Background answers, choices and free text."),
    ("scenes.csv", "One row for each scene: which faces were on screen, and for how long."),
    ("faces.csv", "One row for each face that was named."),
    ("choices.csv", "One row for each choice that a participant made in a line."),
    ("codebook.csv", "What each column and question means."),
];

#[function_component]
pub fn ExportTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let with_ids = use_state(|| false);
    let offer = |label: &str, class, about: &'static str, make: fn(&Exports, &str) -> Option<ExportFile>| {
        let (lab, report, with_ids) = (lab.clone(), report.clone(), *with_ids);
        let name = label.to_owned();
        let download = move || {
            let (report, name) = (report.clone(), name.clone());
            lab.work("Preparing the download", async move |_| {
                let exports = Exports::new(&report, with_ids);
                save(&exports.prefix(), &make(&exports, &name).ok_or("This data has no such table.")?);
                Ok(String::new())
            });
        };
        html! { <li>{ button(label.to_owned(), class, download) }<span>{ about }</span></li> }
    };
    let from_logs = report.standings().iter().any(|standing| !standing.order.is_empty());
    let names = use_memo(Rc::as_ptr(report), |_| Exports::new(report, false).table_names());
    let about = |name: &str| TABLES.into_iter().find(|table| table.0 == name).map_or("", |table| table.1);
    let tables = names.iter().map(|name| (name.as_str(), about(name)));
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
