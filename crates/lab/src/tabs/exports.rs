//! The downloads.

use std::rc::Rc;

use affectarium_analysis::{Approvals, Archive, ExportFile, Exports};
use yew::prelude::*;

use crate::builder;
use crate::tab_props::ReportProps;
use crate::widgets::{button, notices, save, switch};

/// What each table holds, by its file's name. One that isn't here is offered all the same.
const TABLES: [(&str, &str); 13] = [
    ("long.csv", "One row for each rating."),
    ("wide.csv", "One row for each participant, with the repeats averaged."),
    ("participants.csv", "Everyone who started, with the reason for each exclusion."),
    ("answers.csv", "Background answers, choices and free text."),
    ("scenes.csv", "One row for each scene: which faces were on screen, and for how long."),
    ("faces.csv", "One row for each face that was named."),
    ("choices.csv", "One row for each choice that a participant made in a line."),
    ("decisions.csv", "One row for each choice that a participant made in a story."),
    ("clips.csv", "One row for each clip: how much of it was watched, and how it played."),
    ("marks.csv", "One row for each moment that was marked, or each move of the dial."),
    ("preferences.csv", "One row for each choice between two conditions."),
    ("unanswered.csv", "Each question without an answer: left blank, or never shown."),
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
    let archive = {
        let (lab, report) = (lab.clone(), report.clone());
        move || {
            let report = report.clone();
            lab.work("Packing the archive", async move |job| {
                builder::for_reviewers(job, Archive::new(&report)).await
            });
        }
    };
    let approvals = use_memo(Rc::as_ptr(report), |_| report.approvals());
    let approval = |label: &'static str, about: &'static str, make: fn(&Approvals) -> ExportFile| {
        let approvals = approvals.clone();
        html! { <li>{ button(label, "", move || save("", &make(&approvals))) }<span>{ about }</span></li> }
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
                { offer("Everything", "primary", "One zip of the report, the method, the script and the tables, with each plot as SVG and the results as JSON.", |it, _| Some(it.all_zipped())) }
            </ul>
            <h2>{ "For your paper" }</h2>
            <ul class="lab-downloads">
                { offer("Report", "", "One HTML file that opens anywhere, with no connection.", |it, _| Some(it.report())) }
                { offer("method.md", "", "The method section, from the study file and the data, with a marked gap wherever only you know.", |it, _| Some(it.method())) }
                { offer("analysis.R", "", "Repeats the planned tests in R from long.csv, and fits an ordinal mixed model.", |it, _| Some(it.script())) }
                <li>
                    { button("Archive for reviewers", "", archive) }
                    <span>{ "The data, the script, the report, and a site on which to try each condition. It has no ids, codes or tokens. Read the free-text answers first." }</span>
                </li>
                { offer("Psych-DS dataset", "", "The tables with their description, ready for a data repository.", |it, _| Some(it.psych_ds())) }
            </ul>
            if approvals.has_ids() {
                <h2>{ "Whom to pay" }</h2>
                <ul class="lab-downloads">
                    { approval("Ids to approve", "Those who finished and kept to your rules on attention and speed.", Approvals::list) }
                    { approval("Reasons for the others", "Why to look at each of the others first.", Approvals::table) }
                </ul>
            }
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
