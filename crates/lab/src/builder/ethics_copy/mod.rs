//! Every screen of a study on one page, for an ethics application.

mod clips;
mod last_screens;
mod scene_step;
mod scenes;
mod script;
mod sheet;
mod stills;

use std::sync::Arc;

use affectarium_analysis::counted;
use affectarium_face::CastFile;
use affectarium_lab_model::{branches, models};
use affectarium_study::format::{Condition, DesignKind, Factor, StepKind};
use affectarium_study::kinds::step::Typed;
use affectarium_study::topics::topics;
use affectarium_study::{Bundle, Wording};
use affectarium_web::Rehearsal;
use gloo::utils::{document, window};
use yew::prelude::*;

use super::form::when;
use super::outline::kind_name;
use crate::replay::Dressing;
use crate::widgets::{button, notices};
use scene_step::Scene;
use sheet::{Sheet, named, sheet};

const SCOPE: &str = "Every screen that a participant can reach, in order. The numbered headings are not shown to \
    them. Not printed: loading and error pages, JATOS's own pages and its button to finish, and brief notices such \
    as a reminder to answer, a game's hints, or that you have erased their data.";

fn photographs(rehearsal: &Rehearsal, bundle: &Bundle) -> Option<Sheet> {
    let (images, mut figures) = (rehearsal.images(), Vec::new());
    for person in
        bundle.files.keys().flat_map(|path| bundle.file::<CastFile>(path)).flat_map(|cast| cast.people)
    {
        figures.extend(person.photos.iter().flatten().filter_map(|(expression, path)| {
            let src = images.get(path)?.clone();
            Some(html! { <figure><img {src} alt="" /><figcaption>{ format!("{}: {expression}", person.name) }</figcaption></figure> })
        }));
    }
    let note = "Every photograph that may be shown. Participants don't see the expressions named.";
    (!figures.is_empty())
        .then(|| sheet("The photographs", note, html! { <div class="print-photos">{ for figures }</div> }))
}

async fn sheets(
    rehearsal: &Rehearsal,
    bundle: &Bundle,
    wording: &Arc<Wording>,
) -> Result<Vec<Sheet>, String> {
    let study = &bundle.study;
    let stills =
        &stills::stills(bundle, &Dressing { photos: rehearsal.images(), wording: wording.clone() }).await?;
    let mut sheets = Vec::new();
    if let Some(name) = study.recruiter.parameters.first().filter(|_| !study.lab_mode) {
        sheets.push(sheet(
            "Asking for an ID",
            "Only if their link lacks one.",
            rehearsal.identification(name),
        ));
    }
    let mut latest = None;
    for ((path, step), id) in study.all_steps().into_iter().zip(&study.step_ids()) {
        let kind = step.kind.typed();
        if matches!(step.kind, StepKind::Repeat { .. } | StepKind::Done) {
            continue;
        }
        let seeing: Vec<&Condition> =
            study.conditions.iter().filter(|condition| step.is_shown_in(condition)).collect();
        let pool = if matches!(kind, Typed::Media(_)) { "stimuli" } else { "stories" };
        let mut notes = Vec::new();
        if !step.only.is_empty() {
            let names: Vec<String> = seeing.iter().map(|condition| named(condition)).collect();
            notes.push(format!("Shown only in: {}.", names.join(", ")));
        } else if path.contains("].steps[") {
            notes.push("Shown in every trial.".into());
        }
        let questions = bundle.questions(step);
        let asked =
            questions.iter().map(|it| (format!("“{}” is asked", wording.translate(&it.text)), &it.when));
        let branching =
            [("Shown".into(), &step.when)].into_iter().chain(asked).filter(|(_, when)| !when.is_empty());
        notes.extend(branching.map(|(what, when)| format!("{what} only if {}.", branches::in_words(when))));
        notes.extend(step.retry.as_ref().map(|retry| {
            format!(
                "A wrong answer leads back to “{}”, {} at most.",
                retry.from,
                counted(retry.times as usize, "time")
            )
        }));
        notes.extend((kind.length() > 1).then(|| format!("The first of {} such screens.", kind.length())));
        notes.extend(
            (step.stimuli.len() > 1).then(|| format!("It shows one of {} fixed {pool}.", step.stimuli.len())),
        );
        let controller =
            latest.insert(rehearsal.at(id, step.only.first().and(seeing.first()).map(|it| &*it.id))?).clone();
        sheets.push(sheet(kind_name(step.kind.name()), &notes.join(" "), rehearsal.still(controller)));
        if step.kind.is_scene() {
            sheets.extend(Scene { rehearsal, bundle, wording, stills, step, id }.sheets(&seeing)?);
        }
    }
    sheets.extend(last_screens::sheets(rehearsal)?);
    let note =
        "Shown if their window or device changes after consent, until it has what the study needs again.";
    let interruption = latest.clone().and_then(|controller| rehearsal.interruption(controller));
    sheets.extend(interruption.map(|dialog| sheet("An interruption", note, dialog)));
    let note = "Shown in the old tab, if they open the study in a new one.";
    sheets.extend(latest.map(|controller| sheet("In another tab", note, rehearsal.elsewhere(controller))));
    sheets.extend(photographs(rehearsal, bundle));
    Ok(sheets)
}

