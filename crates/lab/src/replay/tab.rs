//! Choosing a participant and a trial to replay.

use std::rc::Rc;

use affectarium_analysis::{Report, Standing};
use affectarium_study::kinds::step::Typed;
use affectarium_study::log::{Log, Status};
use affectarium_study::{VerifyError, Visit, verify};
use yew::prelude::*;

use super::moment::{Moment, use_moment};
use super::scene::unplayable;
use super::{clip, dungeon, line, preferences, story};
use crate::data;
use crate::state::Lab;
use crate::tab_props::ReportProps;
use crate::widgets::{document, notices, select, use_loaded};

const AS_RECORDED: &str =
    "These faces came from a script. They are shown as the log recorded them: code in a log is never run.";

/// A game, a clip and a comparison are recorded as they are played, and any other scene when it ends. A review's marks
/// are listed with its game.
fn is_replayable(visit: &Visit) -> bool {
    match visit.kind() {
        Typed::Media(_) | Typed::Comparison(_) => return !visit.record.data.is_null(),
        Typed::Review(_) => return false,
        _ => {}
    }
    let scene = visit.record.scene.as_ref();
    scene.is_some_and(|scene| visit.record.is_finished() || scene.dungeon.is_some())
}

fn why_no_scene(log: &Log) -> &'static str {
    let has_scenes = log.as_run.study.all_steps().iter().any(|(_, step)| step.kind.is_scene());
    match (has_scenes, log.status) {
        (false, _) => "This study has no scene to replay.",
        (true, Status::Complete) => "This participant finished, and was shown no scene.",
        (true, Status::InProgress) => "This participant had not finished a scene when the log was saved.",
    }
}

struct Read {
    log: Rc<Log>,
    /// How its replay differs from it.
    mismatch: Option<VerifyError>,
}

#[function_component]
pub fn ReplayTab(ReportProps { lab, report }: &ReportProps) -> Html {
    let moment = use_moment();
    let key = format!("{moment:?}");
    html! { <div>{ html! { <Runs {key} lab={lab.clone()} report={report.clone()} {moment} /> } }</div> }
}

#[derive(Properties)]
struct RunsProps {
    lab: Lab,
    report: Rc<Report>,
    /// What to open at.
    moment: Option<Moment>,
}

impl PartialEq for RunsProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.report, &other.report) && self.moment == other.moment
    }
}

#[function_component]
fn Runs(RunsProps { lab, report, moment }: &RunsProps) -> Html {
    let who = use_state(|| None);
    let which = use_state(|| None);
    let standings: Vec<_> = report.standings().iter().filter(|standing| !standing.order.is_empty()).collect();
    let linked =
        moment.as_ref().map(|moment| standings.iter().position(|standing| standing.id == moment.run));
    let index = who.or(linked.flatten()).unwrap_or(0).min(standings.len().saturating_sub(1));
    let data = lab.state().holdings.collection().clone();
    // A source that is read again may hold a later revision under the same name.
    let key = standings.get(index).map(|standing| (standing.source.clone(), standing.id.clone()));
    let loaded = use_loaded((key, Rc::as_ptr(report)), async move |(key, _)| {
        let (source, id) = key.unwrap_or_default();
        let log = data::log(&data, &source, &id).await?;
        Ok::<_, String>(Read { mismatch: verify(&log).err(), log: log.into() })
    });
    if standings.is_empty() {
        return html! { <p>{ "Only logs can be replayed. A ratings file holds no scenes." }</p> };
    }
    let named =
        |standing: &&Standing| format!("{}{}", standing.id, if standing.counts { "" } else { " (excluded)" });
    let choose = who.setter();
    let participants = select("Participant", standings.iter().map(named).collect(), index, move |index| {
        choose.set(Some(index))
    });
    let (trials, body) = match loaded.as_deref() {
        None => (None, html! { <p>{ "Reading the log…" }</p> }),
        Some(Err(cause)) => (None, notices(&[format!("This log could not be read again: {cause}.")])),
        Some(Ok(read)) => {
            let (trials, body) =
                trials(read, report, &which, moment.as_ref().filter(|it| it.run == read.log.id));
            (trials, html! { <>{ kind_of_run(&read.log) }{ body }</> })
        }
    };
    let lost = (linked == Some(None) && who.is_none())
        .then(|| "The run that this link names is not among those loaded. This is another.".into());
    html! { <><div>{ notices(lost.as_slice()) }</div><div class="lab-row">{ participants }{ trials }</div>{ body }</> }
}

