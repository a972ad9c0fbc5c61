//! The dungeon, played or watched.

use affectarium_emotion::hero::{MindFile, Reactions};
use affectarium_face::Mien;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    self, DungeonChunk, DungeonRecord, DungeonSettings, DungeonSetup, HERO, Map, Recording, Rules, Sample,
    Skill, TICKS_PER_SAMPLE, TICKS_PER_SECOND, Teller, World,
};
use affectarium_scenes::plot::{self, Plot};

use super::{Face, Fault, Flow, Kind, Measures, Outcome, Resumption, Shown, Turn, Typed};
use crate::check::{Checker, Code, Files};
use crate::controller::Event;
use crate::format::{Condition, Pooled, Step};
use crate::log::{Cue, SceneRecord, StepRecord};
use crate::model::{Casting, Feeler, Performer, Scene, Shuffle, Source, Staging};
use crate::robot::{Player, Script};
use crate::{Bundle, Verified, Visit};

/// Shuffled faces come from this many seconds late to twice as many.
const LATE_SECONDS: u32 = 20;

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
    pub fn setup(&self, staging: &Staging, condition: &Condition) -> Result<DungeonSetup, String> {
        let Casting { source, .. } = Casting::needed(&staging.bundle.study, condition, true)?;
        self.setup_with(
            staging,
            if let Source::Mind(file) = source { staging.bundle.file(file)? } else { unmoved() },
        )
    }

    fn setup_with(&self, staging: &Staging, mind: MindFile) -> Result<DungeonSetup, String> {
        let map = Map::parse(staging.bundle.text(&self.settings.map)?)
            .map_err(|_| format!("the study's map {} can't be read", self.settings.map))?;
        let seed = self.recording(staging)?.map_or(staging.seed, |recording| recording.seed);
        Ok(DungeonSetup { settings: self.settings.clone(), map, mind, seed })
    }

    /// The run that it shows, if it is only watched.
    pub fn recording(&self, staging: &Staging) -> Result<Option<Recording>, String> {
        let file =
            if let Some(Pooled::File(file)) = staging.stimulus { Some(file.as_str()) } else { self.watch };
        file.map(|file| staging.bundle.file(file)).transpose()
    }

    /// The run that is watched, or else a bot's.
    fn play(&self, staging: &Staging, setup: &DungeonSetup, skill: Skill) -> Result<DungeonRecord, String> {
        let played = match self.recording(staging)? {
            Some(recording) => recording.play(setup),
            None => dungeon::play(setup, skill),
        };
        played.map_err(|error| error.to_string())
    }

    fn gather_recording(&self, path: &str, file: &str, files: &mut Files) {
        let recording = files.json::<Recording>(path, file);
        let Some((recording, map)) = recording.zip(files.sound_map(&self.settings.map)) else { return };
        if !recording.fits(&DungeonSetup {
            settings: self.settings.clone(),
            map,
            mind: unmoved(),
            seed: recording.seed,
        }) {
            let fix = "Use the map and tuning that it was played with, or record it again.";
            files.problems.error(Code::Setting, path, "the recording doesn't fit this dungeon", fix);
        }
    }
}

