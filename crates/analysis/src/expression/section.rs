//! The repertoire as a section of a document.

use std::collections::BTreeSet;

use affectarium_emotion::Face;

use super::warnings::Replayed;
use super::{Repertoire, Row, Tally};
use crate::document::{Block, Grid, Section, Share};
use crate::participant::slot;
use crate::{apa, counted};

const TITLE: &str = "What each condition shows, and when";
/// Many conditions have very many pairs.
const MAX_WARNINGS: usize = 6;

impl Repertoire {
    /// A pointer to the section, if that has warnings.
    pub fn notice(&self, replayed: &Replayed) -> Option<String> {
        let count = self.warnings(replayed).len();
        (count > 0).then(|| {
            format!(
                "There {} under “{TITLE}”, at the end.",
                match count {
                    1 => "is a warning".into(),
                    _ => format!("are {count} warnings"),
                }
            )
        })
    }

    /// Nothing if there was no scene.
    pub fn section(&self, replayed: &Replayed) -> Option<Section> {
        self.scenes.first_key_value()?;
        let (mut section, warnings) = (Section::new(TITLE), self.warnings(replayed));
        section
            .blocks
            .extend(warnings.iter().take(MAX_WARNINGS).map(|it| Block::Warning(it.message.clone())));
        if let Some(more @ 1..) = warnings.len().checked_sub(MAX_WARNINGS) {
            section.add(Block::Note, format!("The JSON has {}.", counted(more, "further warning")));
        }
        for (scene, tallies) in self.each() {
            let amount = |&(id, tally): &(&str, &Tally)| {
                let strength = tally.strength().map_or("–".into(), |it| apa::bounded(it, 2));
                let (amount, rate) = (apa::percent(tally.amount()), apa::fixed(tally.rate(), 1));
                vec![id.into(), tally.scenes.to_string(), amount, strength, rate]
            };
            section.table(
                &format!("Amount and rate of expression in the {scene}"),
                &["Condition", "Scenes", "Time not neutral", "Mean strength", "Changes of face a minute"],
                tallies.iter().map(amount),
            );
            section.blocks.extend(grid(scene, &tallies).map(Block::Grid));
        }
        section.add(
            Block::Note,
            "An event's face is the one on screen a tenth of a second later, on each character whom it affects; n counts \
             those faces. Joy, hope, relief and pride are pleasant.",
        );
        Some(section)
    }
}

fn grid(scene: &'static str, tallies: &[(&str, &Tally)]) -> Option<Grid> {
    let rows = || tallies.iter().flat_map(|(_, tally)| &tally.events);
    let kinds: BTreeSet<&str> = rows().map(|(&kind, _)| kind).collect();
    let is_shown = |&face: &Face| rows().any(|(_, row)| row.counts[slot(face)] > 0);
    let faces: Vec<Face> = Face::ALL.iter().copied().filter(is_shown).collect();
    let cells = |row: &Row| {
        let example = |face: Face| row.examples[slot(face)].clone();
        let (pleasant, commonest) = row.pleasant();
        let each = faces.iter().map(|&face| Share {
            share: row.share(face),
            face: Some(face),
            example: example(face),
        });
        each.chain([Share { share: pleasant, face: None, example: commonest.and_then(example) }]).collect()
    };
    let group = |kind: &str| {
        let met = tallies.iter().filter_map(|&(id, tally)| Some((id, tally.events.get(kind)?)));
        (kind.to_owned(), met.map(|(id, row)| (id.to_owned(), row.n(), cells(row))).collect())
    };
    (!kinds.is_empty()).then(|| Grid {
        id: scene,
        caption: format!("Faces by kind of event in the {scene}"),
        columns: faces.iter().map(|face| face.name()).chain(["pleasant"]).collect(),
        groups: kinds.iter().copied().map(group).collect(),
    })
}
