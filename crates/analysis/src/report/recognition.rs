//! The confusion matrix of a face-recognition study, in words and as JSON.

use affectarium_emotion::Face;
use serde_json::{Value, json};

use super::Report;
use crate::apa;
use crate::counted;
use crate::document::{Block, Section, plot};
use crate::results::recognition::{Confusion, Score, Scores, confusions, slot};

impl Report {
    pub(super) fn recognition_sections(&self) -> Vec<Section> {
        let all = confusions(&self.sample);
        all.iter().map(|(step, it)| section(step, it, self.sample.stamp())).collect()
    }

    pub(super) fn recognition_json(&self) -> Value {
        confusions(&self.sample).iter().map(|(step, it)| (*step, to_json(it))).collect()
    }
}

fn section(step: &str, it: &Confusion, stamp: Option<&str>) -> Section {
    let (mut section, faces) = (Section::new(format!("Face recognition: {step}")), it.expressions());
    let chance = apa::percent(1.0 / faces.len() as f64);
    section.add(
        Block::Text,
        format!("From {}. Guessing would name {chance} correctly.", counted(it.n(), "participant")),
    );
    section.blocks.push(Block::Figures(vec![plot::confusion(step, it, stamp)]));
    let head = |first| std::iter::once(first).chain(faces.iter().map(|face| face.name())).collect::<Vec<_>>();
    let row = |first: &str, cell: &dyn Fn(usize) -> String| {
        std::iter::once(first.to_owned())
            .chain(faces.iter().map(|&face| cell(slot(face))))
            .collect::<Vec<_>>()
    };
    let counts =
        faces.iter().map(|&shown| row(shown.name(), &|named| it.counts[slot(shown)][named].to_string()));
    section.table("Confusion matrix: how often each expression was given each name", &head("Shown"), counts);
    let summary = |&face: &Face| {
        let (correct, interval) = it.correct(face);
        let interval = interval.map(|it| format!("[{}, {}]", apa::percent(it.low), apa::percent(it.high)));
        let precision = it.precision(face).map(apa::percent);
        vec![
            face.to_string(),
            apa::percent(correct),
            interval.unwrap_or("–".into()),
            precision.unwrap_or("–".into()),
        ]
    };
    let columns = ["Expression", "Named correctly", "95% CI", "Right when given as the name"];
    section.table("Each expression", &columns, faces.iter().map(summary));
    section.add(
        Block::Note,
        "Intervals are t intervals over participants; there is none where they all scored alike.",
    );
    let score = |Score { right, of }| if of == 0 { "–".into() } else { format!("{right}/{of}") };
    let people = it.people.iter().map(|(name, scores)| row(name, &|at| score(scores[at])));
    section.table("Each person: named correctly, of the times shown", &head("Person"), people);
    section
}

fn to_json(it: &Confusion) -> Value {
    let faces = it.expressions();
    let each = |value: &dyn Fn(Face) -> Value| {
        faces.iter().map(|&face| (face.name(), value(face))).collect::<Value>()
    };
    let scores = |scores: &Scores| {
        each(&|face| json!({ "right": scores[slot(face)].right, "of": scores[slot(face)].of }))
    };
    let summary = |face| {
        let (correct, interval) = it.correct(face);
        json!({ "correct": correct, "ci": interval.map(|it| [it.low, it.high]), "precision": it.precision(face) })
    };
    json!({
        "n": it.n(),
        "confusion": each(&|shown| each(&|named| it.counts[slot(shown)][slot(named)].into())),
        "expressions": each(&summary),
        "people": it.people.iter().map(|(name, own)| (name.as_str(), scores(own))).collect::<Value>(),
    })
}