/// The mind of a hero whose face comes from another model: nothing moves it.
fn unmoved() -> MindFile {
    let (mut mind, mut reactions) = (MindFile::reactive(), Reactions::default());
    let Reactions { good_item, trap, hit, defeat, killed, .. } = &mut reactions;
    for response in [good_item, trap, hit, defeat, killed] {
        (response.mood, response.magnitude) = Default::default();
    }
    mind.reactions = Some(reactions);
    mind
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
        let map = files.map(&format!("{path}.settings.map"), &self.settings.map);
        self.watch.iter().for_each(|file| self.gather_recording(&format!("{path}.watch"), file, files));
        let Some(map) = map else { return };
        for (file, mind) in &files.minds {
            let setup = DungeonSetup {
                settings: self.settings.clone(),
                map: map.clone(),
                mind: mind.clone(),
                seed: Seed(0),
            };
            if let Err(error) = World::new(&setup) {
                let message = format!("this dungeon can't be played with {file}: {error}");
                files.problems.error(
                    Code::Setting,
                    path,
                    message,
                    "Give the mind every kind of enemy on the map.",
                );
            }
        }
    }

    fn gather_stimulus(&self, stimulus: &Pooled, path: &str, files: &mut Files) {
        let (message, fix) = match stimulus {
            Pooled::File(file) if self.watch.is_none() => return self.gather_recording(path, file, files),
            Pooled::File(_) => (
                "the dungeon has both a pool and one recording to watch",
                "Move that recording into the pool.",
            ),
            Pooled::Seed(_) => (
                "a dungeon's stimulus is a recording",
                "Write its path, such as \"recordings/four-rooms.json\".",
            ),
        };
        files.problems.error(Code::Setting, path, message, fix);
    }

    fn check(&self, checker: &mut Checker) {
        let (step, is_played) = (checker.path, self.watch.is_none() && checker.step.stimuli.is_empty());
        for (path, condition) in checker.conditions() {
            match Casting::of(&checker.bundle.study, condition, true) {
                None if condition.model.is_none() => {
                    let fix =
                        "Add \"mind\", with a path such as \"minds/reactive.json\", or add a \"model\".";
                    let message = format!("the dungeon at {step} needs it");
                    checker.problems.error(Code::DungeonNeedsMind, &format!("{path}.mind"), message, fix);
                }
                Some(Casting { source: Source::Track(_), .. }) if is_played => {
                    let message = format!(
                        "a track needs the same events for everyone, and the dungeon at {step} is played"
                    );
                    checker.problems.error(
                        Code::Track,
                        &format!("{path}.model"),
                        message,
                        "Give the dungeon recordings to watch.",
                    );
                }
                _ => {}
            }
        }
    }

    fn rules_version(&self) -> u32 {
        Rules::CURRENT.version()
    }

    fn take(&self, input: &super::Input, turn: &mut Turn) -> Outcome {
        if let super::Input::Dungeon(chunk) = input
            && let Some(scene) = &mut turn.record.scene
            // A watched run keeps the rules that it was recorded under.
            && (chunk.added.rules_version == scene.rules_version || self.watch.is_some() || turn.record.stimulus.is_some())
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
        let staging = visit.staging();
        let added = self.play(&staging, &self.setup(&staging, visit.page.condition()?)?, player.skill)?;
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
        let setup = self.setup(&visit.staging(), visit.page.condition()?)?;
        dungeon::verify(&setup, game).map_err(Fault::Replay)?;
        Ok(Verified { ticks: game.ticks.into(), ..Verified::default() })
    }

    fn measures<'r>(&self, record: &'r StepRecord) -> Measures<'r> {
        Measures { shown: game(record).map(shown), ..Measures::default() }
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }
}

