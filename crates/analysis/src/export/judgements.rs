//! The tables of marked moments, of choices between two, and of questions without an answer.

use super::sheet::Sheet;
use super::tables::{begin, by_occasion, people};
use crate::Report;

/// Those that the study has data for.
pub fn sheets(report: &Report) -> Vec<Sheet> {
    let mut all = Vec::new();
    all.extend(people(report).any(|person| !person.marked.is_empty()).then(|| marks(report)));
    all.extend(people(report).any(|person| !person.preferences.is_empty()).then(|| preferences(report)));
    all.extend(report.sample.catalogue.branches.then(|| unanswered(report)));
    all
}

fn marks(report: &Report) -> Sheet {
    let viewings = people(report).flat_map(|person| person.marked.iter().map(move |marked| (person, marked)));
    let rows =
        viewings.flat_map(|(person, marked)| marked.marks.iter().map(move |mark| (person, (marked, mark))));
    let mut sheet = begin("marks", rows);
    sheet.add("condition", "The trial's condition", |row| row.1.0.occasion.condition.clone());
    sheet.add("trial", "The trial's number, from 1", |row| row.1.0.occasion.trial);
    sheet.add("step", "The scene's step", |row| row.1.0.occasion.step.clone());
    sheet.add("stimulus", "What was watched, if others saw the very same", |row| row.1.0.name.clone());
    sheet.add("mark_ms", "When, on the clock of the scene or the clip", |row| row.1.1.ms);
    sheet.add("dial", "Where the dial then stood, from 0 to 100; empty for a press", |row| row.1.1.value);
    sheet.sheet
}

fn preferences(report: &Report) -> Sheet {
    let mut sheet = begin(
        "preferences",
        people(report).flat_map(|person| person.preferences.iter().map(move |it| (person, it))),
    );
    sheet.add("source", "The comparison's step, or the closing question", |row| row.1.source.clone());
    sheet.add("stimulus", "The story that both showed", |row| row.1.stimulus.clone());
    sheet.add("first", "The condition on the left, or shown first", |row| row.1.conditions[0].clone());
    sheet.add("second", "The other condition", |row| row.1.conditions[1].clone());
    sheet.add("in_turn", "Whether they were shown one after the other", |row| row.1.in_turn);
    sheet.add("first_won", "1 or 0, and 0.5 for a tie; empty if a model failed", |row| row.1.first_won);
    sheet.add("choice_ms", "Milliseconds from the choice's appearing to the click", |row| {
        row.1.response_ms.map(|ms| ms as f64)
    });
    sheet.sheet
}

fn unanswered(report: &Report) -> Sheet {
    let mut sheet = by_occasion("unanswered", report, |person| &person.unanswered);
    sheet.add("item", "The question's id; the codebook has a row for each", |row| row.1.1.0.clone());
    let why = |shown| if shown { "left_blank" } else { "not_shown" };
    sheet.add("why", "Why it has no answer", |row| why(row.1.1.1)).values = "left_blank | not_shown".into();
    sheet.sheet
}
