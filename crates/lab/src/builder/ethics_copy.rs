//! Every screen of a study on one page, for an ethics application.

use std::rc::Rc;
use std::sync::Arc;

use affectarium_analysis::counted;
use affectarium_face::{Cast, Expression};
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{self, Skill};
use affectarium_scenes::line::{Action, Beat};
use affectarium_study::controller::Event;
use affectarium_study::format::{Condition, DesignKind, Step, StepKind};
use affectarium_study::{Bundle, Wording};
use affectarium_web::Rehearsal;
use affectarium_web::stage::dungeon::DungeonReplay;
use affectarium_web::stage::line::{LEAD_IN_MS, LineStage};
use gloo::utils::{document, window};
use yew::prelude::*;

use super::form::when;
use super::outline::kind_name;
use crate::widgets::button;

/// Every condition's still is of the same story, so that they can be compared.
const SEED: Seed = Seed(1);

struct Sheet {
    title: String,
    note: String,
    content: Html,
}

fn sheet(title: &str, note: &str, content: Html) -> Sheet {
    Sheet { title: title.into(), note: note.into(), content }
}

fn named(condition: &Condition) -> String {
    if condition.label.is_empty() {
        condition.id.clone()
    } else {
        format!("{} ({})", condition.id, condition.label)
    }
}

/// A scene at a moment when its faces show something.
fn still(
    rehearsal: &Rehearsal,
    bundle: &Bundle,
    wording: &Arc<Wording>,
    step: &Step,
    condition: &Condition,
) -> Result<Html, String> {
    if let StepKind::Line { cast, settings, .. } = &step.kind {
        let mut choices = Vec::new();
        let record = loop {
            match bundle.play_line(step, condition, SEED, &choices)? {
                (record, None) => break record,
                _ => choices.push(Action::Wait),
            }
        };
        let lively = |beat: &Beat| beat.line.iter().filter(|it| it.face != Expression::Neutral).count();
        let beat = (0..record.beats.len()).rev().max_by_key(|&index| lively(&record.beats[index]));
        let (cast, beat_ms) = (Rc::new(bundle.file::<Cast>(cast)?), f64::from(settings.beat_ms));
        let time_ms = LEAD_IN_MS + (beat.unwrap_or_default() as f64 + 0.8) * beat_ms;
        let (record, photos, wording) = (Rc::new(record), rehearsal.images(), wording.clone());
        return Ok(html! { <LineStage {cast} {record} {time_ms} {beat_ms} {photos} {wording} /> });
    }
    let setup = bundle.dungeon_setup(step, condition, SEED)?;
    let played =
        bundle.recording(step)?.map_or_else(|| dungeon::play(&setup, Skill::Expert), |it| it.play(&setup));
    let record = played.map_err(|error| error.to_string())?;
    let blow = record.events.iter().find(|it| matches!(it.event, dungeon::Event::HeroHit { .. }));
    let tick = blow.map_or(record.ticks / 2, |it| it.tick + 20);
    Ok(html! { <DungeonReplay setup={Rc::new(setup)} record={Rc::new(record)} {tick} /> })
}

fn photographs(rehearsal: &Rehearsal, bundle: &Bundle) -> Option<Sheet> {
    let (images, mut figures) = (rehearsal.images(), Vec::new());
    for person in bundle.files.keys().flat_map(|path| bundle.file::<Cast>(path)).flat_map(|cast| cast.people)
    {
        figures.extend(Expression::ALL.into_iter().filter_map(|expression| {
            let src = images.get(person.photo(expression)?)?.clone();
            Some(html! { <figure><img {src} alt="" /><figcaption>{ format!("{}: {expression}", person.name) }</figcaption></figure> })
        }));
    }
    let note = "Every photograph that may be shown. Participants don't see the expressions named.";
    (!figures.is_empty())
        .then(|| sheet("The photographs", note, html! { <div class="print-photos">{ for figures }</div> }))
}

