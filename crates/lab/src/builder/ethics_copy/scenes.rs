//! Pictures of scenes, and of the choices that they offer.

use affectarium_scenes::Seed;
use affectarium_scenes::line::{Action, LineRecord};
use affectarium_study::controller::Event;
use affectarium_study::format::Condition;
use affectarium_study::kinds::step::Typed;
use yew::prelude::*;

use super::scene_step::Scene;
use super::sheet::{Sheet, named, sheet};

/// How many stories are searched for the choices that a line can offer.
const STORIES: u64 = 50;

impl Scene<'_> {
    pub fn sheets(&self, conditions: &[&Condition]) -> Result<Vec<Sheet>, String> {
        let mut sheets = match self.step.kind.typed() {
            Typed::Media(media) => super::clips::sheets(self, media)?,
            // It is the game, which has its own pictures.
            Typed::Review(_) => Vec::new(),
            _ => self.pictures(conditions)?,
        };
        if self.step.marking().is_some() {
            sheets.push(sheet(
                "Marking moments",
                "Beneath it, while it plays.",
                self.rehearsal.marker(self.rehearsal.at(self.id, None)?),
            ));
        } else if let Typed::Comparison(_) = self.step.kind.typed() {
            let question = self.rehearsal.preference(self.rehearsal.at(self.id, None)?);
            sheets.push(sheet(
                "The choice",
                "After the story has played under two of those conditions.",
                question,
            ));
        }
        Ok(sheets)
    }

    fn pictures(&self, conditions: &[&Condition]) -> Result<Vec<Sheet>, String> {
        let mut sheets = Vec::new();
        for condition in conditions {
            let note = format!("In the condition {}.", named(condition));
            sheets.push(sheet("A moment of the scene", &note, self.still(condition)?));
        }
        if let (Typed::Line(_), Some(condition)) = (self.step.kind.typed(), conditions.first()) {
            for action in self.offers(condition)? {
                let choice = self.rehearsal.line_choice(self.rehearsal.at(self.id, None)?, action);
                sheets.push(sheet("A choice in the scene", "The scene waits for the answer.", choice));
            }
        }
        if let Some(story) = self.step.kind.typed().story() {
            for path in story.files(self.step) {
                sheets.push(super::script::sheet(path, &self.bundle.file(path)?, self.wording));
            }
        }
        Ok(sheets)
    }

    /// The line, the dungeon and a story are shown at a moment when their faces show something, and any other scene as it
    /// begins.
    fn still(&self, condition: &Condition) -> Result<Html, String> {
        let Some(stage) = self.stills.get(&(self.id.into(), condition.id.clone())).cloned() else {
            let waiting = self.rehearsal.at(self.id, Some(&condition.id))?;
            let index = waiting.run().map_or(0, |run| run.visit().index);
            return Ok(self.rehearsal.still(self.rehearsal.after(waiting, Event::Start(index))));
        };
        let dir = if self.wording.is_right_to_left() { "rtl" } else { "ltr" };
        Ok(
            html! { <div class="print-scene" inert=true lang={self.wording.code().to_owned()} {dir}>{ stage }</div> },
        )
    }

    /// A line whose participant, if it has one, always waits, with what they were offered.
    fn waited(&self, condition: &Condition, seed: Seed) -> Result<(LineRecord, Vec<Action>), String> {
        let mut offers = Vec::new();
        loop {
            match self.bundle.play_line(self.step, condition, seed, &vec![Action::Wait; offers.len()])? {
                (record, None) => return Ok((record, offers)),
                (_, Some(offer)) => offers.push(offer),
            }
        }
    }

    fn offers(&self, condition: &Condition) -> Result<Vec<Action>, String> {
        let mut found = Vec::new();
        for seed in 0..STORIES {
            let (record, offers) = self.waited(condition, Seed(seed))?;
            for offer in offers {
                if !found.contains(&offer) {
                    found.push(offer);
                }
            }
            if record.player.is_none()
                || [Action::Pass, Action::Protest].iter().all(|all| found.contains(all))
            {
                break;
            }
        }
        Ok(found)
    }
}
