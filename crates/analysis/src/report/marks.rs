//! The section on when belief broke.

use serde_json::{Value, json};

use super::Report;
use crate::apa;
use crate::document::{Block, Moment, Section, lines};
use crate::marks::REACTION_MS;
use crate::participant::Participant;
use crate::results::marks::{BIN_MS, Course, Suspect, courses, moment, suspects};

/// The table has this many rows beyond those that are significant.
const RUNNERS_UP: usize = 10;

fn seconds(ms: impl Into<f64>) -> String {
    format!("{} s", apa::fixed(ms.into() / 1000.0, 1))
}

fn moment_json(it: &Moment) -> Value {
    json!({ "participant": it.run, "step": it.step, "trial": it.trial, "ms": it.ms, "replay": it.address() })
}

/// Each of one person's marks in a trial.
pub(super) fn of_trial(person: &Participant, trial: u32) -> Option<Block> {
    let own = person.marked.iter().filter(|marked| marked.occasion.trial == Some(trial));
    let row =
        |marked, ms: u32| (vec![seconds(ms)], Some(moment(person, marked, ms.saturating_sub(1000).into())));
    let rows: Vec<_> = own.flat_map(|marked| marked.presses.iter().map(move |&ms| row(marked, ms))).collect();
    (!rows.is_empty())
        .then(|| Block::Moments("Moments that they marked".into(), vec!["Marked at".into()], rows))
}

impl Report {
    fn is_found(&self, suspect: &Suspect) -> bool {
        suspect.p.is_some_and(|p| p < self.sample.catalogue.plan.alpha)
    }

    pub(super) fn marks_section(&self) -> Section {
        let mut section = Section { folded: false, ..Section::exploratory("When did it break?") };
        self.add_suspects(&mut section);
        let courses = courses(&self.sample);
        let plots = courses
            .chunk_by(|a, b| a.stimulus == b.stimulus)
            .map(|same| lines::marks(same, self.sample.stamp()));
        let row = |it: &Course| {
            let worst = it.worst.as_ref().map(|(bin, _)| {
                format!("{} ({})", seconds(*bin as u32 * BIN_MS), apa::percent(it.means[*bin]))
            });
            let agreement = it.agreement.map_or("–".into(), |icc| apa::bounded(icc, 2));
            let cells = vec![
                it.stimulus.into(),
                it.condition.into(),
                it.n.to_string(),
                agreement,
                worst.unwrap_or_default(),
            ];
            (cells, it.worst.as_ref().map(|worst| worst.1.clone()))
        };
        if !courses.is_empty() {
            let head = ["Stimulus", "Condition", "n", "Agreement", "Worst moment"].map(String::from).into();
            section.blocks.push(Block::Figures(plots.collect()));
            section.blocks.push(Block::Moments("Over time".into(), head, courses.iter().map(row).collect()));
            section.add(Block::Note, "Agreement is between any two people, over stretches of 2 s: 0 is none, and 1 is perfect (ICC 3,1).");
        }
        section
    }

    fn add_suspects(&self, section: &mut Section) {
        let (all, stamp) =
            (suspects(&self.sample), self.sample.stamp().map(|it| format!("[{it}] ")).unwrap_or_default());
        let (found, others): (Vec<&Suspect>, Vec<_>) = all.iter().partition(|it| self.is_found(it));
        if all.is_empty() {
            return;
        } else if found.is_empty() {
            section.add(
                Block::Result,
                format!("{stamp}No face at any kind of event was marked more than by chance."),
            );
        }
        for it in &found {
            let Suspect { condition, kind, face, saw, marked_by, .. } = it;
            let p = it.p.map(apa::p).unwrap_or_default();
            section.add(Block::Result, format!("{stamp}In {condition}, {face} at “{kind}”: marked by {marked_by} of {saw}, Holm-corrected {p}."));
        }
        let row = |it: &&Suspect| {
            let cells = vec![
                format!("{} at {}", it.face, it.kind),
                it.condition.into(),
                format!("{} of {}", it.marked_by, it.saw),
                apa::percent(it.rate),
                apa::percent(it.chance),
                it.p.map(apa::p_value).unwrap_or_default(),
                it.example.as_ref().map_or("", |example| example.1).into(),
            ];
            (cells, it.example.as_ref().map(|example| example.0.clone()))
        };
        let head = ["Face and event", "Condition", "Marked by", "Rate", "Chance", "p", "The model's reason"]
            .map(String::from);
        let rows = found.iter().chain(others.iter().take(RUNNERS_UP)).map(row);
        section.blocks.push(Block::Moments("The most marked".into(), head.into(), rows.collect()));
        let [soon, late] = [REACTION_MS.0, REACTION_MS.1].map(seconds);
        section.add(Block::Note, format!(
            "The rate is the share of such moments that had a mark {soon} to {late} later. Chance is the same for as many marks at \
             random times. Events that come close together share their marks, so look at the replay."
        ));
    }

    pub(super) fn marks_json(&self) -> Value {
        let course = |it: Course| {
            json!({
                "stimulus": it.stimulus, "condition": it.condition, "n": it.n, "by": if it.is_dial { "dial" } else { "press" },
                "bin_ms": BIN_MS, "means": it.means, "agreement": it.agreement.ok(), "worst": it.worst.map(|worst| moment_json(&worst.1)),
            })
        };
        let suspect = |it: Suspect| {
            json!({
                "condition": it.condition, "event": it.kind, "face": it.face, "saw": it.saw, "marked_by": it.marked_by,
                "rate": it.rate, "chance": it.chance, "p_corrected": it.p, "significant": self.is_found(&it),
                "example": it.example.as_ref().map(|example| moment_json(&example.0)), "why": it.example.map(|example| example.1),
            })
        };
        json!({
            "over_time": courses(&self.sample).into_iter().map(course).collect::<Value>(),
            "by_event": suspects(&self.sample).into_iter().map(suspect).collect::<Value>(),
        })
    }
}
