//! The dungeon, played or watched.

use affectarium_emotion::Expression;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    self, DungeonChunk, DungeonRecord, DungeonSettings, DungeonSetup, Map, Recording, Replay, Rules, World,
};

use super::{Face, Fault, Flow, Kind, Measures, Outcome, Resumption, Shown, Turn, Typed};
use crate::check::{Checker, Code, Files};
use crate::controller::Event;
use crate::format::{Condition, Step};
use crate::log::StepRecord;
use crate::robot::{Player, Script};
use crate::{Bundle, Verified, Visit};

/// A few more seconds of the game.
pub type Input = Box<DungeonChunk>;

/// See [`StepKind::Dungeon`](super::StepKind::Dungeon).
pub struct Dungeon<'a> {
    pub(super) settings: &'a DungeonSettings,
    /// The file of a recorded run, which is watched instead.
    pub watch: Option<&'a str>,
}

impl Dungeon<'_> {
    /// What it is played with under a condition. A watched run brings its own seed.
    pub fn setup(&self, bundle: &Bundle, condition: &Condition, seed: Seed) -> Result<DungeonSetup, String> {
        let mind =
            condition.mind.as_ref().ok_or_else(|| format!("condition {} has no mind", condition.id))?;
        let map = Map::parse(&bundle.file::<String>(&self.settings.map)?)
            .map_err(|_| format!("the study's map {} can't be read", self.settings.map))?;
        let seed = self.recording(bundle)?.map_or(seed, |recording| recording.seed);
        Ok(DungeonSetup { settings: self.settings.clone(), map, mind: bundle.file(mind)?, seed })
    }

    /// The run that it shows, if it is only watched.
    pub fn recording(&self, bundle: &Bundle) -> Result<Option<Recording>, String> {
        self.watch.map(|file| bundle.file(file)).transpose()
    }
}

/// The game so far.
pub fn game(record: &StepRecord) -> Option<&DungeonRecord> {
    record.scene.as_ref()?.dungeon.as_ref()
}

