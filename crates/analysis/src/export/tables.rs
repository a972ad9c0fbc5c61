//! The exported tables.

use std::collections::BTreeSet;

use affectarium_emotion::Face;
use affectarium_study::format::Response;
use affectarium_study::kinds::question::Values;

use super::sheet::{Builder, Cell, Sheet};
use super::spelled;
use crate::catalogue::{Asked, Origin};
use crate::participant::{Given, Occasion, Participant, Scene, slot};
use crate::table::combinations;
use crate::{Report, Standing};

/// Every data sheet. Only `participants` has those who were excluded, so that none is analysed by oversight.
pub fn sheets(report: &Report, recruiter_ids: bool) -> Vec<Sheet> {
    let items = item_ids(report);
    let is_item = |given: &Given| items.contains(given.question.as_str());
    let mut all = vec![answers("long", report, &is_item), wide(report), participants(report, recruiter_ids)];
    if report.sample.catalogue.is_from_logs() {
        all.extend([answers("answers", report, &|given| !is_item(given)), scenes(report)]);
    }
    all.extend(people(report).any(|person| !person.namings.is_empty()).then(|| faces(report)));
    all.extend(people(report).any(|person| !person.choices.is_empty()).then(|| choices(report)));
    all.extend(people(report).any(|person| !person.decisions.is_empty()).then(|| decisions(report)));
    all.extend(people(report).any(|person| !person.viewings.is_empty()).then(|| clips(report)));
    all.extend(super::judgements::sheets(report));
    all
}

fn item_ids(report: &Report) -> BTreeSet<&str> {
    report.sample.catalogue.ratings().map(|asked| &*asked.question.id).collect()
}

/// The columns that every sheet begins with.
pub(super) fn begin<'a, T>(
    name: &'static str,
    rows: impl Iterator<Item = (&'a Participant, T)>,
) -> Builder<(&'a Participant, T)> {
    let mut sheet = Builder::new(name, rows);
    sheet.add("participant", "The run's id", |row| row.0.id.clone());
    sheet.add("simulated", "Whether a program, not a person, gave the answers", |row| row.0.simulated);
    sheet.add("pilot", "Whether it was a pilot run", |row| row.0.pilot);
    sheet
}

pub(super) fn people(report: &Report) -> impl Iterator<Item = &Participant> {
    report.sample.analysed.iter().map(|person| &**person)
}

fn cell(value: &Response) -> Cell {
    value.number().map_or_else(|| spelled(value).into(), Cell::Number)
}

fn conditions(report: &Report) -> String {
    let named = |(id, label): &(String, String)| {
        if label.is_empty() { id.clone() } else { format!("{id} = {label}") }
    };
    report.sample.catalogue.conditions.iter().map(named).collect::<Vec<_>>().join(" | ")
}

fn values(asked: &Asked) -> String {
    match asked.question.values() {
        Values::Scale(scale) => {
            let labels = scale.labels.iter().map(|(rating, label)| format!(" | {rating} = {label}"));
            format!("{} to {}{}", scale.least, scale.most, labels.collect::<String>())
        }
        Values::One { options, .. } | Values::Several { options } | Values::Ranked { options } => {
            options.join(" | ")
        }
        Values::Number { .. } | Values::Text => String::new(),
    }
}

/// Adds the column of stimuli, if the study has a pool of them.
fn stimulus<R>(report: &Report, sheet: &mut Builder<R>, names: impl Fn(&R) -> String) {
    let stimuli = &report.sample.catalogue.stimuli;
    if !stimuli.is_empty() {
        let about =
            "What was dealt from the pool of stimuli. Those of a trial's several scenes are joined by |";
        sheet.add("stimulus", about, names).values = stimuli.join(" | ");
    }
}

fn answers(name: &'static str, report: &Report, wanted: &dyn Fn(&Given) -> bool) -> Sheet {
    let rows = people(report).flat_map(|person| person.answers.iter().map(move |given| (person, given)));
    let mut sheet = begin(name, rows.filter(|row| wanted(row.1)));
    sheet
        .add("condition", "The trial's condition; empty outside a trial", |row| row.1.condition.clone())
        .values = conditions(report);
    sheet.add("item", "The question's id; the codebook has a row for each", |row| row.1.question.clone());
    sheet.add("value", "One answer. Several choices are joined by |", |row| cell(&row.1.value));
    if report.sample.catalogue.is_from_logs() {
        sheet.add("trial", "The trial's number, from 1", |row| row.1.trial);
        let about = "Milliseconds from the page's appearing to the answer's last change";
        sheet.add("response_ms", about, |row| row.1.response_ms.map(|ms| ms as f64));
        stimulus(report, &mut sheet, |row| row.0.stimuli(row.1.trial));
    } else {
        sheet.add("group", "The participant's group", |row| row.0.group.clone());
    }
    levels(report, &mut sheet, true, |row| row.1.condition.as_ref());
    sheet.sheet
}

