//! Bots' games in a study file's dungeon, and the faces that met each kind of event. The `dungeon_faces` example
//! prints what the `study` tests hold to their targets.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use affectarium_emotion::Expression;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    Content, DungeonRecord, DungeonSetup, Event, Map, Skill, Species, TICKS_PER_SAMPLE, TICKS_PER_SECOND,
    play,
};
use serde_json::Value;

/// The first dungeon of a study file in a site's `studies` folder, under each condition that names a `mind`.
pub fn setups(study: &Path) -> Result<Vec<(String, DungeonSetup)>, Box<dyn Error>> {
    let read = |path: &Path| std::fs::read_to_string(path).map_err(|it| format!("{}: {it}", path.display()));
    let site = study.with_file_name("..");
    let file: Value = serde_json::from_str(&read(study)?)?;
    let step = dungeon_among(&file["steps"]).ok_or("the study has no dungeon")?;
    let settings = serde_json::from_value::<Option<_>>(step["settings"].clone())?;
    let settings: affectarium_scenes::dungeon::DungeonSettings = settings.unwrap_or_default();
    let map = Map::parse(&read(&site.join(&settings.map))?).map_err(|problems| problems[0].to_string())?;

    let mut setups = Vec::new();
    for condition in file["conditions"].as_array().into_iter().flatten() {
        if let (Some(id), Some(mind)) = (condition["id"].as_str(), condition["mind"].as_str()) {
            let mind = serde_json::from_str(&read(&site.join(mind))?)?;
            let setup = DungeonSetup { settings: settings.clone(), map: map.clone(), mind, seed: Seed(0) };
            setups.push((id.into(), setup));
        }
    }
    if setups.is_empty() { Err("no condition of the study names a \"mind\"".into()) } else { Ok(setups) }
}

fn dungeon_among(steps: &Value) -> Option<&Value> {
    let mut steps = steps.as_array()?.iter();
    steps.find_map(|step| if step["kind"] == "dungeon" { Some(step) } else { dungeon_among(&step["steps"]) })
}

/// A bot's game for each seed.
pub fn games(
    setup: &DungeonSetup,
    skill: Skill,
    seeds: Range<u64>,
) -> Result<Vec<DungeonRecord>, Box<dyn Error>> {
    seeds.map(|seed| Ok(play(&DungeonSetup { seed: Seed(seed), ..setup.clone() }, skill)?)).collect()
}

/// For how many seconds a face shows in a game.
pub fn seconds_of(face: Expression, record: &DungeonRecord) -> f64 {
    let samples = record.samples().filter(|sample| sample.face() == face).count();
    samples as f64 * f64::from(TICKS_PER_SAMPLE) / f64::from(TICKS_PER_SECOND)
}

/// A kind of event at which a face can be out of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Trap,
    /// The first sight of the stronger beholder.
    Boss,
    /// The first sight of the stronger rat.
    StrongerRat,
    Hit,
    /// A sword or a potion in a chest.
    Gift,
    Victory,
}

impl Occasion {
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::ChestOpened { content: Content::Trap, .. } => Self::Trap,
            Event::ChestOpened { .. } => Self::Gift,
            Event::EnemySeen { kind: Species::Beholder, stronger: true, .. } => Self::Boss,
            Event::EnemySeen { kind: Species::Rat, stronger: true, .. } => Self::StrongerRat,
            Event::HeroHit { .. } => Self::Hit,
            Event::EnemyDefeated { .. } => Self::Victory,
            _ => return None,
        })
    }

    /// The shares of such events that get a pleasant face: at the first sample from the event on, and at that or
    /// any other sample of the next second. They are NaN if there is no such event.
    pub fn pleasant(self, records: &[DungeonRecord]) -> [f64; 2] {
        let (mut events, mut pleasant) = (0.0, [0.0; 2]);
        for record in records {
            let samples: Vec<_> = record.samples().collect();
            for timed in record.events.iter().filter(|it| Self::of(it.event) == Some(self)) {
                let from = samples.partition_point(|sample| sample.tick < timed.tick);
                let second = samples[from..].iter().take_while(|it| it.tick <= timed.tick + TICKS_PER_SECOND);
                let first_smile =
                    second.map(|sample| sample.face().valence()).position(|valence| valence > 0);
                events += 1.0;
                pleasant[0] += f64::from(first_smile == Some(0));
                pleasant[1] += f64::from(first_smile.is_some());
            }
        }
        pleasant.map(|count| count / events)
    }
}