/// What a reader must know if this language is not finished.
fn unfinished(bundle: &Bundle, wording: &Wording) -> Vec<String> {
    let name = wording.name();
    let mut warnings = Vec::new();
    let texts = bundle.untranslated(wording).len();
    if texts > 0 {
        warnings.push(format!(
            "The {name} translation is unfinished, so participants are not offered it. It lacks {}, printed here \
            in the study's first language.",
            counted(texts, "text")
        ));
    }
    if let Some(interface) = bundle.files.get(&format!("locales/{}.json", wording.code())) {
        let shown = topics(&bundle.study).into_iter().flat_map(|topic| topic.words);
        let words = shown.filter(|id| interface["words"][id].as_str().is_none_or(str::is_empty)).count();
        warnings.extend((words > 0).then(|| {
            format!("{name} lacks {words} of the buttons and messages, which are shown in English.")
        }));
    }
    warnings
}

fn other_languages(bundle: &Bundle, wording: &Wording) -> String {
    let others = bundle.study.languages.iter().filter(|language| language.code != wording.code());
    let describe = |other: Wording| match bundle.untranslated(&other).is_empty() {
        true => other.name().to_owned(),
        false => format!("{} (unfinished, and not offered)", other.name()),
    };
    others.map(|language| describe(bundle.wording(&language.code))).collect::<Vec<_>>().join(", ")
}

pub async fn page(rehearsal: &Rehearsal, bundle: &Bundle, language: &str) -> Result<Html, String> {
    let (study, wording) = (&bundle.study, Arc::new(bundle.wording(language)));
    document().set_title(&format!("{}: every screen", study.title));
    let trials = counted(study.orders().first().map_or(0, Vec::len), "trial");
    let seen = |it: &Factor| {
        format!("{} of {}", if it.kind == DesignKind::Within { "every level" } else { "one level" }, it.id)
    };
    let factors = study.factors.iter().map(seen).collect::<Vec<_>>().join(" and ");
    let design = match study.design.kind {
        _ if !factors.is_empty() => format!("Each participant sees {factors}, in {trials}"),
        DesignKind::Within => format!("Each participant sees every condition, in {trials}"),
        DesignKind::Between => format!("Each participant sees one condition, in {trials}"),
    };
    let facts = [
        ("Contact", study.contact.clone()),
        ("Language", wording.name().into()),
        ("Other languages", other_languages(bundle, &wording)),
        ("Setting", if study.lab_mode { "In turn, at one computer" } else { "" }.into()),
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
    let sheets = sheets(rehearsal, bundle, &wording).await?;
    let model = |it: &Condition| Some(fact((&format!("Faces in {}", it.id), models::described(study, it)?)));
    let contents: Html = sheets
        .iter()
        .map(|it| html! { <li>{ &it.title }{ " " }<span class="muted">{ &it.note }</span></li> })
        .collect();
    Ok(html! {
        <main class="print">
            <h1>{ &study.title }</h1>
            <p>{ SCOPE }</p>
            { notices(&unfinished(bundle, &wording)) }
            <dl>{ for facts.map(fact) }{ for study.conditions.iter().filter_map(model) }</dl>
            <p class="print-button">{ button("Print, or save as a PDF", "primary", || drop(window().print())) }</p>
            <ol>{ contents }</ol>
            { for sheets.into_iter().enumerate().map(draw) }
        </main>
    })
}
