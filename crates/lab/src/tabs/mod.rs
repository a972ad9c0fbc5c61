//! The tabs. Each is a component that takes `TabProps` or [`ReportProps`].

mod collector_form;
mod data;
mod exports;
mod loaded;
mod people;
mod plan;
mod results;
mod tables;
mod watch;

use affectarium_analysis::Error;
use yew::prelude::*;

use crate::builder::{self, BuilderTab};
use crate::files::Found;
use crate::playground::PlaygroundTab;
use crate::replay::ReplayTab;
use crate::state::{Job, Lab, Outcome};
use crate::tab_props::ReportProps;
use crate::{address, dropping};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Data,
    People,
    Results,
    Replay,
    Export,
    Build,
    Plan,
    Watch,
    Playground,
}

impl Tab {
    /// In the order of the work, each group after its name.
    pub const GROUPS: [(&str, &[Self]); 4] = [
        ("Before", &[Self::Build, Self::Plan]),
        ("During", &[Self::Watch]),
        ("After", &[Self::Data, Self::People, Self::Results, Self::Replay, Self::Export]),
        ("Any time", &[Self::Playground]),
    ];

    /// The one that the page's address names.
    pub fn shown() -> Self {
        let id = address::part(0).unwrap_or_default();
        Self::GROUPS
            .into_iter()
            .flat_map(|(_, tabs)| tabs)
            .copied()
            .find(|tab| tab.id() == id)
            .unwrap_or(Self::Data)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Data => "data",
            Self::People => "people",
            Self::Results => "results",
            Self::Replay => "replay",
            Self::Export => "export",
            Self::Build => "build",
            Self::Plan => "plan",
            Self::Watch => "watch",
            Self::Playground => "playground",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Data => "Data",
            Self::People => "Who counts",
            Self::Results => "Results",
            Self::Replay => "Replay",
            Self::Export => "Export",
            Self::Build => "Build a study",
            Self::Plan => "Plan a study",
            Self::Watch => "Watch it run",
            Self::Playground => "Playground",
        }
    }

    pub fn view(self, lab: Lab) -> Html {
        match self {
            Self::Data => html! { <data::DataTab {lab} /> },
            Self::People => with_report::<people::PeopleTab>(lab),
            Self::Results => with_report::<results::ResultsTab>(lab),
            Self::Replay => with_report::<ReplayTab>(lab),
            Self::Export => with_report::<exports::ExportTab>(lab),
            Self::Build => html! { <BuilderTab {lab} /> },
            Self::Plan => html! { <plan::PlanTab {lab} /> },
            Self::Watch => html! { <watch::WatchTab {lab} /> },
            Self::Playground => html! { <PlaygroundTab {lab} /> },
        }
    }

    /// Reads the files that were dropped on the page while this tab was shown.
    pub async fn take_dropped(self, job: &Job, found: Vec<Found>) -> Outcome {
        match self {
            Self::Build => builder::dropped(job, found).await,
            Self::Plan => dropping::take_for_plan(job, found).await,
            Self::Watch
            | Self::Data
            | Self::People
            | Self::Results
            | Self::Replay
            | Self::Export
            | Self::Playground => dropping::take(job, found).await,
        }
    }
}

/// The tab, or else why there is nothing to show in it.
fn with_report<T: BaseComponent<Properties = ReportProps>>(lab: Lab) -> Html {
    let report = lab.state().holdings.report();
    match report {
        Ok(report) => html! { <T {lab} {report} /> },
        Err(Error::NoData) => html! {
            <p>{ "Nothing is loaded yet. " }<a href="#data">{ "Open your logs, or try a simulated sample." }</a></p>
        },
        Err(error) => html! { <>{ loaded::refusal(&error) }{ loaded::kinds(&lab) }</> },
    }
}
