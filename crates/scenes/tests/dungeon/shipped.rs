//! The default map, as bots play it.

use affectarium_emotion::Expression;
use affectarium_emotion::hero::MindFile;
use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::{
    Bot, Content, DungeonSetup, Ending, Event, Feature, Game, Skill, Species, World, play,
};

use crate::{FOUR_ROOMS, setup};

/// The seconds that a bot takes on each of 200 seeds, shortest first.
fn finishing_times(skill: Skill) -> Vec<u32> {
    let DungeonSetup { settings, map, .. } = setup(FOUR_ROOMS, 0);
    let mut times = Vec::from_iter((0..200).map(|seed| {
        let (mut game, mut bot) = (Game::new(&settings, &map, Seed(seed)), Bot::new(skill, Seed(seed)));
        while game.ending().is_none() {
            game.step(bot.input(&game));
        }
        assert_eq!(game.ending(), Some(Ending::Exit), "seed {seed} is stuck at {:?}", game.hero().at);
        game.tick() / 60
    }));
    times.sort_unstable();
    times
}

#[test]
fn novices_finish_and_take_three_to_five_minutes() {
    let times = finishing_times(Skill::Novice);
    assert!(times[10] >= 180 && times[190] <= 300, "{times:?}");
}

#[test]
fn a_novice_who_never_finds_the_better_sword_still_finishes() {
    for seed in 0..10 {
        let record = play(&setup(&FOUR_ROOMS.replace(".S.", "..."), seed), Skill::Novice).unwrap();
        assert!(
            !record
                .events
                .iter()
                .any(|it| matches!(it.event, Event::ChestOpened { content: Content::Sword, .. }))
        );
        assert_eq!(record.ending, Some(Ending::Exit), "seed {seed}");
    }
}

#[test]
fn casual_players_finish() {
    assert_eq!(finishing_times(Skill::Casual).len(), 200);
}

#[test]
fn experts_finish() {
    assert_eq!(finishing_times(Skill::Expert).len(), 200);
}

#[test]
fn the_same_inputs_give_the_same_game_under_both_minds() {
    for seed in 0..3 {
        let anticipatory = setup(FOUR_ROOMS, seed);
        let record = play(&anticipatory, Skill::Novice).unwrap();
        let reactive = DungeonSetup { mind: MindFile::reactive(), ..anticipatory.clone() };
        let mut worlds = [&anticipatory, &reactive].map(|setup| World::new(setup).unwrap());
        let mut faces_differ = 0;
        for tick in 1..=record.ticks {
            worlds.iter_mut().for_each(|world| world.step(record.inputs.at(tick)));
            let [one, other] = worlds.each_ref().map(World::game);
            assert_eq!(
                (one.hero(), one.enemies(), one.events()),
                (other.hero(), other.enemies(), other.events())
            );
            faces_differ +=
                u32::from(worlds[0].shown().map(|it| it.face) != worlds[1].shown().map(|it| it.face));
        }
        assert_eq!(worlds[0].game(), worlds[1].game());
        assert!(faces_differ > record.ticks / 4);
    }
}

#[test]
fn an_anticipatory_run_shows_all_four_emotions() {
    for (skill, seed) in Skill::ALL.into_iter().flat_map(|skill| (0..8).map(move |seed| (skill, seed))) {
        let record = play(&setup(FOUR_ROOMS, seed), skill).unwrap();
        for face in [Expression::Hope, Expression::Fear, Expression::Relief, Expression::Distress] {
            let tenths = record.samples().filter(|sample| sample.face() == face).count();
            assert!(tenths >= 10, "{face} shows for {tenths} tenths of a second: {skill:?}, seed {seed}");
        }
    }
}

#[test]
fn the_four_rooms_hold_what_the_thesis_describes() {
    let map = setup(FOUR_ROOMS, 0).map;
    let rooms = |wanted| Vec::from_iter(map.features().filter(|it| it.1 == wanted).map(|it| map.room(it.0)));
    for feature in
        [Feature::Friend, Feature::Table, Feature::Sword, Feature::Dummy, Feature::Lever(0), Feature::Door(0)]
    {
        assert_eq!(rooms(feature).into_iter().max(), Some(1), "{feature:?}");
    }
    let boss = |species| Feature::Enemy { species, stronger: true };
    for feature in [Feature::Soldier, boss(Species::Rat), boss(Species::Beholder), Feature::Exit] {
        assert!(!rooms(feature).is_empty() && rooms(feature).iter().all(|&room| room == 4), "{feature:?}");
    }
    assert!((2..=4).all(|room| rooms(Feature::Checkpoint).contains(&room)));
    let chests = [Content::Sword, Content::Potion, Content::Trap].map(|it| rooms(Feature::Chest(it)).len());
    assert!(chests.iter().all(|&count| count > 0) && chests.iter().sum::<usize>() >= 4);
}

#[test]
fn things_are_met_in_an_order_that_lets_the_hero_learn() {
    for (skill, seed) in Skill::ALL.into_iter().zip(0..) {
        let record = play(&setup(FOUR_ROOMS, seed), skill).unwrap();
        let sights = record.events.iter().filter_map(|it| match it.event {
            Event::ChestSeen { .. } => Some(None),
            Event::EnemySeen { kind, stronger, .. } => Some(Some((kind, stronger))),
            _ => None,
        });
        let sights: Vec<_> = sights.collect();
        assert_eq!(sights[0], None, "a chest comes first");
        assert_eq!(sights.iter().flatten().last(), Some(&(Species::Beholder, true)), "the boss comes last");
        for species in [Species::Rat, Species::Beholder] {
            let met = Vec::from_iter(sights.iter().flatten().filter(|it| it.0 == species).map(|it| it.1));
            assert!(met.len() > 3 && met[..3] == [false; 3] && met.contains(&true), "{species:?}: {met:?}");
        }

        // Quiet moments: after each fight, a second passes before the next chase or the end.
        let mut last_defeat = None;
        for it in &record.events {
            match it.event {
                Event::EnemyDefeated { .. } => last_defeat = Some(it.tick),
                Event::ChaseBegan { .. } | Event::Ended { .. } => {
                    assert!(last_defeat.is_none_or(|tick| it.tick - tick >= 60), "{skill:?}: {it:?}");
                }
                _ => {}
            }
        }
    }
}
