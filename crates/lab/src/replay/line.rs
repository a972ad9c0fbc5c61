//! A line again, with each person's appraisals.

use std::sync::Arc;

use affectarium_face::CastFile;
use affectarium_lab_model::playing::Playing;
use affectarium_scenes::line::{Action, Beat, BeatKind, LineRecord, Outcome, RESOURCES, Standing};
use affectarium_study::kinds::step::Typed;
use affectarium_study::kinds::step::line::Line;
use affectarium_web::stage::line::{LEAD_IN_MS, duration_ms};
use yew::prelude::*;

use super::cues::{cues, events, fault};
use super::photographs::use_photographs;
use super::scene::{SceneProps, number, unplayable};
use super::stage::{Dressing, stage};
use super::transport::{Timelines, controls, face_label, use_clock};
use crate::widgets::table;

struct Scene {
    playing: Playing,
    record: LineRecord,
    beat_ms: f64,
    timelines: Timelines,
    /// The path of each photograph that was shown.
    photos: Vec<String>,
}

fn prepare(props: &SceneProps) -> Result<Scene, String> {
    let (log, visit) = (&props.log, props.visit()?);
    let record = visit.record.scene.as_ref().and_then(|scene| scene.line.clone());
    let (Typed::Line(Line { cast, settings, .. }), Some(record)) = (visit.kind(), record) else {
        return Err("it holds no line".into());
    };
    let known =
        record.beats.iter().flat_map(|beat| &beat.line).all(|it| (it.id as usize) < record.people.len());
    if !known
        || record.people.len() > 8
        || record.beats.len() > 1000
        || !(500..=20_000).contains(&settings.beat_ms)
    {
        return Err("its record is damaged".into());
    }
    let (cast, beat_ms): (CastFile, _) = (log.as_run.file(cast)?, f64::from(settings.beat_ms));
    let playing = Playing::recorded(&visit)?;
    let people = record.people.iter().filter_map(|member| cast.people.get(member.cast_index as usize));
    let paths = people.flat_map(|person| person.photos.iter().flatten().map(|(_, path)| path));
    Ok(Scene {
        photos: paths.cloned().collect(),
        timelines: Timelines::new(playing.strips()),
        playing,
        record,
        beat_ms,
    })
}

fn beat_at(record: &LineRecord, beat_ms: f64, time_ms: f64) -> Option<(usize, &Beat)> {
    let index = (((time_ms - LEAD_IN_MS) / beat_ms) as usize).min(record.beats.len().checked_sub(1)?);
    (time_ms >= LEAD_IN_MS).then(|| (index, &record.beats[index]))
}

#[function_component]
pub fn LineReplay(props: &SceneProps) -> Html {
    let scene = use_memo((), |()| prepare(props));
    let wording = use_memo((), |()| Arc::new(props.log.wording()));
    let clock = use_clock(scene.iter().map(|it| duration_ms(&it.record, it.beat_ms)).sum(), props.start_ms);
    let (photos, lacking) =
        use_photographs(&props.log, scene.iter().flat_map(|it| it.photos.clone()).collect());
    let Scene { playing, record, beat_ms, timelines, .. } = match &*scene {
        Ok(scene) => scene,
        Err(cause) => return unplayable(cause),
    };
    let (dressing, seconds) = (Dressing { photos, wording: (*wording).clone() }, clock.time_ms / 1000.0);
    let why = match beat_at(record, *beat_ms, clock.time_ms) {
        _ if playing.timeline().is_some() => {
            html! { <>{ cues(playing, seconds) }{ events(playing, seconds) }</> }
        }
        Some((index, beat)) => reasons(record, index, beat),
        None => html! { <p>{ "Nothing has happened yet. Press Play, or drag along the timeline." }</p> },
    };
    html! {
        <>
            { fault(playing) }
            { lacking }
            <div class="replay-line">{ stage(playing, clock.time_ms, &dressing) }</div>
            { controls(&clock, timelines) }
            <section class="reasons">
                <h2>{ "Why these faces" }</h2>
                { why }
            </section>
        </>
    }
}

pub fn beat_title(record: &LineRecord, at: usize) -> String {
    let phase = match record.beats[at].beat {
        BeatKind::Intend => "people decide whether to pass",
        BeatKind::Respond => "those being passed respond",
        BeatKind::Resolve => "each pass succeeds or fails",
        BeatKind::Serve => "the first in line is served",
    };
    format!("Beat {} of {}: {phase}", at + 1, record.beats.len())
}

pub fn deed(person: &Standing) -> &'static str {
    match (person.action, person.outcome) {
        (Action::Pass, Some(Outcome::Won)) => "got past",
        (Action::Pass, Some(Outcome::Lost)) => "failed to pass",
        (_, Some(Outcome::Won)) => "kept the place",
        (_, Some(Outcome::Lost)) => "was passed",
        (Action::Wait, None) => "waits",
        (Action::Pass, None) => "tries to pass",
        (Action::Protest, None) => "protests",
        (Action::Buy, None) => "buys",
    }
}

fn reasons(record: &LineRecord, index: usize, beat: &Beat) -> Html {
    let row = |person: &Standing| {
        let member = &record.people[person.id as usize];
        let appraised = (0..RESOURCES.len()).map(|resource| {
            let appraisal = person.appraisals.get(resource);
            appraisal
                .map_or("–".into(), |it| {
                    format!("α {}, β {}", number(it.desirability, 3), it.certainty.get())
                })
                .into()
        });
        let felt = person.emotions.each().map(|(_, intensity)| number(intensity, 3).into());
        let who = [html! { &member.name }, deed(person).into()];
        who.into_iter()
            .chain(appraised)
            .chain(felt)
            .chain([person.face, person.shown].map(face_label))
            .collect()
    };
    let head = [
        "Person",
        "Action",
        "Health",
        "Reputation",
        "Rank",
        "Joy",
        "Hope",
        "Distress",
        "Fear",
        "ACORE's face",
        "Shown",
    ];
    html! {
        <>
            <p class="muted">{ "α is how much a person cares about a resource, times its change; β is how certain that change is. A certain gain adds α to joy, and an uncertain one αβ to hope; losses feed distress and fear. Emotions fade at each beat, and the strongest is ACORE's face." }</p>
            { table(&beat_title(record, index), &head, beat.line.iter().map(row)) }
        </>
    }
}