impl Scene for Dungeon<'_> {
    fn only_stimulus(&self) -> Option<Pooled> {
        self.watch.map(|file| Pooled::File(file.into()))
    }

    fn sample(&self, staging: &Staging) -> Result<SceneRecord, String> {
        let skill = Skill::ALL[staging.seed.0 as usize % Skill::ALL.len()];
        let game = self.play(staging, &self.setup_with(staging, unmoved())?, skill)?;
        Ok(SceneRecord { rules_version: game.rules_version, dungeon: Some(game), ..SceneRecord::default() })
    }

    fn plot(&self, staging: &Staging, scene: &SceneRecord) -> Result<Plot, String> {
        let map = self.setup_with(staging, unmoved())?.map;
        Ok(Teller::new(&map, &self.settings.tuning)
            .plot(scene.dungeon.as_ref().unwrap_or(&Default::default())))
    }

    fn events(&self, _: &Staging, scene: &SceneRecord) -> Result<Vec<plot::Event>, String> {
        Ok(scene.dungeon.as_ref().map(|game| game.told(&self.settings.tuning)).unwrap_or_default())
    }

    fn is_own(&self, bundle: &Bundle, condition: &Condition) -> bool {
        Casting::of(&bundle.study, condition, true)
            .is_none_or(|it| matches!(it.source, Source::Mind(_)) && !it.shuffled)
    }

    fn own_cues(&self, _: &Staging, scene: &SceneRecord) -> Result<Vec<Cue>, String> {
        Ok(scene.dungeon.as_ref().map(|game| mind_cues(game, 0)).unwrap_or_default())
    }

    fn performer(
        &self,
        staging: &Staging,
        scene: &SceneRecord,
        condition: &Condition,
    ) -> Result<Performer, String> {
        let casting = Casting::needed(&staging.bundle.study, condition, true)?;
        let (setup, fresh) = (self.setup(staging, condition)?, DungeonRecord::default());
        let game = scene.dungeon.as_ref().unwrap_or(&fresh);
        // The record may have been played under another mind.
        let felt = match casting.source {
            Source::Mind(_) => mind_cues(&game.under(&setup).map_err(|error| error.to_string())?, 0),
            _ => Vec::new(),
        };
        // A watched run is the same for everyone, and so is what a script draws for it.
        let staging = &Staging { seed: setup.seed, ..staging.clone() };
        let teller = Teller::new(&setup.map, &self.settings.tuning);
        let feeler = || Feeler::new(casting.source, staging, &teller.characters());
        let mut shuffle = None;
        if casting.shuffled {
            let rehearsed = self.play(staging, &setup, Skill::Casual)?;
            let (mut rehearsal, plot) = (Box::new(feeler()?), teller.clone().plot(&rehearsed));
            rehearsal.give(mind_cues(&rehearsed, 0));
            rehearsal.tell(plot.moments);
            let late = f64::from(LATE_SECONDS + setup.seed.stream("shuffle").below(LATE_SECONDS));
            shuffle = Some(Shuffle::Late {
                by: late.min(plot.seconds / 2.0),
                rehearsal,
                rehearsal_seconds: plot.seconds,
            });
        }
        let (mut performer, plot) = (Performer::new(feeler()?, shuffle), teller.clone().plot(game));
        performer.tell(plot.moments, felt, plot.seconds);
        Ok(performer)
    }
}

/// What a mind showed in `game`, which may be a chunk that follows on from `after_tick`: a cue for each sample.
pub fn mind_cues(game: &DungeonRecord, after_tick: u32) -> Vec<Cue> {
    let cue = |sample: Sample| {
        let tick = sample.tick + after_tick - after_tick % TICKS_PER_SAMPLE;
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let Some(felt) = sample.active.or(sample.passive) else { return Cue::neutral(seconds, HERO) };
        let affect = Mien::affect_of_mood(felt.mood, felt.magnitude, felt.face);
        Cue {
            seconds,
            event: None,
            who: HERO.into(),
            face: felt.face.into(),
            strength: felt.magnitude,
            affect,
        }
    };
    game.samples().map(cue).collect()
}

fn shown(game: &DungeonRecord) -> Shown<'_> {
    let faces = game.samples().enumerate().map(|(moment, sample)| {
        let magnitude = sample.active.or(sample.passive).map_or(0.0, |felt| felt.magnitude);
        Face { moment, who: 0, expression: sample.face(), magnitude }
    });
    let faces: Vec<Face> = faces.collect();
    let each_ms = 1000 * TICKS_PER_SAMPLE / TICKS_PER_SECOND;
    Shown {
        moments: faces.len(),
        first_ms: each_ms,
        each_ms,
        ids: vec![HERO.into()],
        faces,
        game: Some(game),
    }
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
        dungeon.setup(&self.unpooled(seed), condition)
    }

    /// The run that `step` shows, if it is a watch-only dungeon.
    pub fn recording(&self, step: &Step) -> Result<Option<Recording>, String> {
        let Typed::Dungeon(dungeon) = step.kind.typed() else { return Ok(None) };
        dungeon.recording(&self.unpooled(Seed(0)))
    }

    fn unpooled(&self, seed: Seed) -> Staging<'_> {
        Staging { bundle: self, seed, stimulus: None, name: String::new() }
    }
}
