//! How many times faster than real time a dungeon record is replayed and read.
#![allow(clippy::disallowed_types, reason = "a benchmark needs the clock that the rules must not have")]

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonRecord, DungeonSettings, DungeonSetup, Map, Skill, play, verify};

const ROUNDS: u32 = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let map =
        Map::parse(include_str!("../../../static/maps/four-rooms.txt")).map_err(|all| all[0].to_string())?;
    let setup = DungeonSetup {
        settings: DungeonSettings::default(),
        map,
        mind: MindFile::anticipatory(),
        seed: Seed(0),
    };
    let record = play(&setup, Skill::Novice)?;
    let json = serde_json::to_string(&record)?;
    let played = record.duration_seconds();
    println!("A novice bot's game of {played:.0} s, {} KB as JSON", json.len() / 1000);

    let measure = |name, work: &dyn Fn() -> Result<(), Box<dyn Error>>| {
        let start = Instant::now();
        (0..ROUNDS).try_for_each(|_| work())?;
        let seconds = start.elapsed().as_secs_f64() / f64::from(ROUNDS);
        println!("{name}: {:.2} ms, {:.0} times real time", 1000.0 * seconds, played / seconds);
        Ok::<_, Box<dyn Error>>(())
    };
    measure("verify", &|| Ok(verify(&setup, black_box(&record))?))?;
    measure("read", &|| Ok(black_box(serde_json::from_str::<DungeonRecord>(&json)).map(drop)?))
}