/// Adds a column for each factor, or only for those between subjects.
fn levels<R>(
    report: &Report,
    sheet: &mut Builder<R>,
    within_too: bool,
    condition: impl Fn(&R) -> Option<&String>,
) {
    let catalogue = &report.sample.catalogue;
    let cells = combinations(&catalogue.crossed);
    for (index, factor) in
        catalogue.crossed.iter().enumerate().filter(|(_, it)| within_too || !it.is_within())
    {
        let level = |row: &R| {
            let id = condition(row)?;
            Some(&factor.levels[cells[catalogue.condition_ids().position(|it| it == id)?][index]])
        };
        sheet.add(&factor.name, "The level of this factor", level).values = factor.levels.join(" | ");
    }
}

fn describe<T>(report: &Report, sheet: &mut Builder<(&Participant, T)>) {
    if report.sample.catalogue.is_from_logs() {
        sheet.add("order", "The condition of each trial, joined by |", |row| row.0.order.join("|"));
        sheet.add("device", "The input device used longest in the dungeon", |row| {
            row.0.device.map(|it| it.name())
        });
        sheet.add("language", "The tag of the language that was read", |row| row.0.language.clone());
        sheet.add("reduced_motion", "Whether the participant's system asked for less animation", |row| {
            row.0.reduced_motion
        });
        sheet.add("seconds", "From consent to the last answer", |row| row.0.seconds);
    } else {
        sheet.add("group", "The participant's group", |row| row.0.group.clone());
    }
}

fn wide(report: &Report) -> Sheet {
    let (catalogue, mut sheet) = (&report.sample.catalogue, begin("wide", people(report).zip(0..)));
    describe(report, &mut sheet);
    if !catalogue.within {
        let rated = |person: &Participant| person.answers.iter().find_map(|given| given.condition.clone());
        let condition = |row: &(&Participant, usize)| row.0.order.first().cloned().or_else(|| rated(row.0));
        sheet.add("condition", "The participant's condition", condition).values = conditions(report);
    }
    levels(report, &mut sheet, false, |row| row.0.answers.iter().find_map(|given| given.condition.as_ref()));
    for asked in catalogue.asked.iter().filter(|asked| asked.conditions.is_empty()) {
        let id = &asked.question.id;
        sheet
            .add(id, &asked.wording(), |row| row.0.given(id, None).next().map(|it| cell(&it.value)))
            .values = values(asked);
        if asked.origin == Origin::Branch {
            let about = format!("Whether {id} was asked. If so, an empty cell there was left blank");
            sheet.add(&format!("{id}_shown"), &about, |row| {
                row.0.given(id, None).next().is_some()
                    || row.0.unanswered.iter().any(|(_, gap)| gap.0 == *id && gap.1)
            });
        }
    }
    for asked in catalogue.ratings() {
        let id = &asked.question.id;
        let columns = match catalogue.within {
            true => asked.conditions.chunks(1).map(|one| (format!("{id}_{}", one[0]), one)).collect(),
            false => vec![(id.clone(), asked.conditions.as_slice())],
        };
        for (name, conditions) in columns {
            let about =
                format!("{} (the mean of the repeats in {})", asked.wording(), conditions.join(" or "));
            let means = report.sample.table.answers(id, conditions).averaged();
            let mean = |row: &(&Participant, usize)| means.cells.iter().find_map(|cell| cell.value_of(row.1));
            sheet.add(&name, &about, mean).values = values(asked);
        }
    }
    sheet.sheet
}

