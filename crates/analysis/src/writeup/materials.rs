//! The scenes and clips that participants see.

use affectarium_study::Bundle;
use affectarium_study::format::{MarkingKind, Pooled, Step};
use affectarium_study::kinds::step::story::Story;
use affectarium_study::kinds::step::{Kind, Typed};
use serde_json::Value;

use super::Writer;
use crate::document::Block;
use crate::{apa, counted};

fn entries(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn cast(bundle: &Bundle, path: &str) -> &'static str {
    let people = bundle.files.get(path).map_or(&[][..], |cast| entries(&cast["people"]));
    match people.iter().filter(|person| person["photos"].is_object()).count() {
        0 => "drawn",
        photographed if photographed == people.len() => "photographed",
        _ => "drawn or photographed",
    }
}

fn stories(bundle: &Bundle, step: &Step, story: &Story) -> String {
    let one = |path: &str| {
        let file = bundle.files.get(path).unwrap_or(&Value::Null);
        let (people, beats) = (entries(&file["characters"]).len(), entries(&file["beats"]));
        let choices = if beats.iter().any(|beat| !entries(&beat["choices"]).is_empty()) {
            ", with choices"
        } else {
            ""
        };
        format!("{path} ({}, {}{choices})", counted(people, "character"), counted(beats.len(), "beat"))
    };
    let files = Vec::from_iter(story.files(step).map(one));
    format!("told in text with {} portraits: {}", cast(bundle, &story.cast), apa::listed(&files))
}

/// Nothing for a step that shows no stimulus.
fn material(bundle: &Bundle, step: &Step) -> Option<String> {
    let shown = match step.kind.typed() {
        Typed::Line(line) => {
            let role = if line.settings.participant_place.is_some() { "to stand in" } else { "to watch" };
            let people = format!("{} {} people", line.settings.people, cast(bundle, line.cast));
            format!(
                "a purchase line of {people} who wait, pass and protest, {role} (after Manavalan, Bulitko and Spetch, 2015)"
            )
        }
        Typed::Dungeon(dungeon) => {
            let role = if dungeon.watch.is_some() || !step.stimuli.is_empty() {
                "to watch as a recording"
            } else {
                "to play"
            };
            format!("a two-dimensional dungeon game with a portrait of its hero, {role} (after Vieira, 2021)")
        }
        Typed::Story(story) => format!("a story {}", stories(bundle, step, story)),
        Typed::Comparison(it) => {
            let (how, tie) = (
                if it.in_turn { "in turn" } else { "side by side, or in turn in a narrow window" },
                if it.allow_tie { "with" } else { "without" },
            );
            format!(
                "a choice between two conditions, {tie} ties, shown {how}, on sides drawn at random. Both show one story, {}",
                stories(bundle, step, &it.story)
            )
        }
        Typed::Media(media) => {
            let clips = counted(media.variants(&bundle.study, step).len(), "file");
            let extras =
                [(media.captions.is_some(), ", with captions"), (media.sound_check, ", after a sound check")];
            let extras: String = extras.into_iter().filter(|it| it.0).map(|it| it.1).collect();
            format!("a clip that cannot be skipped, from {clips} ({}){extras}", media.file)
        }
        Typed::Faces(faces) => {
            let names = Vec::from_iter(faces.expressions.iter().map(ToString::to_string));
            format!(
                "{} faces, {} pixels wide, to be named as {}",
                cast(bundle, faces.cast().unwrap_or_default()),
                faces.size_px,
                super::either(&names)
            )
        }
        Typed::Review(review) => match review.moments {
            Some(moments) => format!(
                "a replay of up to {} of the same game, {} s each",
                counted(moments as usize, "moment"),
                review.seconds
            ),
            None => "a replay of the same game".into(),
        },
        Typed::Consent(_)
        | Typed::Text(_)
        | Typed::Questionnaire(_)
        | Typed::ScreenOut(_)
        | Typed::Repeat(_)
        | Typed::Debrief(_)
        | Typed::Done(_) => return None,
    };
    let seeds = step.stimuli.iter().filter(|it| matches!(it, Pooled::Seed(_))).count();
    let pool = match step.stimuli.len() {
        0 | 1 => String::new(),
        count => format!(
            " A pool of {count} {} is dealt evenly over conditions and participants.",
            if seeds > 0 { "fixed scenes" } else { "stimuli" }
        ),
    };
    let marks = step.marking().map_or("", |marking| match marking.by {
        MarkingKind::Dial => " As it plays, a dial from 0 (wrong) to 100 (right) is recorded.",
        _ => " As it plays, a press marks a moment that seems wrong.",
    });
    Some(format!("{shown}.{pool}{marks}"))
}

impl Writer<'_> {
    pub(super) fn materials(&self) -> Vec<Block> {
        let Some(bundle) = self.bundle() else { return vec![Block::Gap("the stimuli".into())] };
        let steps = || bundle.study.written_steps().into_iter().map(|(_, step)| step);
        let item = |(step, id): (&Step, String)| Some(format!("{id}: {}", material(bundle, step)?));
        let items = Vec::from_iter(steps().zip(bundle.study.written_ids()).filter_map(item));
        let mut blocks = Vec::new();
        if !items.is_empty() {
            blocks.extend([Block::Text(format!("The stimuli {}:", self.were())), Block::List(items)]);
        }
        if steps().any(|step| matches!(step.kind.typed(), Typed::Media(_))) {
            blocks.push(Block::Gap("what the clips show, and how they were made".into()));
        }
        blocks
    }
}