fn sheets(rehearsal: &Rehearsal, bundle: &Bundle, wording: &Arc<Wording>) -> Result<Vec<Sheet>, String> {
    let (study, mut sheets) = (&bundle.study, Vec::new());
    let ids = study.step_ids();
    for ((path, step), id) in
        study.all_steps().into_iter().zip(&ids).filter(|((_, it), _)| it.kind.name() != "repeat")
    {
        let seeing: Vec<&Condition> =
            study.conditions.iter().filter(|it| step.only.is_empty() || step.only.contains(&it.id)).collect();
        let note = match &step.kind {
            _ if !step.only.is_empty() => format!(
                "Shown only in: {}.",
                seeing.iter().map(|it| named(it)).collect::<Vec<_>>().join(", ")
            ),
            _ if path.contains("].steps[") => "Shown in every trial.".into(),
            StepKind::Faces { .. } => "Shown once for each face.".into(),
            _ => String::new(),
        };
        sheets.push(sheet(kind_name(step.kind.name()), &note, rehearsal.still(rehearsal.at(id, None)?)));
        for condition in seeing.into_iter().filter(|_| step.kind.is_scene()) {
            let dir = if wording.is_right_to_left() { "rtl" } else { "ltr" };
            let scene = still(rehearsal, bundle, wording, step, condition)?;
            let scene = html! { <div class="print-scene" inert=true lang={wording.code().to_owned()} {dir}>{ scene }</div> };
            sheets.push(sheet(
                "A moment of the scene",
                &format!("In the condition {}.", named(condition)),
                scene,
            ));
        }
    }
    let declined = rehearsal.after(rehearsal.at(&ids[0], None)?, Event::Decline);
    sheets.push(sheet(
        "After declining",
        "Shown to someone who does not consent.",
        rehearsal.still(declined),
    ));
    let second =
        study.all_steps().iter().skip(1).position(|(_, it)| it.kind.name() != "repeat").unwrap_or_default();
    let begun = rehearsal.at(&ids[second + 1], None)?;
    let note = "A button to withdraw is on every screen after consent. It asks this first.";
    sheets.push(sheet("Withdrawing", note, rehearsal.withdrawal(begun.clone())));
    sheets.push(sheet("After withdrawing", "", rehearsal.still(rehearsal.after(begun, Event::Withdraw))));
    sheets.extend(photographs(rehearsal, bundle));
    Ok(sheets)
}

pub fn page(rehearsal: &Rehearsal, bundle: &Bundle, language: &str) -> Result<Html, String> {
    let (study, wording) = (&bundle.study, Arc::new(bundle.wording(language)));
    document().set_title(&format!("{}: every screen", study.title));
    let trials = counted(study.orders().first().map_or(0, Vec::len), "trial");
    let design = match study.design.kind {
        DesignKind::Within => format!("Each participant sees every condition, in {trials}"),
        DesignKind::Between => format!("Each participant sees one condition, in {trials}"),
    };
    let facts = [
        ("Contact", study.contact.clone()),
        ("Language", wording.name().into()),
        ("Conditions", study.conditions.iter().map(named).collect::<Vec<_>>().join(", ")),
        ("Design", design),
        ("Version of the study", bundle.hash()[..12].into()),
    ];
    let fact = |(name, value): (&str, String)| {
        when(!value.is_empty(), || html! { <><dt>{ name }</dt><dd>{ &value }</dd></> })
    };
    let draw = |(index, Sheet { title, note, content }): (usize, Sheet)| {
        html! { <section class="print-sheet"><header><h2>{ format!("{}. {title}", index + 1) }</h2><p>{ note }</p></header>{ content }</section> }
    };
    let sheets = sheets(rehearsal, bundle, &wording)?;
    let contents: Html = sheets
        .iter()
        .map(|it| html! { <li>{ &it.title }{ " " }<span class="muted">{ &it.note }</span></li> })
        .collect();
    Ok(html! {
        <main class="print">
            <h1>{ &study.title }</h1>
            <p>{ "Every screen that a participant can see, in order. The numbered headings are not shown to them." }</p>
            <dl>{ for facts.map(fact) }</dl>
            <p class="print-button">{ button("Print, or save as a PDF", "primary", || drop(window().print())) }</p>
            <ol>{ contents }</ol>
            { for sheets.into_iter().enumerate().map(draw) }
        </main>
    })
}
