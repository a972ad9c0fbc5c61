//! Choosing a participant and a trial to replay.

use std::rc::Rc;

use affectarium_study::format::StepKind;
use affectarium_study::log::{Log, Status, StepRecord};
use affectarium_study::verify;
use yew::prelude::*;

use super::{dungeon, line};
use crate::data;
use crate::tab_props::ReportProps;
use crate::widgets::{document, notices, select, use_loaded};

fn is_replayable(step: &StepRecord) -> bool {
    step.scene.as_ref().is_some_and(|scene| scene.line.is_some() || scene.dungeon.is_some())
}

fn why_no_scene(log: &Log) -> &'static str {
    let has_scenes = log.as_run.study.all_steps().iter().any(|(_, step)| step.kind.is_scene());
    match (has_scenes, log.status) {
        (false, _) => "This study has no scene to replay.",
        (true, Status::Complete) => "This participant finished, and was shown no scene.",
        (true, Status::InProgress) => "This participant had not finished a scene when the log was saved.",
    }
}

#[function_component]
pub fn ReplayTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let (who, which) = (use_state(|| 0), use_state(|| 0));
    let standings: Vec<_> = report.standings().iter().filter(|standing| !standing.order.is_empty()).collect();
    let index = (*who).min(standings.len().saturating_sub(1));
    let (data, key) = (
        lab.state().holdings.collection().clone(),
        standings.get(index).map(|it| (it.source.clone(), it.id.clone())),
    );
    let loaded = use_loaded(key, async move |key| {
        let (source, id) = key.unwrap_or_default();
        let log = data::log(&data, &source, &id).await?;
        Ok::<_, String>((verify(&log).map(drop), Rc::new(log)))
    });
    if standings.is_empty() {
        return html! { <p>{ "Only logs can be replayed. A ratings file holds no scenes." }</p> };
    }
    let named = |it: &&affectarium_analysis::Standing| {
        format!("{}{}", it.id, if it.counts { "" } else { " (excluded)" })
    };
    let choose = who.setter();
    let participants =
        select("Participant", standings.iter().map(named).collect(), index, move |index| choose.set(index));
    let (trials, body) = match loaded.as_deref() {
        None => (None, html! { <p>{ "Reading the log…" }</p> }),
        Some(Err(cause)) => (None, notices(&[format!("This log could not be read again: {cause}.")])),
        Some(Ok((verified, log))) => {
            let scenes: Vec<_> =
                log.steps.iter().enumerate().filter(|(_, step)| is_replayable(step)).collect();
            let (index, choose) = ((*which).min(scenes.len().saturating_sub(1)), which.setter());
            let name = |(_, it): &(usize, &StepRecord)| {
                format!("{}: {} ({})", it.trial.unwrap_or(0), it.condition.as_deref().unwrap_or(""), it.id)
            };
            let trials = (!scenes.is_empty()).then(|| {
                select("Trial", scenes.iter().map(name).collect(), index, move |index| choose.set(index))
            });
            let body = scenes.get(index).map_or(html! { <p>{ why_no_scene(log) }</p> }, |&(step, record)| html! {
                <>
                    if let Err(error) = verified {
                        { notices(&[format!("This may not be what the participant saw. The replay differs from the log: {error}.")]) }
                    }
                    <div>{ scene(log, step) }</div>
                    if verified.is_ok() { <p class="muted">{ "Checked: this replay reproduces everything that the log recorded." }</p> }
                    <div>{ document(&report.trial(&log.id, record.trial.unwrap_or(0))) }</div>
                </>
            });
            let kind = [
                (log.simulated, "SIMULATED DATA. A bot, not a person, took this run."),
                (log.pilot.is_some(), "This was a pilot run."),
            ];
            let kind: Vec<String> = kind.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect();
            (trials, html! { <>{ notices(&kind) }{ body }</> })
        }
    };
    html! { <><div class="lab-row">{ participants }{ trials }</div>{ body }</> }
}

fn scene(log: &Rc<Log>, step: usize) -> Html {
    let (key, pages) = (format!("{} {step}", log.id), log.as_run.study.pages(log.order()));
    match pages.get(step).map(|page| &page.step.kind) {
        Some(StepKind::Line { .. }) => html! { <line::LineReplay {key} log={log.clone()} {step} /> },
        _ => html! { <dungeon::DungeonTrial {key} log={log.clone()} {step} /> },
    }
}
