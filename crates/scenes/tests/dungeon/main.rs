//! The dungeon, through its public interface.

mod maps;
mod records;
mod rules;
mod shipped;
mod study;

use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonSettings, DungeonSetup, Map};

const FOUR_ROOMS: &str = include_str!("../../../../static/maps/four-rooms.txt");

fn setup(map: &str, seed: u64) -> DungeonSetup {
    let (settings, map) = (DungeonSettings::default(), Map::parse(map).unwrap());
    DungeonSetup { settings, map, mind: MindFile::anticipatory(), seed: Seed(seed) }
}
