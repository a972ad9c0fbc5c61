//! The attentive mind in the dungeon.

use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{DungeonSettings, DungeonSetup, Map, Skill, play, verify};

fn setup(map: &str, mind: MindFile) -> DungeonSetup {
    DungeonSetup { settings: DungeonSettings::default(), map: Map::parse(map).unwrap(), mind, seed: Seed(1) }
}

#[test]
fn the_better_sword_changes_what_he_expects_of_a_fight_and_a_potion_does_not() {
    for (chest, light_fight) in [('S', 0.85), ('P', 0.65)] {
        let setup = setup(&format!("@.!..{chest}.....>\n............"), MindFile::attentive());
        let beliefs = play(&setup, Skill::Casual).unwrap().beliefs;
        assert_eq!((beliefs[1].chest, beliefs[1].enemies["rat"][0]), (0.65, light_fight));
    }
}

#[test]
fn he_changes_nothing_in_the_game_and_replays_exactly() {
    let map = include_str!("../../../static/maps/four-rooms.txt");
    let attentive = setup(map, MindFile::attentive());
    let record = play(&attentive, Skill::Casual).unwrap();
    assert_eq!(record.events, play(&setup(map, MindFile::reactive()), Skill::Casual).unwrap().events);
    assert_eq!(verify(&attentive, &record), Ok(()));
}
