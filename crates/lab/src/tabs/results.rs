//! The report.

use affectarium_lab_model::holdings::Choice;
use yew::prelude::*;

use crate::tab_props::ReportProps;
use crate::widgets::{document, select};

#[function_component]
pub fn ResultsTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let ids: Vec<String> = report.groupings().map(|(id, ..)| id.into()).collect();
    let names = ["Choose…".into()]
        .into_iter()
        .chain(report.groupings().map(|(id, label, _)| format!("{id}: {label}")));
    let chosen = report.groupings().position(|(.., used)| used).map_or(0, |index| index + 1);
    let (lab, offered) = (lab.clone(), !ids.is_empty());
    let choose = move |index: usize| {
        lab.choose(Choice::GroupBy(index.checked_sub(1).and_then(|at| ids.get(at).cloned())))
    };
    html! {
        <>
            <div>{ document(&report.document()) }</div>
            if offered {
                <div class="lab-panel">{ select("Compare groups by", names.collect(), chosen, choose) }</div>
            }
        </>
    }
}
