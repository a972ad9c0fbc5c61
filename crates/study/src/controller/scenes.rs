//! The steps that take more than one action: lines, dungeons and faces to name.

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::DungeonChunk;
use affectarium_scenes::line::Action;

use super::Run;
use crate::Page;
use crate::format::StepKind;
use crate::log::{Choice, Naming, Rules, SceneRecord};

impl Run {
    pub(super) fn start_scene(&mut self, page: &Page) {
        let rules_version = match page.step.kind {
            _ if self.state.playing => return,
            StepKind::Line { .. } => Rules::CURRENT.line,
            StepKind::Dungeon { .. } => Rules::CURRENT.dungeon,
            _ => return,
        };
        let (started_ms, step) = (self.state.clock_ms, self.current());
        let restarts = step.scene.as_ref().map_or(0, |scene| scene.restarts);
        step.scene = Some(SceneRecord { rules_version, started_ms, restarts, ..SceneRecord::default() });
        self.state.playing = true;
        self.changed();
    }

    /// Whether the chunk followed on from the dungeon in play.
    pub(super) fn append(&mut self, chunk: DungeonChunk) -> bool {
        let (playing, step) = (self.state.playing, self.current());
        let Some(scene) = step.scene.as_mut().filter(|_| playing && step.kind == "dungeon") else {
            return false;
        };
        let appended = scene.dungeon.get_or_insert_default().append(chunk).is_ok();
        self.log.revision += u32::from(appended);
        appended
    }

    pub(super) fn end_scene(&mut self, page: &Page) {
        let bundle = self.log.as_run.clone();
        let seed = page.seed(&bundle.study, self.log.seed);
        let playing = self.state.playing;
        let Some((scene, trial)) = self.current().scene.as_mut().filter(|_| playing).zip(page.trial) else {
            return;
        };
        if let StepKind::Line { .. } = page.step.kind {
            let played = bundle.play_line(page.step, trial.condition, seed, &scene.actions()).ok();
            scene.line = played.and_then(|(record, undecided)| undecided.is_none().then_some(record));
        }
        if scene.line.is_some() || scene.dungeon.as_ref().is_some_and(|record| record.ending.is_some()) {
            self.advance();
        }
    }

    pub(super) fn choose(&mut self, page: &Page, turn: usize, action: Action) {
        let (bundle, playing) = (self.log.as_run.clone(), self.state.playing);
        let (seed, response_ms) = (page.seed(&bundle.study, self.log.seed), self.answer_ms());
        let Some((scene, trial)) = self.current().scene.as_mut().zip(page.trial) else { return };
        if let Ok((record, Some(offered))) =
            bundle.play_line(page.step, trial.condition, seed, &scene.actions())
            && playing
            && turn == scene.choices.len()
            && [offered, Action::Wait].contains(&action)
        {
            scene.choices.push(Choice { beat: record.beats.len() as u32 + 1, offered, action, response_ms });
            self.changed();
        }
    }

    pub(super) fn name(&mut self, page: &Page, turn: usize, named: Expression) {
        let StepKind::Faces { expressions, .. } = &page.step.kind else { return };
        let faces =
            self.log.as_run.faces_to_name(page.step, page.seed(&self.log.as_run.study, self.log.seed));
        let fits = turn == self.current().faces.len() && expressions.contains(&named);
        let Some((person, shown)) = faces.get(turn).filter(|_| fits) else { return };
        let naming =
            Naming { person: person.name.clone(), shown: *shown, named, response_ms: self.answer_ms() };
        self.current().faces.push(naming);
        self.state.asked_ms = self.active_ms();
        if turn + 1 == faces.len() { self.advance() } else { self.changed() }
    }

    /// How long the choice or face on show has been in view.
    fn answer_ms(&self) -> u64 {
        self.active_ms().saturating_sub(self.state.asked_ms)
    }
}
