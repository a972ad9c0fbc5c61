//! Holds each track against the events of the study's stimuli.

use affectarium_emotion::Affect;
use affectarium_face::Mien;
use affectarium_scenes::plot::Plot;

use super::problem::{Problems, quote};
use super::{Code, models};
use crate::Bundle;
use crate::format::{Model, Study};
use crate::model::{At, Row, read_track};

const COLUMNS: &str = "A track has the columns stimulus, event or seconds, character, emotion and intensity.";

/// A stimulus's name and events, and whether the track's condition shows it.
type Known = (String, Plot, bool);

/// For a study without other errors.
pub(super) fn check(bundle: &Bundle, problems: &mut Problems) {
    let study = &*bundle.study;
    for condition in &study.conditions {
        let Some(Model::Track { file }) = &condition.model else { continue };
        let uses = |step: &crate::format::Step| {
            let is_shuffle = |it: &&crate::format::Condition| matches!(&it.model, Some(Model::Shuffled { of }) if *of == condition.id);
            study.conditions.iter().filter(is_shuffle).chain([condition]).any(|it| step.is_shown_in(it))
        };
        let takes = bundle.takes(0).unwrap_or_default();
        let known: Vec<Known> = takes
            .iter()
            .filter_map(|take| Some((take.staging.name.clone(), take.plot().ok()?, uses(take.step))))
            .collect();
        let (mut own, mut rows) = (Problems::default(), Vec::new());
        for row in read_track(bundle.text(file).unwrap_or_default()) {
            match row {
                _ if own.is_full() => break,
                Ok(row) => {
                    one_row(study, &known, &row, &mut own);
                    rows.push(row);
                }
                Err((line, message)) => own.error(Code::Track, &format!("line {line}"), message, COLUMNS),
            }
            own.drop_repeat();
        }
        if !rows.is_empty() && rows.iter().all(Row::is_blank) {
            own.error(
                Code::Track,
                "",
                "no row has an emotion",
                "Fill in the table, and save it before you open it.",
            );
        }
        if !own.has_errors() {
            known.iter().filter(|it| it.2).for_each(|(name, plot, _)| missing(name, plot, &rows, &mut own));
        }
        problems.absorb(file, own);
        for take in takes.iter().filter(|take| uses(take.step) && take.step.kind.typed().cast().is_some()) {
            let cues = take.performer(condition).map(|it| it.perform_alone().cues).unwrap_or_default();
            super::photographs::lacking(bundle, take.step, &cues, problems);
        }
    }
}

fn one_row(study: &Study, known: &[Known], row: &Row, problems: &mut Problems) {
    let path = format!("line {}", row.line);
    let Some((name, plot, _)) = known.iter().find(|(name, ..)| name.eq_ignore_ascii_case(&row.stimulus))
    else {
        return problems.unknown(
            Code::Track,
            &path,
            "stimulus",
            &row.stimulus,
            known.iter().map(|it| it.0.as_str()),
        );
    };
    let faces = plot.characters.iter().map(|character| character.id.as_str());
    if !faces.clone().any(|id| id.eq_ignore_ascii_case(&row.character)) {
        problems.unknown(Code::Track, &path, "character", &row.character, faces);
    }
    let (events, export) = (plot.events().count() as u32, "Export the events again.");
    match row.at {
        At::Event(id) if !(1..=events).contains(&id) => {
            problems.error(
                Code::Track,
                &path,
                format!("unknown event {id}: those of {name} run from 1 to {events}"),
                export,
            );
        }
        At::Seconds(seconds) if seconds > plot.seconds => {
            let message = format!("{seconds} s is after the end of {name}, at {:.1} s", plot.seconds);
            problems.error(Code::Track, &path, message, "Give times in seconds.");
        }
        At::Event(_) | At::Seconds(_) => {}
    }
    let mut affect = Affect::default();
    row.add_to(&mut affect);
    if let Err(message) = Mien::of(&affect, &study.emotions).map_err(|error| error.to_string()) {
        problems.error(Code::Track, &path, &message, models::advice(study, &message).unwrap_or_default());
    }
}

fn missing(name: &str, plot: &Plot, rows: &[Row], problems: &mut Problems) {
    let own: Vec<&Row> = rows.iter().filter(|row| row.stimulus.eq_ignore_ascii_case(name)).collect();
    if own.is_empty() {
        let message = format!("the rows for the stimulus {} are missing", quote(name));
        return problems.error(Code::Track, "", message, "Add them, or take it out of the pool.");
    }
    if own.iter().any(|row| matches!(row.at, At::Seconds(_))) {
        return;
    }
    let mut lacking = plot.moments.iter().flat_map(|moment| {
        let pairs = moment.event.iter().flat_map(|event| moment.ask.iter().map(move |who| (event, who)));
        let has = |id, who: &String| {
            own.iter().any(|row| row.at == At::Event(id) && row.character.eq_ignore_ascii_case(who))
        };
        pairs.filter(move |(event, who)| event.concerns(who) && !has(event.id, who))
    });
    if let Some((event, who)) = lacking.next() {
        let message = format!(
            "a row is missing for {who} at event {} of {name}, and {} more there",
            event.id,
            lacking.count()
        );
        problems.warning(
            Code::Track,
            "",
            message,
            "Without one, a face stays as it was. For no emotion, write \"neutral\".",
        );
    }
}