fn participants(report: &Report, recruiter_ids: bool) -> Sheet {
    let mut sheet = begin::<&Standing>("participants", report.standings().iter().map(|it| (&*it.person, it)));
    sheet.add("analysed", "Whether they are in the analysis and in the other tables", |row| row.1.counts);
    sheet.add("exclusion", "Why not", |row| report.sample.reasons(row.1).join(" | "));
    describe(report, &mut sheet);
    if report.sample.catalogue.is_from_logs() {
        sheet.add("stopped_at", "For an unfinished run, its last step", |row| {
            row.0.stopped_at.clone().map(|it| it.1)
        });
        sheet.add("hidden_seconds", "How long the tab was hidden", |row| row.0.hidden_seconds);
        sheet.add(
            "lacks_recruiter_id",
            "Whether the study records a recruiter's id, and the run has none",
            |row| row.0.lacks_id,
        );
        sheet.add(
            "after_withdrawal",
            "Whether the browser had withdrawn before, and shown the debrief",
            |row| row.0.after_withdrawal,
        );
        // A recruiter knows to the second when each person began, so the time is as good as their id.
        let letters = if recruiter_ids { usize::MAX } else { "2021-10-31".len() };
        sheet.add("started", "When they consented, in UTC", |row| {
            row.0.started_at.chars().take(letters).collect::<String>()
        });
        sheet.add("version", "The version of the study that they saw", |row| row.1.version.clone());
    }
    let parameters: BTreeSet<&String> =
        report.standings().iter().flat_map(|it| it.person.recruiter.keys()).collect();
    for name in parameters.into_iter().filter(|_| recruiter_ids) {
        sheet.add(name, "From the recruiter's link. It may identify the participant", |row| {
            row.0.recruiter.get(name).cloned()
        });
    }
    if report.sample.catalogue.is_from_logs() {
        let about = "The trials in which the model or a clip failed, joined by |. The other tables hold nothing of them";
        if report.standings().iter().any(|it| it.person.sent_back > 0) {
            sheet.add("sent_back", "How often a comprehension check sent them back", |row| row.0.sent_back);
        }
        sheet.add("failed_trials", about, |row| {
            row.0.failures.iter().map(|failure| failure.trial.to_string()).collect::<Vec<_>>().join("|")
        });
    }
    sheet.sheet
}

fn scenes(report: &Report) -> Sheet {
    let rows = || people(report).flat_map(|person| person.scenes.iter().map(move |scene| (person, scene)));
    let mut sheet = begin::<&Scene>("scenes", rows());
    sheet.add("condition", "The trial's condition", |row| row.1.condition.clone()).values =
        conditions(report);
    sheet.add("trial", "The trial's number, from 1", |row| row.1.trial);
    sheet.add("step", "The scene's step", |row| row.1.step.clone());
    sheet.add("scene_seconds", "How long the scene ran", |row| row.1.seconds);
    sheet.add("restarts", "How often it was interrupted and began again", |row| row.1.restarts);
    let dungeon = rows().any(|row| row.1.dungeon.is_some());
    if dungeon {
        sheet.add("deaths", "How often the hero died", |row| {
            row.1.dungeon.as_ref().map(|it| it.deaths as u32)
        });
        sheet.add("reached_exit", "Whether the game ended at the exit", |row| {
            row.1.dungeon.as_ref().map(|it| it.reached_exit)
        });
        sheet.add("dropped_frames", "Frames missed, against sixty a second", |row| {
            row.1.dungeon.as_ref().map(|it| it.dropped_frames)
        });
    }
    for &face in Face::ALL {
        let at = slot(face);
        sheet.add(
            &format!("time_{face}"),
            &format!("The share of the time that {face} was on screen"),
            |row| row.1.shown[at],
        );
        let mut weighted = |name: &str, what: &str, share: &dyn Fn(&Scene) -> Option<f64>| {
            let about = format!("The frequency of {face} {what}, each moment weighted by its magnitude");
            sheet.add(&format!("{name}_{face}"), &about, |row| share(row.1));
        };
        if face != Face::Neutral {
            weighted("weighted", "on screen", &|scene| Some(scene.weighted[at]));
        }
        // A hero's mind has only the first six faces.
        if face != Face::Neutral && face.expression().is_some() && dungeon {
            weighted("passive", "about things in sight", &|scene| Some(scene.dungeon.as_ref()?.passive?[at]));
            weighted("active", "about what had just happened", &|scene| {
                Some(scene.dungeon.as_ref()?.active?[at])
            });
        }
    }
    let about = "How often a character's face became another, for each minute on screen";
    sheet.add("changes_a_minute", about, |row| row.1.changes_a_minute);
    stimulus(report, &mut sheet, |row| row.1.stimulus.clone().unwrap_or_default());
    sheet.sheet
}

fn faces(report: &Report) -> Sheet {
    let mut sheet =
        begin("faces", people(report).flat_map(|person| person.namings.iter().map(move |it| (person, it))));
    sheet.add("step", "The step, and its condition if it has one", |row| row.1.0.clone());
    sheet.add("person", "Whose face it was", |row| row.1.1.person.clone());
    sheet.add("shown", "The expression shown", |row| row.1.1.shown.name());
    sheet.add("named", "The expression chosen", |row| row.1.1.named.name());
    sheet.add("naming_ms", "Milliseconds from the face's appearing to the answer", |row| {
        row.1.1.response_ms as f64
    });
    sheet.sheet
}