impl Kind for Dungeon<'_> {
    fn flow(&self) -> Flow {
        Flow::Game
    }

    fn gather(&self, path: &str, files: &mut Files) {
        let watch_path = format!("{path}.watch");
        let recording = self.watch.and_then(|file| files.json::<Recording>(&watch_path, file));
        let Some(map) = files.map(&format!("{path}.settings.map"), &self.settings.map) else { return };
        let seed = recording.as_ref().map_or(Seed(0), |recording| recording.seed);
        for (index, (file, mind)) in files.minds.iter().enumerate() {
            let setup =
                DungeonSetup { settings: self.settings.clone(), map: map.clone(), mind: mind.clone(), seed };
            if let Err(error) = World::new(&setup) {
                let message = format!("this dungeon can't be played with {file}: {error}");
                files.problems.error(
                    Code::Setting,
                    path,
                    message,
                    "Give the mind every kind of enemy on the map.",
                );
            } else if index == 0 && recording.as_ref().is_some_and(|recording| !recording.fits(&setup)) {
                let fix = "Use the map and tuning that it was played with, or record it again.";
                files.problems.error(
                    Code::Setting,
                    &watch_path,
                    "the recording doesn't fit this dungeon",
                    fix,
                );
            }
        }
    }

    fn check(&self, checker: &mut Checker) {
        for (path, _) in checker.conditions().into_iter().filter(|(_, condition)| condition.mind.is_none()) {
            let message = format!("the dungeon at {} needs it", checker.path);
            let fix = "Add \"mind\", with a path such as \"minds/reactive.json\".";
            checker.problems.error(Code::DungeonNeedsMind, &format!("{path}.mind"), message, fix);
        }
    }

    fn rules_version(&self) -> u32 {
        Rules::CURRENT.version()
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        if let super::Input::Dungeon(chunk) = input
            && let Some(scene) = &mut turn.record.scene
            // A watched run keeps the rules that it was recorded under.
            && (chunk.added.rules_version == scene.rules_version || self.watch.is_some())
            && scene.dungeon.get_or_insert_default().append(*chunk.clone()).is_ok()
        {
            scene.rules_version = chunk.added.rules_version;
            return Outcome::Appended;
        }
        Outcome::Ignored
    }

    fn finish(&self, turn: &mut Turn) -> bool {
        game(turn.record).is_some_and(|game| game.ending.is_some())
    }

    fn resume(&self, record: &mut StepRecord) -> Resumption {
        let Some(scene) = &mut record.scene else { return Resumption::StartsAgain };
        match &scene.dungeon {
            Some(game) if game.ending.is_some() => Resumption::Over,
            Some(game) if game.ticks > 0 && Rules::of(scene.rules_version).is_ok() => Resumption::CarriesOn,
            _ => {
                scene.dungeon = None;
                Resumption::StartsAgain
            }
        }
    }

    fn robot(&self, visit: &Visit, player: &mut Player) -> Result<Script, String> {
        let setup = self.setup(visit.bundle, visit.page.condition()?, visit.seed)?;
        let played = match self.recording(visit.bundle)? {
            Some(recording) => recording.play(&setup),
            None => dungeon::play(&setup, player.skill),
        };
        let added = played.map_err(|error| error.to_string())?;
        let ms = (added.duration_seconds() * 1000.0) as u64;
        let whole = super::Input::Dungeon(Box::new(DungeonChunk { after_tick: 0, added }));
        let step = visit.index;
        Ok(vec![(0, Event::Start(step)), (ms, Event::Input(step, whole)), (0, Event::SceneOver(step))])
    }

    fn verify(&self, visit: &Visit) -> Result<Verified, Fault> {
        let record = visit.record;
        let Some((scene, game)) = record
            .scene
            .as_ref()
            .zip(game(record))
            .filter(|(_, game)| game.ending.is_some() || !record.is_finished())
        else {
            return Fault::unless_unfinished(record);
        };
        Rules::of(scene.rules_version).map_err(|unknown| unknown.to_string())?;
        let setup = self.setup(visit.bundle, visit.page.condition()?, visit.seed)?;
        dungeon::verify(&setup, game).map_err(Fault::Replay)?;
        Ok(Verified { ticks: game.ticks.into(), ..Verified::default() })
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { shown: game(record).map(shown), ..Measures::default() }
    }

    fn faces_under(&self, visit: &Visit, condition: &Condition) -> Result<Vec<Expression>, String> {
        let Some(game) = game(visit.record) else { return Ok(Vec::new()) };
        let setup = self.setup(visit.bundle, condition, visit.seed)?;
        let mut replay = Replay::new(&setup, game).map_err(|error| error.to_string())?;
        let shown = game.samples().map(|sample| replay.seek(sample.tick).shown());
        Ok(shown.map(|feeling| feeling.map_or(Expression::Neutral, |feeling| feeling.face)).collect())
    }
}

fn shown(game: &DungeonRecord) -> Shown<'_> {
    let faces = game.samples().enumerate().map(|(moment, sample)| {
        let magnitude = sample.active.or(sample.passive).map_or(0.0, |felt| felt.magnitude);
        Face { moment, expression: sample.face(), magnitude }
    });
    let faces: Vec<Face> = faces.collect();
    Shown { moments: faces.len(), faces, game: Some(game) }
}

impl Bundle {
    /// What the dungeon of `step` is played with under a condition. A watched run brings its own seed.
    pub fn dungeon_setup(
        &self,
        step: &Step,
        condition: &Condition,
        seed: Seed,
    ) -> Result<DungeonSetup, String> {
        let Typed::Dungeon(dungeon) = step.kind.typed() else {
            return Err("the step is not a dungeon".into());
        };
        dungeon.setup(self, condition, seed)
    }

    /// The run that `step` shows, if it is a watch-only dungeon.
    pub fn recording(&self, step: &Step) -> Result<Option<Recording>, String> {
        let Typed::Dungeon(dungeon) = step.kind.typed() else { return Ok(None) };
        dungeon.recording(self)
    }
}