fn kind_of_run(log: &Log) -> Html {
    let simulated = log.simulated.then_some("SIMULATED DATA. A bot, not a person, took this run.");
    let pilot = log.pilot.map(|_| "This was a pilot run.");
    notices(&simulated.into_iter().chain(pilot).map(String::from).collect::<Vec<_>>())
}

/// The menu of a log's scenes, and the one that is chosen.
fn trials(
    Read { log, mismatch }: &Read,
    report: &Report,
    which: &UseStateHandle<Option<usize>>,
    moment: Option<&Moment>,
) -> (Option<Html>, Html) {
    let scenes: Vec<Visit> = match log.visits() {
        Ok(visits) => visits.into_iter().filter(is_replayable).collect(),
        Err(stray) => return (None, unplayable(&stray.to_string())),
    };
    let linked = moment.and_then(|moment| scenes.iter().position(|visit| visit.index == moment.step));
    let index = which.or(linked).unwrap_or(0).min(scenes.len().saturating_sub(1));
    let Some(visit) = scenes.get(index) else { return (None, html! { <p>{ why_no_scene(log) }</p> }) };
    let name = |Visit { record, .. }: &Visit| match record.trial.zip(record.condition.as_ref()) {
        Some((trial, condition)) => format!("{trial}: {condition} ({})", record.id),
        None => record.id.clone(),
    };
    let choose = which.setter();
    let menu =
        select("Trial", scenes.iter().map(name).collect(), index, move |index| choose.set(Some(index)));
    let warning = mismatch.as_ref().map(|error| {
        format!("This may not be what the participant saw. The replay differs from the log: {error}.")
    });
    let start_ms = moment.filter(|moment| moment.step == visit.index).map_or(0.0, |it| it.ms.into());
    let is_scripted = |condition| log.as_run.study.script_of(condition).is_some();
    let has_scripts = log.as_run.study.conditions.iter().any(is_scripted);
    let body = html! {
        <>
            { notices(warning.as_slice()) }
            <div>
                if visit.page.trial.is_some_and(|trial| is_scripted(trial.condition)) {
                    <p class="notice slight">{ AS_RECORDED }</p>
                }
            </div>
            <div>{ scene(log, visit, start_ms) }</div>
            if mismatch.is_none() {
                <p class="muted">
                    { "Checked: this replay reproduces everything that the log recorded" }
                    { if has_scripts { ", apart from a script's faces." } else { "." } }
                </p>
            }
            <div>{ document(&report.trial(&log.id, visit.record.trial.unwrap_or(0))) }</div>
        </>
    };
    (Some(menu), body)
}

fn scene(log: &Rc<Log>, visit: &Visit, start_ms: f64) -> Html {
    let step = visit.index;
    let key = format!("{} {step}", log.id);
    if let Typed::Line(_) = visit.kind() {
        html! { <line::LineReplay {key} log={log.clone()} {step} {start_ms} /> }
    } else if let Typed::Dungeon(_) = visit.kind() {
        html! { <dungeon::DungeonTrial {key} log={log.clone()} {step} {start_ms} /> }
    } else if let Typed::Story(_) = visit.kind() {
        html! { <story::StoryReplay {key} log={log.clone()} {step} {start_ms} /> }
    } else if let Typed::Media(_) = visit.kind() {
        html! { <clip::ClipReplay {key} log={log.clone()} {step} {start_ms} /> }
    } else if let Typed::Comparison(_) = visit.kind() {
        html! { <preferences::PreferencesReplay {key} log={log.clone()} {step} {start_ms} /> }
    } else {
        unplayable(&format!("the lab has no player for the kind “{}”", visit.page.step.kind.name()))
    }
}
