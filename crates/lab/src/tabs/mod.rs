//! The tabs. To add one, write a component that takes [`TabProps`] or [`ReportProps`], and list it in [`TABS`].

mod data;
mod exports;
mod people;
pub mod plan;
mod results;

use std::rc::Rc;

use affectarium_analysis::{Error, Report};
use yew::prelude::*;

use crate::builder::BuilderTab;
use crate::lab::Lab;
use crate::playground::PlaygroundTab;
use crate::replay::ReplayTab;
use crate::widgets;

pub struct Tab {
    /// What follows "#" in its address, up to any "/".
    pub id: &'static str,
    pub label: &'static str,
    pub view: fn(Lab) -> Html,
}

pub const TABS: &[Tab] = &[
    Tab { id: "data", label: "Data", view: |lab| html! { <data::DataTab {lab} /> } },
    Tab { id: "people", label: "Who counts", view: with_report::<people::PeopleTab> },
    Tab { id: "results", label: "Results", view: with_report::<results::ResultsTab> },
    Tab { id: "replay", label: "Replay", view: with_report::<ReplayTab> },
    Tab { id: "export", label: "Export", view: with_report::<exports::ExportTab> },
    Tab { id: "build", label: "Build a study", view: |lab| html! { <BuilderTab {lab} /> } },
    Tab { id: "plan", label: "Plan a study", view: |lab| html! { <plan::PlanTab {lab} /> } },
    Tab { id: "playground", label: "Playground", view: |lab| html! { <PlaygroundTab {lab} /> } },
];

#[derive(PartialEq, Properties)]
pub struct TabProps {
    pub lab: Lab,
}

#[derive(Properties)]
pub struct ReportProps {
    pub lab: Lab,
    pub report: Rc<Report>,
}

/// Drawing a report is work, and its tab keeps what is unfolded until the report changes.
impl PartialEq for ReportProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.report, &other.report)
    }
}

/// The tab, or else why there is nothing to show in it.
fn with_report<T: BaseComponent<Properties = ReportProps>>(lab: Lab) -> Html {
    let report = lab.state().report.clone();
    match report {
        Some(Ok(report)) => html! { <T {lab} {report} /> },
        None | Some(Err(Error::NoData)) => html! {
            <p>{ "Nothing is loaded yet. " }<a href="#data">{ "Open your logs, or try a simulated sample." }</a></p>
        },
        Some(Err(error)) => html! { <>{ refusal(&error) }{ data::kinds(&lab) }</> },
    }
}

fn refusal(error: &Error) -> Html {
    widgets::notices(&[format!("There is nothing to analyse: {error}.")])
}

fn go_to(id: &str) {
    let _ = gloo::utils::window().location().set_hash(id);
}
