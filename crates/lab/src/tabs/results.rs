//! The report.

use std::rc::Rc;

use affectarium_analysis::Report;
use affectarium_lab_model::holdings::Choice;
use futures::future::abortable;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::state::next_task;
use crate::tab_props::ReportProps;
use crate::widgets::{document, select};

/// The report's parts so far, and whether those are all. They come one by one, so that the page never stands still. An
/// earlier report's stay until they are replaced, so that it doesn't jump either.
#[hook]
fn use_parts(report: &Rc<Report>) -> (Html, bool) {
    let (parts, redraw, whole) = (use_mut_ref(Vec::new), use_force_update(), use_state(|| None));
    let (drawn, report, finished, key) = (parts.clone(), report.clone(), whole.setter(), Rc::as_ptr(report));
    use_effect_with(key, move |_| {
        let (work, handle) = abortable(async move {
            let mut count = 0;
            while let Some(part) = report.part(count) {
                let length = drawn.borrow().len().max(count + 1);
                drawn.borrow_mut().resize(length, Html::default());
                drawn.borrow_mut()[count] = document(&part);
                count += 1;
                redraw.force_update();
                next_task().await;
            }
            drawn.borrow_mut().truncate(count);
            finished.set(Some(report));
        });
        spawn_local(async move { _ = work.await });
        move || handle.abort()
    });
    let shown = parts.borrow().iter().cloned().collect();
    (shown, whole.as_ref().map(Rc::as_ptr) == Some(key))
}

#[function_component]
pub fn ResultsTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let (parts, is_whole) = use_parts(report);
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
            <div aria-busy={(!is_whole).to_string()}>{ parts }</div>
            if offered {
                <div class="lab-panel">{ select("Compare groups by", names.collect(), chosen, choose) }</div>
            }
        </>
    }
}
