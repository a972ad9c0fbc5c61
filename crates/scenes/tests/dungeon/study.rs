//! The shipped studies' own level, tuning and minds, as bots play them.

#[path = "../support/study_games.rs"]
mod study_games;

use std::path::Path;

use affectarium_emotion::Expression;
use affectarium_scenes::dungeon::{DungeonRecord, DungeonSetup, Ending, Event, Recording, Skill};
use study_games::{Occasion, games, seconds_of, setups};

const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../static");
const FOUR_EMOTIONS: [Expression; 4] =
    [Expression::Hope, Expression::Fear, Expression::Relief, Expression::Distress];

/// The anticipatory hero's setup, then the reactive one's.
fn shipped(study: &str) -> [DungeonSetup; 2] {
    let setups = setups(&Path::new(SITE).join(format!("studies/{study}.json"))).unwrap();
    ["anticipatory", "reactive"].map(|id| setups.iter().find(|it| it.0 == id).unwrap().1.clone())
}

fn assert_faces_fit(records: &[DungeonRecord], who: &str) {
    let limits =
        [(Occasion::Trap, 0.0), (Occasion::Boss, 0.1), (Occasion::StrongerRat, 0.1), (Occasion::Hit, 0.25)];
    for (occasion, most) in limits {
        let [at_once, _] = occasion.pleasant(records);
        assert!(at_once <= most, "{who}: {occasion:?} is pleasant in {at_once} of cases");
    }
    // A hero who never smiled would meet those limits too.
    for (occasion, least) in [(Occasion::Gift, 0.9), (Occasion::Victory, 0.7)] {
        let [at_once, _] = occasion.pleasant(records);
        assert!(at_once >= least, "{who}: {occasion:?} is pleasant in only {at_once} of cases");
    }
    for (game, record) in records.iter().enumerate() {
        assert_eq!(record.ending, Some(Ending::Exit), "{who}, game {game}");
        for face in FOUR_EMOTIONS {
            assert!(seconds_of(face, record) >= 1.0, "{who}, game {game}: hardly any {face}");
        }
    }
}

#[test]
fn every_bot_finishes_and_sees_four_emotions_at_fitting_moments() {
    let [anticipatory, _] = shipped("dungeon");
    for skill in Skill::ALL {
        assert_faces_fit(&games(&anticipatory, skill, 0..20).unwrap(), &format!("{skill:?}"));
    }
}

#[test]
fn the_watched_run_is_a_game_of_the_played_study_with_fitting_faces() {
    assert_eq!(shipped("watch"), shipped("dungeon"));
    let recording = include_str!("../../../../static/recordings/chests-first.json");
    let recording: Recording = serde_json::from_str(recording).unwrap();
    let [anticipatory, _] = shipped("watch");
    let setup = DungeonSetup { seed: recording.seed, ..anticipatory };
    assert!(recording.simulated && recording.fits(&setup));
    let watched = [recording.play(&setup).unwrap()];
    assert_faces_fit(&watched, "the recording");
    assert_eq!([Occasion::Trap, Occasion::Boss].map(|it| it.pleasant(&watched)), [[0.0; 2]; 2]);
}

#[test]
fn the_reactive_hero_is_joyful_and_never_hopeful() {
    let [_, reactive] = shipped("dungeon");
    let records = games(&reactive, Skill::Casual, 0..1).unwrap();
    assert_eq!(Occasion::Gift.pleasant(&records), [1.0; 2]);
    assert!(seconds_of(Expression::Joy, &records[0]) > 10.0);
    assert_eq!(seconds_of(Expression::Hope, &records[0]), 0.0);
}

#[test]
fn every_trap_comes_before_the_first_enemy() {
    let [anticipatory, _] = shipped("dungeon");
    for skill in Skill::ALL {
        let events = games(&anticipatory, skill, 0..1).unwrap().remove(0).events;
        let last_trap = events.iter().rposition(|it| Occasion::of(it.event) == Some(Occasion::Trap));
        let first_enemy = events.iter().position(|it| matches!(it.event, Event::EnemySeen { .. }));
        assert!(last_trap.unwrap() < first_enemy.unwrap(), "{skill:?}");
    }
}
