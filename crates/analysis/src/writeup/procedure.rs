//! What participants went through.

use affectarium_study::Bundle;
use affectarium_study::format::{Delivery, Step, StepKind, Study};
use affectarium_study::kinds::step::Typed;

use super::Writer;
use crate::document::Block;
use crate::{apa, counted};

fn step(bundle: &Bundle, step: &Step) -> Option<String> {
    let words = match step.kind.typed() {
        Typed::Consent(_) => "the briefing and consent".into(),
        Typed::Text(_) => "a page of text".into(),
        Typed::Questionnaire(_) => {
            let is_shuffled = matches!(step.kind, StepKind::Questionnaire { shuffle: true, .. });
            let retry = step.retry.as_ref().map(|it| {
                format!(
                    ", where a wrong answer led back to {}, at most {}",
                    it.from,
                    counted(it.times as usize, "time")
                )
            });
            let order = if is_shuffled { " in random order" } else { "" };
            counted(bundle.questions(step).len(), "question") + order + &retry.unwrap_or_default()
        }
        Typed::Line(_) => "the purchase line".into(),
        Typed::Dungeon(_) => "the dungeon".into(),
        Typed::Faces(_) => "faces to name".into(),
        Typed::Story(_) => "a story".into(),
        Typed::Media(_) => "a clip".into(),
        Typed::Review(_) => "the replay".into(),
        Typed::Comparison(_) => "the choices between two".into(),
        Typed::ScreenOut(_) => {
            return Some("screening, which ended the run of those who were not eligible".into());
        }
        Typed::Repeat(_) => {
            let StepKind::Repeat { steps } = &step.kind else { return None };
            format!(
                "the trials, each with {}",
                apa::listed(&Vec::from_iter(steps.iter().filter_map(|it| self::step(bundle, it))))
            )
        }
        Typed::Debrief(_) => "the debrief".into(),
        Typed::Done(_) => return None,
    };
    Some(match (&step.only[..], step.when.is_empty()) {
        ([], true) => words,
        ([], false) => words + " (for some)",
        (only, _) => format!("{words} (in {} only)", apa::listed(only)),
    })
}

fn setting(study: &Study) -> String {
    let place =
        if study.lab_mode { "in a web browser, taking turns at one computer" } else { "in a web browser" };
    let mut text = format!("The study ran {place}, on Affectarium.");
    let (width, height) = (study.requires.min_width, study.requires.min_height);
    if width + height > 0 {
        text += &format!(" It required a window of at least {width} × {height} pixels.");
    }
    text + match study.delivery {
        Delivery::Datapipe { .. } => {
            " Data were sent through DataPipe at the end, so drop-outs left no record."
        }
        Delivery::Jatos => " Data were sent to a JATOS server after each step.",
        Delivery::Collector { .. } => " Data were sent to a server after each step.",
        _ => "",
    }
}

impl Writer<'_> {
    pub(super) fn procedure(&self) -> Vec<Block> {
        let Some(bundle) = self.bundle() else { return vec![Block::Gap("the procedure".into())] };
        let steps =
            bundle.study.steps.iter().filter_map(|it| step(bundle, it)).map(|it| apa::capitalised(&it) + ".");
        vec![
            Block::Text(setting(&bundle.study) + " Its parts were, in this order:"),
            Block::List(steps.collect()),
        ]
    }
}