fn choices(report: &Report) -> Sheet {
    let mut sheet =
        begin("choices", people(report).flat_map(|person| person.choices.iter().map(move |it| (person, it))));
    sheet.add("condition", "The trial's condition", |row| row.1.1.clone()).values = conditions(report);
    sheet.add("trial", "The trial's number, from 1", |row| row.1.0);
    sheet.add("beat", "The beat that the choice decided, from 1", |row| row.1.2.beat);
    sheet.add("offered", "What they could do instead of waiting", |row| row.1.2.offered.name());
    sheet.add("action", "What they did", |row| row.1.2.action.name());
    sheet.add("choice_ms", "Milliseconds from the choice's appearing to the click", |row| {
        row.1.2.response_ms as f64
    });
    stimulus(report, &mut sheet, |row| row.0.stimuli(row.1.0));
    sheet.sheet
}

/// A sheet with a row for each of something that people's steps recorded.
pub(super) fn by_occasion<'a, T>(
    name: &'static str,
    report: &'a Report,
    recorded: fn(&Participant) -> &[(Occasion, T)],
) -> Builder<(&'a Participant, &'a (Occasion, T))> {
    let mut sheet =
        begin(name, people(report).flat_map(|person| recorded(person).iter().map(move |it| (person, it))));
    sheet.add("condition", "The trial's condition", |row| row.1.0.condition.clone()).values =
        conditions(report);
    sheet.add("trial", "The trial's number, from 1", |row| row.1.0.trial);
    sheet.add("step", "The scene's step", |row| row.1.0.step.clone());
    stimulus(report, &mut sheet, |row| row.1.0.stimulus.clone().unwrap_or_default());
    sheet
}

fn decisions(report: &Report) -> Sheet {
    let mut sheet = by_occasion("decisions", report, |person| &person.decisions);
    sheet.add(
        "story_beat",
        "The beat that offered the choice, by its place in the story's file, from 1",
        |row| row.1.1.beat,
    );
    sheet.add("option", "Which choice was taken, from 1", |row| row.1.1.option);
    sheet.add("option_text", "What it says in the story's file", |row| row.1.1.text.clone());
    sheet.add("choice_ms", "Milliseconds from the choice's appearing to the click", |row| {
        row.1.1.response_ms as f64
    });
    sheet.sheet
}

fn clips(report: &Report) -> Sheet {
    let mut sheet = by_occasion("clips", report, |person| &person.viewings);
    sheet.add("clip", "The file that was shown", |row| row.1.1.file.clone());
    sheet.add("clip_seconds", "Its length, as the browser found it", |row| row.1.1.seconds);
    sheet.add("watched_seconds", "How far it was played without a gap", |row| row.1.1.watched_seconds);
    sheet.add("waited_ms", "How long it was waited for before it played", |row| row.1.1.waited_ms);
    sheet.add("stalls", "How often it stood still for want of data", |row| row.1.1.stalls.len() as u32);
    sheet.add("stalled_ms", "For how long in all", |row| {
        row.1.1.stalls.iter().fold(0.0, |sum, it| sum + f64::from(it.1))
    });
    sheet.add("seeks", "How often something tried to move it ahead", |row| row.1.1.seeks);
    sheet.add("retries", "How often it failed before it played", |row| row.1.1.faults.len() as u32);
    sheet.add(
        "sound_check_tries",
        "How many answers the sound check took, if it came before this clip",
        |row| Some(row.1.1.sound_check.len() as u32).filter(|&tries| tries > 0),
    );
    sheet.sheet
}

/// A row for each column of each sheet, and for each question.
pub fn codebook(report: &Report, sheets: &[Sheet]) -> Sheet {
    let stamp = report
        .sample
        .stamp()
        .map(|stamp| ["all".into(), "simulated, pilot".into(), "notice".into(), stamp.into(), String::new()]);
    let columns = sheets.iter().flat_map(|sheet| {
        let file = format!("{}.csv", sheet.name);
        sheet.columns.iter().map(move |it| {
            [file.clone(), it.name.clone(), it.kind().into(), it.about.clone(), it.values.clone()]
        })
    });
    let items = item_ids(report);
    let questions = report.sample.catalogue.asked.iter().map(|asked| {
        let rated = items.contains(asked.question.id.as_str());
        let file = if rated { "long.csv" } else { "answers.csv" };
        [file.into(), asked.question.id.clone(), "item".into(), asked.wording(), values(asked)]
    });
    let mut sheet =
        Builder::<[String; 5]>::new("codebook", stamp.into_iter().chain(columns).chain(questions));
    for (index, name) in ["file", "name", "type", "description", "values"].into_iter().enumerate() {
        sheet.add(name, "", |row| row[index].clone());
    }
    sheet.sheet
}
